//! Writing a map as canonical text.
//!
//! The same map always gives the same bytes, and one changed hex changes one line of each plane that it touches. A
//! map that is over a limit of the reader is refused, so every file that is written can be read again.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use super::custom_plane_rows::{RowWriter, custom_plane_style, spare_symbols};
use super::limits;
use super::map_records::{ObjectRecord, PlayerRecord, RegionRecord};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Cell, Class, LayerIndex, Legend, Map, Plane, PlaneStyle, PlaneValue};
use crate::text::{MAX_BYTES, Restored, Syntax, ron_line, stored_path};

/// About how many hexes are turned into text at a time. A smaller map is written on the caller's thread alone.
const HEXES_IN_BAND: u32 = 1 << 18;
/// The spaces for each level of nesting.
const INDENT: usize = 4;

/// Writes the map with its comments. Gives a note on any comments that had to be left out.
pub(crate) fn write_map(map: &Map, syntax: Syntax, out: &mut dyn Write) -> io::Result<Option<String>> {
    let out = &mut SizeLimitedWriter { out, bytes_left: MAX_BYTES };
    if map.comments.is_empty() || syntax == Syntax::Json {
        write_document(map, syntax, out)?;
        return Ok(map.comments.loss_in("JSON"));
    }
    let mut bytes = Vec::new();
    write_document(map, syntax, &mut SizeLimitedWriter { out: &mut bytes, bytes_left: MAX_BYTES })?;
    let Restored { text, loss } = map.comments.restore(String::from_utf8(bytes).map_err(io::Error::other)?);
    out.write_all(text.as_bytes())?;
    Ok(loss)
}

fn write_document(map: &Map, syntax: Syntax, out: &mut dyn Write) -> io::Result<()> {
    let (metadata, grid) = (map.metadata(), map.grid());
    // Counting the kinds that are in use reads every hex, so it is done only if the table is over the limit.
    let mut kinds = 0;
    if map.kinds().len() > limits::KINDS.max {
        kinds = map.layer_indices().map(|layer| map.kinds_on(layer).count()).sum();
    }
    // A file that could not be opened again must never take the place of one that can.
    for (limit, count) in [
        (limits::OBJECTS, map.objects.iter().count() + metadata.regions.len()),
        (limits::LAYERS, map.layers().len()),
        (limits::PLAYERS, metadata.players.len()),
        (limits::TECHS, metadata.players.iter().map(|player| player.techs.len()).max().unwrap_or(0)),
        (limits::MODS, metadata.mods.len()),
        (limits::KINDS, kinds),
        (limits::OBJECTIVES, metadata.scenario.objectives.len()),
        (limits::TRIGGERS, metadata.scenario.triggers.len()),
    ] {
        if count > limit.max {
            return Err(io::Error::other(limit.error()));
        }
    }
    let mut printer = Printer { out, syntax, depth: 0, after_item: false };
    printer.record(None, |printer| {
        printer.value(Some("format"), &super::format_for(map))?;
        for (field, text) in
            [("name", &metadata.name), ("author", &metadata.author), ("description", &metadata.description)]
        {
            printer.value_unless(text.is_empty(), field, text)?;
        }
        printer.value(Some("width"), &grid.width())?;
        printer.value(Some("height"), &grid.height())?;
        printer.value(Some("layout"), &grid.layout().id())?;
        printer.value(Some("wrap"), &grid.wrap().id())?;
        let mods: Vec<_> = metadata.mods.iter().map(|path| stored_path(path)).collect();
        printer.value_unless(mods.is_empty(), "mods", &mods)?;
        printer.value_unless(metadata.generated.is_none(), "generated", &metadata.generated)?;
        printer.value_unless(metadata.properties.is_empty(), "properties", &metadata.properties)?;
        printer.value_unless(
            metadata.property_types.is_empty(),
            "property_types",
            &metadata.property_types,
        )?;
        printer.lines("players", metadata.players.iter().cloned().map(PlayerRecord::from))?;
        printer.list("layers", |printer| {
            map.layer_indices()
                .try_for_each(|layer| printer.record(None, |printer| write_layer(map, layer, printer)))
        })?;
        let mut objects: Vec<_> = map.objects.iter().collect();
        objects.sort_by_key(|object| (map.layer_index(&object.layer), *object));
        for class in Class::ALL {
            let of_class = objects.iter().filter(|object| object.class == class);
            printer.lines(class.plural(), of_class.map(|object| ObjectRecord::new(object)))?;
        }
        printer.lines("regions", metadata.regions.iter().cloned().map(RegionRecord::from))?;
        let scenario = &metadata.scenario;
        printer.value_unless(scenario.briefing.is_empty(), "briefing", &scenario.briefing)?;
        printer.lines("objectives", scenario.objectives.iter())?;
        printer.lines("triggers", scenario.triggers.iter())
    })?;
    out.write_all(b"\n")
}

