//! A cut through all layers along a line, seen from the side.

use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use crate::art::Scene;
use crate::editor::Editor;
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map};
use crate::rules::{Realm, Shape as Joining};
use crate::ui::render::ArtCache;
use crate::ui::render::LayerDrawing;
use crate::ui::theme::{Colours, ON_MAP, colour};
use crate::ui::views::previewed_map;
use crate::ui::widgets::WHOLE_PICTURE;

const NAMES_WIDTH: f32 = 76.0;
/// A longer line is sampled.
const MAX_COLUMNS: usize = 300;
const SKY: Color32 = Color32::from_rgb(0x9d, 0xbf, 0xd4);
const VOID: Color32 = Color32::from_rgb(6, 5, 8);

/// In Generate and Siege it cuts the preview. Gives the column under the pointer.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) -> Option<Coord> {
    let (tab, colours) = (editor.tab(), Colours::of(ui));
    let map = previewed_map(tab).unwrap_or(tab.document.shown());
    let [from, to] = tab.section_line();
    let step = (from.unsigned_distance_to(to) as usize + 1).div_ceil(MAX_COLUMNS);
    let columns: Vec<_> = from.line_to(to).step_by(step).filter_map(|hex| map.grid().coord(hex)).collect();
    let layers: Vec<_> =
        map.layer_indices().filter(|layer| !tab.view.hidden.contains(map.layer(*layer).id())).collect();
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cross-section"));
    let area = response.rect.with_min_x(response.rect.left() + NAMES_WIDTH);
    let size = area.size() / vec2(columns.len().max(1) as f32, layers.len().max(1) as f32);
    let cell = |column: usize, band: usize| {
        let corner =
            |column: usize, band: usize| (area.min + size * vec2(column as f32, band as f32)).round();
        Rect::from_min_max(corner(column, band), corner(column + 1, band + 1))
    };
    let font = FontId::proportional(12.0);
    for (band, &layer) in layers.iter().enumerate() {
        let name_colour = if map.layer(layer).id() == tab.layer_id() { colours.accent } else { colours.weak };
        painter.text(
            pos2(response.rect.left(), cell(0, band).center().y),
            Align2::LEFT_CENTER,
            &map.layer(layer).kind.name,
            font.clone(),
            name_colour,
        );
        LayerDrawing::bare(editor, map, layer).with_scene(|scene| {
            let is_rock = |column: usize| {
                columns.get(column).is_some_and(|at| {
                    let hex = map.kind(scene.cell(layer, *at));
                    !hex.undermined && !hex.void
                })
            };
            for (column, at) in columns.iter().enumerate() {
                slice(
                    &painter,
                    scene,
                    (layer, *at),
                    cell(column, band),
                    [column.wrapping_sub(1), column + 1].map(is_rock),
                );
            }
        });
    }
    for (band, &layer) in layers.iter().enumerate() {
        LayerDrawing::bare(editor, map, layer).with_scene(|scene| {
            for (column, &at) in columns.iter().enumerate().filter(|(_, at)| !map.objects.at(**at).is_empty())
            {
                things(
                    ui,
                    art,
                    scene,
                    (layer, at),
                    cell(column, band),
                    layers.get(band + 1) == Some(&(layer.below())),
                );
            }
        });
    }
    for (anchor, name) in [(Align2::LEFT_TOP, "A"), (Align2::RIGHT_TOP, "B")] {
        painter.text(anchor.pos_in_rect(&area.shrink(3.0)), anchor, name, font.clone(), Color32::BLACK);
    }
    let place = (response.hover_pos().filter(|position| area.contains(*position))? - area.min) / size;
    let (at, layer) =
        (*columns.get(place.x as usize)?, map.layers()[*layers.get(place.y as usize)?].id().clone());
    let column = Rect::from_x_y_ranges(cell(place.x as usize, 0).x_range(), area.y_range());
    painter.rect_stroke(column, 0, Stroke::new(1.0, ON_MAP.cursor), egui::StrokeKind::Outside);
    if response.clicked() {
        editor.go_to(&layer, at);
    }
    Some(at)
}

fn part(rect: Rect, from: f32, to: f32) -> Rect {
    Rect::from_x_y_ranges(
        rect.x_range(),
        Rangef::new(rect.top() + from * rect.height(), rect.top() + to * rect.height()),
    )
}

