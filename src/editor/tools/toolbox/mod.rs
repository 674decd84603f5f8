//! The current tool with its ink and settings, and the gesture that is under way.
//!
//! A gesture becomes an [`Operation`], whose result is the document's draft until it is committed as one undo step.
//! Nothing else may change the document while there is a draft, so the editor calls [`Toolbox::finish`] first.

pub(crate) mod apply_operation;
pub(crate) mod draft_worker;
pub(crate) mod gestures;
pub(crate) mod hints;
pub(crate) mod selection_commands;
pub(crate) mod turn_series;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use draft_worker::DraftWorker;
use gestures::HeldClick;
use turn_series::LastTurn;

use super::common::areas;
use super::common::behaviour::Behaviour;
use super::common::ink::{Ink, InkKind};
use super::common::operation::{HeldKeys, Operation, OperationKind};
use super::common::settings::Settings;
use super::common::tool_info::PointerInput;
use super::{Tool, ToolOptions};
use crate::editor::document::clipping::Clipping;
use crate::editor::jobs::Jobs;
use crate::editor::panel::Panel;
use crate::editor::shared::Shared;
use crate::editor::tabs::tab::Tab;
use crate::grid::{Coord, Hex, HexTransform, Symmetry};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Stamp};
use crate::rules::Realm;

/// A button that is held, and the hexes that the pointer has crossed since it went down.
#[derive(Clone)]
struct Drag {
    kind: OperationKind,
    points: Vec<Hex>,
    held: HeldKeys,
}

impl Drag {
    fn input(&self) -> PointerInput {
        if let OperationKind::UseTool(tool) = self.kind { tool.info().input } else { PointerInput::Drag }
    }
}

enum Gesture {
    Dragging(Drag),
    /// The user is clicking the points of a path one by one.
    PlacingWaypoints(Vec<Hex>),
}

