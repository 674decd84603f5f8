//! The tools: a small state machine that gets hexes, never pixels. A gesture becomes an [`Operation`], whose result
//! is the document's draft until it is committed as one undo step.

pub(crate) mod draft_worker;
pub(crate) mod hints;
pub(crate) mod turn_series;

use std::collections::BTreeMap;
use std::sync::Arc;

use draft_worker::DraftWorker;
use turn_series::LastTurn;

use super::Tool;
use super::common::ink::{Ink, InkKind};
use super::common::operation::{HeldKeys, Operation, OperationKind};
use super::common::settings::{HeldStamp, Settings, ShapeKind};
use super::common::{areas, selection_edits};
use super::losses::HeldClick;
use crate::editor::actions::clipboard::Clipping;
use crate::editor::document::{Document, Draft};
use crate::editor::focus::Chosen;
use crate::editor::jobs::Jobs;
use crate::editor::tabs::tab::Tab;
use crate::grid::{Coord, Hex, HexSet, HexTransform};
use crate::map::{Class, LayerIndex, Map, Object, Stamp};
use crate::survey::connection_end_blockage;
use crate::text::counted;

/// What the pointer does, in hexes that may lie off the map or past a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointerEvent {
    Hover(Option<Hex>),
    Press(Hex, HeldKeys),
    /// With the other button.
    Pick(Hex),
    Drag(Hex),
    Release,
}

#[derive(Clone, Debug, PartialEq)]
enum Gesture {
    Dragging {
        deed: OperationKind,
        points: Vec<Hex>,
        held: HeldKeys,
    },
    /// A path, being given point by point.
    Plotting(Vec<Hex>),
}

/// What a finished gesture has to say to the editor.
#[derive(Default)]
pub(crate) struct News {
    pub warning: Option<String>,
    pub copied: Option<Clipping>,
}

pub(crate) struct Toolbox {
    tool: Tool,
    pub settings: Settings,
    /// One for each realm, so that going below and coming back keeps both.
    inks: [Option<Ink>; 3],
    /// The kind of ink that the radius in `settings` is for.
    ink_kind: InkKind,
    /// The radius that each other kind of ink was left with.
    radii: BTreeMap<InkKind, u32>,
    gesture: Option<Gesture>,
    /// Where the last gesture ended. A Shift+click draws from there, and no preview covers what it made.
    anchor: Option<Hex>,
    last_turn: Option<LastTurn>,
    worker: DraftWorker,
    pub news: News,
    held_click: Option<HeldClick>,
}

