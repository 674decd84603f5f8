//! Changing the entries in a mod's text, with the least change to the text itself.
//!
//! A mod may give one id several times. The items that count are those after the last that removes it, and a change
//! goes into the last of them. The mod's `format` is raised when a key needs that, and is never lowered.

use super::described::{Control, FormValue, KeyInfo};
use super::mod_formats::{format_of_key, format_of_look_key};
use super::rule_lists::RuleList;
use crate::id::Id;
use crate::text::Key::{self, Field, Item};
use crate::text::{RonText, ron_options};

/// A new entry that is longer than this gets a line for each key.
const MAX_LINE_LENGTH: usize = 110;

pub(crate) struct ModText(RonText);

impl ModText {
    pub fn new(text: &str) -> Self {
        Self(RonText::new(text))
    }

    pub(super) fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The keys that the mod gives an entry, without its id.
    pub fn given_keys(&self, list: &RuleList, id: &Id) -> Vec<String> {
        let mut keys: Vec<_> =
            self.records(list, id).iter().flat_map(|path| self.0.field_names(path)).collect();
        keys.retain(|key| key != "id");
        keys
    }

    /// Whether the mod removes the entry, so that what it gives afterwards starts from nothing.
    pub(super) fn removes(&self, list: &RuleList, id: &Id) -> bool {
        self.items(list, id).iter().any(|(_, is_removal)| *is_removal)
    }

    /// Adds an item with these keys, which are written already.
    pub(super) fn add_item(&mut self, list: &RuleList, id: &Id, keys: &[(&str, String)]) {
        let id = ("id", Control::Word.write(&FormValue::text(id)));
        let mut fields = Vec::new();
        for (key, value) in std::iter::once(&id).chain(keys) {
            self.raise_format(format_of_key(list.key, key));
            fields.push(format!("{key}: {value}"));
        }
        let mut item = format!("({})", fields.join(", "));
        if item.len() > MAX_LINE_LENGTH {
            item = format!("(\n    {},\n)", fields.join(",\n    "));
        }
        let path = [Field(list.key)];
        if self.0.value(&path).is_none() {
            self.0.set_field(&[], list.key, "[]");
        }
        self.0.open_up(&path);
        self.0.append(&path, &item);
    }

    /// Makes the mod give `new` for a key, whose value in the ruleset has been `old`.
    pub(super) fn set_key(&mut self, list: &RuleList, id: &Id, key: &str, [old, new]: [&FormValue; 2]) {
        let Some((_, info)) = list.find_key(key) else { return };
        self.raise_format(format_of_key(list.key, key));
        self.raise_format_for_look(info, new);
        if let Some(record) = self.records(list, id).pop() {
            self.update_field(&record, key, &info.control, [old, new]);
        } else if list.noun.is_some() {
            self.add_item(list, id, &[(key, info.control.write(new))]);
        } else {
            self.0.set_field(&[], list.key, &format!("({key}: {})", info.control.write(new)));
        }
    }

    /// Makes the mod give nothing for a key. An item that is left with only its id goes too, unless it `adds_entry`.
    pub(super) fn remove_key(&mut self, list: &RuleList, id: &Id, key: &str, adds_entry: bool) {
        for record in self.records(list, id).iter().rev() {
            self.0.remove(&[record, &[Field(key)][..]].concat());
            if !adds_entry && self.0.field_names(record).iter().all(|name| name == "id") {
                self.0.remove(record);
            }
        }
        self.remove_if_empty(list);
    }

    /// Takes out all that the mod says about an entry.
    pub(super) fn remove_items(&mut self, list: &RuleList, id: &Id) {
        for (item, _) in self.items(list, id).into_iter().rev() {
            self.0.remove(&[Field(list.key), Item(item)]);
        }
        self.remove_if_empty(list);
    }