/// The planes of a layer that a file holds, each with its symbols.
pub(crate) fn legends(map: &Map, index: LayerIndex) -> BTreeMap<Plane, Legend> {
    let layer = map.layer(index);
    let kinds = map.kinds_on(index);
    let used = || kinds.clone().map(|(kind, _)| &kind.content);
    let is_written = |plane: &Plane| {
        // With a mod missing, no value is known to be the default.
        let is_explicit = (index, *plane) == (map.surface(), Plane::Terrain)
            || layer.explicit_planes.contains(plane)
            || map.rules().lacks_mods;
        used().any(|content| {
            let value = content.stored(*plane);
            !value.is_none() && (is_explicit || *value != layer.default_value(*plane, content, map.rules()))
        })
    };
    let planes = Plane::ALL.into_iter().filter(is_written);
    planes
        .map(|plane| (plane, legend(map, index, plane, used().map(|content| content.stored(plane)))))
        .collect()
}

fn write_layer(map: &Map, index: LayerIndex, printer: &mut Printer<'_>) -> io::Result<()> {
    let layer = map.layer(index);
    printer.value(Some("id"), layer.id())?;
    printer.value_unless(layer.properties.is_empty(), "properties", &layer.properties)?;
    for (plane, legend) in legends(map, index) {
        let by_value: BTreeMap<_, _> = legend.iter().map(|(symbol, value)| (value, *symbol)).collect();
        let symbols = map.kinds().iter().map(|kind| by_value.get(kind.content.stored(plane)).copied());
        let symbols: Vec<_> = symbols.collect();
        if legend.len() > limits::LEGEND.max {
            return Err(io::Error::other(limits::LEGEND.error()));
        }
        printer.record(Some(plane.id()), |printer| {
            printer.legend(&legend)?;
            printer.list("rows", |printer| write_rows(map, index, &symbols, printer))
        })?;
    }
    write_custom_planes(map, index, printer)
}

fn write_custom_planes(map: &Map, layer: LayerIndex, printer: &mut Printer<'_>) -> io::Result<()> {
    let planes = &map.layer(layer).custom_planes;
    if planes.is_empty() {
        return Ok(());
    }
    let most_words = planes.iter().map(|(_, plane)| plane.words().len()).max().unwrap_or(0);
    for (limit, count) in [(limits::CUSTOM_PLANES, planes.iter().count()), (limits::PLANE_WORDS, most_words)]
    {
        if count > limit.max {
            return Err(io::Error::other(limit.error()));
        }
    }
    printer.block(Some("planes"), ['{', '}'], |printer| {
        for (id, plane) in planes.iter() {
            let style = custom_plane_style(map, id, plane);
            let rows = RowWriter::new(&style, plane);
            printer.record(Some(&printer.key(id)?), |printer| {
                if let PlaneStyle::Legend(legend) = &style {
                    printer.custom_legend(legend)?;
                }
                printer.lines("rows", (0..map.grid().height()).map(|row| rows.text(plane, row)))
            })?;
        }
        Ok(())
    })
}

