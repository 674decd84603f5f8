//! The Section tab, which draws a cut through all visible layers along a line, seen from the side.
//!
//! The picture is a grid of cells, with a band for each layer and a column for each hex of the line. A line of more
//! than [`MAX_COLUMNS`] hexes is sampled. In the Generate and Siege workspaces, the preview is cut instead of the map.

use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use crate::art::Scene;
use crate::editor::{EditorContext, ViewRequest};
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map};
use crate::rules::{Realm, Shape as TerrainShape};
use crate::ui::render::{ArtCache, LayerDrawing};
use crate::ui::theme::{Colours, ON_MAP, colour};
use crate::ui::widgets::WHOLE_PICTURE;

const LAYER_NAMES_WIDTH: f32 = 76.0;
const MAX_COLUMNS: usize = 300;
const SKY: Color32 = Color32::from_rgb(0x9d, 0xbf, 0xd4);
const VOID: Color32 = Color32::from_rgb(6, 5, 8);

/// One hex of one layer, with its place in the picture.
#[derive(Clone, Copy)]
struct SectionCell {
    layer: LayerIndex,
    at: Coord,
    rect: Rect,
}

/// Shows the cross-section, and returns the column under the pointer.
pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) -> Option<Coord> {
    let tab = editor.tab();
    let colours = Colours::of(ui);
    let map = tab.previewed_map().unwrap_or(tab.document.shown());
    let [from, to] = tab.section_line();
    let stride = (from.unsigned_distance_to(to) as usize + 1).div_ceil(MAX_COLUMNS);
    let columns: Vec<_> = from.line_to(to).step_by(stride).filter_map(|hex| map.grid().coord(hex)).collect();
    let layers: Vec<_> =
        map.layer_indices().filter(|layer| !tab.view.hidden.contains(map.layer(*layer).id())).collect();

    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cross-section"));
    let area = response.rect.with_min_x(response.rect.left() + LAYER_NAMES_WIDTH);
    let cell_size = area.size() / vec2(columns.len().max(1) as f32, layers.len().max(1) as f32);
    let corner =
        |column: usize, band: usize| (area.min + cell_size * vec2(column as f32, band as f32)).round();
    let cell_rect = |column, band| Rect::from_min_max(corner(column, band), corner(column + 1, band + 1));
    let font = FontId::proportional(12.0);

    for (band, &layer) in layers.iter().enumerate() {
        let name_colour = if map.layer(layer).id() == tab.layer_id() { colours.accent } else { colours.weak };
        let position = pos2(response.rect.left(), cell_rect(0, band).center().y);
        painter.text(position, Align2::LEFT_CENTER, &map.layer(layer).kind.name, font.clone(), name_colour);
        LayerDrawing::bare(editor, map, layer).with_scene(|scene| {
            let is_rock = |column: usize| {
                columns.get(column).is_some_and(|at| {
                    let hex = map.kind(scene.cell(layer, *at));
                    !hex.undermined && !hex.void
                })
            };
            for (column, &at) in columns.iter().enumerate() {
                let walls = [column.checked_sub(1).is_some_and(is_rock), is_rock(column + 1)];
                paint_ground(
                    &painter,
                    scene,
                    SectionCell { layer, at, rect: cell_rect(column, band) },
                    walls,
                );
            }
        });
    }
    // A shaft reaches into the band below, so the objects are painted after all of the ground.
    for (band, &layer) in layers.iter().enumerate() {
        let has_band_below = layers.get(band + 1) == Some(&layer.below());
        LayerDrawing::bare(editor, map, layer).with_scene(|scene| {
            for (column, &at) in columns.iter().enumerate() {
                if !map.objects.at(at).is_empty() {
                    let cell = SectionCell { layer, at, rect: cell_rect(column, band) };
                    paint_objects(ui, art, scene, cell, has_band_below);
                }
            }
        });
    }
    for (anchor, name) in [(Align2::LEFT_TOP, "A"), (Align2::RIGHT_TOP, "B")] {
        painter.text(anchor.pos_in_rect(&area.shrink(3.0)), anchor, name, font.clone(), Color32::BLACK);
    }

    let pointer = response.hover_pos().filter(|position| area.contains(*position))?;
    let hovered = (pointer - area.min) / cell_size;
    let at = *columns.get(hovered.x as usize)?;
    let layer = *layers.get(hovered.y as usize)?;
    let outline = Rect::from_x_y_ranges(cell_rect(hovered.x as usize, 0).x_range(), area.y_range());
    painter.rect_stroke(outline, 0, Stroke::new(1.0, ON_MAP.cursor), egui::StrokeKind::Outside);
    if response.clicked() {
        editor.send(ViewRequest::GoTo { layer: map.layer(layer).id().clone(), at });
    }
    Some(at)
}

/// Returns the strip of `rect` between two fractions of its height, counted from the top.
fn strip(rect: Rect, from: f32, to: f32) -> Rect {
    Rect::from_x_y_ranges(
        rect.x_range(),
        Rangef::new(rect.top() + from * rect.height(), rect.top() + to * rect.height()),
    )
}

