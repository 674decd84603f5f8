//! A user allows a mod's scripts, runs one, and tries a line in the console.

use super::*;
use crate::editor::ScriptRequest;

#[test]
fn a_mods_script_is_allowed_and_run_and_the_console_answers() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("m.mod.ron", r#"(format: 3, name: "Moats", scripts: ["ditch.lua", "nag.lua"])"#);
    write("nag.lua", "-- @for validator\nreport.warning('Too quiet')");
    write(
        "ditch.lua",
        "-- @title Dig a ditch\n-- @value length 2 1..9 How long it is\n-- @value wet true\n-- @value kind \"a\"\n\
         for column = 1, values.length do map:set(layer, 'state', column, 0, 'raw_cavern') end",
    );
    let faults = &mut std::collections::BTreeSet::new();
    let mut user = User::underground();
    user.command("add a mod").choose_file(&folder.path().join("m.mod.ron")).press(Key::F2);
    assert!(user.reads("The mod “Moats” has scripts: ditch, nag") && !user.reads("Too quiet"));
    assert!(user.audit(faults).click("Allow").reads("Too quiet"));

    user.command("dig a ditch").audit(faults).set("Length", 5.0).click("Run");
    assert_eq!(user.hollows(1).len(), 5);

    user.command("console").audit(faults).0.get_by_label("Line of Luau").focus();
    user.wait().0.event(Event::Text("#map:find(layer, 'hollow') * 1001".into()));
    assert!(user.wait().press(Key::Enter).reads("5005"));
    user.press(Key::ArrowUp).0.event(Event::Text(" + 1".into()));
    assert!(user.wait().press(Key::Enter).reads("5006"));
    // On a slow machine the end of a line and Enter arrive in one frame.
    user.0.event(Event::Text("700".into()));
    let modifiers = Modifiers::NONE;
    let enter = Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers };
    user.wait().0.input_mut().events.extend([Event::Text("0 + 7".into()), enter]);
    assert!(user.wait().press(Key::Enter).reads("7007"));

    user.command("mods…").audit(faults).click("Allow the scripts of Moats").click("Done").press(Key::F2);
    assert!(!user.reads("Too quiet"));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_console_takes_the_keyboard_when_the_user_opens_it_but_not_when_a_script_does() {
    let has_keyboard = |user: &User| user.0.get_by_label("Line of Luau").is_focused();
    let mut user = User::underground();
    user.press(Key::F12).0.event(Event::Text("6 * 7007".into()));
    assert!(user.wait().press(Key::Enter).reads("42042"));
    assert!(!user.press(Key::F12).editor().shows(Panel::Console), "its key also puts it away");
    assert!(has_keyboard(user.click("Console")));
    assert!(!has_keyboard(user.press(Key::Escape)));
    assert!(has_keyboard(user.press(Key::F2).command("console")));

    user.press(Key::F12);
    user.0.state_mut().editor.request(ScriptRequest::RunConsoleEntry("print(1)".into()));
    assert!(!has_keyboard(user.wait()));
}