/// Writes the rows of one plane. `symbols` has the plane's symbol for each cell that the layer uses.
fn write_rows(
    map: &Map,
    index: LayerIndex,
    symbols: &[Option<char>],
    printer: &mut Printer<'_>,
) -> io::Result<()> {
    let (layer, width, height) = (map.layer(index), map.grid().width(), map.grid().height());
    let needs_escapes =
        symbols.iter().flatten().any(|symbol| symbol.is_control() || "\"\\".contains(*symbol));
    if needs_escapes || !symbols.iter().flatten().all(char::is_ascii) {
        let mut cells = vec![Cell::default(); width as usize];
        for row in 0..height {
            layer.read_row(row, &mut cells);
            let text: String = cells.iter().filter_map(|cell| symbols[cell.index()]).collect();
            if needs_escapes {
                printer.value(None, &text)?;
            } else {
                printer.item(None, format_args!("\"{text}\""))?;
            }
        }
        return Ok(());
    }

    // Nearly every plane has only plain ASCII symbols. Its rows are made as bytes, in bands, and each band is written
    // while the next is being made.
    let bytes: Vec<_> = symbols.iter().map(|symbol| symbol.unwrap_or_default() as u8).collect();
    let line_start = format!("\n{:indent$}\"", "", indent = printer.depth * INDENT);
    let band_height = HEXES_IN_BAND.div_ceil(width);
    let make_band = |top: u32, text: &mut Vec<u8>| {
        text.clear();
        for row in top..height.min(top + band_height) {
            if row > 0 {
                text.push(b',');
            }
            text.extend_from_slice(line_start.as_bytes());
            let start = text.len();
            text.resize(start + width as usize, 0);
            layer.look_up_run(Coord::new(0, row), &bytes, &mut text[start..]);
            text.push(b'"');
        }
    };
    let (mut band, mut next_band) = (Vec::new(), Vec::new());
    make_band(0, &mut band);
    for top in (band_height..height).step_by(band_height as usize) {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| make_band(top, &mut next_band));
            printer.out.write_all(&band)
        })?;
        std::mem::swap(&mut band, &mut next_band);
    }
    printer.after_item = true;
    printer.out.write_all(&band)
}

/// Gives a symbol to each of `values`. A symbol that the map was loaded with is kept. A new value takes the ruleset's
/// symbol, or else the first free one.
fn legend<'a>(map: &Map, layer: LayerIndex, plane: Plane, values: impl Iterator<Item = &'a Id>) -> Legend {
    let mut unplaced = BTreeSet::new();
    let values: Vec<_> = values.filter(|value| unplaced.insert(*value)).collect();
    let loaded = map.layer(layer).legends.get(&plane).into_iter().flatten();
    let mut legend: Legend = loaded.filter(|(_, value)| unplaced.remove(value)).cloned().collect();
    let mut taken: BTreeSet<_> = legend.iter().map(|(symbol, _)| *symbol).collect();
    for value in &values {
        let preferred = if value.is_none() {
            Some('-')
        } else {
            plane.entry(map.rules(), value.as_str()).and_then(|entry| entry.symbol)
        };
        if let Some(symbol) = preferred.filter(|symbol| unplaced.contains(value) && taken.insert(*symbol)) {
            unplaced.remove(value);
            legend.push((symbol, Id::clone(value)));
        }
    }
    let free = spare_symbols().filter(|symbol| !taken.contains(symbol));
    legend.extend(free.zip(values.into_iter().filter(|value| unplaced.contains(value)).cloned()));
    legend
}

#[derive(Debug, thiserror::Error)]
#[error("the file would be larger than the limit of {} GiB", MAX_BYTES >> 30)]
struct MapTooLarge;

/// A writer that fails once the file is too large to be read again.
struct SizeLimitedWriter<'a> {
    out: &'a mut dyn Write,
    bytes_left: u64,
}

