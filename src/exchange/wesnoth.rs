//! Import of Wesnoth's maps. Caves go below ground, and all else on the surface.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::Deserialize;

use super::{Meaning, Opened, Opener, Tally};
use crate::error::{Error, Position, Result};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::{Class, Map, Object, Player, Region};
use crate::rules::SURFACE;
use crate::survey::areas;
use crate::text::{self, counted};

const MOST_NAMES: usize = 10_000;

/// Codes, and what they are in the open air and in a cave.
type Row = (String, String, String);

#[derive(Deserialize)]
struct Table {
    bases: Vec<Row>,
    overlays: Vec<Row>,
    unknown: String,
    over_floor: String,
    over_wall: String,
    entrance: Id,
}

/// The longest listed code that `code` starts with, and its row.
fn look_up<'a>(rows: &'a [Row], code: &str) -> Option<(&'a str, &'a Row)> {
    let all = rows.iter().flat_map(|row| row.0.split(' ').map(move |listed| (listed, row)));
    all.filter(|(listed, _)| code.starts_with(listed)).max_by_key(|(listed, _)| listed.len())
}

/// The hexes that are played, as text.
struct Board<'a> {
    grid: Grid,
    by_code: BTreeMap<&'a str, Vec<Coord>>,
    named: Vec<(&'a str, Coord)>,
}

impl<'a> Board<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let fault = |line, cause: String| Error::at(Position { line, column: 1 }, cause);
        let lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let is_borderless = |line: &str| line.contains('=') && line.replace(' ', "") == "border_size=0";
        let border = u32::from(!lines.clone().any(|(_, line)| is_borderless(line)));
        let rows = lines.filter(|(_, line)| !line.contains('='));
        let cells = |row: &'a str| row.trim_end_matches(',').split(',');
        let (first, width) = rows.clone().next().map_or((1, 0), |(line, row)| (line, cells(row).count()));
        let size = [width, rows.clone().count()]
            .map(|side| u32::try_from(side).unwrap_or(u32::MAX).saturating_sub(2 * border));
        if size.contains(&0) {
            return Err(fault(
                first,
                "this is no Wesnoth map: that has at least three rows of three codes, with commas between"
                    .into(),
            ));
        }
        let grid =
            Grid::new(size[0], size[1], Layout::OddQ, Wrap::None).map_err(|cause| fault(first, cause))?;
        let mut board = Self { grid, by_code: BTreeMap::new(), named: Vec::new() };
        for (y, (line, row)) in (0_u32..).zip(rows) {
            if cells(row).count() != width {
                let count = counted(cells(row).count(), "hex", "hexes");
                return Err(fault(line, format!("this row has {count}, but the first has {width}")));
            }
            for (x, cell) in (0_u32..).zip(cells(row)) {
                let (mut words, at) =
                    (cell.split_whitespace(), Coord::new(x.wrapping_sub(border), y.wrapping_sub(border)));
                let code = words
                    .next_back()
                    .ok_or_else(|| fault(line, format!("hex {} of this row has no code", x + 1)))?;
                if grid.contains(at) {
                    board.by_code.entry(code).or_default().push(at);
                    board.named.extend(words.take(MOST_NAMES + 1).map(|name| (name, at)));
                }
                if board.named.len().max(board.by_code.len()) > MOST_NAMES {
                    let most = text::thousands(MOST_NAMES);
                    return Err(fault(
                        line,
                        format!("a Wesnoth map has at most {most} named places, and as many codes"),
                    ));
                }
            }
        }
        Ok(board)
    }
}

/// Whether each hex is in a cave. One that could be either follows the nearest that is `known`.
fn spread(grid: Grid, mut known: Vec<Option<bool>>) -> Vec<bool> {
    let mut frontier: VecDeque<_> = grid.coords().filter(|at| known[grid.index(*at)].is_some()).collect();
    while let Some(at) = frontier.pop_front() {
        for next in grid.neighbours(at) {
            if known[grid.index(next)].is_none() {
                known[grid.index(next)] = known[grid.index(at)];
                frontier.push_back(next);
            }
        }
    }
    known.into_iter().map(Option::unwrap_or_default).collect()
}

