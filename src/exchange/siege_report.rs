//! One plan as a single HTML file with its pictures, to attach to a ticket.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base64::Engine;

use super::picture::Closeup;
use super::siege_log;
use crate::art::TileCache;
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::siege::{
    Aftermath, EventKind, Histogram, Loss, Odds, Plan, Rolls, Timeline, cause_chain, shots_needed, verdicts,
};
use crate::survey::OverlaySource;
use crate::text::{markup, percent};

pub(crate) const EXTENSION: &str = ".html";
const MAX_LINES: usize = 2000;

pub(crate) fn check_name(path: &Path) -> Result<()> {
    super::check_extension(path, "report", &[EXTENSION])
}

/// As one word for a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The command that plays the plan in `file` again: its one run, or its odds.
pub(crate) fn replay_command(file: &Path, map: &Map, plan: &Plan, as_odds: bool) -> String {
    let mut words = vec![format!("doline siege {} --seed {}", quoted(file), plan.seed)];
    match as_odds {
        true => words.push(format!("--runs {}", plan.runs)),
        false => {
            words.extend((plan.run > 0).then(|| format!("--run {}", plan.run)));
            words.extend(
                (plan.rolls != Rolls::Keyed).then(|| format!("--rolls {:?}", plan.rolls).to_lowercase()),
            );
        }
    }
    let mods = map.rules().mod_paths().into_iter().filter(|path| !map.metadata().mods.contains(path));
    words.extend(mods.map(|path| format!("--mod {}", quoted(&path))));
    words.join(" ")
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", markup(text))
}

fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    format!("<{name}>\n{}</{name}>\n", String::from_iter(items.map(|item| tag("li", &item))))
}

fn table<const COLUMNS: usize>(
    heads: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let rows = rows.map(|row| format!("<tr>{}</tr>", row.map(|cell| tag("td", &cell)).concat()));
    format!(
        "<table><tr>{}</tr>{}</table>\n",
        heads.map(|head| tag("th", head)).concat(),
        String::from_iter(rows)
    )
}

fn figure(
    frame: &Closeup,
    map: &Map,
    layer: LayerIndex,
    caption: &str,
    gauge: Option<&(dyn OverlaySource + Sync)>,
) -> Result<String> {
    let png = frame.draw(map, layer, |at| gauge?.colour(at), &mut TileCache::new(map))?.encode_png();
    let png = base64::prelude::BASE64_STANDARD
        .encode(png.map_err(|_| Error::message("a picture cannot be encoded"))?);
    let keys = gauge.into_iter().flat_map(|gauge| gauge.legend()).map(|(colour, text)| match colour {
        Some(colour) => {
            format!(r#"<span class="key" style="background: {colour}"></span>{}"#, markup(&text))
        }
        None => format!(": {}<br>", markup(&text)),
    });
    let (caption, keys) = (markup(caption), String::from_iter(keys));
    Ok(format!(
        "<figure><img alt=\"{caption}\" src=\"data:image/png;base64,{png}\"><figcaption>{caption}{keys}</figcaption></figure>\n"
    ))
}

fn run_section(timeline: &Timeline, frame: &Closeup, progress: &Progress) -> Result<String> {
    let (before, mut page) =
        (timeline.start(), tag("h2", "This run") + &tag("p", &timeline.losses().to_string()));
    let changed = timeline.events().iter().filter_map(|event| match &event.kind {
        EventKind::FloorChanged { layer, .. } | EventKind::Painted { layer, .. } => Some(*layer),
        EventKind::Placed { object } | EventKind::Removed { object } => before.layer_index(&object.layer),
        EventKind::Breach(_) => Some(before.surface()),
        _ => None,
    });
    for layer in BTreeSet::from_iter(changed) {
        let name = &before.layer(layer).kind.name;
        let pair = figure(frame, before, layer, &format!("{name}, before"), None)?
            + &figure(frame, timeline.map(), layer, &format!("{name}, after"), None)?;
        page += &format!("<div class=\"pair\">{pair}</div>\n");
    }
    page += &tag("small", &format!("The pictures show from {} to {}.", frame.block[0], frame.block[1]));
    let aftermath = Aftermath::until_cancelled(timeline, progress)?;
    for (title, _, findings) in aftermath.sections().into_iter().filter(|part| !part.2.is_empty()) {
        page += &(tag("h3", title)
            + &list("ul", findings.iter().take(MAX_LINES).map(|finding| finding.text.clone())));
    }
    if let Some(last) = timeline.events().iter().rfind(|event| event.is_damage()) {
        let links = cause_chain(timeline, last.at)
            .take(MAX_LINES)
            .map(|link| [link.at.to_string(), link.text.clone(), link.calculation()]);
        page += &(tag("h3", &format!("Why {} was damaged", last.at))
            + &table(["Column", "What", "Chance and roll"], links));
    }
    Ok(page)
}

fn odds_section(map: &Map, plan: &Plan, odds: &Odds, frame: &Closeup) -> Result<String> {
    let row = |loss: Loss| {
        let tally = odds.histogram(loss);
        let ([median, most, nearly_all], (worst, run)) =
            (Histogram::PERCENTILES.map(|it| tally.percentile(it).to_string()), tally.worst());
        [
            loss.plural().into(),
            tally.mean.to_string(),
            median,
            most,
            nearly_all,
            format!("{worst}, in run {run}"),
        ]
    };
    let bars = odds.histogram(Loss::Columns).bars((odds.histogram(Loss::Columns).worst().0 + 1).div_ceil(24));
    let longest = bars.iter().map(|bar| bar.share.mean()).fold(0.0, f64::max);
    let bars = bars.iter().map(|bar| {
        let (width, share) = (240.0 * bar.share.mean() / longest, percent(bar.share.mean()));
        format!("<tr><td>{}</td><td><span class=\"bar\" style=\"width: {width:.0}px\"></span> {share}</td></tr>\n", bar.label())
    });
    let (layer, heat) = (map.floors().next().unwrap_or_default(), odds.heatmap());
    let figure = figure(frame, map, layer, &map.layer(layer).kind.name, Some(&(&heat, layer)))?;
    Ok([
        tag("h2", &format!("Odds over {} runs", odds.runs())),
        table(["Lost", "Mean", "50%", "90%", "99%", "Worst"], Loss::ALL.into_iter().map(row)),
        list("ul", shots_needed(map, plan).iter().map(|shots| shots.describe())),
        format!("<div class=\"pair\">{figure}<table class=\"bars\"><tr><th>Columns</th><th>Runs</th></tr>{}</table></div>\n", String::from_iter(bars)),
    ]
    .concat())
}

/// Whether files hold the plan and the map that a report shows.
pub(crate) enum PlanSource {
    /// The plan's file, which names a map that has no unsaved change.
    File(PathBuf),
    UnsavedPlan,
    UnsavedMap,
}

impl PlanSource {
    /// What a reader of the report must know before they try to replay it.
    pub fn caution(&self) -> Option<&'static str> {
        match self {
            Self::File(_) => None,
            Self::UnsavedPlan => Some("The plan was not saved, so no file replays this report"),
            Self::UnsavedMap => {
                Some("The map was not saved, so no file holds the map that this report shows")
            }
        }
    }
}

