//! The job behind "Pin this result", which turns the result of a plan into expectations of that plan.
//!
//! Pinning plays the plan again, which may take long. So it is a job, and the user can stop it.

use crate::editor::jobs::{Job, JobStarter};
use crate::error::Result;
use crate::map::{Condition, Map};
use crate::progress::Progress;
use crate::siege::{self, Expectation, Plan};

pub(crate) struct Pins {
    /// The expectations that describe the present result.
    pub new: Vec<Expectation>,
    /// The plan's earlier pins of a result that no longer hold.
    pub outdated: Vec<Expectation>,
}

pub(crate) struct Pinning {
    /// The map and the plan that are being pinned.
    pub source: (Map, Plan),
    pub job: Job<Pins>,
}

impl Pinning {
    pub fn start(map: &Map, plan: &Plan, jobs: &JobStarter<'_>) -> Self {
        let source = (map.clone(), plan.clone());
        let map = map.clone();
        let plan = plan.clone();
        Self { source, job: jobs.start(move |progress| find_pins(&map, plan, progress)) }
    }
}

/// Whether "Pin this result" writes such an expectation, or did so in an earlier release.
fn is_pin_of_a_result(expectation: &Expectation) -> bool {
    matches!(
        expectation,
        Expectation::Outcome { .. }
            | Expectation::Lost { .. }
            | Expectation::Done { .. }
            | Expectation::Refused { .. }
            | Expectation::NoBreach { at: None }
            | Expectation::State { .. }
            | Expectation::Lives { .. }
            | Expectation::Dies { .. }
            | Expectation::UnitAt { .. }
            | Expectation::By { that: Condition::Done { .. } | Condition::Refused { .. }, .. }
            | Expectation::Wins { .. }
    )
}

fn find_pins(map: &Map, mut plan: Plan, progress: &Progress) -> Result<Pins> {
    let new = siege::pin_result(map, &plan, progress)?;
    plan.expect.retain(|old| is_pin_of_a_result(old) && !new.contains(old));
    if plan.expect.is_empty() {
        return Ok(Pins { new, outdated: Vec::new() });
    }
    let verdicts = siege::verdicts(map, &plan, progress)?;
    let failing = plan.expect.into_iter().zip(verdicts).filter(|(_, verdict)| !verdict.holds);
    Ok(Pins { new, outdated: failing.map(|(old, _)| old).collect() })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::editor::Editor;
    use crate::editor::commands::Command;
    use crate::grid::{Coord, Grid};
    use crate::map::standard_layers::{L1, L2, L3};
    use crate::map::{Paint, Plane};
    use crate::progress::Progress;
    use crate::rules::Rules;
    use crate::siege::{Step, Target, Verb, verdicts};

    #[test]
    fn pinning_again_replaces_the_outcome_and_a_stopped_or_stale_pin_changes_nothing() {
        let mut editor = Editor::new(Rules::built_in(), None, Arc::new(|| ()));
        editor.dialogs.clear();
        editor.new_map(Grid::default());
        let at = Coord::new(4, 4);
        let hollow = |editor: &mut Editor, layer| {
            editor.edit("Dig", |map| map.paint(layer, [at], &Paint::put(Plane::State, "raw_cavern")));
        };
        let which_pins_hold = |editor: &mut Editor| {
            editor.settle();
            let document = &editor.tab().document;
            let verdicts = verdicts(document.map(), document.plan(), &Progress::default()).unwrap();
            verdicts.iter().map(|verdict| verdict.holds).collect::<Vec<_>>()
        };
        hollow(&mut editor, L1);
        let cave_in = Step::new(Verb::CaveIn, Target::Hex(at));
        editor.tab_mut().document.edit_plan("Cave in", |plan| plan.steps.push(cave_in));

        editor.run(Command::PinResult);
        editor.stop_jobs(crate::editor::JobKind::Lab);
        assert_eq!(which_pins_hold(&mut editor), [true; 0]);
        editor.run(Command::PinResult);
        hollow(&mut editor, L2);
        assert_eq!(which_pins_hold(&mut editor), [true; 0]);

        // Four counts of losses, no breach, and the outcome.
        editor.run(Command::PinResult);
        assert_eq!(which_pins_hold(&mut editor), [true; 6]);
        hollow(&mut editor, L3);
        assert_eq!(which_pins_hold(&mut editor), [true, true, true, true, true, false]);
        editor.run(Command::PinResult);
        assert_eq!(which_pins_hold(&mut editor), [true; 6]);
    }
}
