//! One of Tiled's custom properties with its type, and the value that it is in Doline.
//!
//! Tiled has types that a value alone does not show: a colour, a file, an object, and the name of a class or an enum.
//! An export takes these from the value's field, or else from the map's `property_types`, in which an import has noted
//! them. Tiled's integers have 32 bits, so a larger one goes as a string.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::id::Id;
use crate::rules::{Field, FieldKind};
use crate::value::{MAX_DEPTH, Properties, Value};

#[derive(Clone, PartialEq)]
pub(super) struct Property {
    pub content: Content,
    /// The name of a class or an enum of the user's Tiled project, or nothing.
    pub custom_type: String,
}

#[derive(Clone, PartialEq)]
pub(super) enum Content {
    /// A string, a number or a boolean.
    Plain(Value),
    /// `#aarrggbb`.
    Colour(String),
    File(String),
    /// The number of one of Tiled's objects, or 0 for none.
    Object(u32),
    /// The id of an object or a region, which stands in for an `Object` while the numbers are not known.
    Reference {
        id: Id,
        is_region: bool,
    },
    Class(BTreeMap<String, Property>),
    List(Vec<Property>),
}

impl From<Content> for Property {
    fn from(content: Content) -> Self {
        Self { content, custom_type: String::new() }
    }
}

/// What an export knows about a value's type in Tiled, as `property_types` spells it: the type, and after a space any
/// custom type.
pub(super) fn type_of_field(field: &Field) -> String {
    match field.kind {
        FieldKind::Colour => "color".into(),
        FieldKind::Object => "object".into(),
        FieldKind::Region => "region".into(),
        FieldKind::Enum => format!("string {}", field.r#enum),
        FieldKind::Integer
        | FieldKind::Float
        | FieldKind::Text
        | FieldKind::LongText
        | FieldKind::Boolean
        | FieldKind::Hex
        | FieldKind::Path
        | FieldKind::Player => String::new(),
    }
}

impl Property {
    /// Converts the value at `path`, whose type is given by `known`. `types` has the types of the members of classes.
    pub fn of(value: &Value, known: &str, path: &str, types: &Properties) -> Self {
        let (kind, custom_type) = known.split_once(' ').unwrap_or((known, ""));
        let content = match value {
            Value::Text(text) => Self::content_of_text(text, kind),
            Value::Integer(number) if i32::try_from(*number).is_err() => {
                Content::Plain(number.to_string().into())
            }
            Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => Content::Plain(value.clone()),
            Value::List(items) => {
                Content::List(items.iter().map(|item| Self::of(item, known, path, types)).collect())
            }
            Value::Map(entries) => {
                let member = |(name, value): (&String, &Value)| {
                    let path = format!("{path}.{name}");
                    // JSON gives no types for the members of a class, so only the types that can be told from the
                    // values are used.
                    let known = types.get(&path).and_then(Value::as_str).filter(|known| known.contains(' '));
                    (name.clone(), Self::of(value, known.unwrap_or_default(), &path, types))
                };
                Content::Class(entries.iter().map(member).collect())
            }
        };
        let mut property = Self::from(content);
        if property.type_name() == kind {
            custom_type.clone_into(&mut property.custom_type);
        }
        property
    }

    /// Converts a text into a property of the Tiled type `kind`, if importing that property would give exactly the same
    /// text. Otherwise the text stays a plain string.
    fn content_of_text(text: &str, kind: &str) -> Content {
        let digits = text.strip_prefix('#').unwrap_or_default();
        let is_hex = digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        match kind {
            "color" if is_hex && digits.len() == 6 => Content::Colour(format!("#ff{digits}")),
            "color" if text.is_empty() || is_hex && digits.len() == 8 && !digits.starts_with("ff") => {
                Content::Colour(text.into())
            }
            "file" => Content::File(text.into()),
            "object" | "region" if Id::new(text) == text => {
                Content::Reference { id: Id::new(text), is_region: kind == "region" }
            }
            _ => Content::Plain(text.into()),
        }
    }

    /// Reads a property that holds no others. One that is not what its type says is kept as a string.
    pub fn from_text(kind: &str, text: &str) -> Self {
        let parsed = match kind {
            "int" => text.trim().parse().ok().map(|number| Content::Plain(Value::Integer(number))),
            "float" => {
                text.trim().parse().ok().and_then(|number| Value::float(number).ok()).map(Content::Plain)
            }
            "bool" => text.trim().parse().ok().map(|is_true| Content::Plain(Value::Boolean(is_true))),
            "color" => Some(Content::Colour(text.into())),
            "file" => Some(Content::File(text.into())),
            "object" => text.trim().parse().ok().map(Content::Object),
            _ => None,
        };
        parsed.unwrap_or_else(|| Content::Plain(text.into())).into()
    }

    /// Reads an entry of JSON that has a `type` and a `value`, and lies inside `depth` classes and lists.
    pub fn from_json_entry(entry: &Json, depth: usize) -> Self {
        let mut property = Self::from_json(entry["type"].as_str(), &entry["value"], depth);
        entry["propertytype"].as_str().unwrap_or_default().clone_into(&mut property.custom_type);
        property
    }

    pub fn from_json(kind: Option<&str>, json: &Json, depth: usize) -> Self {
        let item = |item: &Json| {
            if item["type"].is_string() && item.get("value").is_some() {
                Self::from_json_entry(item, depth + 1)
            } else {
                Self::from_json(None, item, depth + 1)
            }
        };
        let member =
            |(name, member): (&String, &Json)| (name.clone(), Self::from_json(None, member, depth + 1));
        match json {
            Json::Null => Self::from_text("string", ""),
            Json::String(text) => Self::from_text(kind.unwrap_or("string"), text),
            Json::Bool(_) => Self::from_text("bool", &json.to_string()),
            Json::Number(number) => {
                let guess = if number.is_i64() { "int" } else { "float" };
                Self::from_text(
                    kind.filter(|kind| ["float", "object"].contains(kind)).unwrap_or(guess),
                    &json.to_string(),
                )
            }
            Json::Array(_) | Json::Object(_) if depth >= MAX_DEPTH => {
                Self::from_text("string", &json.to_string())
            }
            Json::Array(items) => Content::List(items.iter().map(item).collect()).into(),
            Json::Object(members) => Content::Class(members.iter().map(member).collect()).into(),
        }
    }

    /// The property as an entry of JSON, without a name.
    pub fn to_json_entry(&self) -> Json {
        let mut entry = json!({"type": self.type_name(), "value": self.to_json()});
        if !self.custom_type.is_empty() {
            entry["propertytype"] = json!(self.custom_type);
        }
        entry
    }

    fn to_json(&self) -> Json {
        match &self.content {
            Content::Plain(value) => json!(value),
            Content::Object(number) => json!(number),
            Content::Colour(_) | Content::File(_) | Content::Reference { .. } => json!(self.text()),
            Content::Class(members) => {
                members.iter().map(|(name, member)| (name.clone(), member.to_json())).collect()
            }
            Content::List(items) => items.iter().map(Self::to_json_entry).collect(),
        }
    }

    pub fn type_name(&self) -> &'static str {
        match &self.content {
            Content::Plain(Value::Integer(_)) => "int",
            Content::Plain(Value::Float(_)) => "float",
            Content::Plain(Value::Boolean(_)) => "bool",
            Content::Plain(Value::Text(_) | Value::List(_) | Value::Map(_)) => "string",
            Content::Colour(_) => "color",
            Content::File(_) => "file",
            Content::Object(_) | Content::Reference { .. } => "object",
            Content::Class(_) => "class",
            Content::List(_) => "list",
        }
    }

    /// The text of the property's `value` in XML. A class or a list gives the texts of all that it holds.
    pub fn text(&self) -> String {
        match &self.content {
            Content::Plain(value) => value.to_string(),
            Content::Colour(text) | Content::File(text) => text.clone(),
            Content::Object(number) => number.to_string(),
            Content::Reference { id, .. } => id.to_string(),
            Content::Class(members) => members.values().map(Self::text).collect::<Vec<_>>().join(" "),
            Content::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join(" "),
        }
    }

    pub fn value(&self) -> Value {
        match &self.content {
            Content::Plain(value) => value.clone(),
            Content::Colour(text) => match text.to_lowercase().strip_prefix("#ff") {
                Some(digits) if digits.len() == 6 => format!("#{digits}").into(),
                Some(_) | None => text.to_lowercase().into(),
            },
            Content::Object(_) => (&Id::NONE).into(),
            Content::File(_) | Content::Reference { .. } => self.text().into(),
            Content::Class(members) => {
                Value::Map(members.iter().map(|(name, member)| (name.clone(), member.value())).collect())
            }
            Content::List(items) => Value::List(items.iter().map(Self::value).collect()),
        }
    }

    /// Calls `change` on the property, or on each one inside it that holds no others.
    pub fn change_leaves(&mut self, change: &mut dyn FnMut(&mut Content)) {
        if let Content::Class(members) = &mut self.content {
            for member in members.values_mut() {
                member.change_leaves(change);
            }
        } else if let Content::List(items) = &mut self.content {
            for item in items {
                item.change_leaves(change);
            }
        } else {
            change(&mut self.content);
        }
    }

    /// Records this property's type in `types` under `path`, as far as the type cannot be told from the value.
    pub fn note_types(&self, path: &str, types: &mut Properties) {
        let kind = self.type_name();
        if !self.custom_type.is_empty() {
            types.insert(path.into(), format!("{kind} {}", self.custom_type).into());
        } else if ["color", "file", "object"].contains(&kind) {
            types.insert(path.into(), kind.into());
        }
        if let Content::Class(members) = &self.content {
            for (name, member) in members {
                member.note_types(&format!("{path}.{name}"), types);
            }
        } else if let Content::List(items) = &self.content {
            for item in items {
                item.note_types(path, types);
            }
        }
    }
}

