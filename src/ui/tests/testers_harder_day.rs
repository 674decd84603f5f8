//! A tester balances the siege: a rule in place, a curve, a table, generated holds, the worst attack and what it costs.

use super::*;
use crate::siege::Loss;
use crate::sweep::Measure;

impl User {
    fn mean_fallen(&self) -> f64 {
        self.tab().siege.lab.odds.current().unwrap().after.histogram(Loss::Columns).mean.mean()
    }

    fn swept_means(&self) -> Vec<f64> {
        let rows = self.tab().siege.lab.sweep.as_ref().unwrap().rows();
        rows.means(&Measure::Loss(Loss::Columns))
    }

    fn at_ironhold() -> Self {
        let mut user = Self::new();
        user.click("Ironhold").press(Key::End).click("Odds").click("Runs").click("1,000 runs");
        user
    }
}

#[test]
fn a_tester_changes_a_rule_compares_it_and_keeps_it_as_a_mod() {
    let (mut user, faults) = (User::at_ironhold(), &mut std::collections::BTreeSet::new());
    let usual = user.mean_fallen();
    assert!(user.reads("Ironhold: ") && user.reads("production"));
    user.open_panel("Compare")
        .click("Keep this as A")
        .click("Rules")
        .set("Cascade Chance", 0.35)
        .audit(faults);
    let comparison = user.tab().siege.lab.odds.current().unwrap().clone();
    let changed = user.mean_fallen();
    assert!(comparison.before.histogram(Loss::Columns).mean.mean() == usual && changed > 1.5 * usual);

    user.set("Cascade Chance", 7.0);
    assert!(user.reads("siege.cascade_chance cannot be 7") && user.mean_fallen() == changed);

    user.click("Keep as a mod");
    assert!(user.tab().document.plan().set.is_empty() && user.map().metadata().mods.len() == 1);
    assert_eq!((user.map().rules().siege.cascade_chance, user.mean_fallen()), (0.35, changed));
    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(user.map().metadata().mods.is_empty() && user.mean_fallen() == changed);
    assert_eq!(user.click("Reset Cascade Chance").mean_fallen(), usual);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_tester_sweeps_opens_a_case_and_finds_the_worst_attack() {
    let (mut user, faults) = (User::at_ironhold(), &mut std::collections::BTreeSet::new());
    let folder = tempfile::tempdir().unwrap();
    let usual = user.mean_fallen();
    let curve = user.open_panel("Sweep").click("Run the sweep").audit(faults).swept_means();
    assert!(curve.len() == 6 && curve.is_sorted() && curve[2] == usual, "{curve:?}");
    user.click("Export the sweep…").choose_file(&folder.path().join("curve.csv"));
    assert_eq!(std::fs::read_to_string(folder.path().join("curve.csv")).unwrap().lines().count(), 7);

    user.click("What to vary")
        .click_in_list("Tech")
        .click("Cross with another")
        .click("Run the sweep")
        .audit(faults);
    let table = user.swept_means();
    assert_eq!(table.len(), 5 * 3);
    user.click("tech = Stone Shoring, weapon = Bombard");
    assert_eq!(user.click("Odds").mean_fallen(), table[5]);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.mean_fallen(), usual);

    user.open_panel("Attack").set("Budget of shots", 2.0).click("Find the worst attack").audit(faults);
    let (attack, _) = user.tab().siege.lab.attack.value().unwrap().1.clone();
    assert!(user.reads("The attack costs Ironhold") && user.reads("Ironhold: "));
    user.click("Open as the plan");
    assert_eq!(user.tab().document.plan().steps, attack.plan.steps);

    user.click("Sweep").click_in_list("Do not vary this").click("What to vary").click_in_list("World");
    assert_eq!(user.type_in("Values", "1..2").click("Run the sweep").swept_means().len(), 2);
    user.0.state_mut().editor.send(crate::editor::BalanceRequest::OpenCase(1));
    assert_eq!((user.wait().editor().tabs().len(), user.map().grid().width()), (2, 64));
    assert!(faults.is_empty(), "{faults:#?}");
}