/// `walls` says whether there is rock to the left, and to the right.
fn slice(
    painter: &Painter,
    scene: &Scene<'_>,
    (layer, at): (LayerIndex, Coord),
    rect: Rect,
    walls: [bool; 2],
) {
    let (map, plain) = (scene.map, colour(scene.flat_colour(at)));
    let (kind, hex) = (&map.layer(layer).kind, map.kind(scene.cell(layer, at)));
    let fill = |from, to, colour: Color32| _ = painter.rect_filled(part(rect, from, to), 0, colour);
    let terrain = hex.terrain.map(|terrain| &map.rules().terrains[terrain]);
    match kind.realm {
        Realm::Ether => fill(0.0, 1.0, plain),
        Realm::Surface => {
            fill(0.0, 1.0, SKY);
            if !map.top_floor().is_some_and(|floor| map.hex(floor, at).void) {
                let ground = if hex.water { 0.78 } else { 0.7 };
                fill(ground, 1.0, plain);
                relief(painter, map, at, part(rect, 0.0, ground), plain);
            }
        }
        Realm::Underground if hex.void => fill(0.0, 1.0, VOID),
        Realm::Underground => {
            fill(0.0, 1.0, colour(kind.look.colour.unwrap_or_default()));
            let is_liquid =
                terrain.is_some_and(|it| matches!(it.look.shape, Joining::Pool | Joining::Glowing));
            if hex.hollow {
                let [nw, ne] = walls.map(|is_wall| if is_wall { (rect.height() * 0.4) as u8 } else { 0 });
                painter.rect_filled(
                    part(rect, 0.2, 0.8),
                    egui::CornerRadius { nw, ne, sw: 0, se: 0 },
                    colour(kind.ground).gamma_multiply(0.55),
                );
                fill(if is_liquid { 0.52 } else { 0.7 }, 0.8, plain);
            } else if hex.undermined {
                fill(0.36, 0.8, plain);
            }
            if terrain.is_some_and(|terrain| terrain.in_rock) {
                painter.circle_filled(
                    rect.center(),
                    (rect.size().min_elem() * 0.2).max(1.0),
                    plain.gamma_multiply(1.3),
                );
            }
            if hex.state.is_some_and(|state| map.rules().states[state].damage == 1) {
                let zigzag = [(0.5, 0.0), (0.3, 0.1), (0.7, 0.16), (0.45, 0.3)]
                    .map(|(x, y)| rect.lerp_inside(vec2(x, y)));
                painter.line(zigzag.to_vec(), Stroke::new(1.5, ON_MAP.crack));
            }
        }
    }
}

/// The better a terrain shelters what is below, the higher it is drawn.
fn relief(painter: &Painter, map: &Map, at: Coord, sky: Rect, ground: Color32) {
    let Some(terrain) = map.hex(map.surface(), at).terrain.map(|terrain| &map.rules().terrains[terrain])
    else {
        return;
    };
    if !terrain.look.ghost.is_empty() {
        let height = (1.0 - 2.2 * terrain.hit_chance as f32).clamp(0.2, 0.9);
        let outline = [
            (0.0, 1.0),
            (0.0, 1.0 - 0.45 * height),
            (0.5, 1.0 - height),
            (1.0, 1.0 - 0.45 * height),
            (1.0, 1.0),
        ];
        painter.add(Shape::convex_polygon(
            outline.map(|(x, y)| sky.lerp_inside(vec2(x, y))).to_vec(),
            ground,
            Stroke::NONE,
        ));
    }
}

fn things(
    ui: &Ui,
    art: &mut ArtCache,
    scene: &Scene<'_>,
    (layer, at): (LayerIndex, Coord),
    rect: Rect,
    has_band_below: bool,
) {
    const SWATCH_SIDE: f32 = 36.0;
    let (map, painter) = (scene.map, ui.painter());
    let is_known = scene
        .options
        .viewer
        .is_none_or(|viewer| has_band_below && map.is_known_to(viewer, layer.below(), at));
    if has_band_below && is_known && map.leads_down(layer, at) {
        let (x, top) = (rect.center().x, rect.top() + 0.72 * rect.height());
        painter.vline(
            x,
            top..=top + rect.height(),
            Stroke::new((rect.width() * 0.3).clamp(1.5, 5.0), ON_MAP.focus),
        );
    }
    if map
        .objects
        .at(at)
        .iter()
        .any(|it| !matches!(it.class, Class::Connection | Class::Label) && scene.shows(it))
    {
        let side = (rect.height() * 0.7).min(rect.width() * 1.3).max(8.0);
        let picture = art.hex_swatch(ui.ctx(), scene, at, SWATCH_SIDE);
        painter.image(
            picture,
            Rect::from_center_size(rect.center(), Vec2::splat(side)),
            WHOLE_PICTURE,
            Color32::WHITE,
        );
    }
}
