//! The real window, under Xvfb.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{DOLINE, Folder, available, project};

#[test]
fn a_drag_in_the_real_window_carves_a_cave_that_is_saved() {
    let is_installed =
        |program| Command::new("which").arg(program).output().is_ok_and(|it| it.status.success());
    if !available("Xvfb and xdotool", ["xvfb-run", "xdotool"].into_iter().all(is_installed)) {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "rock.map.ron",
        r#"(format: 1, width: 20, height: 20, layers: [(id: "surface"), (id: "l1")])"#,
    );
    let mut driver = Command::new("bash")
        .args([project("tests/tools/window"), DOLINE.into(), folder.path("rock.map.ron")])
        .envs([("SCREEN", "1280x720".into()), ("XDG_CONFIG_HOME", folder.path("config"))])
        .env_remove("WAYLAND_DISPLAY")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // Each search waits for the title that shows the step before it to be done.
    let script = "key 2\ndrag 500 300 800 400\nsearch --sync --name ^rock\\*.*Doline$\nkey ctrl+s\nsearch --sync --name ^rock[^*]*Doline$\n";
    driver.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    assert!(driver.wait().unwrap().success());
    let cave = &folder.json("info rock.map.ron")["layers"][1];
    assert!(cave["counts"]["state"]["raw_cavern"].as_u64().unwrap() >= 6, "{cave}");
}

#[test]
fn without_a_display_or_without_the_file_the_editor_says_so() {
    let folder = Folder::new().with("maps");
    assert!(folder.refusal("nowhere.map.ron").contains("nowhere.map.ron: cannot read"));
    if cfg!(target_os = "linux") {
        assert!(folder.refusal("ironhold.map.ron").contains("needs a display"));
    }
}
