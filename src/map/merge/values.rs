//! Merging single values, sets and records, and marking where the two sides clash.

use std::collections::{BTreeMap, BTreeSet};

use crate::id::{Id, PlayerId};
use crate::map::difference::Particulars;
use crate::map::{Class, Metadata, Object, Place, Player, Properties, Region};

/// The most changes that one conflict lists. The rest are still in the other side's file.
pub(super) const MAX_LISTED: usize = 10_000;

/// The base, ours and theirs.
pub(super) type Three<'a, T> = [&'a T; 3];

/// `None` where the two sides changed it in different ways.
pub(super) fn pick<T: PartialEq + Clone>([base, ours, theirs]: Three<'_, T>) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours.clone()) } else { (ours == base).then(|| theirs.clone()) }
}

/// Without what either side took out, and with what either added. It cannot conflict.
pub(super) fn members<T: Ord + Clone>([base, ours, theirs]: [&[T]; 3]) -> Vec<T> {
    let [had, mine, others] = [base, ours, theirs].map(BTreeSet::from_iter);
    match pick([&base, &ours, &theirs]) {
        Some(whole) => whole.to_vec(),
        None => {
            let kept = ours.iter().filter(|it| others.contains(it) || !had.contains(it));
            kept.chain(theirs.iter().filter(|it| !had.contains(it) && !mine.contains(it))).cloned().collect()
        }
    }
}

/// What theirs had, in full, wherever ours was kept.
#[derive(Default)]
pub(super) struct Clashes(pub Vec<String>);

impl Clashes {
    pub(super) fn field<T: PartialEq + Clone + std::fmt::Debug>(
        &mut self,
        name: &str,
        sides: Three<'_, T>,
    ) -> T {
        pick(sides).unwrap_or_else(|| {
            self.0.push(format!("{name} {:?}", sides[2]));
            sides[1].clone()
        })
    }

    /// By key, in our order. `both` merges one that is on all three sides.
    fn keyed<K: Ord + Clone, T: PartialEq + Clone + Particulars>(
        &mut self,
        sides: [Vec<(K, &T)>; 3],
        name: impl Fn(&K) -> String,
        mut both: impl FnMut(&mut Self, &K, Three<'_, T>) -> T,
    ) -> Vec<(K, T)> {
        let (found, mut seen) =
            (sides.each_ref().map(|side| BTreeMap::from_iter(side.iter().cloned())), BTreeSet::new());
        let keys = sides[1..].iter().flatten().map(|(key, _)| key).filter(|key| seen.insert(*key));
        let merged = |key: &K| {
            let [base, ours, theirs] = found.each_ref().map(|side| side.get(key).copied());
            let value = match (pick([&base, &ours, &theirs]), [base, ours, theirs]) {
                (Some(value), _) => value.cloned(),
                (None, [Some(base), Some(ours), Some(theirs)]) => Some(both(self, key, [base, ours, theirs])),
                _ => {
                    self.0.push(match theirs {
                        Some(theirs) => format!("another {} ({})", name(key), theirs.particulars()),
                        None => format!("no {}", name(key)),
                    });
                    ours.cloned()
                }
            };
            Some((key.clone(), value?))
        };
        keys.filter_map(merged).collect()
    }

    pub(super) fn properties(&mut self, sides: Three<'_, Properties>) -> Properties {
        let (sides, name) =
            (sides.map(|it| it.iter().map(|(key, value)| (key.clone(), value)).collect()), |key: &String| {
                format!("property {key:?}")
            });
        self.keyed(sides, name, |this, key, values| this.field(&name(key), values)).into_iter().collect()
    }

    fn player(&mut self, id: &PlayerId, sides: Three<'_, Player>) -> Player {
        Player {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|it| &it.name)),
            colour: self.field(&format!("{id} coloured"), sides.map(|it| &it.colour)),
            faction: self.field(&format!("{id} of the faction"), sides.map(|it| &it.faction)),
            techs: members(sides.map(|it| it.techs.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    fn region(&mut self, id: &Id, sides: Three<'_, Region>) -> Region {
        Region {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|it| &it.name)),
            layer: self.field(&format!("{id} on"), sides.map(|it| &it.layer)),
            hexes: members(sides.map(|it| it.hexes.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    pub(super) fn about(&mut self, sides: Three<'_, Metadata>) -> Metadata {
        let players = sides.map(|about| about.players.iter().map(|it| (it.id.clone(), it)).collect());
        let regions = sides.map(|about| about.regions.iter().map(|it| (it.id.clone(), it)).collect());
        Metadata {
            name: self.field("the name", sides.map(|it| &it.name)),
            author: self.field("the author", sides.map(|it| &it.author)),
            description: self.field("the description", sides.map(|it| &it.description)),
            players: self
                .keyed(players, |id| format!("player {id}"), Self::player)
                .into_iter()
                .map(|it| it.1)
                .collect(),
            regions: self
                .keyed(regions, |id| format!("region {id}"), Self::region)
                .into_iter()
                .map(|it| it.1)
                .collect(),
            generated: self.field("the recipe", sides.map(|it| &it.generated)),
            mods: members(sides.map(|it| it.mods.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    pub(super) fn object(&mut self, sides: Three<'_, Object>) -> Object {
        let (layer, at) = self.field("", sides.map(|it| (it.layer.clone(), it.at)).each_ref());
        Object {
            layer,
            at,
            kind: self.field("", sides.map(|it| &it.kind)),
            name: self.field("", sides.map(|it| &it.name)),
            owner: self.field("", sides.map(|it| &it.owner)),
            level: self.field("", sides.map(|it| &it.level)),
            hp: self.field("", sides.map(|it| &it.hp)),
            properties: self.properties(sides.map(|it| &it.properties)),
            ..sides[1].clone()
        }
    }
}

/// The mark of a conflict. If `theirs` is too long for a line of the list of problems, the property `theirs` holds
/// all of it.
pub(super) fn mark((layer, at): Place, kind: &str, theirs: &str) -> Object {
    const MAX_LENGTH: usize = 160;
    let mut mark = Object::new(Class::Conflict, kind.into(), layer, at);
    let shown = &theirs[..theirs.floor_char_boundary(MAX_LENGTH)];
    mark.name = format!("Theirs has {shown}");
    if shown != theirs {
        mark.name.push('…');
        mark.properties.insert("theirs".into(), theirs.into());
    }
    mark
}
