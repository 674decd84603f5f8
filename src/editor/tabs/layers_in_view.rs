//! Which of a tab's layers are edited, previewed, listed, hidden and locked.

use super::tab::Tab;
use super::view_3d::PaneContent;
use crate::editor::workspaces::Workspace;
use crate::id::Id;
use crate::map::{LayerIndex, Map};

impl Tab {
    /// The layer that is being edited. It is the surface if an undo has taken that layer away.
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

    /// The map that the preview shows, if it has one yet.
    pub fn previewed_map(&self) -> Option<&Map> {
        let map = match self.workspace {
            Workspace::Paint => None,
            Workspace::Generate => self.generator.as_ref()?.shown(),
            Workspace::Siege => Some(self.siege.timeline().map()),
        };
        map.filter(|map| map.grid() == self.document.map().grid())
    }

    /// The map whose layers are listed. That is the generated world while the map itself is not in view.
    pub fn listed_map(&self) -> &Map {
        if self.workspace == Workspace::Generate
            && !self.shows_map()
            && let Some(generator) = &self.generator
            && let Some((_, world)) = generator.world.value()
        {
            return &world.map;
        }
        self.document.map()
    }

    /// The layer that is marked in the list of layers.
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

    /// Whether edits of the layer are refused. A hidden layer counts as locked.
    pub fn is_locked(&self, layer: LayerIndex) -> bool {
        self.is_hidden(layer) || self.view.locked.contains(self.document.map().layer(layer).id())
    }

    /// For each layer, whether it is locked or hidden.
    pub fn locked_layers(&self) -> Vec<bool> {
        self.document.map().layer_indices().map(|layer| self.is_locked(layer)).collect()
    }

    /// The layers of `map` that have a pane, where `current` is the one being looked at. In 3D one pane holds them all.
    fn layers_with_panes(&self, content: PaneContent, map: &Map, current: LayerIndex) -> Vec<LayerIndex> {
        let is_side_by_side = self.view.side_by_side && !self.view.in_3d.is_on(content);
        let is_shown =
            |layer: &LayerIndex| is_side_by_side && !self.view.hidden.contains(map.layer(*layer).id());
        map.layer_indices().filter(|layer| *layer == current || is_shown(layer)).collect()
    }

    /// The layers of the map itself that have a pane.
    pub fn layers_in_view(&self) -> Vec<LayerIndex> {
        self.layers_with_panes(PaneContent::Map, self.document.map(), self.layer())
    }

    /// The layers that have a pane in a preview of `map`.
    pub fn previewed_layers(&self, map: &Map) -> Vec<LayerIndex> {
        self.layers_with_panes(
            PaneContent::Preview,
            map,
            map.layer_index(self.previewed_layer()).unwrap_or_else(|| map.surface()),
        )
    }
}
