//! `map:stamp`, which puts down a stamp, and `map:stamp_hexes`, which says where it would lie.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, Result, Table, Value};

use super::sets::Hexes;
use crate::file::limits::OBJECTS;
use crate::file::{STAMP_EXTENSION, parse_stamp, stamp_names, stamp_text};
use crate::grid::{Coord, Hex, HexSet, HexTransform};
use crate::id::{Id, PlayerId};
use crate::map::{PasteOptions, Stamp};
use crate::script::luau::arguments::{self, Colon, Options, check_limit, optional, unknown};
use crate::script::luau::host::Host;
use crate::script::luau::object_index::object_bytes;
use crate::script::{Access, ScriptError};

const OPTIONS: [&str; 4] = ["turn", "flip", "owner", "transparent"];

/// The stamps that have been parsed so far, by name.
#[derive(Default)]
struct Stamps(RefCell<BTreeMap<Id, Arc<Stamp>>>);

/// Whether a script means the stamp that a recipe calls `file`. It may leave out the folder and the extension.
fn is_named(file: &str, name: &Id) -> bool {
    let file = file.to_lowercase();
    let stem = file.rsplit('/').next().and_then(|last| last.strip_suffix(STAMP_EXTENSION));
    *name == file.as_str() || stem == Some(name.as_str())
}

impl Stamps {
    fn find(&self, lua: &Lua, host: &Host, name: &Value) -> Result<Arc<Stamp>> {
        let name = arguments::id(name, "the stamp")?;
        host.budget.spend(4 * host.inputs.stamps.len())?;
        let given = host.inputs.stamps.iter().find(|(file, _)| is_named(file, &name));
        let known = given.map(|(_, stamp)| Arc::clone(stamp)).or_else(|| self.0.borrow().get(&name).cloned());
        known.map_or_else(|| self.parse(lua, host, &name), Ok)
    }

    fn parse(&self, lua: &Lua, host: &Host, name: &Id) -> Result<Arc<Stamp>> {
        let rules = Arc::clone(host.map().rules());
        let Some(text) = stamp_text(name.as_str(), &rules) else {
            let names = stamp_names(&rules);
            let known = names.iter().map(Id::as_str).chain(host.inputs.stamps.keys().map(String::as_str));
            return Err(unknown("stamp", name.as_str(), known));
        };
        host.budget.keep(lua, 4 * text.len())?;
        let stamp = parse_stamp(&text, &rules)
            .map_err(|error| ScriptError::BadStamp { name: name.clone(), cause: error.to_string() })?;
        Ok(Arc::clone(self.0.borrow_mut().entry(name.clone()).or_insert(Arc::new(stamp))))
    }
}

/// Gives the hex of the map for each offset from a stamp's middle. A stamp is flipped first, and then turned.
fn placement(host: &Host, middle: Coord, options: &Options) -> Result<impl Fn(Hex) -> Option<Coord> + use<>> {
    let grid = host.grid;
    let sixths = optional(options.get("turn"), |turn| arguments::whole(turn, "`turn`"))?.unwrap_or(0);
    let mut transform = HexTransform::clockwise(sixths.rem_euclid(6) as usize);
    if arguments::flag(options.get("flip"), "`flip`")? {
        transform = HexTransform::left_to_right(grid.layout()).then(transform);
    }
    Ok(move |offset| grid.coord(grid.hex(middle) + transform.apply(offset)))
}

/// The hexes that a stamp covers, and whether all of it is on the map.
fn footprint(
    lua: &Lua,
    host: &Rc<Host>,
    stamp: &Stamp,
    place: impl Fn(Hex) -> Option<Coord>,
) -> Result<(Hexes, bool)> {
    host.budget.spend(2 * stamp.hex_count())?;
    let set = HexSet::of(host.grid, stamp.offsets().filter_map(place));
    let is_whole = set.len() == stamp.hex_count();
    Ok((Hexes::new(lua, host, set)?, is_whole))
}

fn paste(
    lua: &Lua,
    host: &Rc<Host>,
    stamp: &Stamp,
    [layer, column, row, options]: [Value; 4],
) -> Result<Hexes> {
    let (layer, options) = (host.layer(&layer)?, Options::read(&options, &OPTIONS)?);
    let place = placement(host, host.coord(&column, &row)?, &options)?;
    let new_owner = optional(options.get("owner"), |owner| host.player(owner))?;
    let owner = |old: &PlayerId| new_owner.as_ref().filter(|_| !old.is_none()).unwrap_or(old).clone();
    let rock_is_transparent = arguments::flag(options.get("transparent"), "`transparent`")?;

    let (source, _) = stamp.picture();
    host.budget.spend(50 * source.kinds().len() + 2 * stamp.hex_count() * stamp.layer_count())?;
    let object_count = source.objects.iter().count();
    if object_count > 0 {
        // Pasting objects reads all those of the map, to keep their ids apart.
        let count = host.object_index().count + object_count;
        check_limit(count, &OBJECTS)?;
        host.budget.spend(40 * object_count + count)?;
        host.budget.keep(lua, source.objects.iter().map(|object| object_bytes(object)).sum())?;
    }
    let mut map = host.map_to_change(Some(layer))?;
    let kind_count = map.kinds().len();
    let may_change = |other| other == layer || host.inputs.access == Access::Everything;
    let options = PasteOptions {
        layer,
        place: &place,
        unfiltered: None,
        owner: &owner,
        may_change: &may_change,
        rock_is_transparent,
    };
    stamp.paste(&mut map, &options);
    host.forget_object_index();
    host.count_new_kinds(lua, &map, kind_count)?;
    Ok(footprint(lua, host, stamp, place)?.0)
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table) -> Result<()> {
    type StampArguments = (Colon, Value, Value, Value, Value, Value);
    type HexesArguments = (Colon, Value, Value, Value, Value);
    let stamps = Rc::new(Stamps::default());
    let shared = Rc::clone(&stamps);
    host.define(
        lua,
        map,
        "stamp",
        move |lua, host, (_, name, layer, column, row, options): StampArguments| {
            paste(lua, host, &*shared.find(lua, host, &name)?, [layer, column, row, options])
        },
    )?;
    host.define(lua, map, "stamp_hexes", move |lua, host, (_, name, column, row, options): HexesArguments| {
        let place = placement(host, host.coord(&column, &row)?, &Options::read(&options, &OPTIONS)?)?;
        footprint(lua, host, &*stamps.find(lua, host, &name)?, place)
    })
}
