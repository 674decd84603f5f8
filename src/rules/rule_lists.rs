//! The parts of a ruleset that a form can edit: each list of entries, and each record that stands alone, like `siege`.

use std::sync::LazyLock;

use super::Rules;
use super::data_definitions::{Enum, Field, PlaneDefinition};
use super::definitions::*;
use super::described::{Control, Described, FormValue, KeyInfo};
use super::timed_rules::TimedRules;
use crate::id::Id;

pub(crate) struct RuleList {
    /// The list's key in a mod.
    pub key: &'static str,
    pub title: &'static str,
    /// What one entry is called. A record that stands alone has no entries, and no noun.
    pub noun: Option<&'static str>,
    pub help: &'static str,
    /// Whether designers often add to the list, so that the form offers it directly.
    pub is_common: bool,
    /// The keys that every entry has, but that mean nothing in this list.
    pub(super) idle_keys: &'static [&'static str],
    pub(super) control: Control,
    entries: for<'a> fn(&'a Rules) -> Vec<Entry<'a>>,
    values: fn(&Rules, &Id) -> Option<FormValue>,
}

impl PartialEq for RuleList {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

macro_rules! list {
    ($key:ident: $kind:ty, $title:literal, $noun:literal, $idle_keys:expr, $help:literal) => {
        RuleList {
            key: stringify!($key),
            title: $title,
            noun: Some($noun),
            help: $help,
            is_common: false,
            idle_keys: $idle_keys,
            control: <$kind>::control(),
            entries: |rules| rules.$key.iter().map(Definition::entry).collect(),
            values: |rules, id| rules.$key.find(id.as_str()).map(Described::form_value),
        }
    };
}

macro_rules! single_record {
    ($key:ident: $kind:ty, $title:literal, $help:literal) => {
        RuleList {
            key: stringify!($key),
            title: $title,
            noun: None,
            help: $help,
            is_common: false,
            idle_keys: &[],
            control: <$kind>::control(),
            entries: |_| Vec::new(),
            values: |rules, _| Some(rules.$key.form_value()),
        }
    };
}

/// The entries of a plane use all the common keys. Others have no symbol in a map file, and some are never drawn.
const PAINTED: &[&str] = &[];
const PLACED: &[&str] = &["symbol"];
const UNSEEN: &[&str] = &["symbol", "look", "category"];
/// The palette lists no layers, and lists a mod's planes although they have no look.
const OF_LAYERS: &[&str] = &["symbol", "category"];
const OF_PLANES: &[&str] = &["symbol", "look"];

pub(super) const ORES: &str = "Ores";

static LISTS: LazyLock<Vec<RuleList>> = LazyLock::new(|| {
    let ores = RuleList {
        entries: |rules| {
            rules.resources.iter().filter(|found| rules.is_ore(found)).map(Definition::entry).collect()
        },
        title: ORES,
        ..list!(resources: Resource, "", "ore", PAINTED, "The resources that lie in solid rock")
    };
    let common = [
        list!(terrains: Terrain, "Terrains", "terrain", PAINTED, "The ground of a hex, above or below"),
        ores,
        list!(units: UnitKind, "Units", "unit", PLACED, "The kinds of unit"),
        list!(buildings: BuildingKind, "Buildings", "building", PLACED, "The kinds of building"),
        list!(techs: Tech, "Techs", "tech", UNSEEN, "What a player can know"),
        list!(weapons: Weapon, "Weapons", "weapon", UNSEEN, "What a siege fires"),
        list!(fields: Field, "Fields", "field", UNSEEN, "Your own data on objects, regions, players or the map"),
        list!(enums: Enum, "Enums", "enum", UNSEEN, "Lists of words for a field or a plane to choose from"),
        list!(planes: PlaneDefinition, "Planes", "plane", OF_PLANES, "Your own data on hexes, which the tools paint"),
    ];
    let others = [
        list!(resources: Resource, "Resources", "resource", PAINTED, "Surface specials, ores and loot"),
        list!(extras: Extra, "Extras", "extra", PAINTED, "Rivers, improvements, plants and other things on a hex"),
        list!(biomes: Biome, "Biomes", "biome", PAINTED, "The kinds of cave"),
        list!(states: State, "States", "state", PAINTED, "Rock, hollows and their ruins"),
        list!(layers: LayerKind, "Layers", "layer", OF_LAYERS, "The layers that a map can have"),
        list!(connections: ConnectionKind, "Connections", "connection", PLACED, "The ways between two layers"),
        list!(factions: Faction, "Factions", "faction", UNSEEN, "The peoples that a player can be"),
        single_record!(siege: SiegeRules, "Siege numbers", "The chances, damage and costs of a siege"),
        single_record!(efforts: Efforts, "Efforts", "The turns and the cost of each action"),
        single_record!(timed: TimedRules, "Timed plans", "Fights, claims, loot, villages and starting stocks"),
        single_record!(generator: GeneratorRules, "Generator numbers", "How the generator reads the terrains"),
    ];
    common.into_iter().map(|list| RuleList { is_common: true, ..list }).chain(others).collect()
});

impl RuleList {
    pub fn all() -> &'static [Self] {
        &LISTS
    }

    /// The list that has every entry of a mod's `key`.
    pub fn of_key(key: &str) -> Option<&'static Self> {
        LISTS.iter().rfind(|list| list.key == key)
    }

    pub fn entries<'a>(&self, rules: &'a Rules) -> Vec<Entry<'a>> {
        (self.entries)(rules)
    }

    /// The values of all the keys of an entry, as a record. A record that stands alone has the id `none`.
    pub(super) fn values(&self, rules: &Rules, id: &Id) -> Option<FormValue> {
        (self.values)(rules, id)
    }

    pub fn has(&self, rules: &Rules, id: &Id) -> bool {
        self.values(rules, id).is_some()
    }

    pub fn value(&self, rules: &Rules, id: &Id, key: &str) -> Option<FormValue> {
        let (index, _) = self.find_key(key)?;
        self.values(rules, id)?.parts().get(index).cloned()
    }

    /// The name of an entry, or the title of a record that stands alone.
    pub fn name_of(&self, rules: &Rules, id: &Id) -> String {
        self.value(rules, id, "name").map_or(self.title.to_owned(), |name| name.as_text().to_owned())
    }

    /// A key with its position in a record of values.
    pub(super) fn find_key(&self, name: &str) -> Option<(usize, &KeyInfo)> {
        self.control.keys().iter().enumerate().find(|(_, key)| key.name == name)
    }

    /// The values of an entry that has been given nothing but its id.
    pub(super) fn blank(&self, id: &Id) -> FormValue {
        let blank = self.control.first_value();
        match self.find_key("name") {
            Some((index, _)) => blank.with_part(index, FormValue::Text(id.title())),
            None => blank,
        }
    }
}
