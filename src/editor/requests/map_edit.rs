//! Requests that edit the map without a tool. Each is one undo step, and is refused if it would change a locked layer.

use std::path::PathBuf;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{map_edits, object_edits, undo_steps};
use crate::id::Id;
use crate::map::{LayerIndex, Metadata, Object, Player, Properties, Region, Reshape};
use crate::survey::Problem;

pub(crate) enum MapEdit {
    /// Takes the name, author, description and properties from `metadata`, and gives the current layer its properties.
    SetProperties {
        metadata: Box<Metadata>,
        of_layer: Properties,
    },
    SetMods(Vec<PathBuf>),
    SetPlayers(Vec<Player>),
    Reshape(Reshape),
    AddLayer(Id),
    /// `field` names what was changed. Changes of one field, such as the letters of a name, join into one undo step.
    ChangeRegion {
        region: Box<Region>,
        field: String,
    },
    DeleteChosen,
    /// Digs out the hex under a city, and under each of its copies in the symmetry.
    HollowCityFloor {
        city: Box<Object>,
        layer: LayerIndex,
    },
    /// Sets the building in one slot of a city and of its copies. `Id::NONE` empties the slot.
    SetCityBuilding {
        city: Box<Object>,
        layer: LayerIndex,
        kind: Id,
    },
    FixProblem(Box<Problem>),
    /// Marks a problem as intended or dismisses it, or takes the mark away.
    ToggleIntended(Box<Problem>),
}

impl MapEdit {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::AfterGesture
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::SetProperties { metadata, of_layer } => {
                map_edits::set_properties(editor, *metadata, of_layer);
            }
            Self::SetMods(paths) => {
                undo_steps::edit(editor, "Change the mods", |map| map.metadata_mut().mods = paths);
            }
            Self::SetPlayers(players) => map_edits::set_players(editor, players),
            Self::Reshape(reshape) => map_edits::reshape(editor, reshape),
            Self::AddLayer(id) => map_edits::add_layer(editor, &id),
            Self::ChangeRegion { region, field } => object_edits::change_region(editor, *region, &field),
            Self::DeleteChosen => object_edits::delete_chosen(editor),
            Self::HollowCityFloor { city, layer } => object_edits::hollow_city_floor(editor, &city, layer),
            Self::SetCityBuilding { city, layer, kind } => {
                object_edits::set_city_building(editor, &city, layer, &kind);
            }
            Self::FixProblem(problem) => {
                if let Some(fix) = &problem.fix {
                    undo_steps::edit(editor, &fix.label, |map| problem.apply_fix(map));
                }
            }
            Self::ToggleIntended(problem) => {
                let name = problem.dismissal.as_ref().map_or("Mark a problem", |dismissal| &dismissal.label);
                undo_steps::edit(editor, name, |map| problem.toggle_intended(map));
            }
        }
    }
}
