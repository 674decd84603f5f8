//! Saving and printing when the process is killed or interrupted, or its pipe is closed.
//!
//! The environment variable `KILLS` sets the number of kills.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{DOLINE, Folder};

const OLD: &str = r#"(format: 1, width: 2, height: 2, layers: [(id: "surface")])"#;

fn drafts(folder: &Folder) -> Vec<std::path::PathBuf> {
    let files = std::fs::read_dir(folder.path("")).unwrap().flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(".doline-"))
        .map(|file| file.path())
        .collect()
}

/// A map that is read at once, and takes a while to write.
fn with_large_map(side: u32) -> Folder {
    let folder = Folder::new();
    folder.write("new.map.ron", OLD.replace(": 2", &format!(": {side}")));
    folder
}

/// Starts a save, and returns once its temporary file exists or the process has ended.
fn saving(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(DOLINE);
    let mut child = command
        .args(line.split(' '))
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while drafts(folder).is_empty() && child.try_wait().unwrap().is_none() {
        assert!(started.elapsed().as_secs() < 300, "gave up waiting for a draft after five minutes");
    }
    child
}

/// Kills the command `line` again and again while it replaces the file `name`, which must always be whole afterwards.
fn assert_that_kills_leave_a_whole_file(folder: &Folder, line: &str, name: &str, usual_kills: u32) {
    let kills = std::env::var("KILLS").map_or(usual_kills, |count| count.parse().unwrap());
    let old = folder.read(name);
    let mut child = saving(folder, line);
    let start = Instant::now();
    assert!(child.wait().unwrap().success());
    let length = start.elapsed();
    let new = folder.read(name);
    assert!(new != old);
    let mut interrupted = 0;
    for kill in 0..kills {
        folder.write(name, &old);
        let mut child = saving(folder, line);
        // The golden ratio spreads the kills from the save's first moment to a little past its last.
        std::thread::sleep(length.mul_f64((f64::from(kill) * 0.618_034).fract() * 1.2));
        child.kill().unwrap();
        child.wait().unwrap();
        let now = folder.read(name);
        assert!(now == old || now == new, "kill {kill} left {} bytes", now.len());
        interrupted += drafts(folder).iter().map(|draft| std::fs::remove_file(draft).unwrap()).count();
    }
    println!("{interrupted} of {kills} kills came while the draft was being written");
    assert!(interrupted > 0);
}

#[test]
fn a_kill_at_any_moment_of_a_save_leaves_the_old_map_or_the_new() {
    let folder = with_large_map(1500);
    folder.write("a.map.ron", OLD);
    assert_that_kills_leave_a_whole_file(&folder, "convert new.map.ron a.map.ron", "a.map.ron", 200);
}

#[test]
fn a_kill_at_any_moment_of_packing_leaves_the_old_pack_or_the_new() {
    let folder = Folder::new().with("maps");
    folder.run("pack first-cave.map.ron -o a.doline");
    let line = "pack mods/sundered-deep/sundered-deep.mod.ron -o a.doline";
    assert_that_kills_leave_a_whole_file(&folder, line, "a.doline", 30);
}

#[test]
fn ctrl_c_ends_quietly_and_leaves_no_half_written_file() {
    let folder = with_large_map(4096);
    folder.write("a.csv", "old");
    let child = saving(&folder, "convert new.map.ron a.csv");
    folder.shell(&format!("kill -INT {}", child.id()));
    let ended = child.wait_with_output().unwrap();
    // A shell starts a background job with SIGINT ignored, and Doline then ignores it too.
    if ended.status.success() {
        eprintln!("skipped: the tests were started with Ctrl+C ignored");
        return;
    }
    assert_eq!((ended.status.code(), ended.status.signal(), ended.stderr), (Some(130), None, Vec::new()));
    assert_eq!((folder.text("a.csv").as_str(), drafts(&folder).len()), ("old", 0));
}

#[test]
fn a_dead_draft_is_cleared_by_a_later_save_and_nothing_else_is() {
    let folder = with_large_map(2);
    let names = [".doline-draft-Ab12Cd", ".doline-draft-Ab12Ce", ".doline-config"];
    for (name, hours) in names.into_iter().zip([2, 0, 2]) {
        let file = std::fs::File::create(folder.path(name)).unwrap();
        file.set_modified(std::time::SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
    }
    folder.run("convert new.map.ron a.map.ron");
    assert_eq!(names.map(|name| folder.path(name).exists()), [false, true, true]);
}

#[test]
fn a_save_keeps_permissions_and_follows_links_even_to_a_file_that_is_not_there() {
    let folder = with_large_map(3);
    std::fs::create_dir(folder.path("real")).unwrap();
    for (link, target) in [("a.map.ron", "real/b"), ("real/b", "c.ron"), ("loop.map.ron", "loop.map.ron")] {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.run("convert new.map.ron a.map.ron");
    std::fs::set_permissions(folder.path("real/c.ron"), PermissionsExt::from_mode(0o640)).unwrap();
    folder.write("new.map.ron", OLD);
    folder.run("convert new.map.ron a.map.ron");
    assert!(folder.path("a.map.ron").is_symlink() && folder.path("real/b").is_symlink());
    assert_eq!(folder.json("info real/c.ron")["width"], 2);
    assert_eq!(folder.path("real/c.ron").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.refusal("convert new.map.ron loop.map.ron").contains("circle"));
}

#[test]
fn every_command_that_prints_ends_quietly_on_a_closed_pipe() {
    let folder = Folder::new().with("maps");
    for line in [
        "info ironhold.map.ron",
        "info ironhold.map.ron --json",
        "check ironhold.map.ron",
        "diff ironhold.map.ron ironhold.map.ron",
        "siege ironhold.siege.ron",
        "siege ironhold.siege.ron --runs 10",
        "risk ironhold.map.ron --top 0",
        "route ironhold.map.ron",
        "test lessons/trap.siege.ron",
        "generate --list",
        "generate --seeds 1..2 --size 16x16 --csv",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = Command::new(DOLINE)
            .args(line.split(' '))
            .current_dir(folder.path(""))
            .stdout(writer)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&ended.stderr);
        assert!(
            ended.status.success() && !errors.contains("rror") && !errors.contains("panic"),
            "{line}: {errors}"
        );
    }
}