pub(crate) fn save(
    map: &Map,
    plan: &Plan,
    source: &PlanSource,
    path: &Path,
    progress: &Progress,
    outputs: &mut Outputs,
) -> Result<()> {
    check_name(path)?;
    let file = match source {
        PlanSource::File(file) => Some(file.as_path()),
        PlanSource::UnsavedPlan | PlanSource::UnsavedMap => None,
    };
    let timeline = Timeline::play(map, plan, progress)?;
    let odds = plan
        .steps
        .iter()
        .any(|step| step.verb.is_attack())
        .then(|| Odds::of(map, &plan.for_odds(), progress))
        .transpose()?;
    let frame = Closeup::around(map, timeline.events().iter().map(|event| event.at), 720);
    let name = file.and_then(Path::file_name).map(|name| name.to_string_lossy());
    let title = ["Siege report", &map.metadata().name, name.as_deref().unwrap_or_default()];
    let title = Vec::from_iter(title.into_iter().filter(|part| !part.is_empty())).join(" · ");
    let style = include_str!("../../assets/report.css");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{}<style>\n{style}</style>\n",
        tag("title", &title)
    );
    page += &(tag("h1", &title) + &tag("p", &plan.description));
    page.extend(source.caution().map(|caution| format!("<p class=\"fails\">{caution}.</p>\n")));
    page.extend(file.map(|file| tag("pre", &replay_command(file, map, plan, false))));
    page += &(tag("h2", "Plan") + &list("ol", plan.steps.iter().map(|step| step.describe())));
    if !plan.expect.is_empty() {
        let rows = verdicts(map, plan, progress)?.into_iter().map(|verdict| {
            let mark = if verdict.holds { "<td>holds</td>" } else { "<td class=\"fails\">FAILS</td>" };
            format!("<tr>{mark}{}{}</tr>", tag("td", &verdict.expected), tag("td", &verdict.actual))
        });
        page += &format!(
            "{}<table><tr><th></th><th>Expected</th><th>Actual</th></tr>{}</table>\n",
            tag("h2", "Expectations"),
            String::from_iter(rows)
        );
    }
    page += &run_section(&timeline, &frame, progress)?;
    page.extend(odds.map(|odds| odds_section(map, plan, &odds, &frame)).transpose()?);
    let (mut text, lines) = (Vec::new(), timeline.log());
    siege_log::write_text(&timeline, plan, &lines[..lines.len().min(MAX_LINES)], &mut text)
        .map_err(|error| Error::io(path, "save", &error))?;
    page += &(tag("h2", "Log") + &tag("pre", &String::from_utf8_lossy(&text)));
    page.extend(
        (lines.len() > MAX_LINES).then(|| tag("p", &format!("And {} more events.", lines.len() - MAX_LINES))),
    );
    let way = file
        .and_then(|file| crate::siege::PlanFile::read(file).ok())
        .and_then(|it| Some(it.map.file_name()?.to_string_lossy().into_owned()));
    page +=
        &(tag("h2", "The plan's file") + &tag("pre", &plan.text(&way.unwrap_or_default())?) + "</html>\n");
    progress.check_cancelled()?;
    outputs.add(path, FileKind::Other, |out| out.write_all(page.as_bytes()))
}
