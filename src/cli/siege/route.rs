//! The command `doline route`, which finds the ways into cities, or one unit's route or reach.
//!
//! Given a plan with steps, it answers twice: for the map before the plan, and for the map after it.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::spot_json;
use crate::cli::{print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::rules::SURFACE;
use crate::siege::{MAX_TURNS, Plan, Route, Timeline, Traveller, attacking_player, ways_in};
use crate::survey::Spot;
use crate::text::{counted, turns};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("question").args(["to", "turns"])))]
pub(crate) struct Options {
    /// A map, or a plan to answer for its map both before and after it is played
    map: PathBuf,
    /// The city to get into [default: each]
    #[arg(long, value_name = "ID", conflicts_with = "unit")]
    city: Option<String>,
    /// The player, or the one unit, that attacks [default: each other player]
    #[arg(long, value_name = "ID", conflicts_with = "unit")]
    attacker: Option<String>,
    /// Ask about this unit's march, instead of the ways into a city
    #[arg(long, value_name = "ID", requires = "question")]
    unit: Option<String>,
    /// Find the unit's route to this hex
    #[arg(long, value_name = "COLUMN,ROW", value_parser = Coord::parse, requires = "unit")]
    to: Option<Coord>,
    /// The layer of the hex that --to names
    #[arg(long, value_name = "ID", default_value = SURFACE, requires = "to")]
    layer: String,
    /// List all that the unit can reach in this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_TURNS)), requires = "unit")]
    turns: Option<u32>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// An answer in both of the forms in which it can be printed.
struct Answer {
    lines: Vec<String>,
    json: Value,
}

/// A city, and the player or the unit that attacks it.
struct Attack {
    city: Id,
    attacker: Id,
}

enum Question {
    WaysIn(Vec<Attack>),
    March { unit: Id },
}

impl Options {
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = super::open_map_or_plan(&self.map, opener)?;
        let answer = self.answer_before_and_after(&map, &plan).map_err(|error| error.in_file(&self.map))?;
        if self.json {
            return print_json(&answer.json);
        }
        print(|out| {
            for line in &answer.lines {
                writeln!(out, "{line}")?;
            }
            Ok(())
        })
    }

    fn answer_before_and_after(&self, map: &Map, plan: &Plan) -> Result<Answer> {
        let question = self.question(map)?;
        let before = self.answer(&question, map, plan)?;
        if !plan.has_play() {
            return Ok(before);
        }
        let timeline = Timeline::play_uncancelled(map, plan);
        timeline.check_finished()?;
        let after = self.answer(&question, timeline.map(), plan)?;
        let mut lines = vec!["Before the plan".to_owned()];
        lines.extend(before.lines);
        lines.push(String::new());
        lines.push(format!("After the plan ({})", timeline.losses()));
        lines.extend(after.lines);
        let mut json = before.json;
        json["after"] = after.json;
        Ok(Answer { lines, json })
    }

    /// Reads the question from the options, and checks that the map has what it names.
    fn question(&self, map: &Map) -> Result<Question> {
        let Some(unit) = self.unit.as_deref().map(Id::new) else {
            return Ok(Question::WaysIn(self.attacks(map)?));
        };
        map.require_object(Class::Unit, &unit).map_err(Error::new)?;
        Ok(Question::March { unit })
    }

    /// Pairs each city that is asked about with each attacker that is asked about.
    fn attacks(&self, map: &Map) -> Result<Vec<Attack>> {
        let cities = match &self.city {
            Some(id) => vec![map.require_object(Class::City, &Id::new(id)).map_err(Error::new)?],
            None => map.objects.iter().filter(|object| object.class == Class::City).collect(),
        };
        let named_attacker = self.attacker.as_deref().map(Id::new);
        if let Some(attacker) = &named_attacker {
            attacking_player(map, attacker).map_err(Error::new)?;
        }
        let mut attacks = Vec::new();
        for city in cities {
            let attack_by = |attacker| Attack { city: city.id.clone(), attacker };
            if let Some(attacker) = &named_attacker {
                attacks.push(attack_by(attacker.clone()));
            } else {
                let others = map.metadata().players.iter().filter(|player| player.id != city.owner);
                attacks.extend(others.map(|player| attack_by(player.id.to_id())));
            }
        }
        if attacks.is_empty() {
            return Err(Error::message(
                "the map needs a city, and another player to attack it; to ask about one unit instead, use \
                 --unit",
            ));
        }
        Ok(attacks)
    }

