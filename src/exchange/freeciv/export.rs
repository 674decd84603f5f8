//! Export of the surface, as a scenario for the classic ruleset.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::{Classic, EXCLUDED_NATIONS, NATIONS};
use crate::error::{Error, Result};
use crate::exchange::{Notes, Tally, add_map_file, has_extension};
use crate::file::Outputs;
use crate::grid::{Coord, Grid, Wrap};
use crate::map::{Class, HexKind, LayerIndex, Map, Plane, Properties, Reshape};

const SHORTEST_SIDE: u32 = 16;
/// In bytes.
const LONGEST_LABEL: usize = 63;
const MAX_TILES: u32 = 2_048_000;

/// How our grid lies in Freeciv's, whose odd lines are the shifted ones and whose height is even.
struct Fit {
    reshape: Reshape,
    /// The padded grid.
    grid: Grid,
    isometric: bool,
    /// In Freeciv's own columns and rows.
    size: [u32; 2],
}

impl Fit {
    fn new(old: Grid, notes: &mut Notes) -> Result<Self, String> {
        let (isometric, mut reshape) = (!old.layout().is_pointy(), Reshape::none(old));
        let (sides, staggered) = ([old.width(), old.height()], usize::from(!isometric));
        let least = if isometric { [2 * SHORTEST_SIDE, SHORTEST_SIDE / 2] } else { [SHORTEST_SIDE; 2] };
        let mut wraps = [old.wrap().x(), old.wrap().y()];
        for (axis, name) in ["column", "row"].into_iter().enumerate() {
            if wraps[axis] && sides[axis] < least[axis] {
                let way = ["east to west", "north to south"][axis];
                notes.push(format!(
                    "the wrap from {way} was left out, because Freeciv needs at least {} {name}s",
                    least[axis]
                ));
                wraps[axis] = false;
            }
            if axis == staggered && !old.layout().shifts_odd() {
                notes.push(format!("every hex moved by one {name}, so that it keeps its neighbours"));
                *if wraps[axis] { &mut reshape.shift[axis] } else { &mut reshape.margins[axis] } = 1;
            }
            let side = sides[axis].saturating_add_signed(reshape.margins[axis]);
            reshape.margins[2 + axis] =
                (side.max(least[axis]).next_multiple_of(1 + u32::from(axis == staggered)) - side) as i32;
        }
        reshape.wrap = Wrap::new(wraps[0], wraps[1]);
        let grid =
            reshape.grid(old).map_err(|cause| format!("with the padding that Freeciv needs, {cause}"))?;
        let size =
            if isometric { [grid.width() / 2, grid.height() * 2] } else { [grid.width(), grid.height()] };
        if size[0] * size[1] > MAX_TILES {
            return Err(format!(
                "Freeciv holds at most {MAX_TILES} tiles, and this map has {}",
                size[0] * size[1]
            ));
        }
        notes.extend((grid.area() > old.area()).then(|| {
            format!("the map was padded to {}×{} with inaccessible tiles", grid.width(), grid.height())
        }));
        Ok(Self { reshape, grid, isometric, size })
    }

    /// Freeciv's x and y for one of our hexes.
    fn tile(&self, at: Coord) -> [u32; 2] {
        let Coord { column, row } = self.reshape.coord(at, self.grid).unwrap_or_default();
        if self.isometric { [column / 2, 2 * row + column % 2] } else { [column, row] }
    }
}

/// A terrain's letter, and one bit for each extra.
#[derive(Clone, Copy, Default)]
struct Tile(char, u64);

fn extra_names(classic: &Classic) -> Vec<&str> {
    classic.extras.iter().chain(classic.resources.iter().map(|(name, _)| name)).map(String::as_str).collect()
}

fn tile_of(hex: &HexKind, count: usize, classic: &Classic, tally: &mut Tally) -> Tile {
    let (content, names) = (&hex.content, extra_names(classic));
    let own = classic.terrains.iter().find(|terrain| classic.id_of(&terrain.0) == content[Plane::Terrain]);
    let other = if hex.water { &classic.other_water } else { &classic.other_land };
    tally.add(format!("{} became {other}", content[Plane::Terrain]), count * usize::from(own.is_none()));
    let Some((_, letter, resources)) = own.or(classic.terrains.iter().find(|terrain| terrain.0 == *other))
    else {
        return Tile::default();
    };
    let mut tile = Tile(*letter, 0);
    for id in content[Plane::Extras].members().chain(content[Plane::Resource].members()) {
        match names.iter().position(|name| classic.id_of(name) == id) {
            Some(bit) if bit < classic.extras.len() || resources.iter().any(|name| name == names[bit]) => {
                tile.1 |= 1 << bit
            }
            _ => tally.add(format!("{id} on {} was left out", content[Plane::Terrain]), count),
        }
    }
    tally.add("owners of hexes were left out", count * usize::from(!content[Plane::Owner].is_none()));
    tile
}

/// Cut to what Freeciv keeps of it.
fn quoted(text: &str, most_bytes: usize, tally: &mut Tally) -> String {
    tally.add("texts were cut to the length that Freeciv takes", usize::from(text.len() > most_bytes));
    let text = text[..text.floor_char_boundary(most_bytes)]
        .replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('\n', r"\n");
    format!("\"{}\"", text.replace(char::is_control, " "))
}