/// Gives whether each hex is in a cave.
fn lay_ground(map: &mut Map, board: &Board<'_>, table: &Table, tally: &mut Tally) -> Vec<bool> {
    let (grid, surface) = (board.grid, Id::new(SURFACE));
    let (mut known, mut meanings) = (vec![None; grid.area()], Vec::new());
    for (code, hexes) in &board.by_code {
        let (base, overlay) = code.split_once('^').unwrap_or((code, ""));
        let found = [
            look_up(&table.bases, base).or(look_up(&table.bases, &table.unknown)),
            look_up(&table.overlays, overlay),
        ];
        for ((found, code), sign) in found.iter().zip([base, overlay]).zip(["", "^"]) {
            match found {
                Some((listed, _)) if *listed != code => tally.add(
                    format!("the unknown code {sign}{code} was read by its class, as {sign}{listed}"),
                    hexes.len(),
                ),
                None if !code.is_empty() => {
                    tally.add(format!("the unknown code {sign}{code} was left out"), hexes.len())
                }
                Some((_, (_, open, cave)))
                    if open.is_empty() && cave.is_empty() && !code.starts_with('_') =>
                {
                    tally.add("decoration was left out", hexes.len())
                }
                _ => {}
            }
        }
        let side = found[0]
            .and_then(|(_, (_, open, cave))| (open.is_empty() || cave.is_empty()).then_some(open.is_empty()));
        hexes.iter().for_each(|at| known[grid.index(*at)] = side);
        let rows = || found.iter().flatten().map(|(_, row)| row);
        let [open, cave] = [
            rows().map(|row| row.1.as_str()).collect::<Vec<_>>(),
            rows().map(|row| row.2.as_str()).collect(),
        ];
        meanings.push((hexes, open.join(" "), cave.join(" ")));
    }
    let is_cave = spread(grid, known);
    for (hexes, open, cave) in meanings {
        let (below, above): (Vec<_>, Vec<_>) = hexes.iter().partition(|at| is_cave[grid.index(**at)]);
        Meaning::lenient(&open, map.rules()).lay(map, &surface, &above);
        Meaning::lenient(&cave, map.rules()).lay(map, &surface, &below);
        let is_floor =
            below.first().zip(map.top_floor()).is_some_and(|(at, floor)| map.hex(floor, *at).undermined);
        Meaning::lenient(if is_floor { &table.over_floor } else { &table.over_wall }, map.rules())
            .lay(map, &surface, &below);
    }
    is_cave
}

pub(super) fn read(path: &Path, opener: &Opener) -> Result<Opened> {
    let (text, table) =
        (text::read(path)?, super::table::<Table>(include_str!("../../assets/exchange/wesnoth.ron"))?);
    let (mut board, mut tally) = (Board::parse(&text)?, Tally::default());
    let (grid, mut map) = (board.grid, Map::new(board.grid, &opener.rules));
    let is_cave = lay_ground(&mut map, &board, &table, &mut tally);
    let (surface, floor) = (map.surface(), map.top_floor().unwrap_or(map.surface()));
    let layer_of = |at: Coord| if is_cave[grid.index(at)] { floor } else { surface };
    let is_open = |at: Coord, layer: usize| layer_of(at) == layer && map.hex(layer, at).passable;
    let mouths =
        areas(grid, |at| is_open(at, floor) && grid.neighbours(at).any(|next| is_open(next, surface)));
    let mouths: Vec<_> = mouths.filter(|_| floor != surface).map(|mouth| mouth[mouth.len() / 2]).collect();
    tally.add(
        "hexes of cave and wall were put on the first floor, under hills and mountains",
        is_cave.iter().filter(|it| **it).count(),
    );
    tally.add("entrances were added where a cave meets the open air", mouths.len());
    mouths.into_iter().for_each(|at| {
        map.objects.add(Object::new(Class::Connection, table.entrance.clone(), SURFACE.into(), at))
    });
    board.named.sort_by_key(|(name, _)| (name.len(), *name));
    let mut taken = rustc_hash::FxHashSet::default();
    for (name, at) in board.named {
        let layer = map.layers()[layer_of(at)].id().clone();
        if name.bytes().all(|digit| digit.is_ascii_digit()) {
            let player = Player { id: Id::new(&format!("player_{name}")), ..map.newcomer([].iter()) };
            map.objects
                .add(Object { owner: player.id.clone(), ..Object::new(Class::Start, Id::NONE, layer, at) });
            if map.player(&player.id).is_none() {
                map.about_mut().players.push(player);
            }
        } else {
            let id = Id::from_name(name, "place", |id| taken.contains(id));
            taken.insert(id.clone());
            map.about_mut().regions.push(Region { id, layer, hexes: vec![at], ..Region::default() });
        }
    }
    map.about_mut().name = super::stem(path).replace('_', " ");
    Ok(Opened::imported(map, tally.notes().collect()))
}
