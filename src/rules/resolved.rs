//! A whole ruleset, with its mods applied, as text for people and as JSON with a schema for games.
//!
//! All three are made from the descriptions in [`super::described`], so a new key of a mod needs no code here.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::Rules;
use super::described::{Choice, Control, FormValue, KeyInfo};
use super::rule_lists::RuleList;
use crate::id::Id;
use crate::text::stored_path;

/// The text has an entry's id and name in its heading, and says nothing of how the entry is shown.
const NOT_IN_TEXT: [&str; 6] = ["id", "name", "description", "category", "symbol", "look"];

/// Each list and each record of a mod, once. The ores are among the resources.
fn lists() -> impl Iterator<Item = &'static RuleList> {
    RuleList::all().iter().filter(|list| RuleList::of_key(list.key) == Some(*list))
}

/// Whether a key says anything about an entry of a loaded ruleset.
fn is_shown(list: &RuleList, key: &KeyInfo) -> bool {
    key.name != "remove" && !list.idle_keys.contains(&key.name)
}

impl Rules {
    /// The ruleset under the names that a mod uses. Every key is there, and one that has no value is null.
    pub fn to_json(&self) -> Value {
        let mods = self.mods.iter().map(|applied| {
            json!({"name": applied.name, "version": applied.version.as_ref().map(ToString::to_string)})
        });
        let mut json = json!({"mods": Value::from_iter(mods)});
        for list in lists() {
            json[list.key] = match list.noun {
                Some(_) => list.entries(self).iter().map(|entry| self.entry_json(list, entry.id)).collect(),
                None => self.entry_json(list, &Id::NONE),
            };
        }
        json
    }

    /// Writes [`Rules::to_json`] as a file holds it, with a key on each line.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{:#}", self.to_json())
    }

    /// The keys that are shown of an entry, or of a record that stands alone, with their values.
    fn shown_values(&self, list: &'static RuleList, id: &Id) -> Vec<(&'static KeyInfo, FormValue)> {
        let values = list.values(self, id).unwrap_or(FormValue::Absent);
        let pairs = list.control.keys().iter().zip(values.parts().iter().cloned());
        pairs.filter(|(key, _)| is_shown(list, key)).collect()
    }

    fn entry_json(&self, list: &'static RuleList, id: &Id) -> Value {
        let values = self.shown_values(list, id);
        values.iter().map(|(key, value)| (key.name, self.value_json(&key.control, value))).collect()
    }

    fn value_json(&self, control: &Control, value: &FormValue) -> Value {
        if let Control::Optional(inner) = control {
            return self.value_json(inner, value);
        }
        match value {
            FormValue::Absent => Value::Null,
            FormValue::Flag(is_on) => json!(is_on),
            FormValue::Integer(number) => json!(number),
            FormValue::Float(number) => json!(number),
            FormValue::Text(name) if *control == Control::Picture => json!(self.picture_as_written(name)),
            FormValue::Text(text) => json!(text),
            FormValue::Variant(name, None) => json!(name),
            FormValue::Variant(name, Some(number)) => json!({*name: number}),
            FormValue::List(items) => {
                let inner =
                    if let Control::List(inner) | Control::Pair(inner) = control { inner } else { control };
                items.iter().map(|item| self.value_json(inner, item)).collect()
            }
            FormValue::Record(values) => {
                let pairs = control.keys().iter().zip(values);
                pairs.map(|(key, value)| (key.name, self.value_json(&key.control, value))).collect()
            }
        }
    }

    /// A picture's name as its mod wrote it. The loader has put the mod's full path into the name of a mod's own picture.
    fn picture_as_written(&self, full_name: &str) -> String {
        let path = Path::new(full_name);
        for applied in &self.mods {
            if let Some(tiles) = full_name.strip_prefix(&format!("{}#", applied.file.display())) {
                return tiles.to_owned();
            }
            if applied.named_files.contains(path)
                && let Some(relative) =
                    applied.file.parent().and_then(|folder| path.strip_prefix(folder).ok())
            {
                return stored_path(relative);
            }
        }
        full_name.to_owned()
    }

    /// Writes the mods, and then each entry with those of its values that are not their key's default.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "The built-in rules")?;
        for applied in &self.mods {
            let version = applied.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
            writeln!(out, "    with the mod {}{version}", applied.name)?;
        }
        for list in lists() {
            if list.noun.is_none() {
                self.write_entry(list, &Id::NONE, out)?;
            }
            for entry in list.entries(self) {
                self.write_entry(list, entry.id, out)?;
            }
        }
        Ok(())
    }

    fn write_entry(&self, list: &'static RuleList, id: &Id, out: &mut dyn Write) -> io::Result<()> {
        let is_entry = list.noun.is_some();
        let heading = if is_entry { format!("{}.{id}", list.key) } else { list.key.to_owned() };
        writeln!(out)?;
        writeln!(out, "{heading} ({})", list.name_of(self, id))?;
        for (key, value) in self.shown_values(list, id) {
            if !NOT_IN_TEXT.contains(&key.name) && (!is_entry || value != key.default) {
                writeln!(out, "    {}: {}", key.name, key.control.write(&value))?;
            }
        }
        Ok(())
    }

    /// The JSON Schema of [`Rules::to_json`]. It allows further keys, since a later release may add some.
    pub fn json_schema() -> Value {
        let name_and_version =
            vec![("name", json!({"type": "string"})), ("version", json!({"type": ["string", "null"]}))];
        let mods = json!({"type": "array", "items": object_schema(name_and_version)});
        let mut parts =
            vec![("mods", described(mods, "The mods that were applied to the built-in rules, in order."))];
        let mut shared = json!({});
        for list in lists() {
            let mut keys = Vec::new();
            for key in list.control.keys().iter().filter(|key| is_shown(list, key)) {
                let schema = match key.name {
                    // A field's default has the type that the field's `kind` names.
                    "default" => json!({}),
                    // Nearly every list has looks, whose long schema is written once.
                    "look" => {
                        shared["look"] = schema_of(&key.control);
                        json!({"$ref": "#/$defs/look"})
                    }
                    _ => schema_of(&key.control),
                };
                keys.push((key.name, described(schema, key.help)));
            }
            let entry = object_schema(keys);
            let part = if list.noun.is_some() { json!({"type": "array", "items": entry}) } else { entry };
            parts.push((list.key, described(part, &format!("{}.", list.help))));
        }
        let mut schema = object_schema(parts);
        schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        schema["$defs"] = shared;
        schema["title"] = json!("Ruleset");
        described(schema, "A ruleset of Doline with its mods applied, as `doline rules --json` prints it.")
    }
}

