//! Exports the surface as a scenario for Freeciv's classic ruleset.
//!
//! Every hex keeps its neighbours, for which the map may be moved by one line and padded. Other layers, players and all
//! objects but labels and starts are left out, and a note says so.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::error::ExportError;
use super::{Classic, EXCLUDED_NATIONS, NATIONS};
use crate::error::{Error, Result};
use crate::exchange::{NoteCounts, Notes, add_map_file, has_extension};
use crate::file::Outputs;
use crate::grid::{Coord, Grid, Wrap};
use crate::map::{Class, HexKind, LayerIndex, Map, Plane, Properties, Reshape};

const MIN_SIDE: u32 = 16;
const MAX_TILES: u32 = 2_048_000;
const MAX_LABEL_BYTES: usize = 63;
const MAX_NAME_BYTES: usize = 255;
const MAX_AUTHORS_BYTES: usize = 1000;
/// The limit for the description, and for a start's list of nations.
const MAX_TEXT_BYTES: usize = 4000;
const MAX_AI_PLAYERS: usize = 8;

/// How Doline's grid lies in Freeciv's, whose odd lines are the shifted ones and whose height is even.
struct Placement {
    reshape: Reshape,
    padded_grid: Grid,
    isometric: bool,
    /// The width and height in Freeciv's own columns and rows.
    size: [u32; 2],
}

impl Placement {
    fn new(old: Grid, notes: &mut Notes) -> Result<Self, ExportError> {
        let isometric = !old.layout().is_pointy();
        let staggered_axis = usize::from(!isometric);
        let sides = [old.width(), old.height()];
        let min_sides = if isometric { [2 * MIN_SIDE, MIN_SIDE / 2] } else { [MIN_SIDE; 2] };
        let mut wraps = [old.wrap().x(), old.wrap().y()];
        let mut reshape = Reshape::none(old);
        for (axis, line, direction) in [(0, "column", "east to west"), (1, "row", "north to south")] {
            if wraps[axis] && sides[axis] < min_sides[axis] {
                notes.push(format!(
                    "the wrap from {direction} was left out, because Freeciv needs at least {} {line}s",
                    min_sides[axis]
                ));
                wraps[axis] = false;
            }
            if axis == staggered_axis && !old.layout().shifts_odd() {
                notes.push(format!("every hex moved by one {line}, so that it keeps its neighbours"));
                if wraps[axis] {
                    reshape.shift[axis] = 1;
                } else {
                    reshape.margins[axis] = 1;
                }
            }
            let side = sides[axis].saturating_add_signed(reshape.margins[axis]);
            let multiple = if axis == staggered_axis { 2 } else { 1 };
            let padded_side = side.max(min_sides[axis]).next_multiple_of(multiple);
            reshape.margins[2 + axis] = (padded_side - side) as i32;
        }
        reshape.wrap = Wrap::new(wraps[0], wraps[1]);
        let grid = reshape.grid(old).map_err(ExportError::Padding)?;
        let size =
            if isometric { [grid.width() / 2, grid.height() * 2] } else { [grid.width(), grid.height()] };
        let count = size[0] * size[1];
        if count > MAX_TILES {
            return Err(ExportError::TooManyTiles { count, max: MAX_TILES });
        }
        if grid.area() > old.area() {
            notes.push(format!(
                "the map was padded to {}×{} with inaccessible tiles",
                grid.width(),
                grid.height()
            ));
        }
        Ok(Self { reshape, padded_grid: grid, isometric, size })
    }

