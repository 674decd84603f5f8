use std::path::Path;

use super::*;
use crate::dice::Dice;
use crate::file::write_map;
use crate::grid::tests::every_grid;
use crate::id::Id;
use crate::map::{Class, Plane};
use crate::siege::Rolls;
use crate::text::Syntax;

fn editor() -> Editor {
    let mut editor = Editor::new(Rules::built_in(), None, Arc::new(|| ()));
    editor.dialogs.clear();
    editor
}

impl Editor {
    /// Plays frames until all work is done and nothing moves.
    pub fn settle(&mut self) {
        loop {
            self.update(1.0);
            self.update_preview();
            if !self.is_working() && !self.is_animating() {
                return;
            }
            std::thread::yield_now();
        }
    }

    fn dab(&mut self, at: (u32, u32)) {
        self.point(Pointer::Press { hex: self.tab().document.map().grid().hex(at.into()), shift: false });
        self.point(Pointer::Release);
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_map(self.tab().document.map(), Syntax::Ron, &mut bytes).unwrap();
        bytes
    }

    fn answer(&mut self, path: &Path) {
        let Some(Dialog::ChooseFile { purpose, .. }) = self.dialogs.pop() else {
            panic!("no file was asked for")
        };
        self.file_chosen(purpose, path, false);
        self.settle();
    }

    fn failure(&mut self) -> String {
        let Some(Dialog::Failure { error, .. }) = self.dialogs.pop() else { panic!("nothing failed") };
        error.to_string()
    }
}

#[test]
fn undoing_back_to_the_saved_state_is_clean_and_gives_the_same_bytes() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((3, 3));
    editor.run(Command::Save);
    editor.answer(&folder.path().join("Пещера one"));
    let path = folder.path().join("Пещера one.map.ron");
    let saved = std::fs::read(&path).unwrap();
    assert_eq!(
        (editor.tab().document.name().as_str(), editor.tab().document.is_modified()),
        ("Пещера one", false)
    );
    editor.dab((9, 9));
    assert!(editor.tab().document.is_modified());
    editor.run(Command::Undo);
    assert!(!editor.tab().document.is_modified());
    editor.run(Command::Save);
    editor.settle();
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    // Another edit in the same place in history is not the saved one.
    editor.run(Command::Undo);
    editor.dab((4, 4));
    assert!(editor.tab().document.is_modified());
}

#[test]
fn an_added_ending_never_overwrites_in_silence() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    let path = folder.path().join("old.map.ron");
    std::fs::write(&path, "precious").unwrap();
    editor.file_chosen(
        Purpose::SaveMap { tab: editor.tab().id, then_close: false },
        &folder.path().join("old"),
        true,
    );
    editor.settle();
    assert!(matches!(editor.dialogs.as_slice(), [Dialog::Overwrite { path: asked, .. }] if *asked == path));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn a_bad_file_gets_its_line_and_cause_and_leaves_the_open_map_alone() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((3, 3));
    let (before, good) = (editor.bytes(), include_str!("../../tests/frozen/format-1.map.ron"));
    let cut_short = good.lines().take(20).collect::<Vec<_>>().join("\n");
    for (text, line, cause) in [
        (good.replace("format: 1,\n", "format: 99,\n"), "line 2,", "newer Doline"),
        (good.replace("\"ppp \"", "\"pp\""), "line 26,", "row 1 has 2 hexes"),
        (cut_short, "line 20,", "cut short"),
    ] {
        std::fs::write(folder.path().join("bad.map.ron"), text).unwrap();
        editor.open(&folder.path().join("bad.map.ron"));
        editor.settle();
        let message = editor.failure();
        assert!([line, cause, "bad.map.ron"].iter().all(|part| message.contains(part)), "{message}");
        assert_eq!((editor.tabs().len(), editor.bytes() == before), (1, true));
    }
}

#[test]
fn quitting_asks_about_each_unsaved_map_and_a_failed_save_stops_it() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((1, 1));
    editor.new_map(Grid::default());
    editor.dab((2, 2));
    editor.run(Command::Quit);
    let Some(Dialog::Unsaved(first)) = editor.dialogs.pop() else { panic!() };
    editor.save(first, true);
    editor.answer(&folder.path().join("nowhere/first"));
    assert!(editor.failure().contains("folder does not exist"));
    editor.settle();
    assert!(!editor.is_done() && editor.dialogs.is_empty() && editor.tabs().len() == 2);

    editor.run(Command::Quit);
    editor.dialogs.pop();
    editor.save(first, true);
    editor.answer(&folder.path().join("first"));
    let Some(Dialog::Unsaved(second)) = editor.dialogs.pop() else { panic!() };
    assert!(!editor.is_done() && folder.path().join("first.map.ron").exists());
    editor.discard(second);
    assert!(editor.is_done());
}

#[test]
fn the_preview_works_on_a_copy_and_applying_it_is_one_step() {
    let mut editor = editor();
    editor.run(Command::Layer("l1"));
    editor.tools.radius = 1;
    editor.dab((5, 5));
    let carved = editor.bytes();
    editor.run(Command::Workspace(Workspace::Siege));
    editor.tab_mut().siege.rolls = Rolls::Always;
    editor.click_preview(Coord::new(5, 5));
    editor.settle();
    assert_eq!((editor.tab().siege.timeline().toll().fallen, editor.bytes() == carved), (7, true));

    // In the middle of a stroke, the preview already has the wider hall.
    editor.tools.radius = 2;
    editor.point(Pointer::Press { hex: Grid::default().hex(Coord::new(5, 5)), shift: false });
    editor.settle();
    assert_eq!(editor.tab().siege.timeline().toll().fallen, 19);
    editor.run(Command::Cancel);
    editor.settle();

    editor.run(Command::Apply);
    let document = &editor.tab().document;
    assert!(document.map().hex(1, Coord::new(4, 5)).void && document.plan().steps.is_empty());
    editor.run(Command::Undo);
    assert_eq!((editor.bytes() == carved, editor.tab().document.plan().steps.len()), (true, 1));
}

