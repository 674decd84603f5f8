//! Making one change to an entry of a ruleset, by changing the text of one of its mods.
//!
//! The mod is given only what differs from the mods before it. The new text is then loaded like any other, so a form
//! refuses exactly what the loader refuses, in the same words.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::described::{Described, FormValue};
use super::entry_forms::starting_members;
use super::mod_drafts::ModDraft;
use super::mod_text::ModText;
use super::picture_import::PictureImport;
use super::rule_lists::RuleList;
use super::{Realm, Rules};
use crate::error::{Error, Result};
use crate::id::Id;

#[derive(Clone)]
pub(crate) struct RuleEdit {
    pub list: &'static RuleList,
    /// The entry to change, to remove or to copy.
    pub id: Id,
    pub change: RuleChange,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RuleChange {
    /// Adds an entry that can be painted on a layer of `realm`.
    Add {
        name: String,
        realm: Realm,
    },
    Copy {
        name: String,
    },
    Set(&'static str, FormValue),
    /// Gives a key the value that it would have without the mod.
    Reset(&'static str),
    /// Makes the file at this full path the entry's one picture.
    SetPicture(PathBuf),
    Remove,
}

/// Why a change is refused, where the loader is not the one that refuses it.
#[derive(Debug, thiserror::Error)]
enum EditError {
    #[error("the ruleset has no {0:?} any more")]
    NoEntry(Id),
    #[error("`{0}` comes from the built-in rules or an earlier mod, so it can be changed but not left out")]
    CannotLeaveOut(&'static str),
    #[error(
        "a later mod also sets this value, and overrides this mod; edit the later mod, or apply this one \
         after it"
    )]
    Overridden,
}

pub(crate) struct EditedMod {
    pub draft: Arc<ModDraft>,
    /// The whole ruleset with the new draft.
    pub rules: Arc<Rules>,
    /// The entry that was added or changed.
    pub id: Id,
}

impl Rules {
    /// Makes a change in the mod at `path`, which is `draft` so far. `mods` are all that are listed, that one too.
    pub fn edit_mod(
        &self,
        mods: &[PathBuf],
        path: &Path,
        draft: &ModDraft,
        edit: &RuleEdit,
    ) -> Result<EditedMod> {
        let earlier: Vec<_> = if self.find_mod(path).is_some() {
            self.mods.iter().map(|applied| applied.path.clone()).take_while(|other| other != path).collect()
        } else {
            mods.iter().take_while(|other| *other != path).cloned().collect()
        };
        let mut editor = ModEditor {
            rules: self,
            base: self.load_again(&earlier, self.drafts.clone(), true)?,
            text: ModText::new(&draft.text),
            import: PictureImport {
                rules: self,
                mod_path: path,
                pictures: draft.pictures.clone(),
                format: 1,
                has_copied: false,
            },
        };
        let id = editor.apply(edit)?;
        let ModEditor { mut text, import: PictureImport { mut pictures, format, has_copied, .. }, .. } =
            editor;
        text.raise_format(format);
        pictures.retain(|name, _| text.as_str().contains(name.as_str()));
        let draft = Arc::new(ModDraft { text: text.as_str().into(), pictures });
        let mut drafts = self.drafts.clone();
        drafts.0.insert(path.to_owned(), Arc::clone(&draft));
        let rules = self.load_again(mods, drafts, !has_copied)?;
        if let RuleChange::Set(key, value) = &edit.change
            && rules.mods.last().is_some_and(|last| last.path != path)
        {
            let [before, after] = [self, &rules].map(|rules| edit.list.value(rules, &id, key));
            if before == after && before.as_ref() != Some(value) {
                return Err(Error::new(EditError::Overridden));
            }
        }
        Ok(EditedMod { draft, rules, id })
    }
}

struct ModEditor<'a> {
    /// The whole ruleset before the change.
    rules: &'a Rules,
    /// The ruleset of the mods before the one that is edited.
    base: Arc<Rules>,
    text: ModText,
    import: PictureImport<'a>,
}

impl ModEditor<'_> {
    /// Returns the id of the entry that was added or changed.
    fn apply(&mut self, RuleEdit { list, id, change }: &RuleEdit) -> Result<Id> {
        let values = list.values(self.rules, id).ok_or_else(|| Error::new(EditError::NoEntry(id.clone())));
        match change {
            RuleChange::Add { name, realm } => {
                return self.add(list, name, list.starting_values(self.rules, *realm));
            }
            RuleChange::Copy { name } => {
                let names = list.control.keys().iter().map(|key| key.name);
                let mut copied: Vec<_> = names.zip(values?.parts().iter().cloned()).collect();
                copied.retain(|(key, _)| !["id", "name", "symbol"].contains(key));
                return self.add(list, name, copied);
            }
            // An entry cannot be without a name, and gets one from its id.
            RuleChange::Set(key @ "name", name) if name.as_text().trim().is_empty() => {
                self.text.remove_key(list, id, key, self.adds(list, id));
            }
            RuleChange::Set(key, value) => {
                values?;
                self.set_with_dependants(list, id, key, value)?;
            }
            RuleChange::Reset(key) => {
                if let Some(inherited) = self.inherited(list, id, key) {
                    self.set_with_dependants(list, id, key, &inherited)?;
                }
                self.text.remove_key(list, id, key, self.adds(list, id));
            }
            RuleChange::SetPicture(file) => {
                values?;
                if let (Some((_, key)), Some(look)) =
                    (list.find_key("look"), list.value(self.rules, id, "look"))
                    && let Some(index) = key.control.keys().iter().position(|key| key.name == "pictures")
                {
                    let pictures = FormValue::List(vec![FormValue::text(file.display())]);
                    self.set(list, id, "look", &look.with_part(index, pictures))?;
                }
            }
            RuleChange::Remove => self.remove(list, id),
        }
        Ok(id.clone())
    }

