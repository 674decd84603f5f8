//! `doline examples`, `doline completions` and `doline desktop`.
//!
//! Doline is installed as one file, so these commands write out what a package would otherwise bring with it.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::CommandFactory;

use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs, make_folder};
use crate::text::counted;

fn write(path: &Path, bytes: &[u8], outputs: &mut Outputs) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    make_folder(folder)?;
    let kind = FileKind::of_name(path).map_or(FileKind::Other, |(_, kind)| kind);
    outputs.add(path, kind, |out| out.write_all(bytes))
}

#[derive(clap::Args)]
pub(crate) struct Examples {
    /// The folder to write into. A file that is already there is kept
    folder: PathBuf,
}

impl Examples {
    /// Writes the examples. A file that is there already stays, since the user may have changed it.
    pub(super) fn run(self) -> Result<()> {
        let mut written = 0;
        let mut kept = 0;
        let mut outputs = Outputs::for_command();
        for (path, bytes) in crate::exchange::examples::files() {
            let path = self.folder.join(path);
            if path.exists() {
                kept += 1;
            } else {
                write(&path, bytes, &mut outputs)?;
                written += 1;
            }
        }
        outputs.commit()?;
        let kept =
            if kept > 0 { format!(", and kept the {kept} that were already there") } else { String::new() };
        super::print(|out| {
            writeln!(out, "Wrote {} to {}{kept}", counted(written, "file", "files"), self.folder.display())
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        // The script is buffered, because the generator panics if it writes to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Arguments::command(), "doline", &mut script);
        super::print(|out| out.write_all(&script))
    }
}

#[derive(clap::Args)]
pub(crate) struct Desktop {
    /// The folder of shared data [default: $XDG_DATA_HOME, or ~/.local/share]
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

/// Quotes a program's path as one word of an `Exec` line, which a desktop unescapes twice.
fn quoted(program: &str) -> String {
    let escaped: String = program
        .chars()
        .map(|letter| match letter {
            '"' | '`' | '$' => format!(r"\\{letter}"),
            '\\' => r"\\\\".into(),
            '%' => "%%".into(),
            '\n' => r"\n".into(),
            _ => letter.into(),
        })
        .collect();
    format!("\"{escaped}\"")
}

impl Desktop {
    pub(super) fn run(self) -> Result<()> {
        let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let has_xdg_folders = cfg!(all(unix, not(target_os = "macos")));
        let usual = || std::env::home_dir().filter(|_| has_xdg_folders).map(|home| home.join(".local/share"));
        let folder = self.into.or(chosen).or_else(usual);
        let folder = folder.ok_or_else(|| {
            Error::message("this system has no usual folder for desktop entries; name one with --into")
        })?;
        // A desktop's search path seldom has Cargo's folder in it.
        let program = std::env::current_exe()
            .ok()
            .and_then(|path| path.to_str().map(quoted))
            .unwrap_or("doline".into());
        let entry = include_str!("../../assets/desktop/doline.desktop")
            .replace("Exec=doline", &format!("Exec={program}"));
        let files = [
            ("applications/doline.desktop", entry.as_str()),
            ("icons/hicolor/scalable/apps/doline.svg", include_str!("../../assets/art/logo.svg")),
            ("mime/packages/doline.xml", include_str!("../../assets/desktop/doline.xml")),
        ];
        let mut outputs = Outputs::for_command();
        for (name, text) in files {
            write(&folder.join(name), text.as_bytes(), &mut outputs)?;
        }
        outputs.commit()?;
        for (name, _) in files {
            super::print(|out| writeln!(out, "{}", folder.join(name).display()))?;
        }
        refresh_cache("update-mime-database", &[], &folder.join("mime"));
        refresh_cache("update-desktop-database", &[], &folder.join("applications"));
        // Icons are found without a cache, but one that exists hides any icon that is newer than it.
        let icons = folder.join("icons/hicolor");
        if icons.join("icon-theme.cache").exists() {
            refresh_cache("gtk-update-icon-cache", &["--force", "--ignore-theme-index"], &icons);
        }
        Ok(())
    }
}

/// Runs one of the desktop's own programs on `folder`, since a desktop reads its caches and not the files. If that
/// fails, the files are still in place, so the user is only told what to run.
fn refresh_cache(program: &str, flags: &[&str], folder: &Path) {
    // A relative path could begin with a dash, and be taken for a flag.
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let cause = match Command::new(program).args(flags).arg(&folder).output() {
        Ok(output) if output.status.success() => return,
        Ok(output) => format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr).trim()),
        Err(error) => error.to_string(),
    };
    let command = [&[program], flags].concat().join(" ");
    super::report(
        "note",
        format_args!("to finish, run `{command} {folder:?}`; it could not be run now ({cause})"),
    );
}
