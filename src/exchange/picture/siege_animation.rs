//! One run of a siege as an animated GIF.

use std::path::Path;

use color_quant::NeuQuant;
use resvg::tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, Transform};
use rustc_hash::FxHashMap;

use super::text_line::TextLine;
use super::{Closeup, FAINT_INK, INK, blank_page, place, solid};
use crate::art::TileCache;
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::grid::Point;
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::siege::{EventKind, FallCause, Plan, Timeline};

pub(crate) const EXTENSION: &str = ".gif";
pub(crate) const DEFAULT_SIDE: u32 = 720;
pub(crate) const MAX_SIDE: u32 = 2048;
/// A longer siege shows several beats in a frame.
const MAX_FRAMES: usize = 150;
const CAPTION: u32 = 46;
/// The colour of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;
const FALL: Colour = Colour([0xff, 0x6a, 0x48]);
const DAMAGE: Colour = Colour([0xff, 0xc8, 0x48]);

fn frame(timeline: &Timeline, layer: LayerIndex, closeup: &Closeup, art: &mut TileCache) -> Result<Pixmap> {
    let ([width, height], map) = (closeup.size(), timeline.map());
    let struck = timeline.current_events().iter().filter(|event| event.is_damage());
    let struck: FxHashMap<_, _> = struck
        .map(|it| (it.at, if matches!(it.kind, EventKind::Fall { .. }) { FALL } else { DAMAGE }))
        .collect();
    let mut page = blank_page([width, height + CAPTION])?;
    place(&mut page, &closeup.draw(map, layer, |at| struck.get(&at).copied(), art)?, [0.0; 2]);
    let (mut causes, mut aims) = (PathBuilder::new(), PathBuilder::new());
    for event in timeline.past_events() {
        let to = closeup.centre(event.at);
        match event.kind {
            EventKind::Fall { cause: FallCause::Cascade { from, .. } }
                if closeup.centre(from).distance(to) < 2.0 * closeup.radius =>
            {
                let along = (to - closeup.centre(from)) * 0.18;
                let [tail, tip] = [to - along * 4.5, to - along];
                let strokes = [
                    [tail, tip],
                    [tip - along + along.perp() * 0.6, tip],
                    [tip - along - along.perp() * 0.6, tip],
                ];
                strokes
                    .into_iter()
                    .for_each(|[from, to]| _ = (causes.move_to(from.x, from.y), causes.line_to(to.x, to.y)));
            }
            EventKind::Shot { .. } if event.beat == timeline.beat() => {
                aims.push_circle(to.x, to.y, closeup.radius * 0.6)
            }
            _ => {}
        }
    }
    for (path, colour) in [(causes.finish(), FALL), (aims.finish(), Colour::WHITE)] {
        let (mut ink, stroke) =
            (Paint::default(), Stroke { width: (closeup.radius / 10.0).max(1.0), ..Stroke::default() });
        ink.set_color(solid(colour));
        path.into_iter().for_each(|path| page.stroke_path(&path, &ink, &stroke, Transform::identity(), None));
    }
    let mut logged = timeline.current_events().iter().filter(|event| event.is_logged());
    let news = logged
        .clone()
        .find(|event| event.is_damage())
        .or_else(|| logged.next())
        .map(|it| format!("{} {}", it.at, it.describe(map)));
    let news = news.unwrap_or_else(|| format!("{}, before the siege", map.layer(layer).kind.name));
    TextLine::new(&news, 15.0).draw(&mut page, Point::new(10.0, height as f32 + 14.0), 0.0, INK);
    TextLine::new(&timeline.losses().to_string(), 13.0).draw(
        &mut page,
        Point::new(10.0, height as f32 + 33.0),
        0.0,
        FAINT_INK,
    );
    Ok(page)
}

/// Its longer side has so many pixels.
pub(crate) fn save(
    map: &Map,
    plan: &Plan,
    layer: LayerIndex,
    side: u32,
    path: &Path,
    progress: &Progress,
    outputs: &mut Outputs,
) -> Result<()> {
    let (mut timeline, mut art) = (Timeline::play_to(map, plan, 0, progress)?, TileCache::new(map));
    let closeup = Closeup::around(map, timeline.events().iter().map(|event| event.at), side.min(MAX_SIDE));
    let last = timeline.last_beat();
    let beats: Vec<_> = (0..last).step_by(last.div_ceil(MAX_FRAMES).max(1)).chain([last]).collect();
    let mut at_beat = |beat| {
        timeline.seek(beat);
        // In hundredths of a second.
        let is_dull = beat > 0
            && timeline.current_events().iter().all(|event| matches!(event.kind, EventKind::Shot { .. }));
        let delay = if beat == last {
            300
        } else if is_dull {
            25
        } else {
            70
        };
        frame(&timeline, layer, &closeup, &mut art).map(|page| (page, delay))
    };
    let mut samples = [0, last / 2, last]
        .into_iter()
        .map(|beat| Ok(at_beat(beat)?.0.take()))
        .collect::<Result<Vec<_>>>()
        .map_err(|error: Error| error.in_file(path))?
        .concat();
    // The marks are too small to win colours of their own.
    let marks = [FALL, DAMAGE, Colour::WHITE]
        .map(|Colour([red, green, blue])| [red, green, blue, 255].repeat(samples.len() / 1200));
    samples.extend(marks.concat());
    let (palette, [width, height]) = (NeuQuant::new(10, UNCHANGED.into(), &samples), closeup.size());
    let (width, height, mut before) = (width as u16, (height + CAPTION) as u16, Vec::new());
    outputs.add(path, FileKind::Other, |out| {
        let mut film =
            gif::Encoder::new(out, width, height, &palette.color_map_rgb()).map_err(std::io::Error::other)?;
        film.set_repeat(gif::Repeat::Infinite).map_err(std::io::Error::other)?;
        beats.iter().try_for_each(|beat| {
            progress.report(*beat, last).map_err(std::io::Error::other)?;
            let (page, delay) = at_beat(*beat).map_err(std::io::Error::other)?;
            let pixels: Vec<[u8; 4]> = page.data().as_chunks().0.to_vec();
            let index = |(place, pixel): (usize, &[u8; 4])| {
                if before.get(place) == Some(pixel) { UNCHANGED } else { palette.index_of(&pixel[..]) as u8 }
            };
            let buffer = Vec::from_iter(pixels.iter().enumerate().map(index)).into();
            before = pixels;
            let frame = gif::Frame {
                width,
                height,
                delay,
                buffer,
                transparent: Some(UNCHANGED),
                dispose: gif::DisposalMethod::Keep,
                ..Default::default()
            };
            film.write_frame(&frame).map_err(std::io::Error::other)
        })
    })
}
