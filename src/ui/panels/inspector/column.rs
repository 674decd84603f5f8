//! The part of the inspector that lists the hexes of one column, from the top layer to the bottom one.
//!
//! While the map is viewed as a player, the list leaves out what that player has not discovered.

use egui::{CollapsingHeader, Image, RichText, Ui, Vec2};

use crate::art::Scene;
use crate::editor::{EditorContext, Workspace};
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::siege::TechOverrides;
use crate::survey::{self, HexValue, Improvement};
use crate::text::counted;
use crate::ui::render::{ArtCache, LayerDrawing};
use crate::ui::theme::Colours;
use crate::ui::views::HoveredHex;
use crate::ui::widgets::heading;

const SWATCH_SIDE: f32 = 36.0;

pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    inspected: Option<HoveredHex>,
) {
    let tab = editor.tab();
    let Some(HoveredHex { at, in_preview }) = inspected else {
        heading(ui, "Column");
        ui.weak("Point at a hex to see what is on each layer there, and what a shot would do.");
        return;
    };
    let preview = tab.previewed_map().filter(|_| in_preview);
    let edited_map = if editor.tools.is_busy() { tab.document.shown() } else { tab.document.map() };
    let map = preview.unwrap_or(edited_map);
    // The chance of a hit would give away the floors that the viewing player has not found.
    let shows_chance = tab.viewer().is_none();
    let is_siege = tab.workspace() == Workspace::Siege;
    if shows_chance && is_siege {
        super::hit_chance::show(ui, map, &tab.document.plan().techs, at);
        ui.separator();
    }
    heading(ui, &format!("Column {at}{}", if preview.is_some() { " in the preview" } else { "" }));
    let mut revealed_current_layer = None;
    for (index, layer) in map.indexed_layers() {
        ui.horizontal_top(|ui| {
            let drawing = LayerDrawing::bare(editor, map, index);
            drawing.with_scene(|scene| {
                let swatch = art.hex_swatch(ui.ctx(), scene, at, SWATCH_SIDE);
                ui.add(Image::new((swatch, Vec2::splat(SWATCH_SIDE))).alt_text(&layer.kind.name));
                if drawing.reveals(at) {
                    let is_current = layer.id() == tab.layer_id();
                    if is_current {
                        revealed_current_layer = Some(index);
                    }
                    ui.vertical(|ui| hex_description(ui, scene, index, at, is_current));
                } else {
                    ui.weak(format!("{} · not discovered", layer.kind.name));
                }
            });
        });
    }
    if shows_chance && !is_siege {
        ui.separator();
        super::hit_chance::show(ui, map, &TechOverrides::new(), at);
    }
    if let Some(layer) = revealed_current_layer {
        improvement_list(ui, map, layer, at);
    }
}