    fn answer(&self, question: &Question, map: &Map, plan: &Plan) -> Result<Answer> {
        match question {
            Question::WaysIn(attacks) => ways_in_answer(map, plan, attacks),
            Question::March { unit } => self.march_answer(map, plan, unit),
        }
    }

    fn march_answer(&self, map: &Map, plan: &Plan, id: &Id) -> Result<Answer> {
        let Ok(unit) = map.require_object(Class::Unit, id) else {
            let key = if self.to.is_some() { "route" } else { "reach" };
            return Ok(Answer { lines: vec![format!("{id} is lost")], json: json!({key: null}) });
        };
        let traveller = Traveller::of(map, &plan.techs, unit).map_err(Error::new)?.for_long_searches();
        let Some(to) = self.to else { return reach_answer(map, &traveller, self.turns.unwrap_or_default()) };
        let layer = map.require_layer(&Id::new(&self.layer)).map_err(Error::new)?;
        let at = map.grid().check(to).map_err(Error::new)?;
        route_answer(map, &traveller, (layer, at))
    }
}

fn route_json(map: &Map, route: &Route) -> Value {
    let hexes: Vec<_> = route.legs.iter().map(|leg| spot_json(map, leg.spot)).collect();
    json!({"turns": route.turns(), "heat": route.heat(), "hexes": hexes})
}

fn ways_in_answer(map: &Map, plan: &Plan, attacks: &[Attack]) -> Result<Answer> {
    let mut lines = Vec::new();
    let mut attacks_json = Vec::new();
    for Attack { city, attacker } in attacks {
        lines.push(format!("Into {city}, for {attacker}:"));
        let mut ways_json = Vec::new();
        for way in ways_in(map, &plan.techs, city, attacker, &Progress::default())? {
            let name = way.vector.name(map.rules());
            lines.push(format!("  {name:<21}{:<16}{}", way.describe_length(), way.remarks.join("; ")));
            let route = way.route.as_ref().map(|route| route_json(map, route));
            ways_json.push(json!({"vector": way.vector.id(), "route": route, "remarks": way.remarks}));
        }
        attacks_json.push(json!({"city": city, "attacker": attacker, "ways": ways_json}));
    }
    Ok(Answer { lines, json: json!({"attacks": attacks_json}) })
}

fn reach_answer(map: &Map, traveller: &Traveller<'_>, max_turns: u32) -> Result<Answer> {
    let reach = traveller.reach(max_turns, &Progress::default())?;
    let mut lines = Vec::new();
    for on_one_layer in reach.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        let ((layer, _), _) = on_one_layer[0];
        lines.push(format!(
            "{}: {}",
            map.layer(layer).kind.name,
            counted(on_one_layer.len(), "hex", "hexes")
        ));
    }
    let hexes: Vec<_> = reach
        .iter()
        .map(|((layer, at), turns)| json!({"layer": map.layer(*layer).id(), "at": at, "turns": turns}))
        .collect();
    Ok(Answer { lines, json: json!({"reach": hexes}) })
}

fn route_answer(map: &Map, traveller: &Traveller<'_>, goal: Spot) -> Result<Answer> {
    let progress = Progress::default();
    let Some(route) = traveller.route(&[goal], &progress)? else {
        let reason = traveller.why_no_route(&[goal], &progress)?.to_string();
        return Ok(Answer {
            lines: vec![format!("No route: {reason}")],
            json: json!({"route": null, "cause": reason}),
        });
    };
    let mut summary = vec![turns(route.turns())];
    summary.extend(route.remarks(map));
    let mut lines = vec![summary.join("; ")];
    for on_one_layer in route.legs.chunk_by(|one, other| one.spot.0 == other.spot.0) {
        let (layer, _) = on_one_layer[0].spot;
        let hexes: Vec<_> = on_one_layer.iter().map(|leg| leg.spot.1.to_string()).collect();
        lines.push(format!("  {}: {}", map.layer(layer).kind.name, hexes.join(" ")));
    }
    Ok(Answer { lines, json: json!({"route": route_json(map, &route)}) })
}
