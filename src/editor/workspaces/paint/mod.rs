//! The Paint workspace: the chosen region, and the surveys of the map that the panels and the overlays show.
//!
//! The other workspaces show these too while the map is beside their preview.

pub(crate) mod chosen_item;
pub(crate) mod field_links;
pub(crate) mod field_pick;
pub(crate) mod object_summary;
pub(crate) mod object_table;

use std::path::PathBuf;
use std::sync::Arc;

use field_links::FieldLinks;
use field_pick::FieldPick;
use object_table::{ObjectQuery, ObjectRow};

use crate::editor::document::Document;
use crate::editor::jobs::{Derived, JobKind, JobStarter};
use crate::editor::panel::Panel;
use crate::id::Id;
use crate::map::LayerIndex;
use crate::script;
use crate::siege::scenario_problems;
use crate::survey::{self, NetworkNumbers, Problem, StartReport};

#[derive(Default)]
pub(crate) struct PaintWorkspace {
    /// An edit or an undo may have taken this off the map. `Tab::chosen` checks that.
    pub chosen_region: Option<Id>,
    /// Whether the chosen object is new, and its name should take the keyboard.
    pub wants_name: bool,
    /// The key is the files of the mods whose validators may run.
    pub problems: Derived<Vec<Problem>, Vec<PathBuf>>,
    /// The value of a field that is being chosen on the map.
    pub pick: Option<FieldPick>,
    /// There are links only if a field of the ruleset can hold any.
    pub links: Derived<FieldLinks>,
    pub fairness: Derived<Vec<StartReport>>,
    pub object_query: ObjectQuery,
    pub object_rows: Derived<Vec<ObjectRow>, ObjectQuery>,
    /// The numbers of the networks on each layer that is in view.
    pub networks: Derived<Vec<(LayerIndex, Arc<NetworkNumbers>)>, Vec<LayerIndex>>,
}

impl PaintWorkspace {
    /// `numbered_layers` are those whose networks are shown, if that overlay is on.
    pub fn refresh(
        &mut self,
        document: &Document,
        shown: &[Panel],
        numbered_layers: Option<Vec<LayerIndex>>,
        allowed_mods: &[PathBuf],
        jobs: &JobStarter<'_>,
    ) {
        let map = document.map();
        let checks = jobs.with_kind(JobKind::MapCheck);
        self.problems.refresh(map, &allowed_mods.to_vec(), &checks, |map, allowed_mods, progress| {
            let of_scenario = scenario_problems(map, progress)?;
            script::all_problems(map, of_scenario, |applied| allowed_mods.contains(&applied.path), progress)
        });

        let query = shown.contains(&Panel::Objects).then(|| (map, self.object_query.clone()));
        self.object_rows.refresh_or_clear(query, jobs, |map, query, _| Ok(object_table::rows(map, query)));

        let compared = shown.contains(&Panel::Fairness).then_some((map, ()));
        self.fairness
            .refresh_or_clear(compared, &checks, |map, (), progress| survey::fairness(map, progress));

        let linked = map.can_have_links().then(|| (document.shown(), ()));
        self.links.refresh_or_clear(linked, jobs, |map, (), _| Ok(FieldLinks::of(map)));

        let numbered = numbered_layers.map(|layers| (document.shown(), layers));
        self.networks.refresh_or_clear(numbered, jobs, |map, layers, _| {
            Ok(layers.iter().map(|layer| (*layer, Arc::new(NetworkNumbers::of(map, *layer)))).collect())
        });
    }
}
