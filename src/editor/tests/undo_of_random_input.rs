//! After any input, undoing everything and redoing everything gives the same map, byte for byte.

use super::prelude::*;
use crate::dice::Dice;
use crate::survey;

#[test]
fn after_random_commands_undoing_all_and_redoing_all_gives_the_same_bytes() {
    let asks = |command| {
        matches!(
            command,
            Command::Close | Command::Quit | Command::Tour | Command::Workspace(Workspace::Generate)
        )
    };
    let commands: Vec<_> = Command::menu_items().map(|item| item.command).filter(|it| !asks(*it)).collect();
    for (seed, grid) in (0..).zip(every_grid(14, 12)) {
        let mut editor = editor();
        editor.new_map(grid);
        let first = editor.bytes();
        for turn in 0..1000 {
            let (dice, map, layer) = (Dice::new(seed).with(turn), editor.map().clone(), editor.tab().layer());
            let below = |part: u64, limit: usize| dice.with(part).below(limit);
            let at = map.grid().coord_of_index(below(1, map.grid().area()));
            let hex = map.grid().hex(at) + Hex::new(below(3, 3) as i32 - 1, below(4, 3) as i32 - 1);
            let inks: Vec<_> = palette(&map, layer).into_iter().flat_map(|shelf| shelf.inks).collect();
            let ink = inks[below(2, inks.len())].clone();
            match dice.below(24) {
                0..4 => editor.point(PointerEvent::Press(
                    hex,
                    HeldKeys { shift: below(2, 4) == 0, control: below(5, 6) == 0 },
                )),
                4..8 => editor.point(PointerEvent::Drag(hex)),
                8 | 9 => editor.point(PointerEvent::Release),
                10 => editor.point([PointerEvent::Hover(Some(hex)), PointerEvent::Pick(hex)][below(2, 2)]),
                11 => editor.choose_ink(ink),
                12 => match below(6, 8) {
                    0 => editor.add_layer(&map.rules().layers[below(2, 9)].id.clone()),
                    1 => editor.add_players(&["a", "b", "c"][..below(2, 4)]),
                    2 => {
                        let margins = [7, 8, 9, 10].map(|part| below(part, 4) as i32 - 1);
                        editor.reshape(Reshape {
                            margins,
                            shift: [below(2, 3) as i32, -1],
                            wrap: Wrap::ALL[below(5, 4)],
                        });
                    }
                    3 => {
                        editor.tools.settings.filter =
                            (below(5, 3) == 0).then_some(Filter { only_on: false, ink })
                    }
                    4 => editor.take_answer(TextPrompt::RegionName, "a place"),
                    5 => editor.click_preview(at),
                    _ => {
                        editor.commit_gesture();
                        let problems = survey::problems(editor.map(), &Default::default()).unwrap();
                        if let Some(problem) = problems.get(below(2, problems.len())) {
                            editor.edit("Fix", |map| {
                                if below(5, 3) == 0 {
                                    problem.toggle_intended(map)
                                } else {
                                    problem.apply_fix(map)
                                }
                            });
                        }
                    }
                },
                13 => (editor.tab_mut().view.locked, editor.tab_mut().view.hidden) = Default::default(),
                _ => editor.run(commands[below(2, commands.len())]),
            }
            editor.dialogs.clear();
            // Advice is worked out again after every change, and changes nothing itself.
            editor.tab_mut().siege.lab.advice_target.take_if(|_| below(12, 2) == 0);
            // Now and then the next event comes before the work is done.
            if below(11, 4) > 0 {
                editor.settle();
            }
        }
        editor.commit_gesture();
        while editor.tab_mut().document.redo().is_some() {}
        let last = editor.bytes();
        assert_ne!(first, last);
        let reopened =
            crate::file::parse_map(std::str::from_utf8(&last).unwrap(), Syntax::Ron, &Rules::built_in());
        assert!(reopened.unwrap() == *editor.map(), "{grid:?}");
        while editor.tab_mut().document.undo().is_some() {}
        assert_eq!(editor.bytes(), first, "{grid:?}");
        while editor.tab_mut().document.redo().is_some() {}
        assert_eq!(editor.bytes(), last, "{grid:?}");
    }
}