impl Toolbox {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            tool: Tool::default(),
            settings: Settings::default(),
            inks: Default::default(),
            ink_kind: InkKind::default(),
            radii: BTreeMap::new(),
            gesture: None,
            anchor: None,
            last_turn: None,
            worker: DraftWorker::new(jobs),
            news: News::default(),
            held_click: None,
        }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
    }

    pub fn ink(&self, map: &Map, layer: LayerIndex) -> Ink {
        let held = self.inks[map.layer(layer).kind.realm as usize].clone();
        // The player may be another map's, or have been removed.
        let stale = |ink: &Ink| matches!(ink, Ink::Value(plane, id) if plane.names_players() && !id.is_none() && map.player(&id.into()).is_none());
        held.filter(|ink| !stale(ink)).unwrap_or_else(|| Ink::first(map, layer))
    }

    /// Takes up an ink, and a tool that can use it.
    pub fn choose(&mut self, map: &Map, layer: LayerIndex, ink: Ink) {
        match &ink {
            Ink::Object(Class::Connection, kind) if self.tool == Tool::Shaft => {
                self.settings.shaft_kind = kind.clone()
            }
            _ if !self.tool.is_inked() || ink.is_object() && self.tool == Tool::Fill => {
                self.tool = Tool::Brush
            }
            _ => {}
        }
        self.inks[map.layer(layer).kind.realm as usize] = Some(ink);
        self.follow_ink(map, layer);
    }

    /// Changes to the radius of the ink that is in hand on `layer`.
    pub fn follow_ink(&mut self, map: &Map, layer: LayerIndex) {
        let kind = InkKind::of(&self.ink(map, layer), map);
        if kind != self.ink_kind {
            self.radii.insert(self.ink_kind, self.settings.radius);
            self.settings.radius = self.radii.get(&kind).copied().unwrap_or_default();
            self.ink_kind = kind;
        }
    }

    pub fn take_up(&mut self, stamp: Arc<Stamp>) {
        (self.settings.stamp, self.settings.turn) = (Some(HeldStamp(stamp)), HexTransform::default());
        (self.tool, self.anchor) = (Tool::Stamp, None);
    }

    pub fn roll_again(&mut self) {
        (self.settings.roll, self.anchor) = (self.settings.roll.wrapping_add(1), None);
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// The points of a path, or the loop of a lasso, so far.
    pub fn trace(&self) -> &[Hex] {
        match &self.gesture {
            Some(
                Gesture::Plotting(points)
                | Gesture::Dragging { deed: OperationKind::Use(Tool::Lasso), points, .. },
            ) => points,
            _ => &[],
        }
    }

    pub fn has_radius(&self, map: &Map, layer: LayerIndex) -> bool {
        match self.tool {
            Tool::Shape if self.settings.figure != ShapeKind::Ring => false,
            Tool::Brush | Tool::Line | Tool::Path | Tool::Shape => !self.ink(map, layer).is_object(),
            tool => matches!(tool, Tool::Eraser | Tool::Scatter | Tool::Transform),
        }
    }

    /// Where a stroke that is pressed at `hex` begins.
    fn lead_in(&self, tab: &Tab, hex: Hex, shift: bool) -> Vec<Hex> {
        let draws_on = shift
            && !self.is_busy()
            && self.order(tab, OperationKind::Use(self.tool), vec![hex], HeldKeys::default()).accumulates();
        self.anchor.filter(|_| draws_on).into_iter().chain([hex]).collect()
    }

    /// The hexes under the tool, in every copy of the symmetry.
    pub fn footprint(&self, tab: &Tab, hex: Hex, shift: bool) -> Vec<Coord> {
        let (map, grid) = (tab.document.map(), tab.document.map().grid());
        let radius = if self.has_radius(map, tab.layer()) { self.settings.radius } else { 0 };
        let hexes = areas::stroke(grid, &self.lead_in(tab, hex, shift), radius);
        let motions = self
            .settings
            .symmetry
            .motions(tab.arena())
            .into_iter()
            .take(if self.tool == Tool::Section { 1 } else { 6 });
        motions.flat_map(|motion| hexes.iter().filter_map(move |at| motion.coord(grid, *at))).collect()
    }

    fn order(&self, tab: &Tab, deed: OperationKind, points: Vec<Hex>, held: HeldKeys) -> Operation {
        let (map, layer) = (tab.document.map(), tab.layer());
        let locked = map.layer_indices().map(|layer| tab.is_locked(layer)).collect();
        Operation {
            deed,
            points,
            held,
            layer,
            ink: self.ink(map, layer),
            settings: self.settings.clone(),
            arena: tab.arena(),
            locked,
            turn_start: None,
        }
    }

    pub fn handle(&mut self, tab: &mut Tab, pointer: PointerEvent) {
        match (pointer, self.gesture.take()) {
            (PointerEvent::Pick(_), Some(_)) => self.worker.abandon(&mut tab.document),
            (PointerEvent::Pick(hex), None) => {
                self.finish(tab);
                self.gesture = Some(Gesture::Dragging {
                    deed: OperationKind::Capture,
                    points: vec![hex],
                    held: HeldKeys::default(),
                });
            }
            (PointerEvent::Press(hex, _), Some(Gesture::Plotting(mut points))) => {
                let is_last = points.last() == Some(&hex);
                points.extend((!is_last).then_some(hex));
                self.gesture = Some(Gesture::Plotting(points));
                if is_last {
                    self.release(tab);
                }
            }
            (PointerEvent::Press(hex, held), gesture) => {
                self.gesture = gesture;
                self.finish(tab);
                self.press(tab, hex, held);
            }
            (PointerEvent::Drag(hex), Some(Gesture::Dragging { deed, mut points, held })) => {
                if points.last() != Some(&hex) {
                    // A path that is dragged has two ends, and a wand only its first.
                    points.truncate(if matches!(deed, OperationKind::Use(Tool::Path)) {
                        1
                    } else {
                        points.len()
                    });
                    points.extend(
                        (!matches!(
                            deed,
                            OperationKind::Use(Tool::Fill | Tool::Wand | Tool::Same | Tool::WholeNetwork)
                        ))
                        .then_some(hex),
                    );
                }
                self.gesture = Some(Gesture::Dragging { deed, points, held });
            }
            (
                PointerEvent::Release,
                Some(Gesture::Dragging { deed: OperationKind::Use(Tool::Path), points, .. }),
            ) if points.len() == 1 => {
                self.gesture = Some(Gesture::Plotting(points));
            }
            (PointerEvent::Release, gesture @ Some(Gesture::Dragging { .. })) => {
                self.gesture = gesture;
                self.release(tab);
            }
            (_, gesture) => self.gesture = gesture,
        }
        self.show(tab, pointer);
        self.pump(tab, false);
    }

    fn press(&mut self, tab: &mut Tab, hex: Hex, held: HeldKeys) {
        let (map, layer) = (tab.document.map(), tab.layer());
        let at = map.grid().coord(hex);
        let deed = match self.tool {
            Tool::Picker => return self.pick(map, layer, hex),
            Tool::Objects => {
                match tab.choose_at(at, self.anchor == Some(hex)).filter(|_| !tab.is_locked(layer)) {
                    Some(object) => OperationKind::Carry(object),
                    None => return self.anchor = Some(hex),
                }
            }
            tool if tool.paints() && tab.is_locked(layer) => {
                return self.news.warning = Some(Self::locked_notice(tab));
            }
            tool if tool.selects()
                && held == HeldKeys::default()
                && at.is_some_and(|at| tab.document.selection().contains(at)) =>
            {
                OperationKind::Move(HexTransform::default())
            }
            tool => OperationKind::Use(tool),
        };
        self.gesture = Some(Gesture::Dragging { deed, points: self.lead_in(tab, hex, held.shift), held });
    }

    /// Asks for the draft that the gesture, or a tool that previews, now calls for.
    fn show(&mut self, tab: &mut Tab, pointer: PointerEvent) {
        let hover = if let PointerEvent::Hover(hex) = pointer { hex } else { None };
        let (deed, points, held) = match &self.gesture {
            Some(Gesture::Dragging { deed: OperationKind::Use(Tool::Section), points, .. }) => {
                return tab.view.section = Some([points[0], points[points.len() - 1]])
                    .filter(|[from, to]| from != to)
                    .or(tab.view.section);
            }
            Some(Gesture::Dragging {
                deed: OperationKind::Capture | OperationKind::Move(_), points, ..
            }) if points.len() == 1 => {
                return;
            }
            Some(Gesture::Dragging { deed, points, held }) => (deed.clone(), points.clone(), *held),
            Some(Gesture::Plotting(points)) => {
                let next = hover.filter(|hex| points.last() != Some(hex));
                (
                    OperationKind::Use(Tool::Path),
                    points.iter().copied().chain(next).collect(),
                    HeldKeys::default(),
                )
            }
            None if self.worker.is_committing() => return,
            None => match hover.filter(|hex| self.tool.previews() && self.anchor != Some(*hex)) {
                Some(hex) => (OperationKind::Use(self.tool), vec![hex], HeldKeys::default()),
                None => return self.worker.abandon(&mut tab.document),
            },
        };
        self.worker.want(self.order(tab, deed, points, held), false);
    }

    fn release(&mut self, tab: &mut Tab) {
        let (deed, points, held) = match self.gesture.take() {
            None => return,
            Some(Gesture::Plotting(points)) => (OperationKind::Use(Tool::Path), points, HeldKeys::default()),
            Some(Gesture::Dragging { deed, points, held }) => (deed, points, held),
        };
        let deed = match (deed, points.as_slice()) {
            (OperationKind::Capture, [hex]) => return self.pick(tab.document.map(), tab.layer(), *hex),
            (OperationKind::Move(_), [_]) => OperationKind::Use(self.tool),
            (deed, _) => deed,
        };
        self.anchor = points.last().copied();
        self.worker.want(self.order(tab, deed, points, held), true);
    }

    /// Ends any gesture and waits for its result, or drops a mere preview. The document is then safe to change.
    pub fn finish(&mut self, tab: &mut Tab) {
        self.release(tab);
        if self.worker.is_committing() {
            self.pump(tab, true);
        }
        self.worker.abandon(&mut tab.document);
    }

    pub fn cancel(&mut self, tab: &mut Tab) {
        self.gesture = None;
        self.worker.abandon(&mut tab.document);
    }

    /// Where the user last took hold of the selection, or else its first hex.
    fn grip(&self, tab: &Tab) -> Hex {
        let (grid, selection) = (tab.document.map().grid(), tab.document.selection());
        let held = self.anchor.and_then(|hex| grid.coord(hex)).filter(|at| selection.contains(*at));
        grid.hex(held.or(selection.iter().next()).unwrap_or_default())
    }

    /// The selection, without the copies that a symmetry has made of it.
    pub fn own_selection(&self, tab: &Tab) -> HexSet {
        let (motions, selection) = (self.settings.symmetry.motions(tab.arena()), tab.document.selection());
        selection_edits::own_part(tab.document.map().grid(), selection, &motions, self.grip(tab))
            .unwrap_or_else(|| selection.clone())
    }

    fn perform(&mut self, tab: &mut Tab, deed: OperationKind) {
        let mut order = self.order(tab, deed, vec![self.grip(tab)], HeldKeys::default());
        if matches!(order.deed, OperationKind::Move(_)) {
            order = turn_series::order_for(order, self.last_turn.take(), &tab.document);
        }
        self.worker.want(order, true);
        // A paste may follow at once, and needs the copy to be on the clipboard by then.
        const FEW_HEXES: usize = 10_000;
        self.pump(tab, tab.document.selection().len() < FEW_HEXES);
    }

    pub fn lift_selection(&mut self, tab: &mut Tab, copies: bool, clears: bool) {
        self.perform(
            tab,
            if !clears {
                OperationKind::Copy
            } else if copies {
                OperationKind::Cut
            } else {
                OperationKind::Delete
            },
        );
    }

    pub fn holds_stamp(&self) -> bool {
        self.tool == Tool::Stamp && self.settings.stamp.is_some()
    }

    /// Turns the stamp in hand, or else the selection where it lies.
    pub fn turn(&mut self, tab: &mut Tab, turn: HexTransform) {
        match self.holds_stamp() {
            true => (self.settings.turn, self.anchor) = (self.settings.turn.then(turn), None),
            false => self.perform(tab, OperationKind::Move(turn)),
        }
    }

    pub fn pump(&mut self, tab: &mut Tab, waits: bool) {
        let Some((order, mut draft)) = self.worker.pump(&mut tab.document, waits) else { return };
        let click = (!draft.losses.is_empty()).then(|| HeldClick::of(&order, &tab.document));
        if click.is_some() && self.held_click != click {
            self.news.warning =
                Some(format!("Click again to stamp here, and remove: {}", draft.losses.join("; ")));
            // With no anchor, the preview stays on the hex.
            (self.held_click, self.anchor) = (click, None);
            return;
        }
        self.held_click = None;
        match (draft.taken.take(), &order.deed) {
            (Some(clipping), OperationKind::Capture) => return self.take_up(clipping.stamp),
            (None, OperationKind::Capture) => return,
            (copied, _) => self.news.copied = copied,
        }
        let losses = matches!(order.deed, OperationKind::Move(_))
            .then(|| Self::losses(&tab.document, &draft))
            .flatten();
        self.news.warning = match order.deed {
            _ if losses.is_some() => losses,
            OperationKind::Use(Tool::Path | Tool::Line | Tool::Shape | Tool::Network | Tool::Shaft)
                if draft.was_filtered =>
            {
                order
                    .settings
                    .filter
                    .as_ref()
                    .map(|it| format!("The filter left some of it out: {}", it.words(&draft.map)))
            }
            OperationKind::Move(_) if order.settings.through_all && order.locked.contains(&true) => {
                Some("The locked and hidden layers stayed where they were".into())
            }
            _ => Self::blocked_end(&order, &draft),
        };
        if let Some(object) = draft.chosen.take().or_else(|| Self::placed(&order, &draft)) {
            tab.wants_name = object.class == Class::Label && order.deed == OperationKind::Use(Tool::Brush);
            tab.chosen = Some(Chosen::Object(Arc::new(object)));
        }
        let name = order.name(tab.document.map());
        tab.document.commit(name.as_deref().unwrap_or_default(), draft);
        self.last_turn = LastTurn::of(&order, &tab.document);
        self.settings.roll += u64::from(matches!(order.deed, OperationKind::Use(tool) if tool.is_random()));
    }

    /// What a move has pushed off the map, or landed on.
    fn losses(before: &Document, after: &Draft) -> Option<String> {
        let (old, new) = (&before.map().objects, &after.map.objects);
        let changes = after.map.changed_chunks(before.map()).unwrap_or_default();
        let places = || changes.iter().filter(|change| change.layer.is_none()).map(|change| change.place);
        let [had, has] =
            [old, new].map(|objects| places().map(|place| objects.in_chunk(place).len()).sum::<usize>());
        let losses = [
            (
                before.selection().len().saturating_sub(after.selection.len()),
                "hex went off the map",
                "hexes went off the map",
            ),
            (
                had.saturating_sub(has),
                "city, unit or other object was lost",
                "cities, units or other objects were lost",
            ),
        ];
        let told = Vec::from_iter(
            losses.into_iter().filter(|it| it.0 > 0).map(|(count, one, many)| counted(count, one, many)),
        );
        (!told.is_empty()).then(|| format!("{}; Undo brings it all back", told.join(", and ")))
    }

    /// The object that a click has just put down, which the inspector then offers to edit.
    fn placed(order: &Operation, draft: &Draft) -> Option<Object> {
        let (OperationKind::Use(Tool::Brush), Ink::Object(class, kind)) = (&order.deed, &order.ink) else {
            return None;
        };
        let objects = draft.map.objects.at(draft.map.grid().coord(order.ends()[1])?).iter();
        objects
            .map(|it| Object::clone(it))
            .find(|it| it.class == *class && it.kind == *kind && draft.map.touches(it, order.layer))
    }

    fn blocked_end(order: &Operation, Draft { map, touched, .. }: &Draft) -> Option<String> {
        let is_connection = matches!(order.ink, Ink::Object(Class::Connection, _))
            && order.deed == OperationKind::Use(Tool::Brush);
        // The user's own copy was drawn last.
        let hexes =
            touched.iter().rev().filter(|_| is_connection || order.deed == OperationKind::Use(Tool::Shaft));
        hexes.flat_map(|at| map.objects.at(*at)).filter(|object| object.class == Class::Connection).find_map(
            |object| {
                let upper = map.layer_index(&object.layer)?;
                let fault = connection_end_blockage(map, upper, object.at)
                    .or_else(|| connection_end_blockage(map, upper.below(), object.at))?;
                Some(format!("The {} at {} is blocked: {fault}", object.title(map.rules()), object.at))
            },
        )
    }

    /// Another map's last stroke is no place to draw from.
    pub fn forget_anchor(&mut self) {
        self.anchor = None;
    }

    /// Picking a hex again takes the next thing on it.
    fn pick(&mut self, map: &Map, layer: LayerIndex, hex: Hex) {
        let Some(at) = map.grid().coord(hex) else { return };
        let (found, held) = (Ink::found_at(map, layer, at), self.ink(map, layer));
        let again = self.anchor.replace(hex) == Some(hex);
        let next = found.iter().position(|ink| again && *ink == held).map_or(0, |place| place + 1);
        if let Some(ink) = found.get(next).or(found.first()) {
            self.choose(map, layer, ink.clone());
        }
    }
}