#[test]
fn a_saved_plan_opens_with_its_map_and_techs() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.add_tab(EXAMPLES[0].document(&Rules::built_in()).unwrap());
    suppose_tech(
        &mut editor.tab_mut().document,
        &["dwarves".into(), Id::NONE],
        &"pillar_engineering".into(),
        true,
    );
    editor.run(Command::SavePlan);
    assert!(editor.failure().contains("save the map first"));
    for command in [Command::Save, Command::SavePlan] {
        editor.run(command);
        editor.answer(&folder.path().join("hold"));
    }
    let mut other = self::editor();
    other.open(&folder.path().join("hold.siege.ron"));
    other.settle();
    assert_eq!((other.tab().document.plan(), other.bytes()), (editor.tab().document.plan(), editor.bytes()));
    assert_eq!(other.tab().siege.timeline().toll().fallen, 1, "pillars stop the cascade");
}

#[test]
fn layers_come_and_go_without_retargeting_a_connection_in_silence() {
    let mut editor = editor();
    let shaft_on = |editor: &mut Editor, layer| {
        editor.run(Command::Layer(layer));
        editor.choose_ink(Ink::Object(Class::Connection, "mine_shaft".into()));
        editor.dab((2, 2));
    };
    shaft_on(&mut editor, "l1");
    editor.run(Command::LayerDown);
    editor.run(Command::RemoveLayer);
    assert_eq!(editor.tab().document.map().objects.iter().count(), 0);
    shaft_on(&mut editor, "l1");
    editor.add_layer(&"l2".into());
    assert_eq!(editor.notice.unwrap().text, "The new layer is now the lower end of 1 connection");
}

#[test]
fn a_removed_player_leaves_nothing_behind() {
    let mut editor = editor();
    editor.add_tab(EXAMPLES[0].document(&Rules::built_in()).unwrap());
    let (map, dwarves) = (editor.tab().document.map().clone(), Id::new("dwarves"));
    editor.set_players(map.about().players.iter().filter(|player| player.id != dwarves).cloned().collect());
    assert!(!String::from_utf8(editor.bytes()).unwrap().contains("\"dwarves\""));
    let hall = editor.tab().document.map().hex(1, Coord::new(17, 13));
    assert_eq!(hall.content[Plane::State], "developed_chamber");
}

#[test]
fn after_random_commands_undoing_all_and_redoing_all_gives_the_same_bytes() {
    let asks =
        |command| matches!(command, Command::Close | Command::Quit | Command::Workspace(Workspace::Generate));
    let commands: Vec<_> =
        Command::listings().map(|listing| listing.command).filter(|it| !asks(*it)).collect();
    for (seed, grid) in (0..).zip(every_grid(14, 12)) {
        let mut editor = editor();
        editor.new_map(grid);
        let first = editor.bytes();
        for turn in 0..1000 {
            let dice = Dice::new(seed).with(turn);
            let at = grid.coord_of_index(dice.with(1).below(grid.area()));
            let (map, layer) = (editor.tab().document.map(), editor.tab().layer());
            match dice.below(10) {
                0 | 1 => {
                    editor.point(Pointer::Press { hex: grid.hex(at), shift: dice.with(2).below(4) == 0 })
                }
                2 | 3 => editor.point(Pointer::Drag(grid.hex(at))),
                4 => {
                    let inks: Vec<_> = palette(map, layer).into_iter().flat_map(|shelf| shelf.inks).collect();
                    editor.choose_ink(inks[dice.with(2).below(inks.len())].clone());
                }
                5 if turn % 8 == 0 => editor.add_layer(&map.rules().layers[dice.with(2).below(9)].id.clone()),
                5 => editor.click_preview(at),
                _ => editor.run(commands[dice.with(2).below(commands.len())]),
            }
            editor.dialogs.clear();
            editor.settle();
        }
        editor.end_gesture();
        while editor.tab_mut().document.redo().is_some() {}
        let last = editor.bytes();
        assert_ne!(first, last);
        while editor.tab_mut().document.undo().is_some() {}
        assert_eq!(editor.bytes(), first, "{grid:?}");
        while editor.tab_mut().document.redo().is_some() {}
        assert_eq!(editor.bytes(), last, "{grid:?}");
    }
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let mut page =
        "# Keys\n\nCmd stands for Ctrl on macOS. Help → Keys and gestures shows this list in the editor.\n"
            .to_owned();
    page += "\n## Pointer\n\n| to | do |\n| --- | --- |\n";
    page.extend(GESTURES.map(|(what, how)| format!("| {what} | {how} |\n")));
    for menu in &MENUS {
        page += &format!("\n## {}\n\n| command | keys |\n| --- | --- |\n", menu.title);
        for listing in menu.listings().filter(|listing| !listing.keys.is_empty()) {
            page += &format!("| {} | `{}` |\n", listing.label, listing.keys.join("`, `"));
        }
    }
    crate::text::assert_generated("docs/keys.md", &page);
}