/// The points of a gesture that the window draws.
pub(crate) enum GestureTrail<'a> {
    None,
    Line(&'a [Hex]),
    Dots(&'a [Hex]),
    /// A box round the block of columns and rows that has these corners.
    Marquee([Hex; 2]),
}

/// What a finished gesture has to tell the editor.
#[derive(Default)]
pub(crate) struct ToolReport {
    pub warning: Option<String>,
    pub copied: Option<Clipping>,
}

pub(crate) struct Toolbox {
    tool: Tool,
    pub settings: Settings,
    pub options: ToolOptions,
    /// The ink of each realm, so that going below ground and coming back keeps both.
    inks: Vec<(Realm, Ink)>,
    /// The kind of ink that the radius in `settings` is for.
    ink_kind: InkKind,
    /// The radius that each other kind of ink was left with.
    radii: BTreeMap<InkKind, u32>,
    gesture: Option<Gesture>,
    /// The hex where the last gesture ended. A Shift+click draws from there, and no preview covers what it made.
    anchor: Option<Hex>,
    last_turn: Option<LastTurn>,
    held_click: Option<HeldClick>,
    worker: DraftWorker,
    report: ToolReport,
}

impl Toolbox {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            tool: Tool::Brush,
            settings: Settings::default(),
            options: ToolOptions::default(),
            inks: Vec::new(),
            ink_kind: InkKind::default(),
            radii: BTreeMap::new(),
            gesture: None,
            anchor: None,
            last_turn: None,
            held_click: None,
            worker: DraftWorker::new(jobs),
            report: ToolReport::default(),
        }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn behaviour(&self) -> &dyn Behaviour {
        self.options.of(self.tool)
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
    }

    /// Switches to a tool at the user's wish. Returns a panel that the tool wants opened.
    pub fn activate(&mut self, tool: Tool) -> Option<Panel> {
        self.tool = tool;
        self.anchor = None;
        self.options.of_mut(tool).activate(&mut self.settings)
    }

    /// The current ink on `layer`.
    pub fn ink(&self, map: &Map, layer: LayerIndex) -> Ink {
        let realm = map.layer(layer).kind.realm;
        match self.inks.iter().find(|(other, _)| *other == realm) {
            Some((_, ink))
                if !ink.names_missing_player(map)
                    && !ink.is_absent_region(map, layer)
                    && !ink.is_refused_by(map) =>
            {
                ink.clone()
            }
            Some(_) | None => Ink::default_for(map, layer),
        }
    }

    /// Follows a change of a region's id, in the current ink and in the filter.
    pub fn follow_region_rename(&mut self, old: &Id, new: &Id) {
        let filtered = self.settings.filter.iter_mut().map(|filter| &mut filter.ink);
        for ink in self.inks.iter_mut().map(|(_, ink)| ink).chain(filtered) {
            if *ink == Ink::Region(old.clone()) {
                *ink = Ink::Region(new.clone());
            }
        }
    }

    /// Makes an ink the current one, and switches to the brush if the current tool cannot use it.
    pub fn choose_ink(&mut self, map: &Map, layer: LayerIndex, ink: Ink) {
        let is_accepted = self.options.of_mut(self.tool).accept_ink(&ink);
        if !is_accepted.unwrap_or(self.tool.info().uses_ink()) {
            self.tool = Tool::Brush;
        }
        let realm = map.layer(layer).kind.realm;
        self.inks.retain(|(other, _)| *other != realm);
        self.inks.push((realm, ink));
        self.use_radius_of_ink(map, layer);
    }

    /// Does the same as [`Toolbox::choose_ink`]. A plane that a mod adds is seen only in its overlay, so that comes and
    /// goes with the plane's inks.
    pub fn choose_and_show_ink(&mut self, tab: &mut Tab, ink: Ink) {
        let old_ink = self.ink(tab.document.map(), tab.layer());
        match ink.custom_plane() {
            Some(plane) => tab.view.show_plane(plane.clone()),
            None if old_ink.custom_plane() == tab.view.plane.as_ref() => tab.view.plane = None,
            None => {}
        }
        self.choose_ink(tab.document.map(), tab.layer(), ink);
    }

    /// Shows the plane that the tool is about to paint, unless the user has chosen another overlay.
    pub fn show_painted_plane(&self, tab: &mut Tab) {
        if self.tool.info().uses_ink() && tab.view.overlay.is_none() && tab.shown_plane().is_none() {
            tab.view.plane = self.ink(tab.document.map(), tab.layer()).custom_plane().cloned();
        }
    }

    /// Chooses an ink that is on a hex. Picking the same hex again chooses its next ink.
    fn pick_ink(&mut self, tab: &mut Tab, hex: Hex) {
        let (map, layer) = (tab.document.map(), tab.layer());
        let Some(at) = map.grid().coord(hex) else { return };
        let mut found = Ink::found_at(map, layer, at);
        if let Some(shown) = tab.shown_plane() {
            found.sort_by_key(|ink| ink.custom_plane() != Some(shown));
        }
        let in_hand = self.ink(map, layer);
        let is_repeated = self.anchor.replace(hex) == Some(hex);
        let next = found.iter().position(|ink| is_repeated && *ink == in_hand).map_or(0, |index| index + 1);
        if let Some(ink) = found.get(next).or(found.first()) {
            self.choose_and_show_ink(tab, ink.clone());
        }
    }

    /// Changes to the radius that was last used with the kind of the current ink on `layer`.
    pub fn use_radius_of_ink(&mut self, map: &Map, layer: LayerIndex) {
        let kind = InkKind::of(&self.ink(map, layer), map);
        if kind != self.ink_kind {
            self.radii.insert(self.ink_kind, self.settings.radius);
            self.settings.radius = self.radii.get(&kind).copied().unwrap_or_default();
            self.ink_kind = kind;
        }
    }

    /// Switches to the stamp tool, and gives it `stamp`.
    pub fn take_up(&mut self, stamp: Arc<Stamp>) {
        self.options.stamp.held = Some(Shared(stamp));
        self.options.stamp.transform = HexTransform::default();
        self.options.stamp.pastes_objects = false;
        self.tool = Tool::Stamp;
        self.anchor = None;
    }

    /// Gives the stamp tool what is on the clipboard. Objects without their ground are put down once, and are then selected.
    pub fn take_up_pasted(&mut self, stamp: Arc<Stamp>) {
        let is_objects = !stamp.has_ground;
        self.take_up(stamp);
        self.options.stamp.pastes_objects = is_objects;
    }

    pub fn holds_stamp(&self) -> bool {
        self.tool == Tool::Stamp && self.options.stamp.held.is_some()
    }

    /// Gives the random tools new dice.
    pub fn roll_again(&mut self) {
        self.settings.seed = self.settings.seed.wrapping_add(1);
        self.anchor = None;
    }

    /// Forgets where the last gesture ended, which means nothing on another map.
    pub fn forget_anchor(&mut self) {
        self.anchor = None;
    }

    /// Whether a gesture is under way.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn take_report(&mut self) -> ToolReport {
        std::mem::take(&mut self.report)
    }

    pub fn trail(&self) -> GestureTrail<'_> {
        match &self.gesture {
            Some(Gesture::PlacingWaypoints(points)) => GestureTrail::Dots(points),
            Some(Gesture::Dragging(drag)) if drag.input() == PointerInput::Outline => {
                GestureTrail::Line(&drag.points)
            }
            Some(Gesture::Dragging(Drag { kind: OperationKind::UseTool(_), points, held }))
                if points.len() > 1 && self.behaviour().draws_marquee(*held) =>
            {
                GestureTrail::Marquee([points[0], points[points.len() - 1]])
            }
            Some(Gesture::Dragging(_)) | None => GestureTrail::None,
        }
    }

    /// The layers that a click would join with a connection, if it would build one.
    pub fn joined_layers(&self, map: &Map, layer: LayerIndex) -> Option<RangeInclusive<LayerIndex>> {
        if self.tool.info().uses_ink() && matches!(self.ink(map, layer), Ink::Object(Class::Connection, _)) {
            let upper = self.settings.placing.upper_end(map, layer)?;
            return Some(upper..=upper.below());
        }
        self.behaviour().joined_layers(map, layer)
    }

    /// The points that a gesture begins with. With Shift, a stroke begins where the last gesture ended.
    fn first_points(&self, tab: &Tab, hex: Hex, shift: bool) -> Vec<Hex> {
        let continues = shift
            && !self.is_busy()
            && self.behaviour().is_incremental(&self.ink(tab.document.map(), tab.layer()));
        match self.anchor {
            Some(anchor) if continues => vec![anchor, hex],
            Some(_) | None => vec![hex],
        }
    }

    /// The hexes under the tool when the pointer is on `hex`, in every copy of the symmetry.
    pub fn footprint(&self, tab: &Tab, hex: Hex, shift: bool) -> Vec<Coord> {
        let map = tab.document.map();
        let grid = map.grid();
        let has_radius = self.behaviour().has_radius(&self.ink(map, tab.layer()));
        let radius = if has_radius { self.settings.radius } else { 0 };
        let hexes = areas::stroke(grid, &self.first_points(tab, hex, shift), radius);
        let symmetry = if self.tool.info().uses_symmetry { self.settings.symmetry } else { Symmetry::Off };
        let mut footprint = Vec::new();
        for isometry in symmetry.motions(tab.symmetry_area()) {
            footprint.extend(hexes.iter().filter_map(|at| isometry.coord(grid, *at)));
        }
        footprint
    }

    fn operation(&self, tab: &Tab, Drag { kind, points, held }: Drag) -> Operation {
        let map = tab.document.map();
        Operation {
            kind,
            points,
            held,
            layer: tab.layer(),
            ink: self.ink(map, tab.layer()),
            shown_plane: tab.shown_plane().cloned(),
            settings: self.settings.clone(),
            options: self.options.clone(),
            symmetry_area: tab.symmetry_area(),
            locked: tab.locked_layers(),
            selected_objects: tab.document.selected_objects().clone(),
        }
    }
}