/// Paints a cell's sky, rock or cave. `walls` says whether there is rock to the left, and to the right.
fn paint_ground(painter: &Painter, scene: &Scene<'_>, cell: SectionCell, walls: [bool; 2]) {
    let SectionCell { layer, at, rect } = cell;
    let map = scene.map;
    let hex_colour = colour(scene.flat_colour(at));
    let layer_kind = &map.layer(layer).kind;
    let hex = map.kind(scene.cell(layer, at));
    let fill = |from, to, colour: Color32| {
        painter.rect_filled(strip(rect, from, to), 0, colour);
    };
    let terrain = hex.terrain.map(|terrain| &map.rules().terrains[terrain]);
    match layer_kind.realm {
        Realm::Ether => fill(0.0, 1.0, hex_colour),
        Realm::Surface => {
            fill(0.0, 1.0, SKY);
            if !map.top_floor().is_some_and(|floor| map.hex(floor, at).void) {
                let ground = if hex.water { 0.78 } else { 0.7 };
                fill(ground, 1.0, hex_colour);
                paint_relief(painter, map, at, strip(rect, 0.0, ground), hex_colour);
            }
        }
        Realm::Underground if hex.void => fill(0.0, 1.0, VOID),
        Realm::Underground => {
            fill(0.0, 1.0, colour(layer_kind.look.colour.unwrap_or_default()));
            let is_liquid = terrain.is_some_and(|terrain| {
                matches!(terrain.look.shape, TerrainShape::Pool | TerrainShape::Glowing)
            });
            if hex.hollow {
                let [nw, ne] = walls.map(|is_wall| if is_wall { (rect.height() * 0.4) as u8 } else { 0 });
                painter.rect_filled(
                    strip(rect, 0.2, 0.8),
                    egui::CornerRadius { nw, ne, sw: 0, se: 0 },
                    colour(layer_kind.ground).gamma_multiply(0.55),
                );
                fill(if is_liquid { 0.52 } else { 0.7 }, 0.8, hex_colour);
            } else if hex.undermined {
                fill(0.36, 0.8, hex_colour);
            }
            if terrain.is_some_and(|terrain| terrain.in_rock) {
                let radius = (rect.size().min_elem() * 0.2).max(1.0);
                painter.circle_filled(rect.center(), radius, hex_colour.gamma_multiply(1.3));
            }
            if hex.state.is_some_and(|state| map.rules().states[state].damage == 1) {
                let zigzag = [(0.5, 0.0), (0.3, 0.1), (0.7, 0.16), (0.45, 0.3)]
                    .map(|(x, y)| rect.lerp_inside(vec2(x, y)));
                painter.line(zigzag.to_vec(), Stroke::new(1.5, ON_MAP.crack));
            }
        }
    }
}

/// Paints a hill or a mountain against the sky. The better a terrain shelters the caves below, the higher it is.
fn paint_relief(painter: &Painter, map: &Map, at: Coord, sky: Rect, ground: Color32) {
    let Some(terrain) = map.hex(map.surface(), at).terrain else { return };
    let terrain = &map.rules().terrains[terrain];
    if terrain.look.ghost.is_empty() {
        return;
    }
    let height = (1.0 - 2.2 * terrain.hit_chance as f32).clamp(0.2, 0.9);
    let shoulder = 1.0 - 0.45 * height;
    let outline = [(0.0, 1.0), (0.0, shoulder), (0.5, 1.0 - height), (1.0, shoulder), (1.0, 1.0)];
    let points = outline.map(|(x, y)| sky.lerp_inside(vec2(x, y)));
    painter.add(Shape::convex_polygon(points.to_vec(), ground, Stroke::NONE));
}

/// Paints the way down from a cell, if it has one, and a swatch of the objects that stand in it.
fn paint_objects(ui: &Ui, art: &mut ArtCache, scene: &Scene<'_>, cell: SectionCell, has_band_below: bool) {
    const SWATCH_SIDE: f32 = 36.0;
    let SectionCell { layer, at, rect } = cell;
    let map = scene.map;
    let painter = ui.painter();
    if has_band_below
        && scene.options.viewer.is_none_or(|viewer| map.is_known_to(viewer, layer.below(), at))
        && map.leads_down(layer, at)
    {
        let top = rect.top() + 0.72 * rect.height();
        let stroke = Stroke::new((rect.width() * 0.3).clamp(1.5, 5.0), ON_MAP.focus);
        painter.vline(rect.center().x, top..=top + rect.height(), stroke);
    }
    let mut objects = map.objects.at(at).iter();
    if objects.any(|object| !matches!(object.class, Class::Connection | Class::Label) && scene.shows(object))
    {
        let side = (rect.height() * 0.7).min(rect.width() * 1.3).max(8.0);
        let swatch = art.hex_swatch(ui.ctx(), scene, at, SWATCH_SIDE);
        let place = Rect::from_center_size(rect.center(), Vec2::splat(side));
        painter.image(swatch, place, WHOLE_PICTURE, Color32::WHITE);
    }
}