    /// Returns Freeciv's x and y for a hex of the map.
    fn tile(&self, at: Coord) -> [u32; 2] {
        let Coord { column, row } = self.reshape.coord(at, self.padded_grid).unwrap_or_default();
        if self.isometric { [column / 2, 2 * row + column % 2] } else { [column, row] }
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    terrain: char,
    /// One bit for each of the [`extra_names`].
    extras: u64,
}

/// Returns the names of the extras and then those of the resources, which Freeciv counts as extras too.
fn extra_names(classic: &Classic) -> Vec<&str> {
    classic.extras.iter().chain(classic.resources.iter().map(|(name, _)| name)).map(String::as_str).collect()
}

/// Converts a kind of hex, of which the surface has `count`.
fn tile_of(hex: &HexKind, count: usize, classic: &Classic, counts: &mut NoteCounts) -> Tile {
    let content = &hex.content;
    let terrain_id = &content[Plane::Terrain];
    let mut terrain = classic.terrains.iter().find(|terrain| classic.id_of(&terrain.name) == *terrain_id);
    if terrain.is_none() {
        let stand_in = if hex.water { &classic.other_water } else { &classic.other_land };
        counts.add(format!("{terrain_id} became {stand_in}"), count);
        terrain = classic.terrain(stand_in);
    }
    let Some(terrain) = terrain else { return Tile::default() };
    let names = extra_names(classic);
    let is_allowed =
        |bit: &usize| *bit < classic.extras.len() || terrain.resources.iter().any(|name| name == names[*bit]);
    let mut extras = 0;
    for id in content[Plane::Extras].members().chain(content[Plane::Resource].members()) {
        match names.iter().position(|name| classic.id_of(name) == id).filter(is_allowed) {
            Some(bit) => extras |= 1 << bit,
            None => counts.add(format!("{id} on {terrain_id} was left out"), count),
        }
    }
    if !content[Plane::Owner].is_none() {
        counts.add("owners of hexes were left out", count);
    }
    Tile { terrain: terrain.letter, extras }
}

/// Returns the tiles of the padded surface, row by row.
fn surface_tiles(map: &Map, placement: &Placement, classic: &Classic, counts: &mut NoteCounts) -> Vec<Tile> {
    let surface = map.surface();
    let mut by_cell = Vec::new();
    for (hex, count) in map.kinds().iter().zip(map.count_kinds(surface)) {
        by_cell.push(if count == 0 { Tile::default() } else { tile_of(hex, count, classic, counts) });
    }
    let padding = classic.terrain(&classic.padding).map_or(' ', |terrain| terrain.letter);
    let mut tiles = vec![Tile { terrain: padding, extras: 0 }; placement.padded_grid.area()];
    for at in map.grid().coords() {
        let [x, y] = placement.tile(at);
        tiles[(y * placement.size[0] + x) as usize] = by_cell[map.layer(surface).cell(at).index()];
    }
    tiles
}

/// Quotes a text as one of Freeciv's strings, cut to `max_bytes`.
fn quoted(text: &str, max_bytes: usize, counts: &mut NoteCounts) -> String {
    if text.len() > max_bytes {
        counts.add("texts were cut to the length that Freeciv takes", 1);
    }
    let text = text[..text.floor_char_boundary(max_bytes)]
        .replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('\n', r"\n");
    format!("\"{}\"", text.replace(char::is_control, " "))
}

/// The objects that Freeciv can hold, by the x and y of their tiles.
#[derive(Default)]
struct Objects<'a> {
    labels: BTreeMap<[u32; 2], Vec<&'a str>>,
    /// The starts, with their properties. A start that the export added has no properties.
    starts: BTreeMap<[u32; 2], Option<&'a Properties>>,
}

impl<'a> Objects<'a> {
    fn of(map: &'a Map, placement: &Placement, counts: &mut NoteCounts) -> Self {
        let mut objects = Self::default();
        let is_land = |at: Coord| map.hex(map.surface(), at).passable;
        for object in map.objects.iter().filter(|object| !object.class.is_mark()) {
            let tile = placement.tile(object.at);
            let is_on_surface = map.layer_index(&object.layer) == Some(map.surface());
            if object.class == Class::Label && is_on_surface {
                objects.labels.entry(tile).or_default().push(object.name.as_str());
            } else if object.class == Class::Start
                && is_land(object.at)
                && !objects.starts.contains_key(&tile)
            {
                if !is_on_surface {
                    counts.add("starts below ground were moved to the surface", 1);
                }
                objects.starts.insert(tile, Some(&object.properties));
            } else {
                counts.add(format!("{} were left out", object.class.plural()), 1);
            }
        }
        let joined = objects.labels.values().map(|texts| texts.len() - 1).sum();
        counts.add("labels that shared a hex were joined", joined);

        // Freeciv's server cannot find room for starts by itself on a small or a plain map.
        if objects.starts.is_empty() {
            let land: Vec<_> = map.grid().coords().filter(|at| is_land(*at)).collect();
            for quarter in [1, 3] {
                if let Some(at) = land.get(land.len() * quarter / 4) {
                    objects.starts.insert(placement.tile(*at), None);
                }
            }
            counts.add("starts were added, because a Freeciv game needs some", objects.starts.len());
        }
        if objects.starts.is_empty() {
            counts.add("the map has no land, so no game can start on it", 1);
        }
        objects
    }

    /// Returns the lines of the `[map]` section that hold the labels and the starts.
    fn lines(&self, counts: &mut NoteCounts) -> String {
        let mut lines = String::new();
        for ([x, y], texts) in &self.labels {
            lines += &format!("label_{x}_{y}={}\n", quoted(&texts.join(" / "), MAX_LABEL_BYTES, counts));
        }
        lines += &format!("startpos_count={}\n", self.starts.len());
        if self.starts.is_empty() {
            return lines;
        }
        lines += "startpos={\"x\",\"y\",\"exclude\",\"nations\"\n";
        for ([x, y], properties) in &self.starts {
            let property = |name: &str| properties.and_then(|properties| properties.get(name));
            let excluded = property(EXCLUDED_NATIONS);
            let nations = excluded.or(property(NATIONS)).map(|nations| nations.text()).unwrap_or_default();
            let exclude = if excluded.is_some() { "TRUE" } else { "FALSE" };
            lines += &format!("{x},{y},{exclude},{}\n", quoted(&nations, MAX_TEXT_BYTES, counts));
        }
        lines += "}\n";
        lines
    }
}

