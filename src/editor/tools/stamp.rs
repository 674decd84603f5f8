//! The stamp tool puts down a piece of map that was copied or kept.
//!
//! The selection does not confine a stamp, since it is often what the stamp was copied from. A stamp can remove
//! objects on layers that are out of view, so its preview names them, and it then takes a second click.

use std::cell::RefCell;

use lucide_icons::Icon;
use rustc_hash::FxHashMap;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};
use crate::editor::panel::Panel;
use crate::editor::shared::Shared;
use crate::grid::HexTransform;
use crate::id::PlayerId;
use crate::map::{Map, ObjectSet, Stamp};
use crate::text::counted;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StampTool {
    pub held: Option<Shared<Stamp>>,
    /// How the stamp has been turned and flipped since it was taken up.
    pub transform: HexTransform,
    /// The player who gets all that has an owner in the stamp. With `None`, the owners stay as they were copied.
    pub owner: Option<PlayerId>,
    /// Whether the stamp is objects from the clipboard, which are put down once and are then selected.
    pub pastes_objects: bool,
}

impl Behaviour for StampTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Stamp",
            help: "Place a piece of map that you copied or saved. You can rotate and flip it first.",
            keys: &["V"],
            icon: Icon::Stamp,
            group: ToolGroup::Caves,
            kind: ToolKind::ChangesHexes,
            input: PointerInput::HoverAndDrag,
            pastes: true,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        if self.pastes_objects {
            "Click to paste, Shift+click to paste again · Z rotates · X and Y flip · Esc cancels".into()
        } else if self.held.is_some() {
            "Click to place the stamp · Z and Shift+Z rotate · X and Y flip · Esc puts it away".into()
        } else {
            "No stamp is chosen. Click one in the Stamps panel, right drag on the map, or copy and paste"
                .into()
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let Some(Shared(stamp)) = &self.held else { return };
        let operation = pen.operation;
        let base = &pen.base.map;
        let grid = pen.grid;
        let filter_admits = operation.settings.filter_test(base, operation.layer);
        for copy in pen.copies() {
            let unfiltered = |offset| {
                copy.isometry.coord(grid, grid.coord(operation.ends()[1] + self.transform.apply(offset))?)
            };
            let place = |offset| unfiltered(offset).filter(|at| filter_admits(*at));
            // Finding a counterpart reads all of the map's objects, so it is done once for each player.
            let known = RefCell::new(FxHashMap::from_iter([(PlayerId::NONE, PlayerId::NONE)]));
            let owner = |copied: &PlayerId| {
                let find = || copy.counterpart(base, &self.new_owner(copied, base, &operation.settings));
                known.borrow_mut().entry(copied.clone()).or_insert_with(find).clone()
            };
            pen.paste(stamp, [&place, &unfiltered], &owner);
            pen.touch(stamp.offsets().filter_map(place));
        }
        pen.restore_locked_objects();
        pen.draft.losses = describe_lost_objects(base, &pen.draft.map);
        if self.pastes_objects {
            pen.draft.selected_objects = Some(ObjectSet::added(base, &pen.draft.map));
            pen.draft.undo_name = Some(format!("Paste {}", stamp.name).trim_end().to_owned());
        }
    }

    fn undo_name(&self, _: ToolContext<'_>) -> Option<String> {
        Some("Stamp".into())
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, context: ToolContext<'_>) {
        let players = &context.map.metadata().players;
        if !players.is_empty() {
            let mut owners = vec![(None, "Owners as copied".to_owned())];
            owners.extend(
                players.iter().map(|player| (Some(player.id.clone()), format!("For {}", player.title()))),
            );
            let help = "The player who gets the stamp’s owned hexes and objects";
            if let Some(owner) = form.choice("Who gets the stamp", help, &self.owner, &owners) {
                self.owner = owner;
            }
        }
        if !self.pastes_objects {
            settings.transparency_option(form);
        }
    }

    fn activate(&mut self, _: &mut Settings) -> Option<Panel> {
        self.held.is_none().then_some(Panel::Stamps)
    }
}

impl StampTool {
    /// The player who gets what `copied` had. An owner who is not on this map gives way to the one that new objects get.
    fn new_owner(&self, copied: &PlayerId, map: &Map, settings: &Settings) -> PlayerId {
        let known = self.owner.iter().chain([copied]).find(|player| map.player(player).is_some());
        known.cloned().unwrap_or_else(|| settings.placing.owner(map))
    }
}

/// One line for each of the first few objects that `before` has and `after` lacks, and one that counts the rest.
fn describe_lost_objects(before: &Map, after: &Map) -> Vec<String> {
    const MAX_NAMED: usize = 8;
    let mut lines = Vec::new();
    let mut unnamed = 0;
    let changes = after.changed_chunks(before).unwrap_or_default();
    for change in changes.iter().filter(|change| change.layer.is_none()) {
        for object in before.objects.in_chunk(change.place) {
            if object.class.is_mark() || after.objects.at(object.at).binary_search(object).is_ok() {
                continue;
            }
            if lines.len() < MAX_NAMED {
                lines.push(format!(
                    "{} at {} on {}",
                    object.title(before.rules()),
                    object.at,
                    object.layer.title()
                ));
            } else {
                unnamed += 1;
            }
        }
    }
    if unnamed > 0 {
        lines.push(counted(unnamed, "more object", "more objects"));
    }
    lines
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_stamp_names_what_it_would_remove_on_any_layer_and_takes_a_second_click() {
        let mut editor = editor();
        add_object(&mut editor, Class::City, "none", "surface", (24, 20));
        add_object(&mut editor, Class::Start, "none", "surface", (16, 20));
        let undercity = Arc::clone(
            &editor
                .stamp_library()
                .stamps
                .iter()
                .find(|entry| entry.stamp.name == "Undercity")
                .unwrap()
                .stamp,
        );
        editor.run(Command::Layer("l3"));
        editor.take_up(undercity);
        editor.point(PointerEvent::Hover(Some(editor.hex((20, 20)))));
        editor.settle();
        assert_eq!(
            editor.tab().document.stamp_losses(),
            ["Start at (16, 20) on Surface", "City at (24, 20) on Surface"]
        );

        let before = editor.map_bytes();
        for at in [(20, 20), (21, 20), (20, 20)] {
            editor.click(at);
            assert!(
                editor.map_bytes() == before && editor.notice.as_ref().unwrap().text.contains("Click again")
            );
        }
        editor.click((20, 20));
        assert_eq!(editor.map().objects.at((16, 20).into()), []);
        let steps = editor.undo_steps();
        editor.click((45, 35));
        assert_eq!(editor.undo_steps(), steps + 1, "a stamp that removes nothing takes one click");
    }

    #[test]
    fn rock_in_a_stamp_overwrites_or_is_transparent() {
        for (is_transparent, left) in [(false, 1), (true, 9)] {
            let mut editor = editor_on_l1(Grid::default());
            editor.click((3, 3));
            editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(2, 2), (4, 4)]);
            editor.run_and_settle(&[Command::Copy]);
            editor.choose_tool_and_ink(Tool::Fill, state("raw_cavern"));
            editor.click((2, 2));
            editor.tools.settings.rock_is_transparent = is_transparent;
            editor.run_and_settle(&[Command::Paste]);
            editor.click((3, 3));
            assert_eq!(editor.hollows().len(), left);
        }
    }
}
