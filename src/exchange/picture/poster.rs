//! One layer, or all as a sheet or an exploded stack, with labels, coordinates, a legend and an overlay.

use std::collections::BTreeMap;
use std::path::Path;

use resvg::tiny_skia::{
    FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, StrokeDash, Transform,
};
use serde::{Deserialize, Serialize};

use super::text_line::TextLine;
use super::{FAINT_INK, INK, PAPER, blank_page, check_size, draw_scene, paste, solid};
use crate::art::{self, Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::Outputs;
use crate::grid::{Coord, Grid, Point};
use crate::id::Id;
use crate::map::{Class, Content, LayerIndex, Map, Plane};
use crate::siege::Risk;
use crate::survey::{Heatmap, LayerOverlay, NetworkNumbers, Overlay, OverlaySource};

/// In a stack, how flat a layer lies, and how far it leans for its height.
const TILT: [f32; 2] = [0.5, 0.45];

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
    /// With none, the surface alone, or else all.
    pub layers: Vec<Id>,
    /// Of the whole picture. Without it, hexes are 48 pixels wide where that keeps it within 4096.
    pub width: Option<u32>,
    pub labels: bool,
    pub coordinates: bool,
    pub legend: bool,
    pub overlay: Option<Overlay>,
}

enum Key {
    Heading,
    Colour(Colour),
    Hex(Stack),
}

/// Where things go on the page.
struct Plan {
    /// The size of its text.
    em: f32,
    margin: f32,
    /// Of a layer's own picture.
    size: [u32; 2],
    /// From each layer's picture to the page.
    places: Vec<Transform>,
    bottom: f32,
}

impl Plan {
    fn radius(&self, grid: Grid) -> f32 {
        self.size[0] as f32 / (grid.bounds()[1] - grid.bounds()[0]).x
    }

    /// Of a point in the plane of the hexes.
    fn on_page(&self, panel: usize, grid: Grid, point: Point) -> Point {
        let Point { x, y } = (point - grid.bounds()[0]) * self.radius(grid);
        let mut point = resvg::tiny_skia::Point { x, y };
        self.places[panel].map_point(&mut point);
        Point::new(point.x, point.y)
    }
}

/// Each thing that the layers have, by its name.
fn things(map: &Map, layers: &[LayerIndex], art: &mut TileCache) -> Vec<(Key, String)> {
    let mut found = BTreeMap::new();
    for &index in layers {
        let layer = map.layer(index);
        for whole in map.kinds_on(index).map(|(kind, _)| &kind.content) {
            let is_shown = |plane: &Plane| {
                !whole[*plane].is_none()
                    && (*plane != Plane::Terrain
                        || !layer.is_underground()
                        || whole[*plane] != layer.kind.terrain)
            };
            for plane in [Plane::State, Plane::Terrain, Plane::Biome].into_iter().filter(is_shown) {
                found
                    .entry((layer.is_underground(), plane, plane.name(map.rules(), whole[plane].as_str())))
                    .or_insert_with(|| {
                        let mut content = Content::default();
                        content[Plane::State] = if plane == Plane::Biome {
                            map.rules().siege.dug_state.clone()
                        } else {
                            whole[Plane::State].clone()
                        };
                        content[plane] = whole[plane].clone();
                        art::sample_hex_stack(map, layer.id(), content, art)
                    });
            }
        }
    }
    let owners = map
        .metadata()
        .players
        .iter()
        .map(|player| (Key::Colour(map.owner_colour(&player.id)), player.title()));
    found.into_iter().map(|((.., name), stack)| (Key::Hex(stack), name)).chain(owners).collect()
}