/// Returns the file's text up to the first row of tiles.
fn header(
    map: &Map,
    placement: &Placement,
    classic: &Classic,
    starts: usize,
    counts: &mut NoteCounts,
) -> String {
    let metadata = map.metadata();
    let name = quoted(&metadata.name, MAX_NAME_BYTES, counts);
    let authors = quoted(&metadata.author, MAX_AUTHORS_BYTES, counts);
    let description = quoted(&metadata.description, MAX_TEXT_BYTES, counts);
    let [width, height] = placement.size;
    let wrap = placement.padded_grid.wrap();
    let flags = [(wrap.x(), "WRAPX|"), (wrap.y(), "WRAPY|"), (placement.isometric, "ISO|"), (true, "HEX")];
    let topology: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
    let terrains: String = classic
        .terrains
        .iter()
        .map(|terrain| format!("\"{}\",\"{}\"\n", terrain.name, terrain.letter))
        .collect();
    let extra_names = extra_names(classic);
    let count = extra_names.len();
    let extras = extra_names.join("\",\"");
    let players = starts.clamp(1, MAX_AI_PLAYERS);
    // Without the generator and the two `have_` lines, the server quietly makes a map of its own.
    // Freeciv 3.2 refuses a file that lacks the city options or the level.
    format!(
        r#"[scenario]
game_version=3000000
is_scenario=TRUE
name={name}
authors={authors}
description={description}
players=FALSE

[savefile]
options=" +version3"
version=40
rulesetdir="classic"
extras_size={count}
extras_vector="{extras}"
action_size=1
action_vector="Found City"
action_decision_size=1
action_decision_vector="nothing"
city_options_size=3
city_options_vector="Disband","Sci_Specialists","Tax_Specialists"
terrident={{"name","identifier"
{terrains}}}

[game]
server_state="S_S_INITIAL"
level="Easy"
phase_mode="Concurrent"
phase_mode_stored="Concurrent"
year=-4000
save_players=FALSE

[settings]
set={{"name","value"
"generator","SCENARIO"
"mapsize","XYSIZE"
"topology","{topology}"
"xsize",{width}
"ysize",{height}
"aifill",{players}
}}
set_count=6
gamestart_valid=FALSE

[map]
have_huts=TRUE
have_resources=TRUE
"#
    )
}

fn write_rows(
    out: &mut dyn Write,
    prefix: &str,
    rows: std::slice::Chunks<'_, Tile>,
    letter: impl Fn(&Tile) -> char,
) -> io::Result<()> {
    for (y, row) in rows.enumerate() {
        let letters: String = row.iter().map(&letter).collect();
        writeln!(out, "{prefix}{y:04}=\"{letters}\"")?;
    }
    Ok(())
}

/// Returns the ids of the layers other than the surface on which anything was painted.
fn other_used_layers(map: &Map) -> Vec<&str> {
    let is_used =
        |layer: &LayerIndex| map.count_kinds(*layer)[map.layer(*layer).blank().index()] < map.grid().area();
    let others = map.layer_indices().filter(|layer| *layer != map.surface()).filter(is_used);
    others.map(|layer| map.layer(layer).id().as_str()).collect()
}

pub(in crate::exchange) fn write(map: &Map, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let classic = &Classic::load()?;
    let mut notes = Notes::new();
    let mut counts = NoteCounts::default();
    let placement = Placement::new(map.grid(), &mut notes).map_err(Error::new)?;
    let tiles = surface_tiles(map, &placement, classic, &mut counts);
    let objects = Objects::of(map, &placement, &mut counts);
    let object_lines = objects.lines(&mut counts);
    let header = header(map, &placement, classic, objects.starts.len(), &mut counts);
    add_map_file(outputs, path, has_extension(path, ".gz"), |out| {
        let rows = || tiles.chunks(placement.size[0] as usize);
        out.write_all(header.as_bytes())?;
        write_rows(out, "t", rows(), |tile| tile.terrain)?;
        out.write_all(object_lines.as_bytes())?;
        // Each set of rows holds four extras, as the bits of one hex digit for each tile.
        for set in 0..extra_names(classic).len().div_ceil(4) {
            write_rows(out, &format!("e{set:02}_"), rows(), |tile| {
                char::from_digit((tile.extras >> (4 * set) & 0xf) as u32, 16).unwrap_or('0')
            })?;
        }
        Ok(())
    })?;
    let other_layers = other_used_layers(map).join(", ");
    if !other_layers.is_empty() {
        notes.push(format!("Freeciv has one layer, so these were left out: {other_layers}"));
    }
    let metadata = map.metadata();
    counts.add("players were left out", metadata.players.len());
    let custom_planes = map.layers().iter().flat_map(|layer| layer.custom_planes.iter());
    counts.add("planes of mods were left out", custom_planes.count());
    let scenario = &metadata.scenario;
    counts.add("objectives and triggers were left out", scenario.objectives.len() + scenario.triggers.len());
    counts.add("the briefing was left out", usize::from(!scenario.briefing.is_empty()));
    counts.add("regions were left out", metadata.regions.len());
    counts.add("the map's properties were left out", metadata.properties.len());
    notes.extend(counts.notes());
    Ok(notes)
}