impl Write for SizeLimitedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let too_large = || io::Error::other(MapTooLarge);
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Lays out RON and JSON alike, one item to a line.
struct Printer<'a> {
    out: &'a mut dyn Write,
    syntax: Syntax,
    depth: usize,
    after_item: bool,
}

impl Printer<'_> {
    fn item(&mut self, field: Option<&str>, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        if self.depth > 0 {
            write!(
                self.out,
                "{}\n{:indent$}",
                if self.after_item { "," } else { "" },
                "",
                indent = self.depth * INDENT
            )?;
        }
        self.after_item = true;
        match (field, self.syntax) {
            (None, _) => self.out.write_fmt(text),
            (Some(field), Syntax::Ron) => write!(self.out, "{field}: {text}"),
            (Some(field), Syntax::Json) => write!(self.out, "\"{field}\": {text}"),
        }
    }

    fn line(&self, value: &impl Serialize) -> io::Result<String> {
        match self.syntax {
            Syntax::Ron => ron_line(value).map_err(io::Error::other),
            Syntax::Json => Ok(serde_json::to_string(value)?),
        }
    }

    fn value(&mut self, field: Option<&str>, value: &impl Serialize) -> io::Result<()> {
        let line = self.line(value)?;
        self.item(field, format_args!("{line}"))
    }

    fn value_unless(&mut self, skipped: bool, field: &str, value: &impl Serialize) -> io::Result<()> {
        if skipped { Ok(()) } else { self.value(Some(field), value) }
    }

    fn legend(&mut self, legend: &Legend) -> io::Result<()> {
        let entry = |(symbol, value): &(char, Id)| {
            Ok(format!("{}: {}", self.line(&symbol.to_string())?, self.line(value)?))
        };
        let entries = legend.iter().map(entry).collect::<io::Result<Vec<_>>>()?;
        self.item(Some("legend"), format_args!("{{{}}}", entries.join(", ")))
    }

    /// Numbers are written as numbers, and all else in quotes.
    fn custom_legend(&mut self, legend: &[(char, Option<PlaneValue>)]) -> io::Result<()> {
        let mut entries = Vec::new();
        for (symbol, value) in legend {
            let value = match value {
                Some(PlaneValue::Number(number)) => number.to_string(),
                Some(PlaneValue::Word(word)) => self.line(word)?,
                None => self.line(&Id::NONE)?,
            };
            entries.push(format!("{}: {value}", self.line(&symbol.to_string())?));
        }
        self.item(Some("legend"), format_args!("{{{}}}", entries.join(", ")))
    }

    /// The `field` under which an entry of a map is printed. JSON's quotes are added when it is printed.
    fn key(&self, id: &Id) -> io::Result<String> {
        let quoted = self.line(id)?;
        Ok(if self.syntax == Syntax::Json { quoted[1..quoted.len() - 1].to_owned() } else { quoted })
    }

    fn block(
        &mut self,
        field: Option<&str>,
        [open, close]: [char; 2],
        body: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.item(field, format_args!("{open}"))?;
        self.depth += 1;
        self.after_item = false;
        body(self)?;
        let comma = if self.after_item && self.syntax == Syntax::Ron { "," } else { "" };
        self.depth -= 1;
        self.after_item = true;
        write!(self.out, "{comma}\n{:indent$}{close}", "", indent = self.depth * INDENT)
    }

    fn record(
        &mut self,
        field: Option<&str>,
        body: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.block(field, if self.syntax == Syntax::Ron { ['(', ')'] } else { ['{', '}'] }, body)
    }

    fn list(&mut self, field: &str, body: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.block(Some(field), ['[', ']'], body)
    }

    /// A list with one value to a line, left out if it is empty.
    fn lines(&mut self, field: &str, values: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
        let mut values = values.peekable();
        if values.peek().is_none() {
            return Ok(());
        }
        self.list(field, |printer| values.try_for_each(|value| printer.value(None, &value)))
    }
}
