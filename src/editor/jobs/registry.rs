//! The list of all jobs, which gives the status bar its progress and its Stop button.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, Weak, mpsc};

use super::job::{Job, JobState};
use crate::editor::TabId;
use crate::error::Result;
use crate::progress::Progress;

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// What a job is for. The user sees and stops all jobs of one kind together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum JobKind {
    /// Writes a map. It cannot be stopped, since some formats are several files that must agree.
    Saving,
    /// Reads a file, or writes a picture or a report.
    File,
    Script,
    Generator,
    Siege,
    Lab,
    MapCheck,
    /// Changes what is on screen, but is too short to be listed in the status bar.
    Minor,
    /// The editor does not wait for it, as with the recovery copies.
    Housekeeping,
}

impl JobKind {
    /// The status bar shows the kind with the lowest rank, and never one without a rank.
    fn rank(self) -> Option<u8> {
        match self {
            Self::Saving | Self::File | Self::Script => Some(0),
            Self::Generator => Some(1),
            Self::Siege => Some(2),
            Self::Lab => Some(3),
            Self::MapCheck => Some(4),
            Self::Minor | Self::Housekeeping => None,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Script => "Running the script",
            Self::Generator => "Generating",
            Self::Siege => "Playing the siege",
            Self::Lab => "Studying the siege",
            Self::MapCheck => "Checking the map",
            Self::Saving | Self::File | Self::Minor | Self::Housekeeping => "Working",
        }
    }

    pub fn can_be_stopped(self) -> bool {
        self != Self::Saving
    }
}

/// The progress of one job, as the status bar shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JobProgress {
    pub kind: JobKind,
    pub label: String,
    /// From 0 to 1, or `None` while the job has reported no progress.
    pub fraction: Option<f32>,
}

#[derive(Clone)]
struct Description {
    kind: JobKind,
    /// `None` for a job that concerns the user whichever tab is in front.
    tab: Option<TabId>,
    /// The kind's own label is used if this is `None`.
    label: Option<String>,
    /// The part of the progress bar that this job fills, if it is one batch of several.
    share: Range<f32>,
}

struct Entry {
    description: Description,
    state: Weak<JobState>,
}

/// The registry of jobs. Its clones all share one list.
#[derive(Clone)]
pub(crate) struct Jobs {
    entries: Rc<RefCell<Vec<Entry>>>,
    wake: Wake,
}

impl Jobs {
    pub fn new(wake: Wake) -> Self {
        Self { entries: Rc::default(), wake }
    }

    pub fn wake(&self) -> &Wake {
        &self.wake
    }

    pub fn starter(&self, kind: JobKind) -> JobStarter<'_> {
        JobStarter { jobs: self, description: Description { kind, tab: None, label: None, share: 0.0..1.0 } }
    }

    /// The jobs that are still wanted while `tab` is in front, oldest first.
    fn live(&self, tab: TabId) -> Vec<(Description, Arc<JobState>)> {
        let mut live = Vec::new();
        for entry in self.entries.borrow().iter() {
            if entry.description.tab.is_none_or(|own| own == tab)
                && let Some(state) = entry.state.upgrade()
                && !state.is_cancelled()
            {
                live.push((entry.description.clone(), state));
            }
        }
        live
    }

    /// The job that the user is most likely waiting for.
    pub fn progress(&self, tab: TabId) -> Option<JobProgress> {
        let listed = self.live(tab).into_iter().filter(|(job, _)| job.kind.rank().is_some());
        let (Description { kind, label, share, .. }, state) =
            listed.min_by_key(|(job, _)| job.kind.rank())?;
        let fraction = share.start + (share.end - share.start) * state.progress.fraction();
        Some(JobProgress {
            kind,
            label: label.unwrap_or_else(|| kind.label().into()),
            fraction: (fraction > 0.0).then_some(fraction),
        })
    }

    pub fn is_running(&self, kind: JobKind, tab: TabId) -> bool {
        self.live(tab).iter().any(|(job, _)| job.kind == kind)
    }

    /// Whether some job will still change what is on screen.
    pub fn is_working(&self, tab: TabId) -> bool {
        self.live(tab).iter().any(|(job, _)| job.kind != JobKind::Housekeeping)
    }

    /// Stops all jobs of a kind. Their owners do not start them again until something changes.
    pub(in crate::editor) fn stop(&self, kind: JobKind, tab: TabId) {
        for (job, state) in self.live(tab) {
            if job.kind == kind && kind.can_be_stopped() {
                state.stop();
            }
        }
    }
}

/// Starts jobs that the registry lists under one description.
#[derive(Clone)]
pub(crate) struct JobStarter<'a> {
    jobs: &'a Jobs,
    description: Description,
}

impl JobStarter<'_> {
    pub fn for_tab(mut self, tab: TabId) -> Self {
        self.description.tab = Some(tab);
        self
    }

    pub fn with_kind(&self, kind: JobKind) -> Self {
        let mut starter = self.clone();
        starter.description.kind = kind;
        starter
    }

    pub fn with_label(mut self, label: String) -> Self {
        self.description.label = Some(label);
        self
    }

    /// For one batch of a larger piece of work, which fills only `share` of the progress bar.
    pub fn with_share(&self, share: Range<f32>) -> Self {
        let mut starter = self.clone();
        starter.description.share = share;
        starter
    }

    /// Runs `work` on a new thread, and asks for a frame when it has ended.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let state = Arc::new(JobState::default());
        let mut entries = self.jobs.entries.borrow_mut();
        entries.retain(|entry| entry.state.strong_count() > 0);
        entries.push(Entry { description: self.description.clone(), state: Arc::downgrade(&state) });

        let (sender, result) = mpsc::channel();
        let wake = Arc::clone(&self.jobs.wake);
        let progress = Arc::clone(&state.progress);
        // A thread that cannot start drops the sender, which `Job::poll` reports.
        let _ = std::thread::Builder::new().spawn(move || {
            if sender.send(work(&progress)).is_ok() {
                wake();
            }
        });
        Job::new(result, state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endless(starter: &JobStarter<'_>) -> Job<()> {
        starter.start(|progress| {
            loop {
                progress.check_cancelled()?;
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        })
    }

    #[test]
    fn the_most_urgent_job_of_the_tab_in_front_is_shown_until_it_is_stopped_or_dropped() {
        let jobs = Jobs::new(Arc::new(|| ()));
        let [front, behind] = [TabId(1), TabId(2)];
        let shown = || jobs.progress(front).map(|progress| (progress.kind, progress.fraction));
        let check = endless(&jobs.starter(JobKind::MapCheck).for_tab(front));
        let lab = endless(&jobs.starter(JobKind::Lab).for_tab(front).with_share(0.25..0.5));
        let other_lab = endless(&jobs.starter(JobKind::Lab).for_tab(behind));
        let _copy = endless(&jobs.starter(JobKind::Housekeeping));
        assert_eq!(shown(), Some((JobKind::Lab, Some(0.25))));

        jobs.stop(JobKind::Lab, front);
        assert!(lab.poll().unwrap().is_err() && other_lab.poll().is_none());
        assert_eq!(shown(), Some((JobKind::MapCheck, None)));

        drop(check);
        assert!(!jobs.is_working(front) && jobs.is_working(behind));
    }

    #[test]
    fn a_save_cannot_be_stopped() {
        let jobs = Jobs::new(Arc::new(|| ()));
        let save = endless(&jobs.starter(JobKind::Saving));
        jobs.stop(JobKind::Saving, TabId(1));
        assert!(save.poll().is_none());
    }
}
