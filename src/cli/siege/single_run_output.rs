//! What `doline siege` prints about one run, as text or as JSON: its log, its aftermath, and the answer to `--why`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::spot_json;
use crate::cli::{print, print_json};
use crate::error::Result;
use crate::exchange::siege_log;
use crate::grid::Coord;
use crate::map::Map;
use crate::siege::{
    Aftermath, CauseLink, Event, EventKind, Impact, Plan, Roll, TimedEvent, Timeline, TurnRecord, cause_chain,
};
use crate::text::Bookmark;

/// Prints a run. With a column in `why`, the text gives only the causes of that column's damage.
pub(super) fn show(
    timeline: &Timeline,
    plan: &Plan,
    bookmark: Option<&Bookmark>,
    why: Option<Coord>,
    as_json: bool,
) -> Result<()> {
    if as_json {
        let mut summary = summary_json(timeline, plan, why);
        summary["beats"] = json!(timeline.last_beat());
        if let Some(Bookmark { beat, layer }) = bookmark {
            summary["ticket"] = json!({"beat": beat, "layer": layer});
        }
        return print_json(&RunJson { summary, events: EventsJson(timeline) });
    }
    match why {
        Some(at) => print(|out| write_causes(timeline, at, out)),
        None => print(|out| {
            write_log_and_aftermath(timeline, plan, out)?;
            bookmark.map_or(Ok(()), |bookmark| write_marked_beat(timeline, bookmark.beat, out))
        }),
    }
}

fn write_marked_beat(timeline: &Timeline, beat: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "The ticket opens at beat {beat} of {}", timeline.last_beat())?;
    for event in timeline.events().iter().filter(|event| event.beat == beat && event.is_logged()) {
        writeln!(out, "  {}", event.line(timeline.start()))?;
    }
    Ok(())
}

fn write_causes(timeline: &Timeline, at: Coord, out: &mut dyn Write) -> io::Result<()> {
    let links: Vec<_> = cause_chain(timeline, at).collect();
    if links.is_empty() {
        return writeln!(out, "Nothing damages {at} in this run");
    }
    for link in links {
        writeln!(out, "{:<10} {} ({})", link.at.to_string(), link.text, link.when())?;
        let calculation = link.calculation();
        if !calculation.is_empty() {
            writeln!(out, "{:<10} {calculation}", "")?;
        }
    }
    Ok(())
}

fn write_log_and_aftermath(timeline: &Timeline, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    siege_log::write_text(timeline, plan, timeline.log(), out)?;
    let aftermath = Aftermath::of(timeline);
    for (heading, _, findings) in aftermath.sections() {
        if !findings.is_empty() {
            writeln!(out, "{heading}:")?;
        }
        for finding in findings {
            writeln!(out, "  {}", finding.text)?;
        }
    }
    super::costs::write_text("Yields in each turn", &aftermath.cost_lines(timeline.start()), out)?;
    writeln!(out, "{}", timeline.losses())
}

#[derive(serde::Serialize)]
struct RunJson<'a> {
    #[serde(flatten)]
    summary: Value,
    events: EventsJson<'a>,
}

/// The events are written one by one, since millions of them as JSON values would take ten times the memory of the run.
struct EventsJson<'a>(&'a Timeline);

impl serde::Serialize for EventsJson<'_> {
    fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        let Self(timeline) = self;
        out.collect_seq(
            timeline.log().iter().map(|index| event_json(&timeline.events().at(*index), timeline.start())),
        )
    }
}

fn summary_json(timeline: &Timeline, plan: &Plan, why: Option<Coord>) -> Value {
    let map = timeline.start();
    let aftermath = Aftermath::of(timeline);
    let mut summary = json!({"seed": plan.seed, "run": plan.run, "fallen": timeline.losses().fallen});
    summary["aftermath"] = json!({"effort": aftermath.effort});
    summary["aftermath"]["costs"] = aftermath.costs.iter().map(|cost| cost.json(Value::from)).collect();
    for (_, key, findings) in aftermath.sections() {
        let findings = findings.iter().map(|finding| {
            json!({"text": finding.text, "layer": map.layer(finding.layer).id(), "hexes": finding.hexes})
        });
        summary["aftermath"][key] = findings.collect();
    }
    if let Some(record) = timeline.turns() {
        add_turns_json(&mut summary, record);
    }
    if let Some(at) = why {
        summary["why"] = cause_chain(timeline, at).map(|link| link_json(&link)).collect();
    }
    summary
}

