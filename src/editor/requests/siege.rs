//! Requests to the Siege workspace: its preview, and the pages of its lab.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::siege_lab;
use crate::editor::tools::common::operation::HeldKeys;
use crate::editor::workspaces::siege::lab::AdviceTarget;
use crate::editor::workspaces::siege::route_query::RouteQuery;
use crate::editor::workspaces::siege::taking_advice::AppliedAdvice;
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::LayerIndex;
use crate::siege::{AttackVector, Countermeasure, Plan, Step};

pub(crate) enum SiegeRequest {
    /// Adds the next step at a hex if the preview is aiming, or chooses a unit or gives an order in a timed plan.
    /// Otherwise it asks why the hex fell.
    ClickPreview(Coord, HeldKeys),
    /// Sets the step that a click adds, and whether a click adds one at all.
    SetNextStep {
        step: Step,
        aims: bool,
    },
    /// Winds the preview to a beat.
    Seek(usize),
    /// Winds the preview to a time, in seconds.
    Scrub(f32),
    SetSpeed(f32),
    /// Winds the preview to a beat, and brings a hex into view.
    ShowEvent {
        beat: usize,
        at: Coord,
    },
    PlayFromStep(usize),
    /// Plays one of the runs that the odds have counted.
    Replay(u64),
    /// Puts one of an example's plans in place of the map's own.
    UsePlan(Box<Plan>),
    /// Outlines some hexes, and brings the first into view, on `layer` if one is given.
    PointOut {
        layer: Option<LayerIndex>,
        hexes: Vec<Coord>,
    },
    StopOdds,
    ForgetBaseline,
    /// Sets whether the preview is coloured by the change in each column's odds.
    ShowDifference(bool),
    SetAdviceTarget(Option<AdviceTarget>),
    TakeAdvice {
        measure: Countermeasure,
        owner: PlayerId,
    },
    /// The job that `TakeAdvice` started has ended.
    AdviceReady(Box<AppliedAdvice>),
    SetRouteQuery(RouteQuery),
    /// Draws one way in alone, or all of them.
    ShowVector(Option<AttackVector>),
}

impl SiegeRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::ClickPreview(..)
            | Self::Replay(_)
            | Self::UsePlan(_)
            | Self::PointOut { layer: Some(_), .. }
            | Self::TakeAdvice { .. }
            | Self::AdviceReady(_) => Timing::AfterGesture,
            Self::SetNextStep { .. }
            | Self::Seek(_)
            | Self::Scrub(_)
            | Self::SetSpeed(_)
            | Self::ShowEvent { .. }
            | Self::PlayFromStep(_)
            | Self::PointOut { layer: None, .. }
            | Self::StopOdds
            | Self::ForgetBaseline
            | Self::ShowDifference(_)
            | Self::SetAdviceTarget(_)
            | Self::SetRouteQuery(_)
            | Self::ShowVector(_) => Timing::InOrder,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        let tab = editor.tabs.current_mut();
        match self {
            Self::ClickPreview(at, held) => siege_lab::click_preview(editor, at, held),
            Self::SetNextStep { step, aims } => {
                tab.siege.preview.next = step;
                tab.siege.preview.aims = aims;
            }
            Self::Seek(beat) => tab.siege.preview.playback.step_to(beat),
            Self::Scrub(time) => tab.siege.preview.playback.scrub(time),
            Self::SetSpeed(speed) => tab.siege.preview.playback.set_speed(speed),
            Self::ShowEvent { beat, at } => {
                tab.siege.preview.playback.step_to(beat);
                tab.reveal(at);
            }
            Self::PlayFromStep(step) => tab.siege.preview.play_from(step),
            Self::Replay(run) => siege_lab::replay(editor, run),
            Self::UsePlan(plan) => siege_lab::use_plan(editor, *plan, None),
            Self::PointOut { layer, hexes } => siege_lab::point_out(editor, layer, hexes),
            Self::StopOdds => tab.siege.lab.odds.stop(),
            Self::ForgetBaseline => tab.siege.lab.baseline = None,
            Self::ShowDifference(shows) => tab.siege.lab.shows_difference = shows,
            Self::SetAdviceTarget(target) => tab.siege.lab.advice_target = target,
            Self::TakeAdvice { measure, owner } => siege_lab::start_taking_advice(editor, measure, owner),
            Self::AdviceReady(advice) => siege_lab::finish_taking_advice(editor, *advice),
            Self::SetRouteQuery(query) => tab.siege.lab.route_query = query,
            Self::ShowVector(vector) => tab.siege.lab.shown_vector = vector,
        }
    }
}
