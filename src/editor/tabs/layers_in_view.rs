//! Which of a tab's layers are edited, previewed, listed, hidden and locked.

use super::tab::Tab;
use crate::editor::workspaces::Workspace;
use crate::id::Id;
use crate::map::{LayerIndex, Map};

impl Tab {
    pub fn layer(&self) -> LayerIndex {
        let map = self.document.map();
        map.layer_index(&self.layer).unwrap_or_else(|| map.surface())
    }

    pub fn layer_id(&self) -> &Id {
        self.document.map().layer(self.layer()).id()
    }

    pub fn previewed_layer(&self) -> &Id {
        self.preview_layer.as_ref().unwrap_or_else(|| self.layer_id())
    }

    /// The map whose layers are listed: the new world, where that is all that is in view.
    pub fn listed_map(&self) -> &Map {
        let world = self
            .generator
            .as_ref()
            .and_then(|it| it.world.value())
            .filter(|_| self.workspace == Workspace::Generate && !self.shows_map());
        world.map_or(self.document.map(), |(_, (world, _))| world)
    }

    pub fn listed_layer(&self) -> &Id {
        if self.shows_map() { self.layer_id() } else { self.previewed_layer() }
    }

    pub fn listed_layer_above(&self) -> Option<&Id> {
        let map = self.listed_map();
        Some(map.layer(map.layer_index(self.listed_layer())?.above()?).id())
    }

    pub fn listed_layer_below(&self) -> Option<&Id> {
        let map = self.listed_map();
        Some(map.get_layer(map.layer_index(self.listed_layer())?.below())?.id())
    }

    pub fn is_hidden(&self, layer: LayerIndex) -> bool {
        self.document.map().get_layer(layer).is_some_and(|layer| self.view.hidden.contains(layer.id()))
    }

    /// What is hidden cannot be changed either.
    pub fn is_locked(&self, layer: LayerIndex) -> bool {
        self.is_hidden(layer) || self.view.locked.contains(self.document.map().layer(layer).id())
    }

    /// The layers of `map` that have a pane, where `current` is the one being looked at.
    fn layers_with_panes(&self, map: &Map, current: LayerIndex) -> Vec<LayerIndex> {
        let is_shown =
            |layer: &LayerIndex| self.view.side_by_side && !self.view.hidden.contains(map.layer(*layer).id());
        map.layer_indices().filter(|layer| *layer == current || is_shown(layer)).collect()
    }

    /// The layers of the map itself that have a pane.
    pub fn layers_in_view(&self) -> Vec<LayerIndex> {
        self.layers_with_panes(self.document.map(), self.layer())
    }

    /// The layers that have a pane in a preview of `map`.
    pub fn previewed_layers(&self, map: &Map) -> Vec<LayerIndex> {
        self.layers_with_panes(map, map.layer_index(self.previewed_layer()).unwrap_or_else(|| map.surface()))
    }
}