/// The lines of its labels and starts, and how many starts there are.
fn objects(map: &Map, fit: &Fit, tally: &mut Tally) -> (String, usize) {
    let (mut labels, mut starts) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for object in map.objects.iter().filter(|object| !object.class.is_mark()) {
        let (tile, is_above) = (fit.tile(object.at), map.layer_index(&object.layer) == Some(map.surface()));
        match object.class {
            Class::Label if is_above => labels.entry(tile).or_default().push(object.name.as_str()),
            Class::Start if map.hex(map.surface(), object.at).passable && !starts.contains_key(&tile) => {
                tally.add("starts below ground were moved to the surface", usize::from(!is_above));
                starts.insert(tile, &object.properties);
            }
            class => tally.add(format!("{} were left out", class.plural()), 1),
        }
    }
    tally.add("labels that shared a hex were joined", labels.values().map(|texts| texts.len() - 1).sum());
    // The server cannot find room for starts on a small or a plain map.
    let (anyone, is_needed) = (Properties::new(), starts.is_empty());
    let land: Vec<_> =
        map.grid().coords().filter(|at| is_needed && map.hex(map.surface(), *at).passable).collect();
    starts.extend(
        [1, 3]
            .into_iter()
            .filter_map(|quarter| land.get(land.len() * quarter / 4))
            .map(|at| (fit.tile(*at), &anyone)),
    );
    tally.add("starts were added, because a game needs some", if is_needed { starts.len() } else { 0 });
    tally.add("it has no land, so no game can start on it", usize::from(starts.is_empty()));
    let mut lines = String::from_iter(labels.iter().map(|([x, y], texts)| {
        format!("label_{x}_{y}={}\n", quoted(&texts.join(" / "), LONGEST_LABEL, tally))
    }));
    lines += &format!("startpos_count={}\n", starts.len());
    if !starts.is_empty() {
        let row = |([x, y], start): (&[u32; 2], &&Properties)| {
            let excluded = start.get(EXCLUDED_NATIONS);
            let nations = excluded.or(start.get(NATIONS)).map_or("", String::as_str);
            format!(
                "{x},{y},{},{}\n",
                if excluded.is_some() { "TRUE" } else { "FALSE" },
                quoted(nations, 4000, tally)
            )
        };
        lines += &format!(
            "startpos={{\"x\",\"y\",\"exclude\",\"nations\"\n{}}}\n",
            String::from_iter(starts.iter().map(row))
        );
    }
    (lines, starts.len())
}

fn head(map: &Map, fit: &Fit, classic: &Classic, starts: usize, tally: &mut Tally) -> String {
    let (about, names, [width, height], wrap) =
        (map.metadata(), extra_names(classic), fit.size, fit.grid.wrap());
    let [name, authors, description] =
        [(&about.name, 255), (&about.author, 1000), (&about.description, 4000)]
            .map(|(text, most)| quoted(text, most, tally));
    let flags = [(wrap.x(), "WRAPX|"), (wrap.y(), "WRAPY|"), (fit.isometric, "ISO|"), (true, "HEX")];
    let topology = String::from_iter(flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)));
    let terrains = String::from_iter(
        classic.terrains.iter().map(|(name, letter, _)| format!("\"{name}\",\"{letter}\"\n")),
    );
    let (count, extras, players) = (names.len(), names.join("\",\""), starts.clamp(1, 8));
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
    rows.enumerate().try_for_each(|(y, row)| {
        writeln!(out, "{prefix}{y:04}=\"{}\"", String::from_iter(row.iter().map(&letter)))
    })
}

pub(in crate::exchange) fn write(map: &Map, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let (classic, mut notes, mut tally) = (&Classic::load()?, Notes::new(), Tally::default());
    let (fit, surface) = (Fit::new(map.grid(), &mut notes).map_err(Error::message)?, map.surface());
    let kinds = map.kinds().iter().zip(map.count_kinds(surface));
    let by_cell: Vec<_> = kinds
        .map(
            |(hex, count)| {
                if count == 0 { Tile::default() } else { tile_of(hex, count, classic, &mut tally) }
            },
        )
        .collect();
    let padding =
        classic.terrains.iter().find(|terrain| terrain.0 == classic.padding).map_or(' ', |terrain| terrain.1);
    let mut tiles = vec![Tile(padding, 0); fit.grid.area()];
    for at in map.grid().coords() {
        let [x, y] = fit.tile(at);
        tiles[(y * fit.size[0] + x) as usize] = by_cell[map.layer(surface).cell(at).index()];
    }
    let (objects, starts) = objects(map, &fit, &mut tally);
    let head = head(map, &fit, classic, starts, &mut tally);
    add_map_file(outputs, path, has_extension(path, ".gz"), |out| {
        let rows = || tiles.chunks(fit.size[0] as usize);
        out.write_all(head.as_bytes())?;
        write_rows(out, "t", rows(), |tile| tile.0)?;
        out.write_all(objects.as_bytes())?;
        (0..extra_names(classic).len().div_ceil(4)).try_for_each(|group| {
            write_rows(out, &format!("e{group:02}_"), rows(), |tile| {
                char::from_digit((tile.1 >> (4 * group) & 15) as u32, 16).unwrap_or('0')
            })
        })
    })?;
    let is_used =
        |layer: &LayerIndex| map.count_kinds(*layer)[map.layer(*layer).blank().index()] < map.grid().area();
    let others = map.layer_indices().filter(|layer| *layer != surface).filter(is_used);
    let others = Vec::from_iter(others.map(|layer| map.layer(layer).id().as_str())).join(", ");
    notes.extend(
        (!others.is_empty()).then(|| format!("Freeciv has one layer, so these were left out: {others}")),
    );
    let about = map.metadata();
    for (what, count) in [
        ("players", about.players.len()),
        ("regions", about.regions.len()),
        ("the map's properties", about.properties.len()),
    ] {
        tally.add(format!("{what} were left out"), count);
    }
    notes.extend(tally.notes());
    Ok(notes)
}
