//! The worst attack against the exact best, which a model of the rules for one floor finds by trying every sequence.
//! `ATTACK_MAPS` sets how many maps are tried.

use super::*;
use crate::dice::Dice;
use crate::progress::Progress;
use crate::rules::RuleSettings;

const RUBBLE: u8 = 2;
const VOID: u8 = 3;

/// Some columns of one floor. Each has a stage: 0 sound, 1 cracked, [`RUBBLE`] or [`VOID`].
struct Model {
    neighbours: Vec<Vec<usize>>,
    hit_chances: Vec<f64>,
    critical: f64,
    cascade: f64,
    /// Each column costs this once it has reached `costly_stage`.
    costs: Vec<f64>,
    costly_stage: u8,
}

impl Model {
    /// Gives the mean cost once the `pulls`, each on one column, have been rolled and the `shots` have been fired.
    fn mean(&self, stages: &[u8], pulls: &[usize], shots: &[usize]) -> f64 {
        let with_stage = |column: usize, stage: u8, pulls: &[usize], shots: &[usize]| {
            let mut stages = stages.to_vec();
            stages[column] = stage;
            let more = if stage == VOID { &self.neighbours[column][..] } else { &[] };
            self.mean(&stages, &[pulls, more].concat(), shots)
        };
        if let Some((&column, pulls)) = pulls.split_first() {
            let holds = self.mean(stages, pulls, shots);
            if stages[column] >= RUBBLE {
                return holds;
            }
            return (1.0 - self.cascade) * holds + self.cascade * with_stage(column, VOID, pulls, shots);
        }
        let Some((&column, shots)) = shots.split_first() else {
            return stages
                .iter()
                .zip(&self.costs)
                .filter(|(stage, _)| **stage >= self.costly_stage)
                .map(|(_, cost)| cost)
                .sum();
        };
        let misses = self.mean(stages, &[], shots);
        if stages[column] == VOID {
            return misses;
        }
        let mut hits = (1.0 - self.critical) * with_stage(column, stages[column] + 1, &[], shots);
        if self.critical > 0.0 {
            hits += self.critical * with_stage(column, VOID, &[], shots);
        }
        misses + self.hit_chances[column] * (hits - misses)
    }
}

