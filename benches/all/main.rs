//! Every benchmark, beside its baseline. Words on the command line choose parts; `docs/performance.md` has the methods.

mod edits;
mod files;
mod frames;
mod generate;
mod scaling;
mod siege;
mod support;
#[cfg(target_os = "linux")]
mod window;

use support::{Bench, Result};

type Part = fn(&mut Bench) -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("files", files::run),
    ("frames", frames::run),
    ("edits", edits::run),
    #[cfg(target_os = "linux")]
    ("window", window::run),
    ("generate", generate::run),
    ("siege", siege::run),
    ("tools", frames::every_tool),
    ("scaling", scaling::run),
];

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        // These are measured as processes of their own.
        #[cfg(target_os = "linux")]
        [window::EMPTY] => return window::empty(),
        #[cfg(target_os = "linux")]
        [window::STROKES, map] => return window::strokes(map.as_ref()),
        _ => {}
    }
    if let Some(word) = words.iter().find(|word| PARTS.iter().all(|(name, _)| name != word)) {
        return Err(format!("{word} is none of {:?}", Vec::from_iter(PARTS.iter().map(|it| it.0))).into());
    }
    let mut bench = Bench::new()?;
    for (name, part) in PARTS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|it| it == name))
    {
        println!("\n## {name}\n");
        part(&mut bench)?;
    }
    bench.print_bars();
    Ok(())
}
