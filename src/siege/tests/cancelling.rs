//! Every long computation about a siege ends soon after it is cancelled.

use super::*;
use crate::map::Region;
use crate::map::standard_layers::L1;
use crate::progress::Progress;

#[test]
fn a_run_reports_few_more_events_once_it_is_cancelled() {
    let mut map = hall(&[1], 19);
    let hexes = map.grid().coords().collect();
    map.metadata_mut().regions.push(Region { id: "all".into(), hexes, ..Region::default() });
    for (steps, rolls) in [
        (r#"Fire(at: (20, 20), weapon: "catapult", shots: 10000)"#, Rolls::Never),
        (r#"Barrage(at: (20, 20), radius: 19, weapon: "catapult", shots: 100)"#, Rolls::Never),
        ("Collapse(at: (20, 20))", Rolls::Always),
        (r#"CaveIn(at: "all")"#, Rolls::Never),
        (r#"Trap(at: "all", layer: "l1")"#, Rolls::Never),
    ] {
        let plan = plan(steps);
        let progress = Progress::default();
        let mut events = 0;
        let mut state = siege_state::SiegeState::new(&map, &plan.techs);
        let dice = crate::dice::Dice::new(1);
        let result = playing::play(&mut state, &plan.steps, dice, rolls, &progress, |_| {
            events += 1;
            if events == 100 {
                progress.cancel();
            }
        });
        // A column that is falling finishes with its six neighbours, at four events each.
        assert!(result.is_err() && (100..=124).contains(&events), "{steps}: {events} events");
    }
}

/// Each of these would take hours if it played the plan before it looked at its progress.
#[test]
fn verdicts_pins_odds_and_advice_do_not_play_a_plan_that_is_cancelled() {
    let grid = Grid::new(1024, 1024, Layout::default(), Wrap::default()).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    map.paint(L1, [AT], &Paint::put(Plane::State, "raw_cavern"));
    place(&mut map, "scout", "scout", "none", "surface", at(0, 0));
    let march =
        |side| Step { actor: "scout".into(), ..Step::on(Verb::March, &"surface".into(), at(side, side)) };
    let steps = (0..50_000).flat_map(|_| [march(1023), march(0)]).chain([fire(AT, 1)]).collect();
    let plan = Plan::default().with_steps(steps);
    let progress = Progress::default();
    progress.cancel();
    assert!(Timeline::play(&map, &plan, &progress).is_err_and(|error| error.is_cancelled()));
    assert!(verdicts(&map, &plan, &progress).is_err_and(|error| error.is_cancelled()));
    assert!(pin_result(&map, &plan, &progress).is_err_and(|error| error.is_cancelled()));
    assert!(Odds::of(&map, &plan, &progress).is_err_and(|error| error.is_cancelled()));
    assert!(
        advice(&map, &plan, &DefendedArea::of_columns(&map, [AT]), &progress)
            .is_err_and(|error| error.is_cancelled())
    );
}
