//! Changing numbers of a ruleset by their keys, such as `terrains.hills.hit_chance`, with no mod file.
//!
//! The settings are written as the text of a mod, which is then applied like any other. So a setting does exactly what
//! the same change in a mod does, and is refused in the same words.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Rules;
use super::described::{Control, FormValue};
use super::mod_drafts::ModDraft;
use super::mod_text::ModText;
use super::rule_lists::RuleList;
use crate::id::Id;
use crate::text::UnknownName;

/// The new value of each number that is changed, by its key.
pub(crate) type RuleSettings = BTreeMap<String, f64>;

pub(crate) const MAX_SETTINGS: usize = 200;

/// One number of a ruleset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleNumber {
    pub key: String,
    pub help: &'static str,
    /// An optional number that is left out has no value.
    pub value: Option<f64>,
    pub is_whole: bool,
}

impl RuleNumber {
    /// Words the key for a reader, as in "Hills: hit chance" for `terrains.hills.hit_chance`.
    pub fn title(&self) -> String {
        let mut title = String::new();
        for (place, part) in self.key.split('.').skip(1).enumerate() {
            title += &match place {
                _ if part.parse::<usize>().is_ok() => format!(" [{part}]"),
                0 => Id::new(part).title(),
                1 => format!(": {}", part.replace('_', " ")),
                _ => format!(", {}", part.replace('_', " ")),
            };
        }
        title
    }

    /// Whether the number bears on hits or cascades.
    pub fn is_about_collapse(&self) -> bool {
        let names = [
            "cascade_chance",
            "hollow_factors",
            "hit_chance",
            "critical",
            "shoring",
            "dampening",
            "foundation",
            "support",
            "power",
        ];
        self.value.is_some() && self.key.split('.').any(|part| names.contains(&part))
    }