fn described(mut schema: Value, description: &str) -> Value {
    if !description.is_empty() {
        schema["description"] = json!(description);
    }
    schema
}

/// The schema of an object that has all of the `keys`.
fn object_schema(keys: Vec<(&str, Value)>) -> Value {
    let names: Value = keys.iter().map(|(name, _)| *name).collect();
    json!({"type": "object", "required": names, "properties": Value::from_iter(keys)})
}

fn choice_schema(choice: &Choice) -> Value {
    let schema = match choice.number {
        Some(_) => object_schema(vec![(choice.name, json!({"type": "integer"}))]),
        None => json!({"const": choice.name}),
    };
    described(schema, choice.help)
}

fn schema_of(control: &Control) -> Value {
    match control {
        Control::Flag => json!({"type": "boolean"}),
        Control::Integer => json!({"type": "integer"}),
        Control::Float => json!({"type": "number"}),
        Control::Text | Control::Picture | Control::Word | Control::Id { .. } => json!({"type": "string"}),
        Control::Colour => json!({"type": "string", "pattern": "^#[0-9a-f]{6}$"}),
        Control::Choice(choices) => json!({"oneOf": Value::from_iter(choices.iter().map(choice_schema))}),
        Control::Optional(inner) => {
            let mut schema = schema_of(inner);
            match schema.get_mut("type") {
                Some(kind) => *kind = json!([kind, "null"]),
                None => schema = json!({"anyOf": [schema, {"type": "null"}]}),
            }
            schema
        }
        Control::List(inner) => json!({"type": "array", "items": schema_of(inner)}),
        Control::Pair(inner) => {
            json!({"type": "array", "items": schema_of(inner), "minItems": 2, "maxItems": 2})
        }
        Control::Record { keys, .. } => object_schema(
            keys.iter().map(|key| (key.name, described(schema_of(&key.control), key.help))).collect(),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::Rules;

    #[test]
    fn the_schema_in_assets_is_current() {
        crate::text::assert_generated("assets/rules.schema.json", &format!("{:#}\n", Rules::json_schema()));
    }
}