    pub(super) fn raise_format(&mut self, needed: u32) {
        let path = [Field("format")];
        let format = self.0.value(&path).and_then(|format| ron_options().from_str::<u32>(format).ok());
        if format.is_none_or(|format| format < needed) {
            self.0.replace(&path, &needed.to_string());
        }
    }

    /// Raises the format to what the keys inside `value` need, if `info` is that of a look.
    pub(super) fn raise_format_for_look(&mut self, info: &KeyInfo, value: &FormValue) {
        if info.name != "look" {
            return;
        }
        for (key, part) in info.control.keys().iter().zip(value.parts()) {
            if *part != key.default {
                self.raise_format(format_of_look_key(key.name));
            }
        }
    }

    fn remove_if_empty(&mut self, list: &RuleList) {
        if self.0.item_count(&[Field(list.key)]) == 0 {
            self.0.remove(&[Field(list.key)]);
        }
    }

    /// The position of each item that has the id, and whether that item removes the entry.
    fn items(&self, list: &RuleList, id: &Id) -> Vec<(usize, bool)> {
        let path = [Field(list.key)];
        let removals = self.0.field_of_each_item(&path, "remove");
        let mut items = Vec::new();
        for (item, written) in self.0.field_of_each_item(&path, "id").into_iter().enumerate() {
            if written
                .is_some_and(|written| ron_options().from_str::<Id>(written).is_ok_and(|read| read == *id))
            {
                items.push((item, removals[item] == Some("true")));
            }
        }
        items
    }

    /// The paths of the records whose keys reach the entry.
    fn records(&self, list: &RuleList, id: &Id) -> Vec<Vec<Key<'static>>> {
        if list.noun.is_none() {
            let path = vec![Field(list.key)];
            return if self.0.value(&path).is_some() { vec![path] } else { Vec::new() };
        }
        let items = self.items(list, id);
        let first = items.iter().rposition(|(_, is_removal)| *is_removal).map_or(0, |removal| removal + 1);
        items[first..].iter().map(|(item, _)| vec![Field(list.key), Item(*item)]).collect()
    }

    fn update_field(
        &mut self,
        record: &[Key<'_>],
        key: &str,
        control: &Control,
        values @ [_, new]: [&FormValue; 2],
    ) {
        let path = [record, &[Field(key)]].concat();
        if self.0.value(&path).is_some() {
            self.update(&path, control, values);
        } else {
            self.0.set_field(record, key, &control.write(new));
        }
    }

    /// Turns the value at `path` from `old` into `new`. The parts that are the same in both are not touched.
    fn update(&mut self, path: &[Key<'_>], control: &Control, values @ [old, new]: [&FormValue; 2]) {
        if old == new {
            return;
        }
        if let Control::Optional(inner) = control {
            self.update(path, inner, values);
        } else if let [FormValue::Record(old), FormValue::Record(new)] = values {
            for (key, (old, new)) in control.keys().iter().zip(old.iter().zip(new)) {
                if old != new && control.leaves_out(key, new) {
                    self.0.remove(&[path, &[Field(key.name)]].concat());
                } else if old != new {
                    self.update_field(path, key.name, &key.control, [old, new]);
                }
            }
        } else if let (Control::List(inner), [FormValue::List(old), FormValue::List(new)]) = (control, values)
            && self.0.item_count(path) == old.len()
        {
            self.update_items(path, inner, old, new);
        } else {
            self.0.replace(path, &control.write(new));
        }
    }

    fn update_items(&mut self, path: &[Key<'_>], control: &Control, old: &[FormValue], new: &[FormValue]) {
        let item_path = |item: usize| [path, &[Item(item)]].concat();
        let mut old = old.to_vec();
        // The items that have gone are taken to be those at the first difference.
        let first_difference = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        while old.len() > new.len() {
            self.0.remove(&item_path(first_difference));
            old.remove(first_difference);
        }
        for (item, new) in new.iter().enumerate() {
            match old.get(item) {
                Some(old) => self.update(&item_path(item), control, [old, new]),
                None => self.0.append(path, &control.write(new)),
            }
        }
    }
}
