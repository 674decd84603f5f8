//! Starting a sweep, opening one of its cases, and using the worst attack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{navigation, siege_lab, switching_tabs, writing};
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::files::file_write::FileWrite;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::jobs::{Job, JobKind};
use crate::editor::tab_id::TabId;
use crate::editor::workspaces::siege::lab::AdviceTarget;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::editor::workspaces::siege::sweeping::RunningSweep;
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::generate::Recipe;
use crate::grid::Grid;
use crate::siege::{AttackScope, Plan};
use crate::sweep::{self, Axis, Siege, Sweep, SweepInputs};

fn sweep_of_form(editor: &Editor) -> Result<Sweep> {
    let tab = editor.tab();
    let (map, plan) = (tab.document.map(), tab.document.plan());
    let mut axes = Vec::new();
    for [key, values] in &tab.siege.lab.sweep_form {
        axes.push(
            Axis::parse(key, values, map.rules())
                .map_err(|cause| Error::message(format!("{key}: {cause}")))?,
        );
    }
    if let Some(problem) = plan.for_odds().problems(map).into_iter().next() {
        return Err(Error::message(format!("the plan does not fit the map: {}", problem.cause)));
    }
    let folder = tab.document.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
    let mut recipe = tab.generator.as_ref().map(|generator| generator.spec.recipe.clone());
    if recipe.is_none() && axes.iter().any(|axis| axis.key == "world") {
        recipe = Some(Recipe::load(Recipe::DEFAULT.as_ref(), map.rules())?);
    }
    Sweep::new(SweepInputs {
        sieges: vec![(String::new(), Siege { map: map.clone(), plan: plan.clone() })],
        axes,
        runs: None,
        opener: (Opener::new(editor.rules()), folder),
        worlds: recipe.map(|recipe| (recipe, Grid::default())),
    })
}

pub(crate) fn start_sweep(editor: &mut Editor) {
    navigation::show_page(editor, LabPage::Sweep);
    match sweep_of_form(editor) {
        Ok(sweep) => {
            editor.tell(format!("The sweep has {}", sweep.describe_size()));
            editor.tab_mut().siege.lab.sweep = Some(RunningSweep::new(sweep));
        }
        Err(error) => editor.fail("The sweep cannot start", error),
    }
}

pub(crate) fn start_opening_case(editor: &mut Editor, case: usize) {
    let tab = editor.tabs.current_mut();
    let jobs = editor.jobs.starter(JobKind::Minor).for_tab(tab.id);
    let Some(running) = tab.siege.lab.sweep.as_mut().filter(|running| case < running.sweep.case_count())
    else {
        return;
    };
    let sweep = Arc::clone(&running.sweep);
    running.opened = Some(case);
    running.opening = Some(jobs.start(move |progress| sweep.case(case, progress)));
}

/// Opens the case whose job has ended: as this tab's plan, or in a new tab if it has another map.
pub(crate) fn finish_opening_case(editor: &mut Editor) {
    let Some(running) = &mut editor.tab_mut().siege.lab.sweep else { return };
    let Some(result) = running.opening.as_ref().and_then(Job::poll) else { return };
    running.opening = None;
    let keeps_map = running.sweep.keeps_map();
    let description = running.sweep.describe_case(running.opened.unwrap_or_default());
    match result {
        Ok(Siege { plan, .. }) if keeps_map => {
            let tab = editor.tab_mut();
            tab.document.amend_plan("Open a case of the sweep", |old| {
                *old = Plan { description: old.description.clone(), expect: old.expect.clone(), ..plan };
            });
            tab.siege.preview.play_from(0);
            editor.tell(format!("The siege plan now uses {description}. Undo restores its earlier settings"));
        }
        Ok(Siege { map, plan }) => {
            switching_tabs::add_tab(editor, Document::new(map, Plan { description, ..plan }));
        }
        Err(error) => editor.warn(format!("That case of the sweep could not be opened: {error}")),
    }
}

pub(crate) fn export_sweep(editor: &mut Editor, id: TabId, path: PathBuf) {
    let Some(running) = editor.tabs.get(id).and_then(|tab| tab.siege.lab.sweep.as_ref()) else { return };
    let (sweep, rows) = (Arc::clone(&running.sweep), running.rows().clone());
    writing::start_writing(editor, id, FileWrite::Sweep(path.clone()), move |_, outputs| {
        sweep::save(&sweep, &rows, &path, outputs)?;
        Ok(FileOutcome::Written(format!("Exported {}", path.display())))
    });
}

/// Makes the attack that the lab has found the plan. With `wants_advice`, the Risk page then advises against it.
pub(crate) fn use_attack(editor: &mut Editor, wants_advice: bool) {
    let Some((_, (_, query), Ok((attack, _)))) = editor.tab().siege.lab.attack.latest() else { return };
    let target = match &query.scope {
        AttackScope::City(id) => AdviceTarget::City(id.clone()),
        AttackScope::Map | AttackScope::Region(_) => AdviceTarget::Attacked(query.scope.clone()),
    };
    siege_lab::use_plan(editor, attack.plan.clone(), None);
    if wants_advice {
        editor.tab_mut().siege.lab.advice_target = Some(target);
        navigation::show_page(editor, LabPage::Risk);
    }
}
