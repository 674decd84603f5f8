//! `doline route`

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
use crate::text::{counted, turns};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("question").args(["to", "turns"])))]
pub(crate) struct Options {
    /// A map; or a plan, for the answer before it and after
    map: PathBuf,
    /// The city to get into [default: each]
    #[arg(long, value_name = "ID", conflicts_with = "unit")]
    city: Option<String>,
    /// A player, or one unit [default: each other player]
    #[arg(long, value_name = "ID", conflicts_with = "unit")]
    attacker: Option<String>,
    /// Ask about one unit's march instead
    #[arg(long, value_name = "ID", requires = "question")]
    unit: Option<String>,
    /// Its route to this hex
    #[arg(long, value_name = "COLUMN,ROW", value_parser = Coord::parse, requires = "unit")]
    to: Option<Coord>,
    /// The layer of that hex
    #[arg(long, value_name = "ID", default_value = SURFACE, requires = "to")]
    layer: String,
    /// All that it reaches in so many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_TURNS)), requires = "unit")]
    turns: Option<u32>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// As lines of text, and as JSON.
type Answer = (Vec<String>, Value);

fn route_json(map: &Map, route: Option<&Route>) -> Value {
    route.map_or(Value::Null, |route| {
        let hexes: Vec<_> = route.legs.iter().map(|leg| spot_json(map, leg.spot)).collect();
        json!({"turns": route.turns(), "heat": route.heat(), "hexes": hexes})
    })
}

impl Options {
    /// Each city with each attacker that is asked about.
    fn attacks(&self, map: &Map) -> Result<Vec<(Id, Id)>, String> {
        let cities = match &self.city {
            Some(id) => vec![map.require_object(Class::City, &Id::new(id))?],
            None => map.objects.iter().filter(|object| object.class == Class::City).collect(),
        };
        let attacker = self.attacker.as_deref().map(Id::new);
        attacker.iter().try_for_each(|id| attacking_player(map, id).map(drop))?;
        let attacks = cities.into_iter().flat_map(|city| {
            let others = map
                .metadata()
                .players
                .iter()
                .map(|it| &it.id)
                .filter(|id| attacker.is_none() && **id != city.owner)
                .map(|id| &**id);
            attacker.iter().chain(others).map(|attacker| (city.id.clone(), attacker.clone()))
        });
        let attacks = Some(Vec::from_iter(attacks)).filter(|attacks| !attacks.is_empty());
        attacks.ok_or_else(|| {
            "the map has no city with another player to attack it; --unit asks about one unit".into()
        })
    }

    fn ways_in(&self, map: &Map, plan: &Plan, attacks: &[(Id, Id)]) -> Result<Answer> {
        let (mut lines, mut records) = (Vec::new(), Vec::new());
        for (city, attacker) in attacks {
            let ways = ways_in(map, &plan.techs, city, attacker, &Progress::default())?;
            lines.push(format!("Into {city}, for {attacker}:"));
            lines.extend(ways.iter().map(|it| {
                format!("  {:<21}{:<16}{}", it.vector.name(), it.describe_length(), it.remarks.join("; "))
            }));
            let ways = ways.iter().map(|way| {
                json!({"vector": format!("{:?}", way.vector).to_lowercase(), "route": route_json(map, way.route.as_ref()), "remarks": way.remarks})
            });
            records.push(json!({"city": city, "attacker": attacker, "ways": Vec::from_iter(ways)}));
        }
        Ok((lines, json!({"attacks": records})))
    }

    fn march(&self, map: &Map, plan: &Plan, id: &Id) -> Result<Answer> {
        let key = if self.to.is_some() { "route" } else { "reach" };
        let Ok(unit) = map.require_object(Class::Unit, id) else {
            return Ok((vec![format!("{id} is lost")], json!({key: null})));
        };
        let (traveller, progress) =
            (Traveller::of(map, &plan.techs, unit).map_err(Error::message)?, Progress::default());
        let Some(to) = self.to else {
            let reach = traveller.reach(self.turns.unwrap_or_default(), &progress)?;
            let layers = reach.chunk_by(|one, other| one.0.0 == other.0.0);
            let lines = layers.map(|it| {
                format!("{}: {}", map.layers()[it[0].0.0].kind.name, counted(it.len(), "hex", "hexes"))
            });
            let hexes = reach.iter().map(
                |((layer, at), turns)| json!({"layer": map.layer(*layer).id(), "at": at, "turns": turns}),
            );
            return Ok((lines.collect(), json!({key: Vec::from_iter(hexes)})));
        };
        let layer = map.require_layer(&Id::new(&self.layer)).map_err(Error::new)?;
        let goal = (layer, map.grid().check(to).map_err(Error::new)?);
        let Some(route) = traveller.route(&[goal], &progress)? else {
            let cause = traveller.why_not(&[goal], &progress)?;
            return Ok((vec![format!("No route: {cause}")], json!({key: null, "cause": cause})));
        };
        let mut lines = vec![[vec![turns(route.turns())], route.remarks(map)].concat().join("; ")];
        for legs in route.legs.chunk_by(|one, other| one.spot.0 == other.spot.0) {
            let hexes: Vec<_> = legs.iter().map(|leg| leg.spot.1.to_string()).collect();
            lines.push(format!("  {}: {}", map.layers()[legs[0].spot.0].kind.name, hexes.join(" ")));
        }
        Ok((lines, json!({key: route_json(map, Some(&route))})))
    }

    fn answer(&self, map: &Map, plan: &Plan) -> Result<Answer> {
        let unit = self.unit.as_deref().map(Id::new);
        let attacks = match &unit {
            Some(id) => map.require_object(Class::Unit, id).map(|_| Vec::new()).map_err(Error::new)?,
            None => self.attacks(map).map_err(Error::message)?,
        };
        let answer = |map| {
            unit.as_ref().map_or_else(|| self.ways_in(map, plan, &attacks), |id| self.march(map, plan, id))
        };
        let ((mut lines, mut record), timeline) = (answer(map)?, Timeline::play_uncancelled(map, plan));
        if !plan.steps.is_empty() {
            let (later, after) = answer(timeline.map())?;
            lines = [
                vec!["Before the plan".into()],
                lines,
                vec![String::new(), format!("After it ({})", timeline.losses())],
                later,
            ]
            .concat();
            record["after"] = after;
        }
        Ok((lines, record))
    }

    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = super::open_map_or_plan(&self.map, opener)?;
        let (lines, record) = self.answer(&map, &plan).map_err(|error| error.in_file(&self.map))?;
        if self.json {
            print_json(&record)
        } else {
            print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
        }
    }
}
