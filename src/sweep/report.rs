//! A sweep as one HTML page with no script: a chart or a coloured table for each measure, and then every figure.

use super::cases::Sweep;
use super::figures::{Measure, Rows};
use super::layout::{Layout, cell_colours};
use crate::text::markup;

/// The chart's drawing lies between these pixels.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 740.0;
const TOP: f64 = 15.0;
const BOTTOM: f64 = 275.0;
const MAX_LABELS: usize = 12;

/// Lists the headings, and then a line for each case.
pub(super) fn table_of_cases(sweep: &Sweep, rows: &Rows) -> Vec<Vec<String>> {
    let measures = sweep.measures();
    let keys = sweep.axes().iter().map(|axis| axis.key.clone());
    let mut lines = vec![keys.chain(measures.iter().map(Measure::title)).collect()];
    for (&case, figures) in &rows.0 {
        let values = sweep.changes(case).map(|(_, value)| value.title());
        lines.push(
            values
                .chain(measures.iter().map(|measure| {
                    figures.of(measure).map(|estimate| measure.describe(estimate)).unwrap_or_default()
                }))
                .collect(),
        );
    }
    lines
}

fn cells(tag: &str, texts: &[String]) -> String {
    texts.iter().map(|text| format!("<{tag}>{}</{tag}>", markup(text))).collect()
}

fn curves(sweep: &Sweep, rows: &Rows, measure: &Measure, (layout, positions): (&Layout, &[f64])) -> String {
    let first = positions.iter().copied().fold(f64::MAX, f64::min);
    let last = positions.iter().copied().fold(f64::MIN, f64::max);
    let x_of =
        |position: f64| LEFT + 12.0 + (RIGHT - LEFT - 24.0) * (position - first) / (last - first).max(1e-12);
    let highest = 1.1 * rows.largest(measure).max(1e-9);
    let y_of = |value: f64| (BOTTOM - (BOTTOM - TOP) * value / highest).clamp(0.0, BOTTOM);
    let label = |x: f64, y: f64, anchor: &str, text: &str| {
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", markup(text))
    };
    let mut svg =
        String::from("<svg viewBox=\"0 0 760 320\" width=\"760\" font-size=\"12\" fill=\"#625d55\">\n");
    for quarter in 0..=4 {
        let value = highest * f64::from(quarter) / 4.0;
        svg += &format!("<path d=\"M{LEFT} {:.1}H{RIGHT}\" stroke=\"#d0cabe\"/>", y_of(value));
        svg += &label(LEFT - 6.0, y_of(value) + 4.0, "end", &measure.word(value));
    }
    for (position, title) in
        positions.iter().zip(&layout.columns).step_by(positions.len().div_ceil(MAX_LABELS))
    {
        svg += &label(x_of(*position), BOTTOM + 18.0, "middle", title);
    }
    svg += &label(f64::midpoint(LEFT, RIGHT), BOTTOM + 38.0, "middle", &layout.key);
    let mut legend = String::new();
    for (series, colour) in layout.series.iter().zip(Layout::COLOURS) {
        let points = positions.iter().zip(&series.cases);
        let mut points: Vec<_> = points
            .filter_map(|(position, case)| Some((x_of(*position), *case, rows.get(*case, measure)?)))
            .collect();
        points.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut line = String::new();
        for (x, case, estimate) in points {
            let [y, low, high] =
                [0.0, -2.0, 2.0].map(|errors| y_of(estimate.mean() + errors * estimate.standard_error()));
            line += &format!("{x:.1},{y:.1} ");
            let tip = markup(&format!("{}: {}", sweep.describe_case(case), measure.describe(estimate)));
            svg += &format!(
                "<path d=\"M{x:.1} {low:.1}V{high:.1}m-5 0h10M{x:.1} {low:.1}m-5 0h10\" stroke=\"{colour}\"/>"
            );
            svg += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"{colour}\"><title>{tip}</title></circle>\n"
            );
        }
        if layout.has_lines {
            svg += &format!(
                "<polyline points=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>\n"
            );
        }
        if layout.series.len() > 1 {
            legend += &format!(
                "<span class=\"key\" style=\"background: {colour}\"></span>{}",
                markup(&series.title)
            );
        }
    }
    format!(
        "<figure>{svg}</svg><figcaption>Each bar reaches two standard errors either way. {legend}</figcaption></figure>\n"
    )
}

fn coloured_table(rows: &Rows, measure: &Measure, layout: &Layout) -> String {
    let largest = rows.largest(measure);
    let mut table = format!("<table class=\"cases\"><tr><th></th>{}</tr>\n", cells("th", &layout.columns));
    for series in &layout.series {
        table += &format!("<tr><th>{}</th>", markup(&series.title));
        for case in &series.cases {
            table += &rows.get(*case, measure).map_or("<td></td>".into(), |estimate| {
                let [ground, text] = cell_colours(estimate.mean() / largest);
                format!(
                    "<td style=\"background: {ground}; color: {text}\">{}</td>",
                    measure.describe(estimate)
                )
            });
        }
        table += "</tr>\n";
    }
    table + "</table>\n"
}

pub(super) fn page(sweep: &Sweep, rows: &Rows) -> String {
    let keys: Vec<_> = sweep.axes().iter().map(|axis| axis.key.as_str()).collect();
    let title = markup(&format!("Sweep of {}", keys.join(" and ")));
    let style = include_str!("../../assets/report.css");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
    );
    let fewest_runs = rows.0.values().map(|figures| figures.runs).min().unwrap_or(0);
    page += &format!(
        "<p>{} of {} cases, each with at least {fewest_runs} runs.</p>\n",
        rows.0.len(),
        sweep.case_count()
    );
    for siege in sweep.sieges() {
        let steps: Vec<_> = siege
            .plan
            .as_steps(&siege.map)
            .iter()
            .take(MAX_LABELS)
            .map(crate::siege::Step::describe)
            .collect();
        let settings: String =
            siege.plan.set.iter().map(|(key, value)| format!(", {key} = {value}")).collect();
        let text = format!(
            "{}, seed {}{settings}: {}",
            siege.map.metadata().name,
            siege.plan.seed,
            steps.join("; ")
        );
        page += &format!("<p>{}</p>\n", markup(&text));
    }
    let layout = Layout::of(sweep);
    for measure in sweep.measures().iter().filter(|measure| rows.largest(measure) > 0.0) {
        page += &format!("<h2>{}</h2>\n<p>{}.</p>\n", markup(&measure.title()), rows.summary(measure));
        page += &match &layout.positions {
            Some(positions) => curves(sweep, rows, measure, (&layout, positions)),
            None => coloured_table(rows, measure, &layout),
        };
    }
    page += "<h2>Every case</h2>\n<table>\n";
    for (index, line) in table_of_cases(sweep, rows).iter().enumerate() {
        page += &format!("<tr>{}</tr>\n", cells(if index == 0 { "th" } else { "td" }, line));
    }
    page + "</table>\n</html>\n"
}
