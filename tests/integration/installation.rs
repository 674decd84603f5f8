//! The commands that set up an installed program: `examples`, `completions` and `desktop`.

use crate::support::{DOLINE, Folder, have_program, project};

#[test]
fn the_examples_are_written_whole_and_never_over_a_changed_file() {
    let folder = Folder::new();
    folder.run("examples here");
    folder.shell(&format!("diff -r here '{}'", project("maps").display()));
    folder.write("here/ironhold.map.ron", "mine");
    assert!(folder.run("examples here").starts_with("Wrote 0 files"));
    assert_eq!(folder.text("here/ironhold.map.ron"), "mine");
}

#[test]
fn bash_completes_commands_and_flags() {
    let folder = Folder::new();
    let complete = |words: &str| {
        let call = r#"COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _doline doline "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}""#;
        folder.shell(&format!(
            "source <($DOLINE completions bash); COMP_WORDS=({words}); {call}; echo ${{COMPREPLY[@]}}"
        ))
    };
    assert_eq!([complete("doline sie"), complete("doline render --sta")], ["siege\n", "--stack\n"]);
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(folder.run(&format!("completions {shell}")).contains("advise"));
    }
}

#[test]
fn the_desktop_entry_is_valid_and_runs_this_very_program() {
    let folder = Folder::new();
    folder.shell(&format!(
        "mkdir 'my $bin'; cp '{DOLINE}' 'my $bin'; XDG_DATA_HOME=$PWD/share './my $bin/doline' desktop"
    ));
    let entry = folder.text("share/applications/doline.desktop");
    assert!(entry.contains("Exec=\"/") && entry.contains(r#"/my \\$bin/doline" %f"#), "{entry}");
    assert!(folder.text("share/icons/hicolor/scalable/apps/doline.svg").starts_with("<svg"));
    if have_program("desktop-file-validate") {
        folder.shell("desktop-file-validate share/applications/doline.desktop");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_desktop_learns_the_file_types_and_the_program_that_opens_them() {
    if !have_program("update-mime-database") || !have_program("update-desktop-database") {
        return;
    }
    let folder = Folder::new();
    assert_eq!(folder.outcome("desktop --into share", 0).1, "");
    assert!(folder.text("share/mime/globs2").contains("application/x-doline:*.map.ron"));
    assert!(folder.text("share/applications/mimeinfo.cache").contains("application/x-doline=doline.desktop"));
}

#[test]
fn the_programs_that_refresh_the_desktop_are_named_where_they_are_missing() {
    let folder = Folder::new();
    let said = folder.shell("PATH=$PWD $DOLINE desktop --into share 2>&1");
    assert!(
        said.contains("run `update-mime-database") && said.contains("run `update-desktop-database"),
        "{said}"
    );
    assert!(!said.contains("gtk-update-icon-cache"), "{said}");
    folder.write("share/icons/hicolor/icon-theme.cache", "");
    assert!(
        folder.shell("PATH=$PWD $DOLINE desktop --into share 2>&1").contains("run `gtk-update-icon-cache")
    );
}