/// Flows the entries from the plan's bottom on, and gives the page's height. With no page, it only measures.
fn legend(
    entries: &[(Key, String)],
    plan: &Plan,
    width: u32,
    mut page: Option<(&mut Pixmap, &mut TileCache)>,
) -> f32 {
    let (em, side) = (plan.em, (1.9 * plan.em).round());
    let mut at = Point::new(plan.margin, plan.bottom + side / 2.0);
    for (key, text) in entries {
        let (words, indent) =
            (TextLine::new(text, em), if matches!(key, Key::Heading) { 0.0 } else { side + 0.3 * em });
        if at.x > plan.margin && at.x + indent + words.width > width as f32 - em {
            at = Point::new(plan.margin, at.y + 1.15 * side);
        }
        if let Some((page, art)) = &mut page {
            match key {
                Key::Heading => {}
                Key::Hex(stack) => paste(
                    page,
                    art::swatch(stack, art, side as usize),
                    [side as u32; 2],
                    [at.x, at.y - side / 2.0],
                ),
                Key::Colour(colour) => {
                    let (mut ink, square) = (
                        Paint::default(),
                        Rect::from_xywh(at.x + 0.2 * side, at.y - 0.3 * side, 0.6 * side, 0.6 * side),
                    );
                    ink.set_color(solid(*colour));
                    square
                        .into_iter()
                        .for_each(|square| page.fill_rect(square, &ink, Transform::identity(), None));
                }
            }
            words.draw(page, at + Point::X * indent, 0.0, INK);
        }
        at.x += indent + words.width + 1.2 * em;
    }
    if entries.is_empty() { plan.bottom } else { at.y + side / 2.0 + em }
}

/// Numbers along the top and the left, as close as they fit.
fn coordinates(page: &mut Pixmap, plan: &Plan, panel: usize, grid: Grid) {
    let ([low, _], size, spacing) = (grid.bounds(), 0.8 * plan.em, grid.layout().spacing());
    let at = |point| plan.on_page(panel, grid, point);
    let every = |room: f32, pitch: f32| {
        [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|it| *it as f32 * pitch >= room).unwrap_or(1000)
    };
    for column in (0..grid.width()).step_by(every(2.6 * size, (at(spacing * Point::X) - at(Point::ZERO)).x)) {
        TextLine::new(&column.to_string(), size).draw(
            page,
            at(Point::new(column as f32 * spacing.x, low.y)) - Point::Y * 0.7 * size,
            0.5,
            FAINT_INK,
        );
    }
    for row in (0..grid.height()).step_by(every(1.5 * size, (at(spacing) - at(Point::ZERO)).y)) {
        TextLine::new(&row.to_string(), size).draw(
            page,
            at(Point::new(low.x, row as f32 * spacing.y)) - Point::X * 0.5 * size,
            1.0,
            FAINT_INK,
        );
    }
}

fn labels(page: &mut Pixmap, plan: &Plan, panel: usize, scene: &Scene<'_>) {
    let (map, radius) = (scene.map, plan.radius(scene.map.grid()));
    for object in
        map.objects.iter().filter(|it| matches!(it.class, Class::Label | Class::City) && scene.shows(it))
    {
        let size = (0.6 * radius).max(0.9 * plan.em);
        let drop = if object.class == Class::City { 0.8 * radius + size / 2.0 } else { 0.0 };
        let (at, title) =
            (plan.on_page(panel, map.grid(), map.grid().centre(object.at)), object.title(map.rules()));
        for (line, text) in (0_u8..8).zip(title.lines()) {
            TextLine::new(text, size).draw_on_map(
                page,
                at + Point::Y * (drop + 1.15 * size * f32::from(line)),
                INK,
            );
        }
    }
}

fn marks(page: &mut Pixmap, plan: &Plan, panel: usize, grid: Grid, gauge: &dyn OverlaySource) {
    let mut known = BTreeMap::new();
    for (at, Colour(wash)) in grid.coords().filter_map(|at| Some((at, gauge.colour(at)?))) {
        let words = known
            .entry(gauge.mark(at).unwrap_or_default())
            .or_insert_with_key(|mark| TextLine::new(mark, 0.7 * plan.radius(grid)));
        let is_bright = 3 * u32::from(wash[0]) + 6 * u32::from(wash[1]) + u32::from(wash[2]) > 1280;
        words.draw(
            page,
            plan.on_page(panel, grid, grid.centre(at)),
            0.5,
            if is_bright { PAPER } else { Colour::WHITE },
        );
    }
}

