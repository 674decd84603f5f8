//! Random clicks, drags and keys all over the window. Any panic fails it.

use super::*;
use crate::dice::Dice;
use crate::editor::{Command, Dialog, Document, EXAMPLES};
use crate::grid::{Grid, Layout, Wrap};

/// `MONKEY_TURNS` makes the run longer.
#[test]
fn no_random_input_panics_and_the_map_can_always_be_saved_and_read() {
    let turns = std::env::var("MONKEY_TURNS").map_or(250, |turns| turns.parse().unwrap());
    let commands: Vec<_> = Command::listings().map(|listing| listing.command).collect();
    let texts = ["", "7", "-3", "1e9", "NaN", "3, 4", "none", "\"\\$<b>", "Зал", "  ", "ore"];
    for (seed, (width, height, layout, wrap)) in (0..).zip([
        (1, 1, Layout::OddR, Wrap::X),
        (2, 2, Layout::EvenQ, Wrap::Both),
        (40, 30, Layout::OddQ, Wrap::X),
    ]) {
        let (mut user, rules) = (User::new(), Rules::built_in());
        let editor = &mut user.press(Key::Escape).0.state_mut().editor;
        editor.add_tab(EXAMPLES[0].document(&rules).unwrap());
        editor.add_tab(Document::new(
            Map::new(Grid::new(width, height, layout, wrap).unwrap(), &rules),
            Default::default(),
        ));
        for turn in 0..turns {
            let below = |part: u64, limit: usize| Dice::new(seed).with(turn).with(part).below(limit);
            let place = |part| egui::pos2(below(part, 1280) as f32, below(part + 1, 720) as f32);
            let button = [PointerButton::Secondary, PointerButton::Middle]
                .get(below(1, 10))
                .copied()
                .unwrap_or(PointerButton::Primary);
            let modifiers =
                [Modifiers::SHIFT, Modifiers::COMMAND].get(below(2, 10)).copied().unwrap_or_default();
            let click = |pos, pressed| {
                [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
            };
            let key = |key| Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            let editor = &mut user.0.state_mut().editor;
            // It must write to no file, and make no map so large that it takes all day.
            editor.dialogs.retain(|dialog| !matches!(dialog, Dialog::ChooseFile { .. } | Dialog::NewMap(_)));
            editor.dialogs.retain(|dialog| !matches!(dialog, Dialog::Reshape(it) if it.margins.iter().any(|margin| *margin > 20)));
            editor.back_out();
            let events: Vec<_> = match below(0, 10) {
                0..4 => [click(place(3), true), click(place(3), false)].concat(),
                4 | 5 => [click(place(3), true), click(place(5), false)].concat(),
                6 => vec![Event::Text(texts[below(3, texts.len())].into()), key(Key::Enter)],
                7 => vec![key([Key::Escape, Key::Tab, Key::Enter, Key::Delete, Key::ArrowDown][below(3, 5)])],
                _ if editor.dialogs.is_empty() => {
                    (editor.run(commands[below(3, commands.len())]), Vec::new()).1
                }
                _ => vec![key(Key::Escape)],
            };
            for event in events.into_iter().map(Some).chain([None]) {
                user.0
                    .state_mut()
                    .editor
                    .dialogs
                    .retain(|dialog| !matches!(dialog, Dialog::ChooseFile { .. }));
                user.0.input_mut().events.extend(event);
                user.0.step();
            }
        }
        for tab in user.editor().tabs() {
            let mut bytes = Vec::new();
            crate::file::write_map(tab.document.map(), crate::text::Syntax::Ron, &mut bytes).unwrap();
            let read =
                crate::file::parse_map(&String::from_utf8(bytes).unwrap(), crate::text::Syntax::Ron, &rules);
            assert!(read.unwrap() == *tab.document.map());
        }
    }
}
