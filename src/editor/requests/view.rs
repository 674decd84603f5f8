//! Requests that change what the user is looking at. None of them leaves an undo step.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::tour;
use crate::editor::actions::{finding, navigation, switching_tabs, undo_steps};
use crate::editor::jobs::JobKind;
use crate::editor::layout::model::LayoutEdit;
use crate::editor::panel::Panel;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::camera::Camera;
use crate::editor::tabs::traced_picture::TracingPlace;
use crate::editor::tabs::view_3d::PaneContent;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::editor::workspaces::paint::object_table::ObjectQuery;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::Map;
use crate::survey::{Found, Overlay, Problem};

pub(crate) enum ViewRequest {
    SetCamera(Camera),
    Toggle3d(PaneContent),
    /// Sets the space between the layers of the 3D view, in hex radii.
    SetLayerGap(f32),
    SelectTab(TabId),
    /// Goes to a layer. One that only the generator's new world has is shown in the preview.
    SelectLayer(Id),
    /// Sets the layer that the preview shows. With `None`, it shows the layer that is being edited.
    SetPreviewLayer(Option<Id>),
    ToggleLayerLock(Id),
    ToggleLayerHidden(Id),
    /// Sets the column that the inspector shows while the pointer is off the map.
    SetFocus(Option<Coord>),
    GoTo {
        layer: Id,
        at: Coord,
    },
    /// `found_on` is the map that the problem was found on, which may be a little old.
    GoToProblem {
        problem: Box<Problem>,
        found_on: Box<Map>,
    },
    GoToFound(Box<Found>),
    /// Shows an object or a region in the inspector, and goes to its place.
    Choose(ChosenItem),
    /// Undoes or redoes until this number of steps of the history are done.
    GoToHistoryPosition(usize),
    /// The inspector has given the keyboard to the name of the new object.
    NameFieldFocused,
    SetOverlay(Option<Overlay>),
    /// Shows the overlay of a plane that a mod adds.
    ShowPlane(Id),
    /// Shows only what this player knows.
    SetViewer(Option<PlayerId>),
    SetTracingPlace(TracingPlace),
    SetObjectQuery(ObjectQuery),
    /// Changes the layout of the workspace that is in view.
    EditLayout(LayoutEdit),
    /// Forgets the file that the map is compared with.
    StopComparing,
    /// Puts away the notes of the last import or export.
    DismissReport,
    /// Hides the offer to restore unsaved work until the next start. The work is kept.
    PostponeRecovery,
    /// Shows a line in the status bar.
    Tell(String),
    ClearNotice,
    StopJobs(JobKind),
    NextTourStage,
    EndTour,
}

impl ViewRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::SetCamera(_) | Self::SetLayerGap(_) | Self::StopJobs(_) => Timing::Immediate,
            Self::SelectTab(_)
            | Self::Toggle3d(_)
            | Self::SelectLayer(_)
            | Self::ToggleLayerLock(_)
            | Self::ToggleLayerHidden(_)
            | Self::GoTo { .. }
            | Self::GoToProblem { .. }
            | Self::GoToFound(_)
            | Self::GoToHistoryPosition(_)
            | Self::Choose(_) => Timing::AfterGesture,
            Self::SetPreviewLayer(_)
            | Self::SetFocus(_)
            | Self::NameFieldFocused
            | Self::SetOverlay(_)
            | Self::ShowPlane(_)
            | Self::SetViewer(_)
            | Self::SetTracingPlace(_)
            | Self::SetObjectQuery(_)
            | Self::EditLayout(_)
            | Self::StopComparing
            | Self::DismissReport
            | Self::PostponeRecovery
            | Self::Tell(_)
            | Self::ClearNotice
            | Self::NextTourStage
            | Self::EndTour => Timing::InOrder,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        let tab = editor.tabs.current_mut();
        match self {
            Self::SetCamera(camera) => tab.camera = camera,
            Self::Toggle3d(content) => tab.view.in_3d.toggle(content),
            Self::SetLayerGap(gap) => tab.cutaway_mut().gap = gap,
            Self::SelectTab(id) => {
                editor.notice = None;
                switching_tabs::select_tab(editor, id);
            }
            Self::SelectLayer(layer) => navigation::select_layer(editor, &layer),
            Self::SetPreviewLayer(layer) => tab.preview_layer = layer,
            Self::ToggleLayerLock(layer) => tab.view.toggle_locked(layer),
            Self::ToggleLayerHidden(layer) => tab.view.toggle_hidden(layer),
            Self::SetFocus(at) => tab.focus = at,
            Self::GoTo { layer, at } => tab.go_to(&layer, at),
            Self::GoToProblem { problem, found_on } => tab.go_to_problem(&problem, &found_on),
            Self::GoToFound(found) => finding::go_to(editor, *found),
            Self::Choose(item) => {
                tab.choose(item);
                navigation::raise_panel(editor, Panel::Inspector);
            }
            Self::GoToHistoryPosition(steps_done) => undo_steps::go_to_history_position(editor, steps_done),
            Self::NameFieldFocused => tab.paint.wants_name = false,
            Self::SetOverlay(overlay) => tab.view.show_overlay(overlay),
            Self::ShowPlane(plane) => tab.view.show_plane(plane),
            Self::SetViewer(viewer) => tab.view.viewer = viewer,
            Self::SetTracingPlace(place) => {
                if let Some(tracing) = &mut tab.view.tracing {
                    tracing.place = place;
                }
            }
            Self::SetObjectQuery(query) => tab.paint.object_query = query,
            Self::EditLayout(LayoutEdit::Show(panel)) => {
                editor.notice = None;
                navigation::open_panel(editor, panel);
            }
            Self::EditLayout(edit) => navigation::edit_layout(editor, &edit),
            Self::StopComparing => {
                tab.import_export.compared_map = None;
                tab.view.overlay.take_if(|overlay| *overlay == Overlay::Changes);
            }
            Self::DismissReport => tab.import_export.report = None,
            Self::PostponeRecovery => {
                if let Some(recovery) = &mut editor.files.recovery {
                    recovery.is_postponed = true;
                }
            }
            Self::Tell(text) => editor.tell(text),
            Self::ClearNotice => editor.notice = None,
            Self::StopJobs(kind) => editor.jobs.stop(kind, tab.id),
            Self::NextTourStage => tour::skip_stage(editor),
            Self::EndTour => editor.tour = None,
        }
    }
}