    /// Whether the entry is the mod's own, and owes nothing to the mods before it.
    fn adds(&self, list: &RuleList, id: &Id) -> bool {
        !list.has(&self.base, id) || self.text.removes(list, id)
    }

    /// The value that a key would have if the mod did not give it.
    fn inherited(&self, list: &RuleList, id: &Id, key: &str) -> Option<FormValue> {
        if self.adds(list, id) {
            list.blank(id).parts().get(list.find_key(key)?.0).cloned()
        } else {
            list.value(&self.base, id, key)
        }
    }

    fn add(&mut self, list: &RuleList, name: &str, values: Vec<(&'static str, FormValue)>) -> Result<Id> {
        let is_taken =
            |id: &Id| list.has(self.rules, id) || list.has(&self.base, id) && !self.text.removes(list, id);
        let id = Id::from_name(name, list.noun.unwrap_or(list.key), is_taken);
        // A name that is typed in lower case, as an id is, gets its capitals from the id.
        let name = name.trim();
        let has_own_name = !name.is_empty() && name.replace(' ', "_") != id.as_str();
        let name = has_own_name.then(|| ("name", FormValue::text(name)));
        let blank = list.blank(&id);
        let mut written = Vec::new();
        for (key, value) in name.into_iter().chain(values) {
            if let Some((index, info)) = list.find_key(key)
                && blank.parts()[index] != value
            {
                self.text.raise_format_for_look(info, &value);
                written.push((key, info.control.write(&self.import.localise(&info.control, &value, true)?)));
            }
        }
        self.text.add_item(list, &id, &written);
        Ok(id)
    }

    fn remove(&mut self, list: &RuleList, id: &Id) {
        self.text.remove_items(list, id);
        if list.has(&self.base, id) {
            self.text.add_item(list, id, &[("remove", true.to_string())]);
        }
    }

    fn set(&mut self, list: &RuleList, id: &Id, key: &'static str, value: &FormValue) -> Result<()> {
        let (Some((_, info)), Some(old)) = (list.find_key(key), list.value(self.rules, id, key)) else {
            return Ok(());
        };
        if old == *value {
            return Ok(());
        }
        if self.inherited(list, id, key).as_ref() == Some(value) {
            self.text.remove_key(list, id, key, self.adds(list, id));
        } else if *value == FormValue::Absent {
            return Err(Error::new(EditError::CannotLeaveOut(key)));
        } else {
            let old = self.import.localise(&info.control, &old, false)?;
            let new = self.import.localise(&info.control, value, true)?;
            self.text.set_key(list, id, key, [&old, &new]);
        }
        Ok(())
    }

    /// Sets a key. Where that changes what a field or a plane holds, the keys that no longer fit are cleared.
    fn set_with_dependants(
        &mut self,
        list: &RuleList,
        id: &Id,
        key: &'static str,
        value: &FormValue,
    ) -> Result<()> {
        self.set(list, id, key, value)?;
        let Some(old_enum) = list.value(self.rules, id, "enum") else { return Ok(()) };
        if !["kind", "list", "enum"].contains(&key) || list.value(self.rules, id, key).as_ref() == Some(value)
        {
            return Ok(());
        }
        self.set(list, id, "default", &FormValue::Absent)?;
        if let FormValue::Variant(kind, _) = value {
            if !["Integer", "Float"].contains(kind) {
                self.set(list, id, "min", &FormValue::Absent)?;
                self.set(list, id, "max", &FormValue::Absent)?;
            }
            let named = if *kind == "Enum" { self.enum_for(id)? } else { Id::NONE };
            self.set(list, id, "enum", &named.form_value())?;
        }
        if key != "list" && old_enum == id.form_value() {
            self.remove_untouched_enum(id);
        }
        Ok(())
    }

    fn users_of_enum(&self, id: &Id) -> usize {
        let of_fields = self.rules.fields.iter().map(|field| &field.r#enum);
        of_fields
            .chain(self.rules.planes.iter().map(|plane| &plane.r#enum))
            .filter(|named| *named == id)
            .count()
    }

    /// The enum for a field or a plane that has just become one of enums: that with its id, which is added if need be.
    fn enum_for(&mut self, id: &Id) -> Result<Id> {
        match RuleList::of_key("enums").filter(|enums| !enums.has(self.rules, id)) {
            Some(enums) => self.add(enums, id.as_str(), vec![("values", starting_members())]),
            None => Ok(id.clone()),
        }
    }

    /// Takes back an enum that [`Self::enum_for`] added, if its one user has let go of it without changing it.
    fn remove_untouched_enum(&mut self, id: &Id) {
        if let Some(enums) = RuleList::of_key("enums")
            && enums.value(self.rules, id, "values") == Some(starting_members())
            && self.users_of_enum(id) == 1
            && self.adds(enums, id)
        {
            self.remove(enums, id);
        }
    }
}
