//! One column from top to bottom, and the chance that a shot harms it.

use egui::{Image, RichText, Ui, Vec2};

use super::hit_chance::chance;
use crate::art::Scene;
use crate::editor::{Editor, Workspace};
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::siege::TechOverrides;
use crate::survey;
use crate::survey::HexValue;
use crate::ui::render::{ArtCache, LayerDrawing};
use crate::ui::theme::Colours;
use crate::ui::views::{HoveredHex, previewed_map};
use crate::ui::widgets::heading;

const SWATCH_SIDE: f32 = 36.0;

pub(super) fn column(ui: &mut Ui, editor: &Editor, art: &mut ArtCache, column: Option<HoveredHex>) {
    let tab = editor.tab();
    let Some(HoveredHex { at, in_preview }) = column else {
        heading(ui, "Column");
        ui.weak("Point at a hex to see every layer of it, and what a shot would do.");
        return;
    };
    let preview = previewed_map(tab).filter(|_| in_preview);
    heading(ui, &format!("Column {at}{}", if preview.is_some() { " in the preview" } else { "" }));
    let (map, own_techs) = (
        preview.unwrap_or(if editor.tools.is_busy() { tab.document.shown() } else { tab.document.map() }),
        TechOverrides::new(),
    );
    for (layer, kind) in map.indexed_layers().map(|(index, layer)| (index, &layer.kind)) {
        ui.horizontal_top(|ui| {
            let drawing = LayerDrawing::bare(editor, map, layer);
            drawing.with_scene(|scene| {
                ui.add(
                    Image::new((art.hex_swatch(ui.ctx(), scene, at, SWATCH_SIDE), Vec2::splat(SWATCH_SIDE)))
                        .alt_text(&kind.name),
                );
                match drawing.reveals(at) {
                    true => _ = ui.vertical(|ui| hex(ui, scene, layer, at, kind.id == *tab.layer_id())),
                    false => _ = ui.weak(format!("{} · not discovered", kind.name)),
                }
            });
        });
    }
    // The odds would give away the floors that the viewer has not found.
    if tab.viewer().is_none() {
        ui.separator();
        chance(
            ui,
            map,
            if tab.workspace() == Workspace::Siege { &tab.document.plan().techs } else { &own_techs },
            at,
        );
    }
}

fn hex(ui: &mut Ui, scene: &Scene<'_>, layer: LayerIndex, at: Coord, is_current: bool) {
    let map = scene.map;
    let (hex, rules, colours) = (map.hex(layer, at), map.rules(), Colours::of(ui));
    let kind = &map.layer(layer).kind;
    let bare = |plane: &Plane| *plane == Plane::Terrain && hex.hollow && hex.content[*plane] == kind.terrain;
    let planes = Plane::ALL.into_iter().filter(|plane| plane.is_ruled() && !bare(plane));
    let is_told = |id: &&str| !map.hides_extra_from(scene.options.viewer, hex, id);
    let mut names = planes
        .flat_map(|plane| hex.content[plane].members().filter(is_told).map(move |id| plane.name(rules, id)));
    ui.spacing_mut().item_spacing.y = 1.0;
    let title = RichText::new(format!("{} · {}", kind.name, names.next().unwrap_or_default()));
    ui.label(title.color(if is_current { colours.accent } else { colours.text }));

    let owner = &hex.owner;
    let held = (!owner.is_none()).then(|| format!("held by {}", map.owner_title(owner)));
    let dug = (!hex.content[Plane::Origin].is_none()).then(|| "excavated".to_owned());
    let found = hex.content[Plane::Discovered]
        .members()
        .map(|finder| format!("found by {}", map.owner_title(&finder.into())));
    let is_hole = layer == map.surface() && survey::breach(map, at).is_some();
    let hole = is_hole.then(|| "a hole, in which nothing painted counts".to_owned());
    let details: Vec<_> = names.chain(hole).chain(dug).chain(held).chain(found).collect();
    if !details.is_empty() {
        ui.small(details.join(", "));
    }
    if hex.terrain.is_some() {
        ui.label(RichText::new(worth(HexValue::at(map, layer, at), hex.water)).small().weak());
    }
    for object in map.objects.at(at).iter().filter(|object| scene.shows(object)) {
        ui.small(describe(map, object, layer));
        if let Some(problem) =
            survey::connection_end_blockage(map, layer, at).filter(|_| object.class == Class::Connection)
        {
            ui.label(RichText::new(format!("Blocked: {problem}")).small().color(colours.warning));
        }
    }
}

fn worth(HexValue { yields, move_cost, defence_percent }: HexValue, is_water: bool) -> String {
    let amounts = [
        (yields.food, "food"),
        (yields.production, "production"),
        (yields.trade, "trade"),
        (yields.gold, "gold"),
    ];
    let amounts =
        amounts.iter().filter(|(amount, _)| *amount != 0).map(|(amount, name)| format!("{amount} {name}"));
    let movement = match move_cost {
        Some(cost) => format!("move {}", (cost * 100.0).round() / 100.0),
        None => if is_water { "water" } else { "blocked" }.into(),
    };
    let defence = (defence_percent > 100).then(|| format!("+{}% defence", defence_percent - 100));
    amounts
        .chain([movement])
        .chain(defence)
        .map(|part| part.replace(' ', "\u{a0}"))
        .collect::<Vec<_>>()
        .join(" · ")
}

fn describe(map: &Map, object: &Object, layer: LayerIndex) -> String {
    let mut text = object.title(map.rules());
    if object.class == Class::Connection {
        let is_upper = *map.layer(layer).id() == object.layer;
        let other =
            if is_upper { Some(layer.below()) } else { layer.above() }.and_then(|other| map.get_layer(other));
        text += &format!(
            " {} to {}",
            if is_upper { "down" } else { "up" },
            other.map_or("nothing", |it| &it.kind.name)
        );
    }
    let owner = (!object.owner.is_none()).then(|| map.owner_title(&object.owner));
    [text].into_iter().chain(owner).chain(object.condition()).collect::<Vec<_>>().join(", ")
}
