//! Writes the report of a siege plan as one HTML file with its pictures inside, to attach to a ticket.
//!
//! The report shows one run of the plan and, if the plan attacks, its odds. It carries the [`Ticket`] that replays it,
//! and no path of its author's. Every text is escaped, the page has no script, and each list is cut to [`MAX_LINES`]
//! lines.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use base64::Engine;

use super::pack::Ticket;
use super::picture::{Closeup, PictureError};
use super::playtest_tables::{self, TextTable};
use super::siege_log;
use crate::art::TileCache;
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::id::Id;
use crate::map::{LayerIndex, Map, Names, Referent};
use crate::progress::Progress;
use crate::siege::{
    Aftermath, CostOdds, EventKind, Histogram, Loss, Odds, Plan, Rolls, Timeline, cause_chain, shots_needed,
    verdicts,
};
use crate::survey::OverlaySource;
use crate::text::{counted, markup, pack, percent};

pub(crate) const EXTENSION: &str = ".html";
const MAX_LINES: usize = 2000;
/// The size limit of a ticket. With a ticket of this size, a report still fits in the 10 MB that many trackers allow an
/// attachment.
const MAX_TICKET_MEBIBYTES: usize = 4;
/// The length of a picture's longer side, in pixels.
const PICTURE_SIDE: u32 = 720;
const MAX_HISTOGRAM_BARS: usize = 24;
/// The length of the histogram's longest bar, in pixels.
const LONGEST_BAR: f64 = 240.0;

pub(crate) fn check_name(path: &Path) -> Result<()> {
    super::check_extension(path, "report", &[EXTENSION])
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", markup(text))
}

fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| tag("li", &item)).collect();
    format!("<{name}>\n{items}</{name}>\n")
}

fn table<const COLUMNS: usize>(
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let headings = headings.map(|heading| tag("th", heading)).concat();
    let rows: String =
        rows.map(|row| format!("<tr>{}</tr>", row.map(|cell| tag("td", &cell)).concat())).collect();
    format!("<table><tr>{headings}</tr>{rows}</table>\n")
}

