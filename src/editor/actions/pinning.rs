//! Pinning what a siege does as the plan's expectations, which `doline test` then checks.

use super::navigation;
use crate::editor::Editor;
use crate::editor::jobs::JobKind;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::editor::workspaces::siege::result_pinning::Pinning;
use crate::siege::{self, Bounds, Expectation};
use crate::text::counted;

/// Adds `pins` to the plan, in place of the expectations that are `outdated`.
fn pin(editor: &mut Editor, name: &str, pins: Vec<Expectation>, is_outdated: impl Fn(&Expectation) -> bool) {
    let count = counted(pins.len(), "expectation", "expectations");
    let mut dropped = 0;
    editor.tab_mut().document.edit_plan(name, |plan| {
        dropped = plan.expect.extract_if(.., |old| is_outdated(old)).count();
        let new: Vec<_> = pins.into_iter().filter(|pin| !plan.expect.contains(pin)).collect();
        plan.expect.extend(new);
    });
    navigation::show_page(editor, LabPage::Tests);
    let dropped = if dropped > 0 { format!(", in place of {dropped} that failed") } else { String::new() };
    editor.tell(format!(
        "Pinned {count}{dropped}. Save the siege plan, and the command “doline test” can check them"
    ));
}

pub(crate) fn start_pinning_result(editor: &mut Editor) {
    let tab = editor.tabs.current_mut();
    let jobs = editor.jobs.starter(JobKind::Lab).for_tab(tab.id);
    tab.siege.lab.pinning = Some(Pinning::start(tab.document.map(), tab.document.plan(), &jobs));
}

/// Writes the pins of a result into the plan, once their job has finished.
pub(crate) fn finish_pinning_result(editor: &mut Editor) {
    let tab = editor.tab_mut();
    let Some(pinning) = tab.siege.lab.pinning.take().filter(|pinning| !pinning.job.is_stopped()) else {
        return;
    };
    let Some(result) = pinning.job.poll() else {
        tab.siege.lab.pinning = Some(pinning);
        return;
    };
    // Other expectations may have come or gone meanwhile, which changes nothing of the run.
    let (map, mut plan) = pinning.source;
    plan.expect.clone_from(&tab.document.plan().expect);
    let is_current = map.is_copy_of(tab.document.map()) && plan == *tab.document.plan();
    match result {
        Ok(pins) if is_current => pin(editor, "Pin the result", pins.new, |old| pins.outdated.contains(old)),
        Ok(_) => editor.warn("Nothing was pinned, because the map or the siege plan changed in the meantime"),
        Err(error) => editor.warn(format!("Nothing was pinned: {error}")),
    }
}

pub(crate) fn pin_odds(editor: &mut Editor) {
    let Some(odds) = editor.tab().siege.lab.odds.current().map(|comparison| comparison.after.clone()) else {
        return;
    };
    let map = editor.tab().document.map().clone();
    pin(editor, "Pin the odds", siege::pin_odds(&map, &odds), |old| {
        if let Expectation::Mean { of, over, under } = old {
            return !Bounds(*over, *under).hold(odds.histogram(*of).mean.mean());
        }
        let Expectation::ChanceToWin { player, over, under } = old else { return false };
        let chance = map.player(player).map(|player| odds.timed.chance_to_win(player.side()));
        !chance.is_some_and(|chance| Bounds(*over, *under).hold(chance.mean()))
    });
}

pub(crate) fn pin_ways_in(editor: &mut Editor) {
    let tab = editor.tab();
    let query = tab.siege.lab.route_query.clone();
    let mut pins = Vec::new();
    for way in tab.siege.final_ways_in(tab.document.plan()).unwrap_or_default() {
        let city = query.city.clone();
        let attacker = query.attacker.clone();
        pins.push(match way.route {
            Some(_) => Expectation::WayIn { city, attacker, by: way.vector },
            None => Expectation::NoWayIn { city, attacker, by: way.vector },
        });
    }
    pin(editor, "Pin the ways in", pins.clone(), |old| {
        let (Expectation::WayIn { city, attacker, .. } | Expectation::NoWayIn { city, attacker, .. }) = old
        else {
            return false;
        };
        *city == query.city && *attacker == query.attacker && !pins.contains(old)
    });
}