fn hex_description(ui: &mut Ui, scene: &Scene<'_>, layer: LayerIndex, at: Coord, is_current: bool) {
    let map = scene.map;
    let hex = map.hex(layer, at);
    let kind = &map.layer(layer).kind;
    let colours = Colours::of(ui);
    // A hollow hex is named by its state, and not by the layer's plain rock that it is dug in.
    let omits_terrain = hex.hollow && hex.content[Plane::Terrain] == kind.terrain;
    let planes = Plane::ALL
        .into_iter()
        .filter(|plane| plane.is_ruled() && !(omits_terrain && *plane == Plane::Terrain));
    let is_visible = |id: &&str| !map.hides_extra_from(scene.options.viewer, hex, id);
    let mut names = planes.flat_map(|plane| {
        hex.content[plane].members().filter(is_visible).map(move |id| plane.name(map.rules(), id))
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    let title = RichText::new(format!("{} · {}", kind.name, names.next().unwrap_or_default()));
    ui.label(title.color(if is_current { colours.accent } else { colours.text }));

    let mut details: Vec<_> = names.collect();
    if layer == map.surface() && survey::breach(map, at).is_some() {
        details.push("a hole, so its terrain has no effect".to_owned());
    }
    if !hex.content[Plane::Origin].is_none() {
        details.push("excavated".to_owned());
    }
    // Support would give away a secret extra to a viewing player.
    if let Some(support) = survey::floor_support(map, layer, at)
        && support != 1.0
        && scene.options.viewer.is_none()
    {
        details.push(format!("support\u{a0}{}", support as f32));
    }
    if !hex.owner.is_none() {
        details.push(format!("held by {}", map.owner_title(&hex.owner)));
    }
    for finder in hex.content[Plane::Discovered].members() {
        details.push(format!("found by {}", map.owner_title(&finder.into())));
    }
    if !details.is_empty() {
        ui.small(details.join(", "));
    }
    let custom_values = map.layer(layer).custom_planes.values_at(at);
    let custom_values: Vec<_> = custom_values
        .map(|(plane, value)| format!("{}\u{a0}{}", map.custom_plane_name(plane), value.title()))
        .collect();
    if !custom_values.is_empty() {
        ui.small(custom_values.join(" · "));
    }
    if hex.terrain.is_some() {
        ui.label(RichText::new(describe_value(HexValue::at(map, layer, at), hex.water)).small().weak());
    }
    object_lines(ui, scene, layer, at);
}

/// Lists the objects of a hex, with one line for all that are alike.
fn object_lines(ui: &mut Ui, scene: &Scene<'_>, layer: LayerIndex, at: Coord) {
    const MAX_LINES: usize = 6;
    let map = scene.map;
    let mut lines: Vec<(String, usize)> = Vec::new();
    let mut unlisted = 0;
    let mut has_connection = false;
    for object in map.objects.at(at).iter().filter(|object| scene.shows(object)) {
        has_connection |= object.class == Class::Connection;
        let text = describe_object(map, object, layer);
        if let Some((_, count)) = lines.iter_mut().find(|(other, _)| *other == text) {
            *count += 1;
        } else if lines.len() < MAX_LINES {
            lines.push((text, 1));
        } else {
            unlisted += 1;
        }
    }
    for (text, count) in lines {
        ui.small(if count == 1 { text } else { format!("{count} × {text}") });
    }
    if unlisted > 0 {
        ui.small(format!("and {unlisted} more"));
    }
    if has_connection && let Some(blockage) = survey::connection_end_blockage(map, layer, at) {
        ui.label(RichText::new(format!("Blocked: {blockage}")).small().color(Colours::of(ui).warning));
    }
}

/// Lists the improvements that a hex lacks, with the turns that each takes. A hole can have none.
fn improvement_list(ui: &mut Ui, map: &Map, layer: LayerIndex, at: Coord) {
    let hex = map.hex(layer, at);
    let Some(terrain) = hex.terrain else { return };
    let mut improvements = Improvement::all_on(&map.rules().terrains[terrain], map.rules());
    improvements.retain(|improvement| improvement.extra.is_none_or(|extra| !hex.has_extra(&extra.id)));
    if improvements.is_empty() || layer == map.surface() && survey::breach(map, at).is_some() {
        return;
    }
    ui.separator();
    let list = CollapsingHeader::new("Turns of work").show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for improvement in &improvements {
            let turns = counted(improvement.turns as usize, "turn", "turns");
            ui.small(format!("{}: {turns}", improvement.title()));
        }
    });
    list.header_response.on_hover_text("How many turns a worker needs for each improvement of this hex");
}

/// Words a hex's yields, move cost and defence, as in "2 food · move 1 · +50% defence".
fn describe_value(HexValue { yields, move_cost, defence_percent }: HexValue, is_water: bool) -> String {
    let mut parts = Vec::new();
    for (amount, name) in [
        (yields.food, "food"),
        (yields.production, "production"),
        (yields.trade, "trade"),
        (yields.gold, "gold"),
    ] {
        if amount != 0 {
            parts.push(format!("{amount} {name}"));
        }
    }
    parts.push(match move_cost {
        Some(cost) => format!("move {}", (cost * 100.0).round() / 100.0),
        None if is_water => "water".into(),
        None => "blocked".into(),
    });
    if defence_percent > 100 {
        parts.push(format!("+{}% defence", defence_percent - 100));
    }
    // No-break spaces keep each part on one line.
    for part in &mut parts {
        *part = part.replace(' ', "\u{a0}");
    }
    parts.join(" · ")
}

/// Words an object as it is seen from `layer`, which decides whether a connection leads up or down.
fn describe_object(map: &Map, object: &Object, layer: LayerIndex) -> String {
    let mut title = object.title(map.rules());
    if object.class == Class::Connection {
        let is_upper_end = *map.layer(layer).id() == object.layer;
        let (direction, other_end) =
            if is_upper_end { ("down", Some(layer.below())) } else { ("up", layer.above()) };
        let destination =
            other_end.and_then(|index| map.get_layer(index)).map_or("nothing", |other| &other.kind.name);
        title += &format!(" {direction} to {destination}");
    }
    let mut parts = vec![title];
    if !object.owner.is_none() {
        parts.push(map.owner_title(&object.owner));
    }
    parts.extend(object.condition());
    parts.join(", ")
}
