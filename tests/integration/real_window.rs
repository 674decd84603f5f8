//! The real window, driven by xdotool under Xvfb.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{DOLINE, Folder, available, project};

const ROCK: &str = r#"(format: 1, width: 20, height: 20, layers: [(id: "surface"), (id: "l1")])"#;
/// Each search waits for the title that shows the step before it to be done.
const UNTIL_UNSAVED: &str = r"search --sync --name ^rock\*.*Doline$";
const UNTIL_SAVED: &str = "search --sync --name ^rock[^*]*Doline$";

/// Tests take turns, because two servers that look for a free display at once may both take the same one.
static ONE_SERVER: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// A folder with `rock.map.ron` in it, if there is an X server to test on.
fn prepare() -> Option<Folder> {
    let is_installed =
        |program| Command::new("which").arg(program).output().is_ok_and(|output| output.status.success());
    if !available("Xvfb and xdotool", ["xvfb-run", "xdotool"].into_iter().all(is_installed)) {
        return None;
    }
    let folder = Folder::new();
    folder.write("rock.map.ron", ROCK);
    Some(folder)
}

/// Runs the editor through the lines of `tests/tools/window`. It leaves its process id in the file `pid`.
fn drive(folder: &Folder, file: &[&str], lines: &[&str]) {
    let _turn = ONE_SERVER.lock();
    let mut driver = Command::new("bash")
        .arg(project("tests/tools/window"))
        .args(["bash", "-c", r#"echo $$ >pid; exec "$0" "$@""#, DOLINE])
        .args(file)
        .current_dir(folder.path(""))
        .envs([("SCREEN", "1280x720".into()), ("XDG_CONFIG_HOME", folder.path("config"))])
        .env_remove("WAYLAND_DISPLAY")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(driver.stdin.take().unwrap(), "{}", lines.join("\n")).unwrap();
    assert!(driver.wait().unwrap().success());
}

fn carved(folder: &Folder) -> u64 {
    folder.json("info rock.map.ron")["layers"][1]["counts"]["state"]["raw_cavern"].as_u64().unwrap_or(0)
}

#[test]
fn a_drag_in_the_real_window_carves_a_cave_that_is_saved() {
    let Some(folder) = prepare() else { return };
    drive(
        &folder,
        &["rock.map.ron"],
        &["key 2", "drag 500 300 800 400", UNTIL_UNSAVED, "key ctrl+s", UNTIL_SAVED],
    );
    assert!(carved(&folder) >= 6);
}

#[test]
fn after_kill_9_the_work_is_offered_back_and_the_file_is_untouched() {
    let Some(folder) = prepare() else { return };
    folder.write(
        "kill",
        "until ls config/doline/recovery/*/*.map.ron; do sleep 0.1; done >/dev/null 2>&1; kill -9 $(<pid)",
    );
    drive(
        &folder,
        &["rock.map.ron"],
        &["key 2", "drag 500 300 800 400", UNTIL_UNSAVED, "exec --sync bash kill"],
    );
    assert_eq!(folder.read("rock.map.ron"), ROCK.as_bytes());
    drive(&folder, &[], &["key ctrl+shift+r", UNTIL_UNSAVED, "key ctrl+s", UNTIL_SAVED]);
    assert!(carved(&folder) >= 6);
}

#[test]
fn an_idle_window_notices_that_its_file_has_gone() {
    let Some(folder) = prepare() else { return };
    drive(
        &folder,
        &["rock.map.ron"],
        &[UNTIL_SAVED, "exec --sync rm rock.map.ron", UNTIL_UNSAVED, "key ctrl+s", UNTIL_SAVED],
    );
    assert_eq!(folder.json("info rock.map.ron")["width"], 20);
}

#[test]
fn without_a_display_or_without_the_file_the_editor_says_so() {
    let folder = Folder::new().with("maps");
    assert!(folder.refusal("nowhere.map.ron").contains("nowhere.map.ron: cannot read"));
    if cfg!(target_os = "linux") {
        assert!(folder.refusal("ironhold.map.ron").contains("needs a display"));
    }
}

#[test]
fn without_a_graphics_driver_the_editor_says_so_in_one_sentence() {
    let Some(folder) = prepare() else { return };
    let hidden = "VK_ICD_FILENAMES=none VK_DRIVER_FILES=none __EGL_VENDOR_LIBRARY_FILENAMES=none";
    let _turn = ONE_SERVER.lock();
    let said = folder
        .shell(&format!("xvfb-run -a env -u WAYLAND_DISPLAY {hidden} $DOLINE rock.map.ron 2>&1 || echo $?"));
    assert!(
        said.contains("needs a graphics driver") && said.ends_with("\n2\n") && said.lines().count() == 2,
        "{said}"
    );
}
