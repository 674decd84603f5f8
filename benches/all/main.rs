//! Every benchmark, beside its baseline. Words on the command line choose parts; `docs/performance.md` has the methods.

mod command_scaling;
mod custom_planes;
mod files_against_tiled;
mod frame_times;
mod generate;
mod large_edits;
mod many_objects;
mod mod_pictures;
#[cfg(target_os = "linux")]
mod real_window;
mod scripts;
mod siege;
mod support;
mod view_3d;

use support::{Bench, Result};

type Part = fn(&mut Bench) -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("files", files_against_tiled::run),
    ("planes", custom_planes::run),
    ("frames", frame_times::run),
    ("workspaces", frame_times::other_workspaces),
    ("3d", view_3d::run),
    #[cfg(target_os = "linux")]
    ("3d-memory", view_3d::memory),
    ("edits", large_edits::run),
    #[cfg(target_os = "linux")]
    ("window", real_window::run),
    ("generate", generate::run),
    ("scripts", scripts::run),
    ("siege", siege::run),
    ("sheets", mod_pictures::run),
    ("tools", frame_times::every_tool),
    ("objects", many_objects::run),
    ("scaling", command_scaling::run),
];

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The part `window` starts this program again with these words, to measure them as separate processes.
        #[cfg(target_os = "linux")]
        [real_window::EMPTY] => return real_window::empty(),
        #[cfg(target_os = "linux")]
        [real_window::STROKES, map] => return real_window::strokes(map.as_ref()),
        _ => {}
    }
    if let Some(word) = words.iter().find(|word| PARTS.iter().all(|(name, _)| name != word)) {
        return Err(format!(
            "{word} is none of {:?}",
            PARTS.iter().map(|(name, _)| name).collect::<Vec<_>>()
        )
        .into());
    }
    let mut bench = Bench::new()?;
    for (name, part) in
        PARTS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("\n## {name}\n");
        part(&mut bench)?;
    }
    bench.print_targets();
    Ok(())
}