/// Whether some release of Tiled does not keep a value. Before 1.12 it empties a list, and 1.8 empties a class that its
/// project lacks.
pub(super) fn needs_backup(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Map(_))
        || value.as_integer().is_some_and(|number| i32::try_from(number).is_err())
}

/// The value that was `seen` in a file, with what Tiled has dropped from it put back from its `backup`.
pub(super) fn restored(seen: Value, backup: &Value) -> Value {
    match (seen, backup) {
        (Value::Text(text), _) if needs_backup(backup) && text.is_empty() => backup.clone(),
        (Value::Text(text), _) if needs_backup(backup) => Value::from_typed(&text),
        (Value::Map(members), Value::Map(_)) if members.is_empty() => backup.clone(),
        (Value::Map(members), Value::Map(old)) => {
            let member = |(name, value): (String, Value)| match old.get(&name) {
                Some(backup) => (name, restored(value, backup)),
                None => (name, value),
            };
            Value::Map(members.into_iter().map(member).collect())
        }
        (Value::List(items), Value::List(old)) if items.len() == old.len() => {
            Value::List(items.into_iter().zip(old).map(|(item, backup)| restored(item, backup)).collect())
        }
        // The members of a class have no types in JSON, where Tiled writes 5.0 as 5.
        (seen @ Value::Integer(_), Value::Float(number)) if seen.as_number() == Some(number.get()) => {
            backup.clone()
        }
        (seen, _) => seen,
    }
}
