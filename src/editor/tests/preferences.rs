//! Preferences and the user's stamps outlive the editor.

use super::prelude::*;
use super::project_folder::editor_with_home;

#[test]
fn keys_layout_and_stamps_are_there_at_the_next_start() {
    let home = tempfile::tempdir().unwrap();
    let brush = Command::Tool(Tool::Brush);
    let mut editor = editor_with_home(home.path());
    assert_eq!(
        editor.preferences.change(|preferences| preferences.bind(Command::Fit, Some("B"))),
        Some(brush)
    );
    editor.settle();
    editor.run_and_settle(&[Command::SelectAll]);
    for _ in 0..2 {
        editor.take_answer(TextPrompt::StampName, "../Зал \"1\"");
    }
    editor.settle();
    let next = editor_with_home(home.path());
    assert_eq!((next.preferences().keys(Command::Fit), next.preferences().keys(brush)), (vec!["B"], vec![]));
    assert!(next.shows(Panel::Stamps));
    let library = next.stamp_library();
    let own: Vec<_> = library
        .stamps
        .iter()
        .filter(|entry| {
            entry.file.as_ref().is_some_and(|file| file.parent() == Some(&home.path().join("stamps")))
        })
        .collect();
    assert_eq!(
        own.iter().map(|entry| (entry.stamp.name.as_str(), entry.stamp.hex_count())).collect::<Vec<_>>(),
        [("../Зал \"1\"", 64 * 48); 2]
    );
    assert!(library.unreadable.is_empty() && library.stamps.len() > own.len());
}
