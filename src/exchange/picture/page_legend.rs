//! The legend of a poster: what it lists, and how that is laid out beneath the panels.

use std::collections::BTreeMap;

use resvg::tiny_skia::{Pixmap, Rect, Transform};

use super::page_layout::{Crop, PageLayout};
use super::text_line::TextLine;
use super::{draw_pixels, solid_paint};
use crate::art::{self, Stack, TileCache};
use crate::colour::Colour;
use crate::grid::{Coord, Point};
use crate::map::{Cell, Content, HexKind, LayerIndex, Map, Plane};

/// What a legend shows before the text of an entry.
pub(super) enum LegendSymbol {
    Heading,
    Colour(Colour),
    Hex(Stack),
}

pub(super) type LegendEntry = (LegendSymbol, String);

/// The kinds of hex that a layer has within `crop`.
fn kinds_within(map: &Map, layer: LayerIndex, crop: Crop) -> impl Iterator<Item = &HexKind> {
    let mut is_used = vec![false; map.kinds().len()];
    let mut cells = vec![Cell::default(); (crop.last.column - crop.first.column + 1) as usize];
    for row in crop.first.row..=crop.last.row {
        map.layer(layer).read_run(Coord::new(crop.first.column, row), &mut cells);
        for cell in &cells {
            is_used[cell.index()] = true;
        }
    }
    map.kinds().iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(kind, _)| &**kind)
}

/// Returns an entry for each state, terrain and biome that the layers have within `crop`, and one for each player.
pub(super) fn terrain_legend(
    map: &Map,
    layers: &[LayerIndex],
    crop: Crop,
    art: &mut TileCache,
) -> Vec<LegendEntry> {
    // The surface's entries come first. Within a realm they are sorted by plane, in this order, and then by name.
    const PLANES: [Plane; 3] = [Plane::State, Plane::Terrain, Plane::Biome];
    let mut samples = BTreeMap::new();
    for &index in layers {
        let layer = map.layer(index);
        for kind in kinds_within(map, index, crop) {
            for (rank, plane) in PLANES.into_iter().enumerate() {
                let value = &kind.content[plane];
                let is_plain_cave =
                    plane == Plane::Terrain && layer.is_underground() && *value == layer.kind.terrain;
                if value.is_none() || is_plain_cave {
                    continue;
                }
                let name = plane.name(map.rules(), value.as_str());
                samples.entry((layer.is_underground(), rank, name)).or_insert_with(|| {
                    let mut sample = Content::default();
                    sample[Plane::State] = if plane == Plane::Biome {
                        map.rules().siege.dug_state.clone()
                    } else {
                        kind.content[Plane::State].clone()
                    };
                    sample[plane] = value.clone();
                    art::sample_hex_stack(map, layer.id(), sample, art)
                });
            }
        }
    }
    let mut entries: Vec<_> =
        samples.into_iter().map(|((.., name), stack)| (LegendSymbol::Hex(stack), name)).collect();
    for player in &map.metadata().players {
        entries.push((LegendSymbol::Colour(map.owner_colour(&player.id)), player.title()));
    }
    entries
}

/// A legend whose entries have been flowed into rows beneath the panels.
pub(super) struct Legend {
    /// Each entry, with the middle of its left edge.
    entries: Vec<(LegendSymbol, TextLine, Point)>,
    /// The height of the page, with the legend and the frame.
    pub page_height: f32,
}

impl Legend {
    fn symbol_side(em: f32) -> f32 {
        (1.9 * em).round().max(1.0)
    }

    fn text_indent(symbol: &LegendSymbol, em: f32) -> f32 {
        if matches!(symbol, LegendSymbol::Heading) { 0.0 } else { Self::symbol_side(em) + 0.3 * em }
    }

    /// Lays out the entries. On a framed page the entries stand in columns.
    pub fn new(entries: Vec<LegendEntry>, layout: &PageLayout) -> Self {
        let em = layout.em;
        let side = Self::symbol_side(em);
        let mut at = Point::new(layout.margin, layout.legend_top + side / 2.0);
        let mut placed = Vec::new();
        let entries: Vec<_> =
            entries.into_iter().map(|(symbol, text)| (symbol, layout.text(&text, em))).collect();
        let width_of = |(symbol, line): &(LegendSymbol, TextLine)| Self::text_indent(symbol, em) + line.width;
        let widest = entries.iter().map(width_of).fold(em, f32::max) + 0.8 * em;
        let room = layout.width as f32 - 2.0 * layout.margin;
        let rows = entries.len().div_ceil((room / widest).floor().max(1.0) as usize).max(1);
        let column_width = (room / entries.len().div_ceil(rows).max(1) as f32).min(2.0 * widest);
        for (number, (symbol, line)) in entries.into_iter().enumerate() {
            let indent = Self::text_indent(&symbol, em);
            if layout.is_framed {
                let cell =
                    Point::new((number / rows) as f32 * column_width, (number % rows) as f32 * 1.15 * side);
                at = Point::new(layout.margin, layout.legend_top + side / 2.0) + cell;
            } else if at.x > layout.margin && at.x + indent + line.width > layout.width as f32 - em {
                at = Point::new(layout.margin, at.y + 1.15 * side);
            }
            let advance = indent + line.width + 1.2 * em;
            placed.push((symbol, line, at));
            at.x += advance;
        }
        let bottom = placed.iter().map(|(.., at)| at.y + side / 2.0 + em).fold(layout.legend_top, f32::max);
        Self { entries: placed, page_height: bottom + layout.border }
    }

    pub fn draw(&self, page: &mut Pixmap, layout: &PageLayout, art: &mut TileCache) {
        let side = Self::symbol_side(layout.em);
        for (symbol, line, at) in &self.entries {
            match symbol {
                LegendSymbol::Heading => {}
                LegendSymbol::Hex(stack) => {
                    let pixels = art::swatch(stack, art, side as usize);
                    draw_pixels(page, pixels, [side as u32; 2], [at.x, at.y - side / 2.0]);
                }
                LegendSymbol::Colour(colour) => {
                    let square =
                        Rect::from_xywh(at.x + 0.2 * side, at.y - 0.3 * side, 0.6 * side, 0.6 * side);
                    if let Some(square) = square {
                        page.fill_rect(square, &solid_paint(*colour), Transform::identity(), None);
                    }
                }
            }
            line.draw(page, *at + Point::X * Self::text_indent(symbol, layout.em), 0.0, layout.ink());
        }
    }
}