/// A thread from each connection to the layer below it.
fn threads(page: &mut Pixmap, plan: &Plan, panel: usize, map: &Map, layer: LayerIndex) {
    const MOST: usize = 200;
    let (mut path, mut ink) = (PathBuilder::new(), Paint::default());
    let downward =
        map.objects.iter().filter(|it| it.class == Class::Connection && it.layer == *map.layer(layer).id());
    for at in downward.map(|connection| connection.at).take(MOST) {
        let [top, foot] =
            [panel, panel + 1].map(|panel| plan.on_page(panel, map.grid(), map.grid().centre(at)));
        path.move_to(top.x, top.y);
        path.line_to(foot.x, foot.y);
    }
    ink.set_color_rgba8(0xff, 0xf0, 0xc0, 0xb0);
    let stroke = Stroke {
        width: plan.em / 10.0,
        dash: StrokeDash::new(vec![plan.em / 3.0; 2], 0.0),
        ..Stroke::default()
    };
    path.finish()
        .into_iter()
        .for_each(|path| page.stroke_path(&path, &ink, &stroke, Transform::identity(), None));
}

impl Poster {
    fn layers_of(&self, map: &Map) -> Result<Vec<LayerIndex>> {
        match self.arrangement {
            Arrangement::Layer if self.layers.is_empty() => Ok(vec![map.surface()]),
            _ if self.layers.is_empty() => Ok(map.layer_indices().collect()),
            _ => self.layers.iter().map(|id| map.require_layer(id).map_err(Error::message)).collect(),
        }
    }

    fn is_bare(&self) -> bool {
        self.arrangement == Arrangement::Layer && !self.legend && !self.coordinates
    }

    /// With the page's width.
    fn plan(&self, grid: Grid, count: usize) -> (Plan, u32) {
        let extent = grid.bounds()[1] - grid.bounds()[0];
        let ([flatness, lean], across) = match self.arrangement {
            Arrangement::Stack => (TILT, 1),
            _ => (
                [1.0, 0.0],
                ((1.4 * count as f32 * extent.y / extent.x).sqrt().round() as usize).clamp(1, count),
            ),
        };
        let down = count.div_ceil(across);
        let (across, panel) =
            (count.div_ceil(down), Point::new(extent.x + lean * extent.y, flatness * extent.y));
        let whole = panel * Point::new(across as f32, down as f32);
        let usual = (whole.x * (4096.0 / whole.max_element()).min(28.0)).ceil() as u32;
        let width = self.width.unwrap_or(if self.is_bare() { usual } else { usual.max(480) });
        let em = (width as f32 / 90.0).clamp(11.0, 44.0);
        let margin =
            if self.is_bare() { 0.0 } else { (em * if self.coordinates { 2.6 } else { 1.0 }).round() };
        let head = if self.is_bare() { 0.0 } else { (em * if self.coordinates { 3.6 } else { 2.6 }).round() };
        let radius = (width as f32 - margin * (across + 1) as f32).max(0.0) / whole.x;
        let pitch = (panel * radius + Point::new(margin, head)).round();
        let place = |number: usize| {
            let corner = Point::new(margin + lean * extent.y * radius, head)
                + pitch * Point::new((number % across) as f32, (number / across) as f32);
            Transform::from_row(1.0, 0.0, -lean, flatness, corner.x, corner.y)
        };
        let size = (extent * radius).to_array().map(|side| side.round().max(f32::from(width > 0)) as u32);
        let bottom = pitch.y * down as f32 + if self.is_bare() { 0.0 } else { em };
        (Plan { em, margin, size, places: (0..count).map(place).collect(), bottom }, width)
    }

