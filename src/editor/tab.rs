//! One open document, and how the user is looking at it.

use super::camera::Camera;
use super::document::Document;
use super::generator::Generator;
use super::siege_preview::SiegePreview;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Edit;
use crate::rules::SURFACE;

/// Tells tabs apart, however they come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TabId(pub(super) u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Workspace {
    #[default]
    Paint,
    Generate,
    Siege,
}

/// The hexes that an undo or a redo has just changed.
pub(crate) struct Flash {
    pub hexes: Vec<Coord>,
    /// From 1 down to 0.
    pub strength: f32,
}

pub(crate) struct Tab {
    pub id: TabId,
    pub document: Document,
    pub camera: Camera,
    pub(super) workspace: Workspace,
    /// By id, because undo can take a layer away.
    pub(super) layer: Id,
    /// The layer that the preview shows, where that is not the one being edited.
    pub preview_layer: Option<Id>,
    /// The column last clicked, which the inspector shows while the pointer is off the map.
    pub focus: Option<Coord>,
    pub flash: Option<Flash>,
    /// Whether Generate shows the map too, and not the new world alone.
    pub compares: bool,
    pub siege: SiegePreview,
    /// Made when it is first wanted, so that it starts from the map as it is then.
    pub generator: Option<Generator>,
}

impl Tab {
    pub(super) fn new(id: TabId, document: Document) -> Self {
        Self {
            id,
            siege: SiegePreview::new(document.map()),
            document,
            camera: Camera::default(),
            workspace: Workspace::Paint,
            layer: Id::new(SURFACE),
            preview_layer: None,
            focus: None,
            flash: None,
            compares: false,
            generator: None,
        }
    }

    pub fn workspace(&self) -> Workspace {
        self.workspace
    }

    /// Whether the map itself is in view, and not only a preview.
    pub fn shows_map(&self) -> bool {
        self.workspace != Workspace::Generate || self.compares
    }

    pub fn layer(&self) -> usize {
        let map = self.document.map();
        map.layer_index(&self.layer).unwrap_or_else(|| map.surface())
    }

    pub fn previewed_layer(&self) -> &Id {
        self.preview_layer.as_ref().unwrap_or_else(|| self.document.map().layers()[self.layer()].id())
    }

    /// Selects a column, and brings it into view.
    pub fn reveal(&mut self, at: Coord) {
        self.focus = Some(at);
        let centre = self.document.map().grid().centre(at);
        if !self.camera.sees(centre) {
            self.camera.look_at(centre);
        }
    }

    pub(super) fn flash_changes(&mut self, edit: &Edit) {
        const MOST_HEXES: usize = 4000;
        let changes = edit.after.changed_chunks(&edit.before).unwrap_or_default().into_iter();
        let hexes = changes.flat_map(|change| edit.after.changed_hexes(&edit.before, change));
        let hexes: Vec<_> = hexes.take(MOST_HEXES).collect();
        self.flash = (hexes.len() < MOST_HEXES).then_some(Flash { hexes, strength: 1.0 });
    }
}
