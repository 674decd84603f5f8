//! The manual's commands run, and its links lead somewhere.

use std::path::PathBuf;

use crate::support::{Folder, have_program, project};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(project("docs")).unwrap().flatten().map(|file| file.path());
    let paths = paths
        .chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The shell blocks of a page run as one script, in a folder with the example maps. The blocks for Cargo and for git
/// have tests of their own.
#[test]
fn every_command_in_the_manual_runs() {
    if !cfg!(unix) || !have_program("python3") {
        return;
    }
    let mut count = 0;
    for (_, page) in pages() {
        let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let script = blocks
            .filter(|block| !block.starts_with("cargo ") && !block.starts_with("git "))
            .collect::<String>();
        count += script.matches("doline ").count();
        // Fewer seeds are enough to show that a command works.
        let script = script.replace("1..500", "1..12").replace("1..24", "1..3");
        let folder = Folder::new();
        folder.shell(&format!(
            "doline() {{ \"$DOLINE\" \"$@\"; }}; unset XDG_DATA_HOME; doline examples maps\n{script}"
        ));
    }
    assert!(count > 30, "only {count} commands were found");
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let folder = Folder::new();
    let manual = pages().into_iter().map(|(_, page)| page).collect::<String>();
    let help = folder.run("--help");
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let mut missing = Vec::new();
    for command in listed.filter(|command| *command != "help") {
        let help = folder.run(&format!("{command} --help"));
        let words = help
            .split([' ', '\n', ',', ';', ':', '.', ']'])
            .filter(|word| word.starts_with("--") && !["--help", "--output"].contains(word));
        missing.extend(
            words
                .chain([format!("`{command}").as_str()])
                .filter(|word| !manual.contains(word))
                .map(|word| format!("{command} {word}")),
        );
    }
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |title: &str| {
        title
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphanumeric() || " -".contains(*letter))
            .collect::<String>()
            .replace(' ', "-")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{} links to {link}",
                path.display()
            );
        }
    }
}
