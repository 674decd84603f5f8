//! Requests to the pages that answer questions of balance: Rules, Sweep and Attack.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{balancing, ruleset_edits};
use crate::editor::workspaces::siege::sweeping::SweepForm;
use crate::siege::AttackQuery;

pub(crate) enum BalanceRequest {
    /// Sets the number of the ruleset that has a key, or with `None` gives it the ruleset's own value again.
    SetNumber(String, Option<f64>),
    SetSweepForm(SweepForm),
    StopSweep,
    OpenCase(usize),
    /// Searches for an attack, or with `None` stops.
    SetAttackQuery(Option<AttackQuery>),
    UseAttack {
        wants_advice: bool,
    },
}

impl BalanceRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::SetNumber(..) | Self::UseAttack { .. } => Timing::AfterGesture,
            Self::SetSweepForm(_) | Self::StopSweep | Self::OpenCase(_) | Self::SetAttackQuery(_) => {
                Timing::InOrder
            }
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        let lab = &mut editor.tabs.current_mut().siege.lab;
        match self {
            Self::SetNumber(key, value) => ruleset_edits::set_number(editor, &key, value),
            Self::SetSweepForm(form) => lab.sweep_form = form,
            Self::StopSweep => {
                if let Some(sweep) = &mut lab.sweep {
                    sweep.stop();
                }
            }
            Self::OpenCase(case) => balancing::start_opening_case(editor, case),
            Self::SetAttackQuery(query) => lab.attack_query = query,
            Self::UseAttack { wants_advice } => balancing::use_attack(editor, wants_advice),
        }
    }
}
