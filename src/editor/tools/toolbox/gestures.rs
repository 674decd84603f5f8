//! The state machine that turns pointer events into operations, and commits their results.

use std::sync::Arc;

use super::hints::locked_layer_notice;
use super::turn_series::LastTurn;
use super::{Drag, Gesture, Toolbox};
use crate::editor::document::Document;
use crate::editor::document::draft::Draft;
use crate::editor::document::history::Revision;
use crate::editor::tabs::tab::Tab;
use crate::editor::tools::common::behaviour::PressEffect;
use crate::editor::tools::common::operation::{HeldKeys, Operation, OperationKind};
use crate::editor::tools::common::settings::Settings;
use crate::editor::tools::common::tool_info::PointerInput;
use crate::editor::tools::{Tool, ToolOptions};
use crate::grid::Hex;
use crate::map::{Class, LayerIndex, ObjectSet};

/// What the pointer does, in hexes that may lie off the map or past a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointerEvent {
    Hover(Option<Hex>),
    /// The primary button went down.
    Press(Hex, HeldKeys),
    /// The secondary button went down.
    Pick(Hex),
    Drag(Hex),
    Release,
}

/// A click that would remove objects, and so was held back. The same click again goes through.
#[derive(PartialEq)]
pub(crate) struct HeldClick {
    hex: Hex,
    layer: LayerIndex,
    settings: Settings,
    options: ToolOptions,
    revision: Revision,
}

impl Toolbox {
    /// Whether `event` starts a new gesture, and so must wait until the last one is committed.
    pub fn starts_gesture(&self, event: PointerEvent) -> bool {
        match event {
            PointerEvent::Press(..) => !matches!(self.gesture, Some(Gesture::PlacingWaypoints(_))),
            PointerEvent::Pick(_) => self.gesture.is_none(),
            PointerEvent::Hover(_) | PointerEvent::Drag(_) | PointerEvent::Release => false,
        }
    }

    pub fn handle(&mut self, tab: &mut Tab, event: PointerEvent) {
        let mut hover = None;
        match event {
            PointerEvent::Hover(hex) => hover = hex,
            PointerEvent::Press(hex, held) => self.press(tab, hex, held),
            PointerEvent::Pick(_) if self.is_busy() => self.cancel(tab),
            PointerEvent::Pick(hex) => {
                let drag =
                    Drag { kind: OperationKind::CaptureStamp, points: vec![hex], held: HeldKeys::default() };
                self.gesture = Some(Gesture::Dragging(drag));
            }
            PointerEvent::Drag(hex) => self.drag_to(hex),
            PointerEvent::Release => self.release(tab),
        }
        self.update_preview(tab, hover);
        self.poll(tab);
    }

    fn press(&mut self, tab: &mut Tab, hex: Hex, held: HeldKeys) {
        if let Some(Gesture::PlacingWaypoints(points)) = &mut self.gesture {
            if points.last() == Some(&hex) {
                self.commit_gesture(tab);
            } else {
                points.push(hex);
            }
            return;
        }
        let tool = self.tool.info();
        if tool.changes_hexes() && tab.is_locked(tab.layer()) {
            self.report.warning = Some(locked_layer_notice(tab));
            return;
        }
        let at = tab.document.map().grid().coord(hex);
        match self.options.of_mut(self.tool).press(tab, at, self.anchor == Some(hex)) {
            PressEffect::PickInk => self.pick_ink(tab, hex),
            PressEffect::Nothing => self.anchor = Some(hex),
            PressEffect::StartGesture => {
                let is_on_selection = at.is_some_and(|at| tab.document.selection().contains(at));
                let kind = if tool.selects() && is_on_selection && held == HeldKeys::default() {
                    OperationKind::MoveSelection
                } else {
                    OperationKind::UseTool(self.tool)
                };
                let points = self.first_points(tab, hex, held.shift);
                self.gesture = Some(Gesture::Dragging(Drag { kind, points, held }));
            }
        }
    }

    fn drag_to(&mut self, hex: Hex) {
        let Some(Gesture::Dragging(drag)) = &mut self.gesture else { return };
        if drag.points.last() == Some(&hex) {
            return;
        }
        match drag.input() {
            PointerInput::Drag | PointerInput::Outline | PointerInput::HoverAndDrag => drag.points.push(hex),
            PointerInput::Click => {}
            PointerInput::Waypoints => drag.points = vec![drag.points[0], hex],
        }
    }

    fn release(&mut self, tab: &mut Tab) {
        let Some(Gesture::Dragging(drag)) = &self.gesture else { return };
        if drag.input() == PointerInput::Waypoints && drag.points.len() == 1 {
            self.gesture = Some(Gesture::PlacingWaypoints(drag.points.clone()));
        } else {
            self.commit_gesture(tab);
        }
    }

