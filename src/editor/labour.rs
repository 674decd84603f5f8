//! The background work that the user may be waiting for, and how it is stopped.

use super::{Editor, Workspace};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labour {
    pub label: String,
    /// `None` where it cannot tell.
    pub fraction: Option<f32>,
    pub kind: LabourKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LabourKind {
    /// A map is always left to be written, since some formats are several files that must agree.
    Saving,
    File,
    Generator,
    Siege,
    Lab,
    Survey,
}

impl Editor {
    /// The one that matters most.
    pub fn labour(&self) -> Option<Labour> {
        use LabourKind::*;
        let tab = self.tab();
        let task = self.tasks.first().map(|task| {
            (task.label.as_str(), Some(task.fraction()), if task.can_be_cancelled() { File } else { Saving })
        });
        let others = [
            ("Generating", tab.generator.as_ref().and_then(|it| it.progress()), Generator),
            (
                "Playing the siege",
                (tab.workspace == Workspace::Siege && tab.siege.is_running()).then_some(0.0),
                Siege,
            ),
            ("Studying the siege", tab.lab.progress(), Lab),
            ("Checking the map", tab.problems.progress().or(tab.fairness.progress()), Survey),
        ];
        task.into_iter().chain(others).find_map(|(label, fraction, kind)| {
            Some(Labour { label: label.into(), fraction: Some(fraction?).filter(|it| *it > 0.0), kind })
        })
    }

    /// What follows the map starts again with the next change.
    pub fn stop_labour(&mut self, kind: LabourKind) {
        let tab = self.tab_mut();
        match kind {
            LabourKind::Saving => {}
            LabourKind::File => self.tasks.retain(|task| !task.can_be_cancelled()),
            LabourKind::Generator => tab.generator.iter_mut().for_each(|generator| generator.stop()),
            LabourKind::Siege => tab.siege.stop(),
            LabourKind::Lab => tab.lab.stop(),
            LabourKind::Survey => {
                tab.problems.give_up();
                tab.fairness.give_up();
            }
        }
    }

    /// Whether background work will still change what is on screen.
    pub fn is_working(&self) -> bool {
        let tab = self.tab();
        let brief = [
            tab.networks.progress(),
            tab.plan_problems.progress(),
            tab.listing.progress(),
            tab.exchanges.changes.progress(),
            tab.exchanges.sketched.progress(),
        ];
        self.labour().is_some()
            || self.tools.is_working()
            || tab.generator.as_ref().is_some_and(|it| it.figures.progress().is_some())
            || brief.iter().any(Option::is_some)
    }
}
