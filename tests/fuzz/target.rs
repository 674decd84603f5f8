//! `run` builds this, and names the reader and a scratch folder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [reader, folder] = ["FUZZ_READER", "FUZZ_FOLDER"].map(|name| std::env::var(name).expect(name));
    doline::bench::feed(&reader, bytes, folder.as_ref());
});
