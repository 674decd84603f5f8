//! Draws a map for `doline render` and for the window's picture export.
//!
//! A poster shows one layer, or several as a sheet or as an exploded stack. It may have labels, regions, coordinates, a legend and
//! an overlay. Each layer's picture is a "panel" of the page.

use std::collections::BTreeMap;
use std::path::Path;

use resvg::tiny_skia::{
    FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, StrokeDash, Transform,
};
use serde::{Deserialize, Serialize};

use super::region_marks::{self, Panel};
use super::text_line::TextLine;
use super::{
    FAINT_INK, INK, PAPER, PictureError, blank_page, check_size, draw_pixels, draw_scene, solid_paint,
};
use crate::art::{self, RegionOutlines, Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::Outputs;
use crate::generate::Scope;
use crate::grid::{ChunkCoord, Coord, Grid, Point};
use crate::id::Id;
use crate::map::{Class, Content, LayerIndex, Map, Plane};
use crate::progress::Progress;
use crate::siege::Risk;
use crate::survey::{
    Heatmap, LayerOverlay, NetworkNumbers, Overlay, OverlaySource, PlaneOverlay, PlaneScale,
};
use crate::text::counted;

/// In a stack, the height of a layer's picture is scaled by this.
const STACK_FLATNESS: f32 = 0.5;
/// In a stack, a layer's picture is sheared sideways by this share of its height.
const STACK_LEAN: f32 = 0.45;
/// The smallest radius of a hex, in pixels, at which an overlay's marks are drawn.
const MIN_MARK_RADIUS: f32 = 11.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arrangement {
    #[default]
    Layer,
    Sheet,
    Stack,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Poster {
    pub arrangement: Arrangement,
    /// The layers to draw. An empty list means the surface for [`Arrangement::Layer`], and otherwise every layer.
    pub layers: Vec<Id>,
    /// The width of the whole picture. By default hexes are 48 pixels wide, where that keeps the picture within
    /// 4096.
    pub width: Option<u32>,
    pub labels: bool,
    pub regions: bool,
    pub coordinates: bool,
    pub legend: bool,
    pub overlay: Option<Overlay>,
    /// The plane of a mod that takes the place of the overlay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plane: Option<Id>,
}

/// What a legend shows before the text of an entry.
enum LegendSymbol {
    Heading,
    Colour(Colour),
    Hex(Stack),
}

/// Where terrain_legend go on the page.
struct PageLayout {
    width: u32,
    /// The size of the text, in pixels.
    em: f32,
    margin: f32,
    /// The size of one layer's picture, before it is transformed.
    size: [u32; 2],
    /// For each panel, the transform from the layer's picture to the page.
    transforms: Vec<Transform>,
    /// Where the panels end and the legend starts.
    bottom: f32,
}

impl PageLayout {
    fn radius(&self, grid: Grid) -> f32 {
        self.size[0] as f32 / (grid.bounds()[1] - grid.bounds()[0]).x
    }

    /// Converts a point in the plane of the hexes into pixels of the page.
    fn on_page(&self, panel: usize, grid: Grid, point: Point) -> Point {
        let Point { x, y } = (point - grid.bounds()[0]) * self.radius(grid);
        let mut point = resvg::tiny_skia::Point { x, y };
        self.transforms[panel].map_point(&mut point);
        Point::new(point.x, point.y)
    }
}

type LegendEntry = (LegendSymbol, String);

/// Returns an entry for each state, terrain and biome that the layers have, and one for each player.
fn terrain_legend(map: &Map, layers: &[LayerIndex], art: &mut TileCache) -> Vec<LegendEntry> {
    // The surface's entries come first. Within a realm they are sorted by plane, in this order, and then by name.
    const PLANES: [Plane; 3] = [Plane::State, Plane::Terrain, Plane::Biome];
    let mut samples = BTreeMap::new();
    for &index in layers {
        let layer = map.layer(index);
        for (kind, _) in map.kinds_on(index) {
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
struct Legend {
    /// Each entry, with the middle of its left edge.
    entries: Vec<(LegendSymbol, TextLine, Point)>,
    em: f32,
    /// The height of the page, with the legend.
    page_height: f32,
}

impl Legend {
    fn symbol_side(em: f32) -> f32 {
        (1.9 * em).round()
    }

    fn text_indent(symbol: &LegendSymbol, em: f32) -> f32 {
        if matches!(symbol, LegendSymbol::Heading) { 0.0 } else { Self::symbol_side(em) + 0.3 * em }
    }

    fn new(entries: Vec<LegendEntry>, layout: &PageLayout) -> Self {
        let em = layout.em;
        let side = Self::symbol_side(em);
        let mut at = Point::new(layout.margin, layout.bottom + side / 2.0);
        let mut placed = Vec::new();
        for (symbol, text) in entries {
            let line = TextLine::new(&text, em);
            let indent = Self::text_indent(&symbol, em);
            if at.x > layout.margin && at.x + indent + line.width > layout.width as f32 - em {
                at = Point::new(layout.margin, at.y + 1.15 * side);
            }
            let advance = indent + line.width + 1.2 * em;
            placed.push((symbol, line, at));
            at.x += advance;
        }
        let page_height = if placed.is_empty() { layout.bottom } else { at.y + side / 2.0 + em };
        Self { entries: placed, em, page_height }
    }

    fn draw(&self, page: &mut Pixmap, art: &mut TileCache) {
        let side = Self::symbol_side(self.em);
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
            line.draw(page, *at + Point::X * Self::text_indent(symbol, self.em), 0.0, INK);
        }
    }
}

/// Returns the smallest round step at which numbers that need `room` fit along lines that are `pitch` apart.
fn numbering_step(room: f32, pitch: f32) -> usize {
    [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|step| *step as f32 * pitch >= room).unwrap_or(1000)
}

/// Numbers the columns along the top of a panel and the rows along its left, as densely as the numbers fit.
fn draw_coordinates(page: &mut Pixmap, layout: &PageLayout, panel: usize, grid: Grid) {
    let [top_left, _] = grid.bounds();
    let size = 0.8 * layout.em;
    let spacing = grid.layout().spacing();
    let on_page = |point| layout.on_page(panel, grid, point);
    let column_pitch = (on_page(spacing * Point::X) - on_page(Point::ZERO)).x;
    for column in (0..grid.width()).step_by(numbering_step(2.6 * size, column_pitch)) {
        let at = on_page(Point::new(column as f32 * spacing.x, top_left.y)) - Point::Y * 0.7 * size;
        TextLine::new(&column.to_string(), size).draw(page, at, 0.5, FAINT_INK);
    }
    let row_pitch = (on_page(spacing) - on_page(Point::ZERO)).y;
    for row in (0..grid.height()).step_by(numbering_step(1.5 * size, row_pitch)) {
        let at = on_page(Point::new(top_left.x, row as f32 * spacing.y)) - Point::X * 0.5 * size;
        TextLine::new(&row.to_string(), size).draw(page, at, 1.0, FAINT_INK);
    }
}

/// Writes the labels, the name of each city beneath it, and the count of each stack of units.
fn draw_labels(page: &mut Pixmap, layout: &PageLayout, panel: usize, scene: &Scene<'_>) {
    const MAX_LINES: u8 = 8;
    let map = scene.map;
    let radius = layout.radius(map.grid());
    let size = (0.6 * radius).max(0.9 * layout.em);
    // On smaller hexes, the counts would hide their units.
    if radius >= 7.0 {
        for (at, count) in ChunkCoord::all(map.grid()).flat_map(|chunk| scene.unit_counts(chunk)) {
            let corner = layout.on_page(panel, map.grid(), map.grid().centre(at) + Point::new(0.5, -0.5));
            TextLine::new(&count.to_string(), 0.6 * radius).draw_on_map(page, corner, INK);
        }
    }
    for object in map.objects.iter() {
        if !matches!(object.class, Class::Label | Class::City) || !scene.shows(object) {
            continue;
        }
        let centre = layout.on_page(panel, map.grid(), map.grid().centre(object.at));
        let offset = if object.class == Class::City { 0.8 * radius + size / 2.0 } else { 0.0 };
        let title = object.title(map.rules());
        for (line, text) in (0..MAX_LINES).zip(title.lines()) {
            let at = centre + Point::Y * (offset + 1.15 * size * f32::from(line));
            TextLine::new(text, size).draw_on_map(page, at, INK);
        }
    }
}

/// Writes an overlay's mark on each hex that it colours, so that nothing differs by colour alone.
fn draw_overlay_marks(
    page: &mut Pixmap,
    layout: &PageLayout,
    panel: usize,
    grid: Grid,
    overlay: &dyn OverlaySource,
) {
    let mut lines = BTreeMap::new();
    for at in grid.coords() {
        let Some(wash) = overlay.colour(at) else { continue };
        let line = lines
            .entry(overlay.mark(at).unwrap_or_default())
            .or_insert_with_key(|mark| TextLine::new(mark, 0.7 * layout.radius(grid)));
        let colour = if wash.is_bright() { PAPER } else { Colour::WHITE };
        line.draw(page, layout.on_page(panel, grid, grid.centre(at)), 0.5, colour);
    }
}

/// Draws a dashed line from each connection on `layer` to the same hex in the next panel of a stack.
fn draw_connections(page: &mut Pixmap, layout: &PageLayout, panel: usize, map: &Map, layer: LayerIndex) {
    const MAX_CONNECTIONS: usize = 200;
    let layer_id = map.layer(layer).id();
    let connections =
        map.objects.iter().filter(|object| object.class == Class::Connection && object.layer == *layer_id);
    let mut path = PathBuilder::new();
    for connection in connections.take(MAX_CONNECTIONS) {
        let centre = map.grid().centre(connection.at);
        let [top, bottom] = [panel, panel + 1].map(|panel| layout.on_page(panel, map.grid(), centre));
        path.move_to(top.x, top.y);
        path.line_to(bottom.x, bottom.y);
    }
    let Some(path) = path.finish() else { return };
    let mut paint = Paint::default();
    paint.set_color_rgba8(0xff, 0xf0, 0xc0, 0xb0);
    let stroke = Stroke {
        width: layout.em / 10.0,
        dash: StrokeDash::new(vec![layout.em / 3.0; 2], 0.0),
        ..Stroke::default()
    };
    page.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
}

/// What is needed to colour the hexes of each panel.
struct Overlays<'a> {
    map: &'a Map,
    layers: &'a [LayerIndex],
    chosen: Option<Overlay>,
    plane: Option<PlaneScale>,
    /// A heatmap takes the place of the chosen overlay.
    heatmap: Option<&'a Heatmap>,
    /// The networks of each panel's layer. The list is empty unless they are shown.
    networks: Vec<NetworkNumbers>,
}

impl<'a> Overlays<'a> {
    fn new(map: &'a Map, layers: &'a [LayerIndex], poster: &Poster, heatmap: Option<&'a Heatmap>) -> Self {
        let plane = poster.plane.as_ref().map(|id| PlaneScale::of(map, id));
        let chosen = poster.overlay.filter(|_| plane.is_none());
        let mut networks = Vec::new();
        if heatmap.is_none() && chosen == Some(Overlay::Networks) {
            networks.extend(layers.iter().map(|layer| NetworkNumbers::of(map, *layer)));
        }
        Self { map, layers, chosen, plane, heatmap, networks }
    }

    fn of_panel(&self, panel: usize) -> Option<Box<dyn OverlaySource + Sync + '_>> {
        let layer = self.layers[panel];
        if let Some(heatmap) = self.heatmap {
            return Some(Box::new((heatmap, layer)));
        }
        if let Some(scale) = &self.plane {
            return Some(Box::new(PlaneOverlay::new(self.map, layer, scale.clone())));
        }
        Some(Box::new(LayerOverlay::new(self.chosen?, self.map, layer, self.networks.get(panel))))
    }

    /// Returns the entries that explain the overlay or, if there is none, the ground.
    fn legend_entries(&self, art: &mut TileCache) -> Vec<LegendEntry> {
        // Each layer numbers its networks by itself, so several layers get only their counts.
        if self.networks.len() > 1 {
            let entry = |(layer, networks): (&LayerIndex, &NetworkNumbers)| {
                let count = counted(networks.count as usize, "network", "networks");
                (LegendSymbol::Heading, format!("{}: {count}", self.map.layer(*layer).kind.name))
            };
            return self.layers.iter().zip(&self.networks).map(entry).collect();
        }
        let Some(overlay) = self.of_panel(0) else { return terrain_legend(self.map, self.layers, art) };
        let entry = |(colour, text): (Option<Colour>, String)| {
            (colour.map_or(LegendSymbol::Heading, LegendSymbol::Colour), text)
        };
        overlay.legend().into_iter().map(entry).collect()
    }
}

impl Poster {
    fn layers_of(&self, map: &Map) -> Result<Vec<LayerIndex>> {
        if !self.layers.is_empty() {
            return self.layers.iter().map(|id| map.require_layer(id).map_err(Error::new)).collect();
        }
        Ok(match self.arrangement {
            Arrangement::Layer => vec![map.surface()],
            Arrangement::Sheet | Arrangement::Stack => map.layer_indices().collect(),
        })
    }

    /// Whether the poster is only a layer's picture, with no page around it.
    fn is_bare(&self) -> bool {
        self.arrangement == Arrangement::Layer && !self.legend && !self.coordinates
    }

    /// Lays out a page with `count` panels.
    fn layout(&self, grid: Grid, count: usize) -> PageLayout {
        let extent = grid.bounds()[1] - grid.bounds()[0];
        let (flatness, lean, max_columns) = match self.arrangement {
            Arrangement::Stack => (STACK_FLATNESS, STACK_LEAN, 1),
            Arrangement::Layer | Arrangement::Sheet => {
                let columns = (1.4 * count as f32 * extent.y / extent.x).sqrt().round() as usize;
                (1.0, 0.0, columns.clamp(1, count))
            }
        };
        let rows = count.div_ceil(max_columns);
        let columns = count.div_ceil(rows);
        let panel = Point::new(extent.x + lean * extent.y, flatness * extent.y);
        let all_panels = panel * Point::new(columns as f32, rows as f32);
        let natural_width = (all_panels.x * (4096.0 / all_panels.max_element()).min(28.0)).ceil() as u32;
        let width = self.width.unwrap_or(if self.is_bare() { natural_width } else { natural_width.max(480) });
        let em = (width as f32 / 90.0).clamp(11.0, 44.0);
        let [margin, title_height, bottom_margin] = if self.is_bare() {
            [0.0; 3]
        } else if self.coordinates {
            [(em * 2.6).round(), (em * 3.6).round(), em]
        } else {
            [em.round(), (em * 2.6).round(), em]
        };
        let radius = (width as f32 - margin * (columns + 1) as f32).max(0.0) / all_panels.x;
        let pitch = (panel * radius + Point::new(margin, title_height)).round();
        let transform = |index: usize| {
            let corner = Point::new(margin + lean * extent.y * radius, title_height)
                + pitch * Point::new((index % columns) as f32, (index / columns) as f32);
            Transform::from_row(1.0, 0.0, -lean, flatness, corner.x, corner.y)
        };
        let size = (extent * radius).to_array().map(|side| side.round().max(f32::from(width > 0)) as u32);
        let bottom = pitch.y * rows as f32 + bottom_margin;
        PageLayout { width, em, margin, size, transforms: (0..count).map(transform).collect(), bottom }
    }

    /// Draws a layer's picture on the page, under its name.
    fn draw_panel(
        &self,
        page: &mut Pixmap,
        layout: &PageLayout,
        panel: usize,
        grid: Grid,
        picture: &Pixmap,
        name: &str,
    ) {
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        page.draw_pixmap(0, 0, picture.as_ref(), &smooth, layout.transforms[panel], None);
        let rise = if self.coordinates { 2.1 } else { 1.1 };
        let at = layout.on_page(panel, grid, grid.bounds()[0]) - Point::Y * layout.em * rise;
        TextLine::new(name, 1.25 * layout.em).draw(page, at, 0.0, INK);
    }

    /// Draws the poster. A `heatmap` takes the place of the poster's overlay.
    pub fn draw(&self, map: &Map, heatmap: Option<&Heatmap>) -> Result<Pixmap> {
        let grid = map.grid();
        let layers = self.layers_of(map)?;
        let mut art = TileCache::new(map);
        let layout = self.layout(grid, layers.len());
        check_size([layout.width, (layout.bottom as u32).max(layout.size[1])])?;
        let mut risk = None;
        if heatmap.is_none() && self.overlay == Some(Overlay::Risk) {
            risk = Some(
                Risk::of(map, &BTreeMap::new(), 1, |_| Risk::DEFAULT_RUNS, &Progress::default())?.heatmap(),
            );
        }
        let overlays = Overlays::new(map, &layers, self, heatmap.or(risk.as_ref()));
        let entries = if self.legend { overlays.legend_entries(&mut art) } else { Vec::new() };
        let legend = Legend::new(entries, &layout);
        let outlines =
            RegionOutlines::of(map, |region| self.regions && !Scope::is_lock(region), &Progress::default())?;

        // A bare poster has no page of its own: the layer's picture becomes the page.
        let mut page =
            if self.is_bare() { None } else { Some(blank_page([layout.width, legend.page_height as u32])?) };
        for (panel, &layer) in layers.iter().enumerate().rev() {
            let overlay = overlays.of_panel(panel);
            let wash = |at: Coord| overlay.as_ref()?.colour(at);
            let mut scene = Scene::new(map, layer, ShowThrough::NONE);
            if overlay.is_some() {
                scene.options.wash = Some(&wash);
            }
            let picture = draw_scene(&scene, layout.size, &mut art)?;
            let page = match &mut page {
                None => page.insert(picture),
                Some(page) => {
                    if self.arrangement == Arrangement::Stack && layers.get(panel + 1) == Some(&layer.below())
                    {
                        draw_connections(page, &layout, panel, map, layer);
                    }
                    self.draw_panel(page, &layout, panel, grid, &picture, &map.layer(layer).kind.name);
                    page
                }
            };
            if let Some(overlay) = overlay.as_deref()
                && layout.radius(grid) >= MIN_MARK_RADIUS
            {
                draw_overlay_marks(page, &layout, panel, grid, overlay);
            }
            let on_page = |point| layout.on_page(panel, grid, point);
            let place = Panel { grid, radius: layout.radius(grid), em: layout.em, on_page: &on_page };
            region_marks::draw(page, &place, &outlines, map.layer(layer).id());
            if self.coordinates {
                draw_coordinates(page, &layout, panel, grid);
            }
            if self.labels {
                draw_labels(page, &layout, panel, &scene);
            }
        }
        let mut page = page.ok_or_else(|| Error::new(PictureError::CannotDraw))?;
        legend.draw(&mut page, &mut art);
        Ok(page)
    }

    pub fn save(
        &self,
        map: &Map,
        heatmap: Option<&Heatmap>,
        path: &Path,
        outputs: &mut Outputs,
    ) -> Result<()> {
        super::check_name(path)?;
        let picture = self.draw(map, heatmap).map_err(|error| error.in_file(path))?;
        super::write_png(&picture, path, outputs)
    }
}