    pub fn is_chance(&self) -> bool {
        ["chance", ".critical", ".share", ".foundation"].iter().any(|ending| self.key.ends_with(ending))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SettingError {
    #[error(transparent)]
    UnknownKey(UnknownName),
    #[error("{0} must be a whole number")]
    NotWhole(String),
    #[error("{key} cannot be {value}: {cause}")]
    Refused { key: String, value: String, cause: String },
    #[error("at most {MAX_SETTINGS} numbers can be set")]
    TooMany,
}

/// The place of a number in a ruleset.
struct Address {
    list: &'static RuleList,
    id: Id,
    /// The first index is that of a key of the entry, and each further one leads into that key's record or list.
    indices: Vec<usize>,
}

/// Calls `found` with each number in `value`, whose own key is `key`. The items of a list are counted from 0.
fn find_numbers(
    (control, value): (&Control, &FormValue),
    (key, help): (&str, &'static str),
    indices: &mut Vec<usize>,
    found: &mut dyn FnMut(RuleNumber, &[usize]),
) {
    let mut add = |value: Option<f64>, is_whole| {
        found(RuleNumber { key: key.to_owned(), help, value, is_whole }, indices);
    };
    if let FormValue::Variant(_, Some(number)) | FormValue::Integer(number) = value {
        add(Some(*number as f64), true);
    } else if let FormValue::Float(number) = value {
        add(Some(*number), false);
    } else if let Control::Optional(inner) = control {
        find_numbers((inner, value), (key, help), indices, found);
    } else if matches!(control, Control::Integer | Control::Float) {
        add(None, *control == Control::Integer);
    } else {
        for (index, part) in value.parts().iter().enumerate() {
            indices.push(index);
            if let Control::List(inner) | Control::Pair(inner) = control {
                find_numbers((inner, part), (&format!("{key}.{index}"), help), indices, found);
            } else if let Some(info) = control.keys().get(index).filter(|info| info.name != "look") {
                let key = format!("{key}.{}", info.name);
                find_numbers((&info.control, part), (&key, info.help), indices, found);
            }
            indices.pop();
        }
    }
}

/// Gives `whole` with `number` at the place that `indices` lead to.
fn with_number(whole: &FormValue, indices: &[usize], number: f64, is_whole: bool) -> FormValue {
    match (indices.split_first(), whole) {
        (Some((index, rest)), _) => {
            whole.with_part(*index, with_number(&whole.parts()[*index], rest, number, is_whole))
        }
        (None, FormValue::Variant(name, _)) => FormValue::Variant(name, Some(number as i64)),
        (None, _) if is_whole => FormValue::Integer(number as i64),
        (None, _) => FormValue::Float(number),
    }
}

/// The lists whose numbers are rules of the game. Fields and planes only describe a map's own data.
fn lists() -> impl Iterator<Item = &'static RuleList> {
    let is_only_one = |list: &RuleList| RuleList::of_key(list.key) == Some(list);
    RuleList::all().iter().filter(move |list| is_only_one(list) && !["fields", "planes"].contains(&list.key))
}

impl Rules {
    /// Calls `found` with each number of the entries whose keys begin with a text that `is_wanted`.
    fn visit_numbers(&self, is_wanted: &dyn Fn(&str) -> bool, found: &mut dyn FnMut(RuleNumber, Address)) {
        for list in lists() {
            let mut entries: Vec<_> = list
                .entries(self)
                .iter()
                .map(|entry| (entry.id.clone(), format!("{}.{}", list.key, entry.id)))
                .collect();
            if list.noun.is_none() {
                entries.push((Id::NONE, list.key.to_owned()));
            }
            for (id, key) in entries.into_iter().filter(|(_, key)| is_wanted(key)) {
                let Some(values) = list.values(self, &id) else { continue };
                find_numbers(
                    (&list.control, &values),
                    (&key, ""),
                    &mut Vec::new(),
                    &mut |number, indices| {
                        found(number, Address { list, id: id.clone(), indices: indices.to_vec() });
                    },
                );
            }
        }
    }

    /// Lists every number that can be set.
    pub fn numbers(&self) -> Vec<RuleNumber> {
        let mut numbers = Vec::new();
        self.visit_numbers(&|_| true, &mut |number, _| numbers.push(number));
        numbers
    }

    fn find_number(&self, key: &str) -> Option<(RuleNumber, Address)> {
        let mut wanted = None;
        self.visit_numbers(&|start| key.starts_with(start), &mut |number, address| {
            if number.key == key {
                wanted = Some((number, address));
            }
        });
        wanted
    }

    pub fn number(&self, key: &str) -> Option<RuleNumber> {
        self.find_number(key).map(|(number, _)| number)
    }

    /// Gives the error for a key that is neither that of a number nor one of `others`.
    pub fn unknown_key(&self, key: &str, others: &[&str]) -> UnknownName {
        let numbers = self.numbers();
        let keys: Vec<_> =
            numbers.iter().map(|number| number.key.as_str()).chain(others.iter().copied()).collect();
        // A user who gives only the end of a key means one that ends so, however long its beginning is.
        let ending = format!(".{key}");
        let with_ending = keys.iter().copied().find(|known| known.ends_with(&ending));
        UnknownName::new("key", key, with_ending.map_or(keys, |known| vec![known]))
    }

    /// Writes the mod that makes `settings` in this ruleset.
    pub fn mod_of_settings(&self, settings: &RuleSettings) -> Result<ModDraft, SettingError> {
        if settings.len() > MAX_SETTINGS {
            return Err(SettingError::TooMany);
        }
        // Several numbers may lie in one key of an entry, which a mod gives as a whole.
        let mut changes = BTreeMap::new();
        for (key, &value) in settings {
            let (number, Address { list, id, indices }) =
                self.find_number(key).ok_or_else(|| SettingError::UnknownKey(self.unknown_key(key, &[])))?;
            if number.is_whole && value.fract() != 0.0 {
                return Err(SettingError::NotWhole(key.clone()));
            }
            let name = list.control.keys()[indices[0]].name;
            let Some(old) = list.value(self, &id, name) else { continue };
            let (_, _, new) = changes.entry((list.key, id, name)).or_insert((list, old.clone(), old));
            *new = with_number(new, &indices[1..], value, number.is_whole);
        }
        let mut text = ModText::new(&ModDraft::empty().text);
        for ((_, id, name), (list, old, new)) in &changes {
            text.set_key(list, id, name, [old, new]);
        }
        Ok(ModDraft::of_text(&text.as_str().into()))
    }

    /// Gives the numbers that have been set on top of the mods.
    pub fn settings(&self) -> &RuleSettings {
        &self.settings
    }

    /// Gives the ruleset as its mods alone make it.
    pub fn without_settings(self: &Arc<Self>) -> &Arc<Self> {
        self.before_settings.as_ref().unwrap_or(self)
    }

    /// Gives the ruleset with `settings` in place of any that it has.
    pub fn with_settings(self: &Arc<Self>, settings: &RuleSettings) -> Result<Arc<Self>, SettingError> {
        let base = self.without_settings();
        if settings.is_empty() {
            return Ok(Arc::clone(base));
        }
        let draft = base.mod_of_settings(settings)?;
        let mut rules =
            Self { before_settings: Some(Arc::clone(base)), settings: settings.clone(), ..Self::clone(base) };
        let Err(error) = rules.apply_mod(&draft.text, Path::new(""), &mut |_| {}) else {
            rules.pictures = Arc::clone(&base.pictures);
            return Ok(Arc::new(rules));
        };
        // The error names the first setting that is refused on its own.
        for (key, value) in settings.iter().filter(|_| settings.len() > 1) {
            base.with_settings(&RuleSettings::from([(key.clone(), *value)]))?;
        }
        let (key, value) =
            settings.last_key_value().map(|(key, value)| (key.clone(), *value)).unwrap_or_default();
        Err(SettingError::Refused { key, value: value.to_string(), cause: error.cause.to_string() })
    }

    /// Lists those of `settings` that cannot be made together with the rest, each with the reason.
    pub fn refused_settings(self: &Arc<Self>, settings: &RuleSettings) -> Vec<(String, SettingError)> {
        let mut refused = Vec::new();
        if self.with_settings(settings).is_ok() {
            return refused;
        }
        let mut accepted = RuleSettings::new();
        for (key, value) in settings {
            accepted.insert(key.clone(), *value);
            if let Err(error) = self.with_settings(&accepted) {
                accepted.remove(key);
                refused.push((key.clone(), error));
            }
        }
        refused
    }
}
