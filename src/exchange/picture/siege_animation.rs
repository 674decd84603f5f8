//! Draws one run of a siege as an animated GIF.
//!
//! A frame shows one beat, or several if there are more than [`MAX_FRAMES`].

use std::path::Path;

use resvg::tiny_skia::{PathBuilder, Pixmap, Stroke, Transform};
use rustc_hash::FxHashMap;

use super::gif_writer::{Animation, Frame};
use super::text_line::TextLine;
use super::{Closeup, FAINT_INK, INK, blank_page, draw_picture, solid_paint};
use crate::art::TileCache;
use crate::colour::Colour;
use crate::error::Result;
use crate::file::Outputs;
use crate::grid::Point;
use crate::map::LayerIndex;
use crate::progress::Progress;
use crate::siege::{EventKind, FallCause, Timeline};

pub(crate) const EXTENSION: &str = ".gif";
pub(crate) const DEFAULT_SIDE: u32 = 720;
pub(crate) const MAX_SIDE: u32 = 2048;
/// A siege with more beats than this shows several in each frame.
pub(super) const MAX_FRAMES: usize = 150;
const CAPTION_HEIGHT: u32 = 46;
const FALL_COLOUR: Colour = Colour([0xff, 0x6a, 0x48]);
const DAMAGE_COLOUR: Colour = Colour([0xff, 0xc8, 0x48]);

fn add_arrow(path: &mut PathBuilder, from: Point, to: Point) {
    let step = (to - from) * 0.18;
    let tail = to - step * 4.5;
    let tip = to - step;
    for start in [tail, tip - step + step.perp() * 0.6, tip - step - step.perp() * 0.6] {
        path.move_to(start.x, start.y);
        path.line_to(tip.x, tip.y);
    }
}

/// Draws an arrow for each fall so far that a neighbour caused, and a ring around each shot of the current beat.
fn draw_marks(page: &mut Pixmap, timeline: &Timeline, closeup: &Closeup) {
    let mut arrows = PathBuilder::new();
    let mut rings = PathBuilder::new();
    for event in timeline.past_events().iter() {
        let to = closeup.centre(event.at);
        if let EventKind::Fall { cause: FallCause::Cascade { from, .. } } = event.kind {
            let from = closeup.centre(from);
            // A cascade across the edge of a wrapping map gets no arrow.
            if from.distance(to) < 2.0 * closeup.radius {
                add_arrow(&mut arrows, from, to);
            }
        } else if matches!(event.kind, EventKind::Shot { .. }) && event.beat == timeline.beat() {
            rings.push_circle(to.x, to.y, closeup.radius * 0.6);
        }
    }
    let stroke = Stroke { width: (closeup.radius / 10.0).max(1.0), ..Stroke::default() };
    for (path, colour) in [(arrows, FALL_COLOUR), (rings, Colour::WHITE)] {
        if let Some(path) = path.finish() {
            page.stroke_path(&path, &solid_paint(colour), &stroke, Transform::identity(), None);
        }
    }
}

/// Describes the current beat's first damage, or else its first event.
fn caption(timeline: &Timeline, layer: LayerIndex) -> String {
    let map = timeline.map();
    let logged = || timeline.current_events().iter().filter(|event| event.is_logged());
    match logged().find(|event| event.is_damage()).or_else(|| logged().next()) {
        Some(event) => format!("{} {}", event.at, event.describe(map)),
        None => format!("{}, before the siege", map.layer(layer).kind.name),
    }
}

fn draw_frame(
    timeline: &Timeline,
    layer: LayerIndex,
    closeup: &Closeup,
    art: &mut TileCache,
) -> Result<Pixmap> {
    let mut tints = FxHashMap::default();
    for event in timeline.current_events().iter().filter(|event| event.is_damage()) {
        let is_fall = matches!(event.kind, EventKind::Fall { .. });
        tints.insert(event.at, if is_fall { FALL_COLOUR } else { DAMAGE_COLOUR });
    }
    let [width, height] = closeup.size();
    let mut page = blank_page([width, height + CAPTION_HEIGHT])?;
    let picture = closeup.draw(timeline.map(), layer, |at| tints.get(&at).copied(), art)?;
    draw_picture(&mut page, &picture, [0.0; 2]);
    draw_marks(&mut page, timeline, closeup);
    let caption = TextLine::new(&caption(timeline, layer), 15.0);
    caption.draw(&mut page, Point::new(10.0, height as f32 + 14.0), 0.0, INK);
    let losses = TextLine::new(&timeline.losses().to_string(), 13.0);
    losses.draw(&mut page, Point::new(10.0, height as f32 + 33.0), 0.0, FAINT_INK);
    Ok(page)
}

/// Returns how long the frame of `beat`, at which `timeline` stands, is shown, in hundredths of a second.
fn frame_delay(timeline: &Timeline, beat: usize) -> u16 {
    let has_only_shots =
        timeline.current_events().iter().all(|event| matches!(event.kind, EventKind::Shot { .. }));
    if beat == timeline.last_beat() {
        300
    } else if beat > 0 && has_only_shots {
        25
    } else {
        70
    }
}

/// Adds the animation of a whole run to `outputs`. The longer side of the map's picture has `side` pixels.
pub(crate) fn save(
    mut timeline: Timeline,
    layer: LayerIndex,
    side: u32,
    path: &Path,
    progress: &Progress,
    outputs: &mut Outputs,
) -> Result<()> {
    let map = &timeline.start().clone();
    let mut art = TileCache::new(map);
    let closeup = Closeup::around(map, timeline.events().iter().map(|event| event.at), side.min(MAX_SIDE));
    let last = timeline.last_beat();
    let beats: Vec<usize> = (0..last).step_by(last.div_ceil(MAX_FRAMES).max(1)).chain([last]).collect();
    let mut draw = |index: usize| {
        timeline.seek(beats[index]);
        let picture = draw_frame(&timeline, layer, &closeup, &mut art)?;
        Ok(Frame { picture, delay: frame_delay(&timeline, beats[index]) })
    };
    let animation = Animation {
        frame_count: beats.len(),
        draw: &mut draw,
        samples: &[0, (beats.len() - 1) / 2, beats.len() - 1],
        accents: &[FALL_COLOUR, DAMAGE_COLOUR, Colour::WHITE],
    };
    animation.save(path, progress, outputs)
}
