//! From a map file's text to a map, or to the place and cause of its first fault.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::map_records::{LayerRecord, MapRecord, PlaneRecord};
use super::{FORMAT, limits};
use crate::error::{Error, Message, Result};
use crate::grid::{Grid, Layout, MAX_MAP_SIDE, Wrap};
use crate::id::Id;
use crate::map::{Cell, Class, Content, Legend, Map, Metadata, Plane};
use crate::rules::{Mod, Rules, SURFACE};
use crate::text::Key::{Field, Item};
use crate::text::{Comments, Source, Syntax, counted};

/// For a text that is no file, and so has no folder in which to look for mods.
pub(crate) fn parse_map(text: &str, syntax: Syntax, rules: &Arc<Rules>) -> Result<Map> {
    parse_map_with_mods(text, syntax, |_| Arc::clone(rules))
}

/// `ruleset` is given the mods that the map names, and may rewrite their paths.
pub(crate) fn parse_map_with_mods(
    text: &str,
    syntax: Syntax,
    ruleset: impl FnOnce(&mut [PathBuf]) -> Arc<Rules>,
) -> Result<Map> {
    let source = &Source::new(text, syntax).with_limits(limits::ALL);
    let record: MapRecord<'_> = source.parse("map", FORMAT)?;
    let grid = read_grid(&record, source)?;
    check_ids("layers", record.layers.iter().map(|layer| &layer.id), source)?;
    check_ids("players", record.players.iter().map(|player| &*player.id), source)?;
    check_ids("regions", record.regions.iter().map(|region| &region.id), source)?;
    if !record.layers.iter().any(|layer| layer.id == SURFACE) {
        return Err(
            source.error_at(&[Field("layers")], Message::new("every map needs the layer \"surface\""))
        );
    }
    if let Some(item) = record.mods.iter().position(|path| !path.to_lowercase().ends_with(Mod::EXTENSION)) {
        let cause = format!("the name of a mod ends in {}", Mod::EXTENSION);
        return Err(source.error_at(&[Field("mods"), Item(item)], Message::new(cause)));
    }
    let mut mods: Vec<_> = record.mods.iter().map(|path| PathBuf::from(path.replace('\\', "/"))).collect();
    let mut map = Map::with_layers(grid, &ruleset(&mut mods), record.layers.iter().map(|layer| &layer.id));
    for (item, layer) in record.layers.iter().enumerate() {
        read_layer(&mut map, layer, item, source)?;
    }
    for class in Class::ALL {
        read_objects(&mut map, &record, class, source)?;
    }
    for (item, region) in record.regions.iter().enumerate() {
        let fault = |field, cause| {
            source.error_at(&[Field("regions"), Item(item), Field(field)], Message::new(cause))
        };
        region
            .hexes
            .iter()
            .try_for_each(|at| grid.check(*at).map(drop))
            .map_err(|cause| fault("hexes", cause.to_string()))?;
        if !region.layer.is_none() {
            map.require_layer(&region.layer).map_err(|cause| fault("layer", cause.to_string()))?;
        }
    }
    let MapRecord { name, author, description, generated, properties, players, regions, .. } = record;
    let players = players.into_iter().map(Into::into).collect();
    let regions = regions.into_iter().map(Into::into).collect();
    *map.metadata_mut() =
        Metadata { name, author, description, players, regions, generated, mods, properties };
    map.comments = Comments::of(text);
    Ok(map)
}

fn read_grid(record: &MapRecord<'_>, source: &Source<'_>) -> Result<Grid> {
    let fault = |field| move |cause| source.error_at(&[Field(field)], Message::new(cause));
    let layout =
        record.layout.as_deref().map_or(Ok(Layout::default()), Layout::parse).map_err(fault("layout"))?;
    let wrap = record.wrap.as_deref().map_or(Ok(Wrap::default()), Wrap::parse).map_err(fault("wrap"))?;
    let sides = [("width", record.width), ("height", record.height)];
    let suspect =
        sides.iter().find(|(_, side)| !(1..=MAX_MAP_SIDE).contains(side)).map_or("wrap", |side| side.0);
    Grid::new(record.width, record.height, layout, wrap)
        .map_err(|error| source.error_at(&[Field(suspect)], error))
}

fn check_ids<'a>(list: &str, ids: impl Iterator<Item = &'a Id>, source: &Source<'_>) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (item, id) in ids.enumerate() {
        let cause = if id.is_none() {
            format!("each of the {list} needs an `id`")
        } else if !seen.insert(id) {
            format!("two of the {list} have the id {id:?}")
        } else {
            continue;
        };
        return Err(source.error_at(&[Field(list), Item(item), Field("id")], Message::new(cause)));
    }
    Ok(())
}

fn read_objects(map: &mut Map, record: &MapRecord<'_>, class: Class, source: &Source<'_>) -> Result<()> {
    let records = record.objects(class);
    if matches!(class, Class::Unit | Class::City) {
        check_ids(class.plural(), records.iter().map(|object| &object.id), source)?;
    }
    for (item, record) in records.iter().enumerate() {
        let fault = |field, cause| {
            source.error_at(&[Field(class.plural()), Item(item), Field(field)], Message::new(cause))
        };
        let object = record.object(class).map_err(|(field, cause)| fault(field, cause))?;
        map.grid().check(object.at).map_err(|cause| fault("at", cause.to_string()))?;
        map.require_layer(&object.layer).map_err(|cause| fault("layer", cause.to_string()))?;
        map.objects.add(object);
    }
    Ok(())
}

/// The legend entry of each plane for one hex.
type Combination = [u16; Plane::ALL.len()];