#[test]
fn the_worst_attack_is_within_three_percent_of_the_exact_best() {
    let maps = std::env::var("ATTACK_MAPS").map_or(6, |count| count.parse().unwrap());
    let mut split_attacks = 0;
    for seed in 0..maps {
        let dice = Dice::new(seed);
        let (weapon, critical) = [("catapult", 0.0), ("cannon", 0.1), ("bombard", 0.25)][seed as usize % 3];
        let goal = if seed % 2 == 0 { AttackGoal::Columns } else { AttackGoal::Units };
        let cascade = [0.25, 0.6][dice.with(1).below(2)];
        let shots = if weapon == "catapult" { 3 } else { 2 } + dice.with(2).below(2) as u32;
        let rules = Rules::built_in()
            .with_settings(&RuleSettings::from([("siege.cascade_chance".into(), cascade)]))
            .unwrap();
        let mut map = Map::new(Grid::new(8, 8, Layout::default(), Wrap::default()).unwrap(), &rules);
        let mut columns: Vec<_> = (0..12).map(|index| at(2 + index % 4, 2 + index / 4)).collect();
        columns.sort_by_key(|at| dice.with(at.key()).bits());
        columns.truncate(6);

        let costly_stage = if goal == AttackGoal::Columns { VOID } else { RUBBLE };
        let mut model = Model {
            neighbours: Vec::new(),
            hit_chances: Vec::new(),
            critical,
            cascade,
            costs: Vec::new(),
            costly_stage,
        };
        let mut stages = Vec::new();
        for &at in &columns {
            let dice = dice.with(at.key());
            let (terrain, chance) =
                [("plains", 0.4), ("hills", 0.25), ("mountains", 0.1)][dice.with(1).below(3)];
            let stage = [0, 0, 0, 1, 1, RUBBLE][dice.with(2).below(6)];
            let units = if stage == RUBBLE { 0 } else { dice.with(3).below(3) };
            map.paint(map.surface(), [at], &Paint::put(Plane::Terrain, terrain));
            map.paint(
                L1,
                [at],
                &Paint::put(Plane::State, ["raw_cavern", "cracked", "rubble"][usize::from(stage)]),
            );
            for unit in 0..units {
                place(&mut map, &format!("u{}_{unit}", at.key()), "warrior", "none", "l1", at);
            }
            stages.push(stage);
            model.hit_chances.push(chance);
            model.costs.push(if goal == AttackGoal::Columns { 1.0 } else { units as f64 });
            model
                .neighbours
                .push((0..6).filter(|other| map.grid().distance(at, columns[*other]) == 1).collect());
        }

        let sequence =
            |number: usize| (0..shots).map(|place| number / 6_usize.pow(place) % 6).collect::<Vec<_>>();
        let best = (0..6_usize.pow(shots))
            .map(|number| model.mean(&stages, &[], &sequence(number)))
            .fold(0.0, f64::max);
        let query = AttackQuery { scope: AttackScope::Map, goal, weapon: weapon.into(), shots };
        let attack = Attack::worst(&map, &Plan::default(), &query, &Progress::default()).unwrap();
        let found: Vec<_> =
            attack.shots.iter().map(|at| columns.iter().position(|other| other == at).unwrap()).collect();
        let exact = model.mean(&stages, &[], &found);
        assert!(
            found.len() == shots as usize && exact >= 0.97 * best,
            "map {seed}: {found:?} costs {exact}, and the best {best}"
        );
        let error = attack.cost.standard_error().max(1e-3);
        assert!(
            (attack.cost.mean() - exact).abs() < 4.5 * error,
            "map {seed}: {} is not {exact}",
            attack.cost
        );
        split_attacks += usize::from(attack.plan.steps.len() > 1);
    }
    assert!(split_attacks > 0, "no map needs more than one column");
}

#[test]
fn an_attack_on_yields_counts_what_the_costs_count_on_any_number_of_threads() {
    let map = lesson("offence");
    let city = map.objects.iter().find(|object| object.class == Class::City).unwrap().id.clone();
    let query = AttackQuery {
        scope: AttackScope::City(city),
        goal: AttackGoal::Yields,
        weapon: "bombard".into(),
        shots: 2,
    };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            Attack::worst(&map, &Plan { runs: 500, ..Plan::default() }, &query, &Progress::default()).unwrap()
        })
    });
    assert_eq!((&one.shots, one.cost), (&three.shots, three.cost));
    let odds = Odds::of(&map, &one.plan, &Progress::default()).unwrap();
    assert_eq!(three.losses, Loss::ALL.map(|loss| odds.histogram(loss).mean));
    let costs = one.city_costs(&map, &Progress::default()).unwrap();
    let lost: f64 = costs.cities[0].lost.iter().map(|amount| amount.mean()).sum();
    assert!(lost > 0.0 && (lost - one.cost.mean()).abs() < 1e-9, "{lost} is not {}", one.cost);
}

#[test]
fn a_search_of_too_many_columns_is_refused_with_their_number() {
    let mut map =
        Map::new(Grid::new(1001, 1000, Layout::default(), Wrap::default()).unwrap(), &Rules::built_in());
    map.paint(L1, map.grid().coords(), &Paint::put(Plane::State, "raw_cavern"));
    let query =
        AttackQuery { scope: AttackScope::Map, goal: AttackGoal::Columns, weapon: "cannon".into(), shots: 3 };
    let error = Attack::worst(&map, &Plan::default(), &query, &Progress::default()).unwrap_err();
    assert!(error.to_string().contains("1,001,000 undermined columns"), "{error}");
}