fn add_turns_json(summary: &mut Value, record: &TurnRecord) {
    let ending = &record.summary.ending;
    summary["turns"] = json!(record.summary.last_turn);
    summary["outcome"] = json!(ending.id());
    summary["winners"] = json!(ending.winners());
    summary["stocks"] = json!(record.stocks.last());
    let lanes = record.lanes.iter().map(|lane| {
        let spans = lane.spans.iter().map(|span| {
            json!({"from": span.first_turn, "to": span.last_turn, "activity": span.activity.name()})
        });
        let orders = lane.results.iter().map(|result| {
            result.map(|result| json!({"done": result.is_done, "turn": result.moment.turn}))
        });
        let lane_json = json!({"name": lane.name, "orders": Value::from_iter(orders), "spans": Value::from_iter(spans), "lost": lane.lost_on});
        (lane.id.as_str(), lane_json)
    });
    summary["actors"] = lanes.collect();
}

/// Adds what only an event of a timed plan has to its `record`.
fn add_timing_json(record: &mut Value, event: &Event, turn: u32) {
    record["turn"] = json!(turn);
    record["at"] = json!(event.place());
    record["unit"] = json!(event.actor().map(|actor| &actor.id));
    record["step"] = json!(event.actor().map(|_| event.step + 1));
    if let EventKind::Hurt { object, .. } | EventKind::Lost { object } = &event.kind {
        record["object"] = json!(if object.id.is_none() { &object.kind } else { &object.id });
    }
    match event.timed() {
        Some(TimedEvent::Fight { defender, chance, rounds, is_won, .. }) => {
            record["fight"] =
                json!({"defender": defender.id, "chance": chance, "rounds": rounds, "won": is_won});
        }
        Some(TimedEvent::Triggered { id, .. }) => record["trigger"] = json!(id),
        Some(_) | None => {}
    }
}

fn roll_json(roll: Roll) -> Value {
    json!({"chance": roll.chance, "value": roll.value, "success": roll.success})
}

fn link_json(link: &CauseLink) -> Value {
    let rolls: Vec<_> = link.rolls.iter().map(|(_, roll)| roll_json(*roll)).collect();
    let mut record = json!({
        "at": link.at,
        "step": link.step + 1,
        "beat": link.beat,
        "parent": link.parent,
        "text": link.text,
        "terms": link.terms,
        "rolls": rolls,
    });
    if let Some(turn) = link.turn {
        record["turn"] = json!(turn);
    }
    record
}

/// Adds a factor of a chance to `record`, unless it is 1.
fn add_factor(record: &mut Value, key: &str, factor: f64) {
    if factor != 1.0 {
        record[key] = json!(factor);
    }
}

fn event_json(event: &Event, map: &Map) -> Value {
    let mut record = json!({
        "step": event.step + 1,
        "beat": event.beat,
        "at": event.at,
        "kind": event.kind_name(),
        "text": event.describe(map),
    });
    if let Some(roll) = event.roll() {
        record["roll"] = roll_json(roll);
    }
    if let Some(effort) = event.effort(map.rules()) {
        record["effort"] = json!(effort);
    }
    if let EventKind::Shot { weapon, aimed_at, terms, .. } = &event.kind {
        let impact = Impact::on(event.at, *aimed_at, &map.rules().weapons[*weapon]);
        add_factor(&mut record, "support", terms.support);
        add_factor(&mut record, "power", impact.power);
        if let Some(share) = impact.splash_share {
            record["splash"] = json!({"from": aimed_at, "share": share});
        }
    }
    if let EventKind::CascadeTest { from, terms, .. } = &event.kind {
        record["from"] = json!(from);
        add_factor(&mut record, "support", terms.support);
    }
    if let EventKind::KeeperChanged(change) = &event.kind {
        record["keeper"] = json!({
            "from": change.from,
            "to": change.to,
            "layer": map.layer(change.layer).id(),
            "lost": change.lost,
            "gained": change.gained,
            "hit_chances": change.hit_chances,
        });
    }
    if !event.route().is_empty() {
        record["route"] = event.route().iter().map(|spot| spot_json(map, *spot)).collect();
    }
    if let Some(turn) = event.turn() {
        add_timing_json(&mut record, event, turn);
    }
    record
}