struct PlaneReader<'a> {
    plane: Plane,
    record: &'a PlaneRecord<'a>,
    legend: Legend,
    /// By byte.
    ascii: [Option<u16>; 256],
    others: FxHashMap<char, u16>,
}

impl<'a> PlaneReader<'a> {
    fn new(plane: Plane, record: &'a PlaneRecord<'a>) -> Result<Self, String> {
        let mut reader =
            Self { plane, record, legend: Legend::new(), ascii: [None; 256], others: FxHashMap::default() };
        for (key, value) in &record.legend {
            let symbol =
                key.parse::<char>().map_err(|_| format!("the legend's key {key:?} is not one character"))?;
            let entry = u16::try_from(reader.legend.len()).map_err(|_| limits::LEGEND.error().to_string())?;
            let earlier = match reader.ascii[..128].get_mut(symbol as usize) {
                Some(slot) => slot.replace(entry),
                None => reader.others.insert(symbol, entry),
            };
            if earlier.is_some() {
                return Err(format!("the legend has {key:?} twice"));
            }
            reader
                .legend
                .push((symbol, if plane.is_set() { Id::set(value.members()) } else { value.clone() }));
        }
        Ok(reader)
    }

    fn read_row(&self, row: usize, combinations: &mut [Combination]) -> Result<(), String> {
        let text = &self.record.rows[row].0;
        let (plane, width) = (self.plane as usize, combinations.len());
        // Most rows are sound and all ASCII, and need no more than this.
        if text.len() == width {
            let mut is_sound = true;
            for (symbol, combination) in text.bytes().zip(&mut *combinations) {
                let entry = self.ascii[usize::from(symbol)];
                is_sound &= entry.is_some();
                combination[plane] = entry.unwrap_or_default();
            }
            if is_sound {
                return Ok(());
            }
        }
        let length = text.chars().count();
        if length != width {
            return Err(format!(
                "row {row} has {}, but the map is {width} wide",
                counted(length, "hex", "hexes")
            ));
        }
        for (column, (symbol, combination)) in text.chars().zip(combinations).enumerate() {
            let entry = if symbol.is_ascii() {
                self.ascii[symbol as usize]
            } else {
                self.others.get(&symbol).copied()
            };
            combination[plane] =
                entry.ok_or_else(|| format!("{symbol:?} at hex ({column}, {row}) is not in the legend"))?;
        }
        Ok(())
    }

    fn value(&self, combination: Combination) -> Id {
        self.legend[usize::from(combination[self.plane as usize])].1.clone()
    }
}

fn read_layer(map: &mut Map, record: &LayerRecord<'_>, item: usize, source: &Source<'_>) -> Result<()> {
    let layer = map.require_layer(&record.id).map_err(Error::message)?;
    let (width, height) = (map.grid().width() as usize, map.grid().height() as usize);
    let fault = |plane: Plane, within: &[_], cause: String| {
        let path = [&[Field("layers"), Item(item), Field(plane.id())], within].concat();
        source.error_at(&path, Message::new(format!("{} of {}: {cause}", plane.id(), record.id)))
    };
    let mut readers = Vec::new();
    for (plane, record) in Plane::ALL.into_iter().filter_map(|plane| Some((plane, record.plane(plane)?))) {
        if record.rows.len() != height {
            let cause =
                format!("it has {}, but the map is {height} high", counted(record.rows.len(), "row", "rows"));
            return Err(fault(plane, &[Field("rows")], cause));
        }
        readers
            .push(PlaneReader::new(plane, record).map_err(|cause| fault(plane, &[Field("legend")], cause))?);
    }

    let mut known = FxHashMap::<u128, Cell>::default();
    let (mut combinations, mut cells) = (vec![Combination::default(); width], Vec::with_capacity(width));
    for row in 0..if readers.is_empty() { 0 } else { height } {
        for reader in &readers {
            let fault = |cause| fault(reader.plane, &[Field("rows"), Item(row)], cause);
            reader.read_row(row, &mut combinations).map_err(fault)?;
        }
        cells.clear();
        // Rock and sea come in long runs, each of which is looked up once.
        for run in combinations.chunk_by(|one, next| one == next) {
            let key = run[0].iter().rfold(0, |key, entry| key << 16 | u128::from(*entry));
            let cell = *known.entry(key).or_insert_with(|| {
                let mut content = Content::default();
                readers.iter().for_each(|reader| content[reader.plane] = reader.value(run[0]));
                map.intern(layer, content)
            });
            cells.resize(cells.len() + run.len(), cell);
        }
        map.set_row(layer, row as u32, &cells);
        if map.kinds().len().max(known.len()) > limits::KINDS.max {
            return Err(source.error_at(&[Field("layers"), Item(item)], Message::new(limits::KINDS.error())));
        }
    }
    // Doline leaves out a plane that is all its default, so one that is there was meant for other defaults.
    let is_all_default = |plane: &Plane| {
        let mut contents = known.values().map(|cell| &map.kind(*cell).content);
        contents
            .all(|content| content[*plane] == map.layer(layer).default_value(*plane, content, map.rules()))
    };
    let given = Plane::WITH_DEFAULTS.into_iter().filter(|plane| record.plane(*plane).is_some());
    let explicit_planes = Arc::new(given.filter(is_all_default).collect());
    let layer = map.layer_mut(layer);
    layer.explicit_planes = explicit_planes;
    layer.properties = Arc::new(record.properties.clone());
    layer.legends = Arc::new(readers.into_iter().map(|reader| (reader.plane, reader.legend)).collect());
    Ok(())
}
