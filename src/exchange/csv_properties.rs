//! The properties of a map as one CSV table, with a row for each value. Fields that have no value give their defaults.

use std::io::{self, Write};

use crate::id::Id;
use crate::map::{Map, Record, Value};
use crate::text::csv_field;

/// Whether a map has declared fields, or property values that are not text. Only such a map exports its properties.
pub(super) fn has_typed_data(map: &Map) -> bool {
    !map.rules().fields.is_empty() || map.has_typed_values()
}

/// A value as one cell. A spreadsheet does not take a negative number for a formula, so numbers are not escaped.
pub(super) fn cell(value: &Value) -> String {
    if value.as_number().is_some() { value.to_string() } else { csv_field(&value.text()) }
}

pub(super) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "list,layer,column,row,id,kind,key,type,value")?;
    for (record, properties) in map.records() {
        let (list, id, kind) = match &record {
            Record::Map => ("map", Id::NONE, Id::NONE),
            Record::Layer(id) => ("layers", id.clone(), Id::NONE),
            Record::Player(id) => ("players", id.to_id(), Id::NONE),
            Record::Region { id, .. } => ("regions", id.clone(), Id::NONE),
            Record::Object(object) => (object.class.plural(), object.id.clone(), object.kind.clone()),
        };
        let [layer, id, kind] = [record.layer(), id, kind].map(|id| csv_field(id.as_str()));
        let at = record.at().map_or(",".into(), |at| format!("{},{}", at.column, at.row));
        for (key, value) in record.holder().with_defaults(map.rules(), properties) {
            writeln!(
                out,
                "{list},{layer},{at},{id},{kind},{},{},{}",
                csv_field(&key),
                value.type_name(),
                cell(&value)
            )?;
        }
    }
    Ok(())
}
