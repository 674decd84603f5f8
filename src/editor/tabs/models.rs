//! Makes the models that a tab's panes show in 3D, and says what a picture of the panes shows.

use super::tab::Tab;
use super::view_3d::PaneContent;
use crate::editor::workspaces::Workspace;
use crate::exchange::picture::{Picture3d, cut_through_targets};
use crate::grid::Point;
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use crate::solid::{Block, Cutaway, Model};

impl Tab {
    pub fn cutaway(&self) -> Cutaway {
        self.view.in_3d.cutaway(self.workspace)
    }

    pub fn cutaway_mut(&mut self) -> &mut Cutaway {
        self.view.in_3d.cutaway_mut(self.workspace)
    }

    /// Whether any pane that is open is in 3D.
    pub fn shows_3d(&self) -> bool {
        self.shows_map() && self.view.in_3d.map
            || self.workspace != Workspace::Paint && self.view.in_3d.preview
    }

    /// Two points on the line of the cut. That is the cross-section's line, if the user has drawn one.
    fn cut_line(&self) -> [Point; 2] {
        let map = self.document.map();
        match self.view.section {
            Some(ends) => ends.map(|end| map.grid().layout().centre(end)),
            None => cut_through_targets(map, self.document.plan()),
        }
    }

    /// The model of `map` with `layer` as its current layer, if the pane with this content is in 3D.
    pub fn model(&self, content: PaneContent, map: &Map, layer: LayerIndex) -> Option<Model> {
        if !self.view.in_3d.is_on(content) {
            return None;
        }
        let grid = map.grid();
        let mut model = Model::new(map, self.cutaway(), layer, &self.view.hidden);
        model.viewer = self.viewer().cloned();
        if let Some((centre, _)) = self.camera.chosen_place() {
            model.block = Block::around(grid, centre);
        }
        if self.cutaway().cuts {
            model.block = model.block.cut_along(grid, self.cut_line(), self.camera.angles.towards_viewer());
        }
        Some(model)
    }

    /// Switches the cut on or off. With no line drawn, and no siege to follow, it runs across the middle of the view.
    pub fn toggle_cut(&mut self) {
        const HALF_LENGTH: f32 = 60.0;
        self.cutaway_mut().cuts ^= true;
        let follows_siege = self.workspace == Workspace::Siege && !self.steps().is_empty();
        if self.cutaway().cuts && self.view.section.is_none() && !follows_siege {
            let grid = self.document.map().grid();
            let middle = grid.nearest(grid.layout().hex_at(self.camera.centre));
            let [column, row] = grid.offset(middle);
            let reach = (HALF_LENGTH / grid.layout().spacing().x) as i32;
            // An even number of columns apart, both ends are level in every layout.
            let left = (column - reach).max(0).min(grid.width() as i32 - 1);
            let right = left + ((column + reach).min(grid.width() as i32 - 1) - left).max(0) / 2 * 2;
            self.view.section = Some([left, right].map(|column| grid.hex_of_offset([column, row])));
        }
    }

    /// Whether an exported picture is of a siege's preview.
    fn pictures_siege(&self) -> bool {
        self.workspace == Workspace::Siege && self.view.in_3d.preview
    }

    /// Whether an exported picture is of the generator's new world. Beside the map, the world is pictured only in 3D.
    pub fn pictures_new_world(&self) -> bool {
        self.workspace == Workspace::Generate && (self.view.in_3d.preview || !self.shows_map())
    }

    /// The map that a picture is made from. A picture of the new world falls back on the map where there is none in view.
    pub fn pictured_map(&self, is_of_new_world: bool) -> &Map {
        let shows_world = is_of_new_world && self.workspace == Workspace::Generate;
        self.previewed_map().filter(|_| shows_world).unwrap_or(self.document.map())
    }

    /// The current layer of the pane that a picture shows.
    pub fn pictured_layer(&self) -> &Id {
        if self.pictures_siege() || self.pictures_new_world() {
            self.previewed_layer()
        } else {
            self.layer_id()
        }
    }

    /// A picture of what the 3D view shows. If that is a siege's preview, the picture is of its present moment.
    pub fn picture_3d(&self) -> Picture3d {
        let moment = self.pictures_siege().then(|| self.siege.preview.playback.moment_in_full_motion());
        let (siege_time, siege_beats) = moment.unzip();
        let cutaway = self.cutaway();
        Picture3d {
            angles: self.camera.angles,
            cutaway,
            cut: cutaway.cuts.then(|| self.cut_line().map(Into::into)),
            hidden: self.view.hidden.clone(),
            viewer: self.viewer().cloned(),
            view: self.camera.picture_view(),
            siege_time,
            siege_beats,
            height: None,
        }
    }
}
