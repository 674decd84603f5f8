//! The helpers that all integration tests share: a scratch folder in which to run `doline`, and checks for the other
//! programs that some tests need.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const DOLINE: &str = env!("CARGO_BIN_EXE_doline");

/// The full path of a file or a folder of the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Returns `present`. A test that lacks something is skipped with a message, except in CI, where it fails.
pub fn available(what: &str, present: bool) -> bool {
    if !present {
        assert!(std::env::var_os("CI").is_none(), "CI needs {what}");
        eprintln!("skipped: this test needs {what}");
    }
    present
}

pub fn have_program(name: &str) -> bool {
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .chain(["/usr/games".into()])
        .collect::<Vec<_>>();
    available(name, folders.iter().any(|folder| folder.join(name).is_file()))
}

/// A path among the files of other projects, which are kept outside the repository. It is `None` if they are absent.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = project("../shared/cases").join(path);
    if !path.exists() {
        eprintln!("skipped: this test needs ../shared/cases");
        return None;
    }
    Some(path)
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            std::fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// A scratch folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Runs a script in bash, asserts that it succeeds, and returns its output. The script can call `$DOLINE`.
    pub fn shell(&self, line: &str) -> String {
        let mut command = Command::new("bash");
        command
            .args(["-ec", line])
            .current_dir(&self.0)
            .env("DOLINE", DOLINE)
            .env("QT_QPA_PLATFORM", "offscreen");
        let output = command
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path())))
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
        let end_of_output = &out[out.floor_char_boundary(out.len().saturating_sub(900))..];
        assert!(output.status.success(), "{line}: {errors}{end_of_output}");
        out
    }

    /// Copies the contents of one of the repository's folders into this one.
    pub fn with(self, folder: &str) -> Self {
        copy_folder(&project(folder), self.0.path());
        self
    }

    /// The standard output and error of a command that must end with `code`.
    pub fn outcome(&self, line: &str, code: i32) -> (String, String) {
        let mut command = Command::new(DOLINE);
        let output = command
            .args(line.split(' '))
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "doline {line}: {errors}");
        (out, errors)
    }

    /// The output of a command that must succeed.
    pub fn run(&self, line: &str) -> String {
        self.outcome(line, 0).0
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// The message of a command that must be refused as bad input.
    pub fn refusal(&self, line: &str) -> String {
        let (out, errors) = self.outcome(line, 2);
        assert_eq!(out, "", "doline {line}");
        errors
    }
}