    /// `heat` takes the place of the overlay.
    pub fn draw(&self, map: &Map, heat: Option<&Heatmap>) -> Result<Pixmap> {
        let (grid, layers, mut art) = (map.grid(), self.layers_of(map)?, TileCache::new(map));
        let (plan, width) = self.plan(grid, layers.len());
        check_size([width, (plan.bottom as u32).max(plan.size[1])])?;
        let wants_risk = heat.is_none() && self.overlay == Some(Overlay::Risk);
        let risk = wants_risk
            .then(|| {
                Risk::of(map, &Default::default(), 1, |_| Risk::DEFAULT_RUNS, &Default::default())
                    .map(Risk::heatmap)
            })
            .transpose()?;
        let networks = layers
            .iter()
            .map(|layer| (self.overlay == Some(Overlay::Networks)).then(|| NetworkNumbers::of(map, *layer)));
        let networks: Vec<_> = networks.collect();
        let gauge = |panel: usize| -> Option<Box<dyn OverlaySource + Sync + '_>> {
            match heat.or(risk.as_ref()) {
                Some(heat) => Some(Box::new((heat, layers[panel]))),
                None => Some(Box::new(LayerOverlay::new(
                    self.overlay?,
                    map,
                    layers[panel],
                    networks[panel].as_ref(),
                ))),
            }
        };
        let entries = match gauge(0) {
            _ if !self.legend => Vec::new(),
            _ if layers.len() > 1 && heat.is_none() && self.overlay == Some(Overlay::Networks) => {
                let line = |(layer, networks): (&LayerIndex, &NetworkNumbers)| {
                    let count = crate::text::counted(networks.count as usize, "network", "networks");
                    (Key::Heading, format!("{}: {count}", map.layer(*layer).kind.name))
                };
                layers.iter().zip(networks.iter().flatten()).map(line).collect()
            }
            Some(gauge) => gauge
                .legend()
                .into_iter()
                .map(|(colour, text)| (colour.map_or(Key::Heading, Key::Colour), text))
                .collect(),
            None => things(map, &layers, &mut art),
        };
        let mut page = (!self.is_bare())
            .then(|| blank_page([width, legend(&entries, &plan, width, None) as u32]))
            .transpose()?;
        for (panel, &layer) in layers.iter().enumerate().rev() {
            let (gauge, mut scene) = (gauge(panel), Scene::new(map, layer, ShowThrough::NONE));
            let wash = |at: Coord| gauge.as_ref()?.colour(at);
            scene.options.wash = gauge.is_some().then_some(&wash);
            let picture = draw_scene(&scene, plan.size, &mut art)?;
            let page = match &mut page {
                None => page.insert(picture),
                Some(page) => {
                    if self.arrangement == Arrangement::Stack
                        && layers.get(panel + 1) == Some(&(layer.below()))
                    {
                        threads(page, &plan, panel, map, layer);
                    }
                    let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
                    page.draw_pixmap(0, 0, picture.as_ref(), &smooth, plan.places[panel], None);
                    let title = plan.on_page(panel, grid, grid.bounds()[0])
                        - Point::Y * plan.em * if self.coordinates { 2.1 } else { 1.1 };
                    TextLine::new(&map.layer(layer).kind.name, 1.25 * plan.em).draw(page, title, 0.0, INK);
                    page
                }
            };
            if let Some(gauge) = gauge.as_deref().filter(|_| plan.radius(grid) >= 11.0) {
                marks(page, &plan, panel, grid, gauge);
            }
            self.coordinates.then(|| coordinates(page, &plan, panel, grid));
            self.labels.then(|| labels(page, &plan, panel, &scene));
        }
        let mut page = page.ok_or_else(super::undrawable)?;
        legend(&entries, &plan, width, Some((&mut page, &mut art)));
        Ok(page)
    }

    pub fn save(&self, map: &Map, heat: Option<&Heatmap>, path: &Path, outputs: &mut Outputs) -> Result<()> {
        super::check_name(path)?;
        super::write_png(&self.draw(map, heat).map_err(|error| error.in_file(path))?, path, outputs)
    }
}