    /// Asks for the draft that shows the gesture so far, or what a click on the `hover` hex would do.
    fn update_preview(&mut self, tab: &mut Tab, hover: Option<Hex>) {
        let use_tool = OperationKind::UseTool(self.tool);
        let drag = match &self.gesture {
            Some(Gesture::Dragging(drag)) => {
                let ends = [drag.points[0], drag.points[drag.points.len() - 1]];
                let needs_draft = if drag.kind == use_tool {
                    !self.behaviour().show_drag(tab, ends)
                        && (drag.points.len() > 1 || self.behaviour().previews_press())
                } else {
                    drag.points.len() > 1
                };
                if !needs_draft {
                    return;
                }
                drag.clone()
            }
            Some(Gesture::PlacingWaypoints(points)) => {
                let mut points = points.clone();
                if hover != points.last().copied() {
                    points.extend(hover);
                }
                Drag { kind: use_tool, points, held: HeldKeys::default() }
            }
            None if self.worker.is_committing() => return,
            None => {
                let previews = self.tool.info().input == PointerInput::HoverAndDrag && hover != self.anchor;
                let Some(hex) = hover.filter(|_| previews) else {
                    self.worker.discard(&mut tab.document);
                    return;
                };
                Drag { kind: use_tool, points: vec![hex], held: HeldKeys::default() }
            }
        };
        self.worker.preview(self.operation(tab, drag));
    }

    /// Ends the gesture, if there is one, and asks for its result to be committed.
    fn commit_gesture(&mut self, tab: &mut Tab) {
        let use_tool = OperationKind::UseTool(self.tool);
        let mut drag = match self.gesture.take() {
            None => return,
            Some(Gesture::Dragging(drag)) => drag,
            Some(Gesture::PlacingWaypoints(points)) => {
                Drag { kind: use_tool.clone(), points, held: HeldKeys::default() }
            }
        };
        // Without a drag, a right click picks an ink, and a click on the selection selects anew.
        if let [clicked] = drag.points[..] {
            if drag.kind == OperationKind::CaptureStamp {
                self.pick_ink(tab, clicked);
                return;
            }
            drag.kind = use_tool;
        }
        self.anchor = drag.points.last().copied();
        self.worker.commit(self.operation(tab, drag));
    }

    /// Ends any gesture, and drops a mere preview. Returns false while the gesture's result is still being computed,
    /// and true once the document is safe to change.
    pub fn finish(&mut self, tab: &mut Tab) -> bool {
        self.commit_gesture(tab);
        if self.worker.is_committing() {
            self.poll(tab);
        }
        if self.worker.is_committing() {
            return false;
        }
        self.worker.discard(&mut tab.document);
        true
    }

    /// Gives the gesture up, and leaves the document as it was before.
    pub fn cancel(&mut self, tab: &mut Tab) {
        self.gesture = None;
        self.worker.discard(&mut tab.document);
    }

    /// Takes in the work that has been done on the draft, and commits a gesture whose result is there.
    pub fn poll(&mut self, tab: &mut Tab) {
        let Some((operation, mut result)) = self.worker.poll(&mut tab.document) else { return };
        if self.holds_back(&operation, &result, &tab.document) {
            return;
        }
        let copied = result.copied.take();
        if operation.kind == OperationKind::CaptureStamp {
            if let Some(clipping) = copied {
                self.take_up(clipping.stamp);
            }
            return;
        }
        self.report.copied = copied;
        self.report.warning = result.warning.take().or_else(|| operation.warning(&tab.document, &result));
        tab.paint.wants_name = false;
        if let Some(tool) = operation.tool()
            && let Some(placed) =
                operation.options.of(tool).placed_object(&operation, tab.document.map(), &result)
        {
            tab.paint.wants_name = placed.class == Class::Label;
            result.selected_objects = Some(ObjectSet::from_iter([Arc::new(placed)]));
        }
        if result.selected_objects.is_some() {
            tab.paint.chosen_region = None;
        }
        let name = result.undo_name.take().or_else(|| operation.undo_name(tab.document.map()));
        tab.document.commit(&name.unwrap_or_default(), result);
        let has_pasted_objects =
            operation.tool() == Some(Tool::Stamp) && operation.options.stamp.pastes_objects;
        if has_pasted_objects && !operation.held.shift {
            self.activate(Tool::Objects);
        }
        self.last_turn = LastTurn::of(&operation, &tab.document);
        if operation.tool().is_some_and(|tool| tool.info().is_random) {
            self.settings.seed += 1;
        }
    }

    /// Whether the result removes objects that the user has not yet been warned of. If so, this warns of them.
    fn holds_back(&mut self, operation: &Operation, result: &Draft, document: &Document) -> bool {
        let earlier_click = self.held_click.take();
        if result.losses.is_empty() {
            return false;
        }
        let click = Some(HeldClick {
            hex: operation.ends()[1],
            layer: operation.layer,
            settings: operation.settings.clone(),
            options: operation.options.clone(),
            revision: document.revision(),
        });
        if click == earlier_click {
            return false;
        }
        self.report.warning = Some(format!(
            "Click again to place the stamp here. It will remove: {}",
            result.losses.join("; ")
        ));
        self.held_click = click;
        // With no anchor, the preview stays on the hex.
        self.anchor = None;
        true
    }
}