fn legend(overlay: &dyn OverlaySource) -> String {
    let entry = |(colour, text): (Option<Colour>, String)| match colour {
        Some(colour) => format!(r#"<span class="key" style="background: {colour}"></span>{}"#, markup(&text)),
        None => format!(": {}<br>", markup(&text)),
    };
    overlay.legend().into_iter().map(entry).collect()
}

fn figure(
    closeup: &Closeup,
    map: &Map,
    layer: LayerIndex,
    caption: &str,
    overlay: Option<&(dyn OverlaySource + Sync)>,
) -> Result<String> {
    let picture = closeup.draw(map, layer, |at| overlay?.colour(at), &mut TileCache::new(map))?;
    let png = picture.encode_png().map_err(|_| Error::new(PictureError::CannotEncode))?;
    let png = base64::prelude::BASE64_STANDARD.encode(png);
    let caption = markup(caption);
    let legend = overlay.map(|overlay| legend(overlay)).unwrap_or_default();
    Ok(format!(
        "<figure><img alt=\"{caption}\" src=\"data:image/png;base64,{png}\"><figcaption>{caption}{legend}</figcaption></figure>\n"
    ))
}

fn changed_layers(timeline: &Timeline) -> BTreeSet<LayerIndex> {
    let map = timeline.start();
    let layer_of = |kind: &EventKind| match kind {
        EventKind::FloorChanged { layer, .. } | EventKind::Painted { layer, .. } => Some(*layer),
        EventKind::Placed { object } | EventKind::Removed { object } => map.layer_index(&object.layer),
        EventKind::Breach(_) => Some(map.surface()),
        EventKind::Shot { .. }
        | EventKind::Critical { .. }
        | EventKind::Crack
        | EventKind::PartialCollapse { .. }
        | EventKind::Fall { .. }
        | EventKind::CascadeTest { .. }
        | EventKind::Demolition { .. }
        | EventKind::Hurt { .. }
        | EventKind::Lost { .. }
        | EventKind::Refused { .. }
        | EventKind::Done(_)
        | EventKind::KeeperChanged(_)
        | EventKind::Timed(_)
        | EventKind::Sunk { .. } => None,
    };
    timeline.events().iter().filter_map(|event| layer_of(&event.kind)).collect()
}

fn plan_section(plan: &Plan, names: &Names) -> String {
    let mut page = tag("h2", "Plan");
    let Some(turns) = plan.turns else {
        return page + &list("ol", plan.steps.iter().map(|step| step.describe()));
    };
    page += &tag("p", &format!("The plan runs for at most {}.", counted(turns as usize, "turn", "turns")));
    let queues = plan.orders.iter().map(|(id, orders)| {
        let orders: Vec<_> = orders.iter().map(|order| names.describe(order)).collect();
        [names.title(Referent::Actor, id), orders.join("; ")]
    });
    page += &table(["Unit or city", "Orders"], queues);
    let scenario = &names.map().metadata().scenario;
    if !scenario.is_empty() {
        page += &tag("h2", "Scenario");
        page += &tag("p", &scenario.briefing);
        page += &list("ul", scenario.objectives.iter().map(|objective| names.describe_objective(objective)));
        page += &list("ul", scenario.triggers.iter().map(|trigger| names.describe_trigger(trigger)));
    }
    page
}

fn costs_list(heading: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    tag("h3", heading) + &list("ul", lines.into_iter().take(MAX_LINES))
}

fn run_section(timeline: &Timeline, closeup: &Closeup, progress: &Progress) -> Result<String> {
    let mut page = tag("h2", "This run");
    page += &tag("p", &timeline.losses().to_string());
    for layer in changed_layers(timeline) {
        let name = &timeline.start().layer(layer).kind.name;
        let before = figure(closeup, timeline.start(), layer, &format!("{name}, before"), None)?;
        let after = figure(closeup, timeline.map(), layer, &format!("{name}, after"), None)?;
        page += &format!("<div class=\"pair\">{before}{after}</div>\n");
    }
    let [first, last] = closeup.corners;
    page += &tag("small", &format!("The pictures show from {first} to {last}."));
    let aftermath = Aftermath::until_cancelled(timeline, progress)?;
    for (title, _, findings) in aftermath.sections() {
        if !findings.is_empty() {
            page += &tag("h3", title);
            page += &list("ul", findings.iter().take(MAX_LINES).map(|finding| finding.text.clone()));
        }
    }
    page += &costs_list("Yields in each turn", aftermath.cost_lines(timeline.start()));
    if let Some(last) = timeline.events().iter().rfind(|event| event.is_damage()) {
        let links = cause_chain(timeline, last.at)
            .take(MAX_LINES)
            .map(|link| [link.at.to_string(), link.text.clone(), link.calculation()]);
        page += &tag("h3", &format!("Why {} was damaged", last.at));
        page += &table(["Column", "What", "Chance and roll"], links);
    }
    Ok(page)
}

/// Returns a bar chart of how many runs lost how many columns.
fn bar_chart(odds: &Odds) -> String {
    let histogram = odds.histogram(Loss::Columns);
    let (most_lost, _) = histogram.worst();
    let bars = histogram.bars((most_lost + 1).div_ceil(MAX_HISTOGRAM_BARS));
    let largest_share = bars.iter().map(|bar| bar.share.mean()).fold(0.0, f64::max);
    let mut rows = String::new();
    for bar in &bars {
        let width = LONGEST_BAR * bar.share.mean() / largest_share;
        rows += &format!(
            "<tr><td>{}</td><td><span class=\"bar\" style=\"width: {width:.0}px\"></span> {}</td></tr>\n",
            bar.label(),
            percent(bar.share.mean())
        );
    }
    format!("<table class=\"bars\"><tr><th>Columns</th><th>Runs</th></tr>{rows}</table>")
}

fn odds_section(map: &Map, plan: &Plan, odds: &Odds, closeup: &Closeup) -> Result<String> {
    let row = |loss: Loss| {
        let histogram = odds.histogram(loss);
        let [median, most, nearly_all] =
            Histogram::PERCENTILES.map(|share| histogram.percentile(share).to_string());
        let (worst, run) = histogram.worst();
        let worst = format!("{worst}, in run {run}");
        [loss.plural().into(), histogram.mean.to_string(), median, most, nearly_all, worst]
    };
    let layer = map.floors().next().unwrap_or_default();
    let heatmap = odds.heatmap();
    let figure = figure(closeup, map, layer, &map.layer(layer).kind.name, Some(&(&heatmap, layer)))?;
    let mut page = tag("h2", &format!("Odds over {} runs", odds.runs()));
    page += &table(["Lost", "Mean", "50%", "90%", "99%", "Worst"], Loss::ALL.into_iter().map(row));
    page += &list("ul", shots_needed(map, plan).iter().map(|shots| shots.describe()));
    page += &format!("<div class=\"pair\">{figure}{}</div>\n", bar_chart(odds));
    for TextTable { head, rows } in
        playtest_tables::tables(map, &odds.timed).into_iter().filter(|_| plan.is_timed())
    {
        page += &table(head, rows.into_iter());
    }
    Ok(page)
}

fn expectations_section(map: &Map, plan: &Plan, progress: &Progress) -> Result<String> {
    let mut page = tag("h2", "Expectations");
    page += "<table><tr><th></th><th>Expected</th><th>Actual</th></tr>";
    for verdict in verdicts(map, plan, progress)? {
        let mark = if verdict.holds { "<td>holds</td>" } else { "<td class=\"fails\">FAILS</td>" };
        page += &format!("<tr>{mark}{}{}</tr>", tag("td", &verdict.expected), tag("td", &verdict.actual));
    }
    page += "</table>\n";
    Ok(page)
}

fn log_section(timeline: &Timeline, plan: &Plan) -> io::Result<String> {
    let lines = timeline.log();
    let mut text = Vec::new();
    siege_log::write_text(timeline, plan, &lines[..lines.len().min(MAX_LINES)], &mut text)?;
    let mut page = tag("h2", "Log");
    page += &tag("pre", &String::from_utf8_lossy(&text));
    if lines.len() > MAX_LINES {
        page += &tag("p", &format!("And {} more events.", lines.len() - MAX_LINES));
    }
    Ok(page)
}

/// Returns the page's title, and the plan's description and dice.
fn page_head(map: &Map, plan: &Plan, plan_file: Option<&Path>) -> String {
    let file_name = plan_file.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let mut title_parts = vec!["Siege report", &map.metadata().name, &file_name];
    title_parts.retain(|part| !part.is_empty());
    let title = title_parts.join(" · ");
    let style = include_str!("../../assets/report.css");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{}<style>\n{style}</style>\n",
        tag("title", &title)
    );
    page += &tag("h1", &title);
    page += &tag("p", &plan.description);
    page + &tag("p", &describe_dice(plan))
}

/// Why a report carries no ticket. The pack's own error is not kept, since it has the path of a file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoTicket {
    #[error(
        "This report has no ticket to replay the run, since the ticket is over {MAX_TICKET_MEBIBYTES} MiB; \
         it must be sent on its own"
    )]
    TooLarge,
    #[error(
        "This report has no ticket to replay the run, since a mod is missing or faulty, or the files do \
         not fit in a pack"
    )]
    NotPacked,
}

fn describe_dice(plan: &Plan) -> String {
    let forcing = match plan.rolls {
        Rolls::Keyed => "",
        Rolls::Always => ", with every roll made to succeed",
        Rolls::Never => ", with every roll made to fail",
    };
    format!("Seed {}, run {}{forcing}.", plan.seed, plan.run)
}

/// Returns the ticket as a link, with the commands that replay it. It is named after the report at `path`.
fn ticket_section(ticket: Ticket<'_>, timeline: &Timeline, path: &Path) -> Result<String, NoTicket> {
    let bytes = ticket.pack_bytes().map_err(|_| NoTicket::NotPacked)?;
    if bytes.len() > MAX_TICKET_MEBIBYTES << 20 {
        return Err(NoTicket::TooLarge);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{}{}", Id::from_name(&stem, "ticket", |_| false), pack::EXTENSION);
    let opening = match ticket.bookmark {
        Some(bookmark) => format!("opens at beat {} of {}", bookmark.beat, timeline.last_beat()),
        None => "plays from the start".into(),
    };
    let link = format!(
        "<p><a download=\"{0}\" href=\"data:application/octet-stream;base64,{1}\">Download {0}</a>, which has the plan, its map and its mods, and {opening}.</p>\n",
        markup(&name),
        base64::prelude::BASE64_STANDARD.encode(bytes)
    );
    let runs = ticket.plan.runs;
    Ok(link + &tag("pre", &format!("doline {name}\ndoline siege {name}\ndoline siege {name} --runs {runs}")))
}

/// Adds the report to `outputs`. Its title has the name of the `plan_file`, if there is one. Returns why the report
/// carries no ticket, if it carries none.
pub(crate) fn save(
    ticket: Ticket<'_>,
    plan_file: Option<&Path>,
    path: &Path,
    progress: &Progress,
    outputs: &mut Outputs,
) -> Result<Option<NoTicket>> {
    let Ticket { map, plan, .. } = ticket;
    check_name(path)?;
    let timeline = Timeline::play(map, plan, progress)?;
    timeline.check_finished()?;
    let has_dice = plan.is_timed() || plan.steps.iter().any(|step| step.verb.is_attack());
    let odds = if has_dice { Some(Odds::of(map, &plan.for_odds(), progress)?) } else { None };
    let closeup =
        Closeup::around(map, timeline.events().iter().filter_map(|event| event.place()), PICTURE_SIDE);

    let mut page = page_head(map, plan, plan_file);
    let link = ticket_section(ticket, &timeline, path);
    match &link {
        Ok(section) => page += section,
        Err(reason) => page += &format!("<p class=\"fails\">{reason}.</p>\n"),
    }
    page += &plan_section(plan, timeline.names());
    if !plan.expect.is_empty() {
        page += &expectations_section(map, plan, progress)?;
    }
    page += &run_section(&timeline, &closeup, progress)?;
    if let Some(odds) = &odds {
        page += &odds_section(map, plan, odds, &closeup)?;
        let costs = CostOdds::of(map, &plan.for_odds(), progress)?;
        page += &costs_list(&costs.heading(), costs.lines(map));
    }
    page += &log_section(&timeline, plan).map_err(|error| Error::io(path, "save", &error))?;
    page += &tag("h2", "The plan's file");
    page += &tag("pre", &ticket.plan_text()?);
    page += "</html>\n";
    progress.check_cancelled()?;
    outputs.add(path, FileKind::Other, |out| out.write_all(page.as_bytes()))?;
    Ok(link.err())
}
