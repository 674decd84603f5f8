//! What differs between two maps, by hex and by object.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Class, Content, Map, Object, Plane, Player, Properties, Region};
use crate::grid::Coord;
use crate::id::Id;

/// A layer's id, and a hex.
pub(crate) type Place = (Id, Coord);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub place: Option<Place>,
    /// A plane, an object, or a field of the map.
    pub subject: String,
    /// `None` where it was added, or removed.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    /// Long values lose the words that both begin and end with, so that what differs fits on a line.
    pub fn abridged(&self) -> Self {
        const KEPT: usize = 2;
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return self.clone() };
        let [old, new] = [before, after].map(|text| Vec::from_iter(text.split(' ')));
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let [head, tail] = [head, tail].map(|same| if same > 3 * KEPT { same - KEPT } else { 0 });
        let dots = |cut: usize| if cut > 0 { "…" } else { "" };
        let [before, after] = [old, new]
            .map(|words| Some([dots(head), &words[head..words.len() - tail].join(" "), dots(tail)].concat()));
        Self { before, after, ..self.clone() }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let details = |text: &str| if text.is_empty() { String::new() } else { format!(" ({text})") };
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => write!(out, "{}: {before} -> {after}", self.subject),
            (Some(before), None) => write!(out, "{} removed{}", self.subject, details(before)),
            (None, after) => {
                write!(out, "{} added{}", self.subject, details(after.as_deref().unwrap_or_default()))
            }
        }
    }
}

/// What makes an object the same one in two maps: a unit's or a city's id, and anything else's place and kind.
pub(super) type Identity = (Class, Id, Option<(Place, Id)>);

pub(super) fn objects_by_identity(map: &Map) -> BTreeMap<Identity, Vec<Object>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for it in map.objects.iter() {
        all.entry(it.identity()).or_default().push(Object::clone(it));
    }
    all
}

impl Object {
    pub(super) fn identity(&self) -> Identity {
        let has_id = matches!(self.class, Class::Unit | Class::City);
        (self.class, self.id.clone(), (!has_id).then(|| ((self.layer.clone(), self.at), self.kind.clone())))
    }

    /// Which one it is.
    pub(super) fn designation(&self) -> String {
        let which = [&self.id, &self.kind].into_iter().find(|id| !id.is_none());
        self.class.name().to_lowercase() + &which.map(|id| format!(" {id}")).unwrap_or_default()
    }
}

/// All that there is to say about something beside which one it is, on one line.
pub(super) trait Particulars {
    fn particulars(&self) -> String;
}

impl Particulars for String {
    fn particulars(&self) -> String {
        format!("{self:?}")
    }
}

impl Player {
    fn summary(&self) -> String {
        let colour = self.colour.map(|colour| format!(", {colour}")).unwrap_or_default();
        format!("{:?}, faction {}{colour}, techs {:?}", self.name, self.faction, self.techs)
    }
}

impl Region {
    fn summary(&self) -> String {
        let hexes = String::from_iter(self.hexes.iter().map(|at| format!(" {at}")));
        format!("{:?} on {}:{hexes}", self.name, self.layer)
    }
}

fn with_properties(summary: String, properties: &Properties) -> String {
    if properties.is_empty() { summary } else { format!("{summary}, {properties:?}") }
}

impl Particulars for Player {
    fn particulars(&self) -> String {
        with_properties(self.summary(), &self.properties)
    }
}

impl Particulars for Region {
    fn particulars(&self) -> String {
        with_properties(self.summary(), &self.properties)
    }
}

impl Particulars for Object {
    fn particulars(&self) -> String {
        let parts = [
            (!self.id.is_none()).then(|| format!("{} {}", self.layer, self.at)),
            (!self.id.is_none() && !self.kind.is_none()).then(|| self.kind.to_string()),
            (!self.name.is_empty()).then(|| format!("{:?}", self.name)),
            (!self.owner.is_none()).then(|| format!("of {}", self.owner)),
            (!self.properties.is_empty()).then(|| format!("{:?}", self.properties)),
        ];
        Vec::from_iter(parts.into_iter().flatten().chain(self.condition())).join(", ")
    }
}

/// The deepest folder that holds all the mods of both maps.
fn folder_of_mods(maps: [&Map; 2]) -> &Path {
    let mods = maps.iter().flat_map(|map| &map.metadata().mods);
    let mut folders = mods.clone().next().into_iter().flat_map(|path| path.ancestors().skip(1));
    folders.find(|folder| mods.clone().all(|path| path.starts_with(folder))).unwrap_or(Path::new(""))
}

/// All of a map that has no one place, as text by its name. Its mods are named from `folder`.
fn fields(map: &Map, folder: &Path) -> BTreeMap<String, String> {
    let (about, grid, mut all) = (map.metadata(), map.grid(), BTreeMap::new());
    let mut put =
        |name: String, values: &[(&str, String)], properties: &Properties| {
            all.extend(
                values.iter().map(|(field, value)| (format!("{name} {field}").trim().into(), value.clone())),
            );
            all.extend(properties.iter().map(|(key, value)| {
                (format!("{name} property {key:?}").trim().into(), format!("{value:?}"))
            }));
        };
    let quoted = |text: &String| format!("{text:?}");
    let generated = about.generated.as_ref().map_or("no".into(), |it| {
        format!(
            "seed {}, version {}, recipe {:08x}",
            it.seed,
            it.version,
            crate::dice::Dice::new(0).named(&it.recipe).bits() as u32
        )
    });
    let own = [
        ("size", format!("{}x{}", grid.width(), grid.height())),
        ("layout", grid.layout().id().into()),
        ("wrap", grid.wrap().id().into()),
        ("name", quoted(&about.name)),
        ("author", quoted(&about.author)),
        ("description", quoted(&about.description)),
        ("generated", generated),
        (
            "mods",
            format!(
                "{:?}",
                Vec::from_iter(about.mods.iter().map(|path| path.strip_prefix(folder).unwrap_or(path)))
            ),
        ),
    ];
    put(String::new(), &own, &about.properties);
    for layer in map.layers() {
        put(format!("layer {}", layer.id()), &[("", String::new())], &layer.properties);
    }
    for it in &about.players {
        put(format!("player {}", it.id), &[("", it.summary())], &it.properties);
    }
    for it in &about.regions {
        put(format!("region {}", it.id), &[("", it.summary())], &it.properties);
    }
    all
}

/// Maps of two sizes are compared where they overlap, and a layer that only one has against a blank one.
#[derive(Clone)]
pub(crate) struct Difference {
    before: Map,
    after: Map,
    /// Those of the map's own fields, and then those of its objects.
    others: Vec<Change>,
}

impl Difference {
    pub fn new(before: &Map, after: &Map) -> Self {
        let [old, new] = [before, after].map(|map| fields(map, folder_of_mods([before, after])));
        let names = BTreeSet::from_iter(old.keys().chain(new.keys()))
            .into_iter()
            .filter(|it| old.get(*it) != new.get(*it));
        let change = |name: &String| Change {
            place: None,
            subject: name.clone(),
            before: old.get(name).cloned(),
            after: new.get(name).cloned(),
        };
        let mut others: Vec<_> = names.map(change).collect();
        let [old, new] = [before, after].map(objects_by_identity);
        for identity in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let [old, new] = [&old, &new].map(|all| all.get(identity).map_or(&[][..], Vec::as_slice));
            let pairs = (0..old.len().max(new.len()))
                .map(|twin| [old.get(twin), new.get(twin)])
                .filter(|[old, new]| old != new);
            others.extend(pairs.filter_map(|[old, new]| {
                let (object, [before, after]) =
                    (new.or(old)?, [old, new].map(|it| it.map(Object::particulars)));
                Some(Change {
                    place: Some((object.layer.clone(), object.at)),
                    subject: object.designation(),
                    before,
                    after,
                })
            }));
        }
        let (mut before, mut after) = (before.clone(), after.clone());
        for id in Vec::from_iter(before.layers().iter().chain(after.layers()).map(|layer| layer.id().clone()))
        {
            before.add_layer(&id);
            after.add_layer(&id);
        }
        Self { before, after, others }
    }

    /// With every layer that either has.
    pub fn after(&self) -> &Map {
        &self.after
    }

    pub fn field_and_object_changes(&self) -> &[Change] {
        &self.others
    }

    /// Where both maps lack a mod, a guess at a default is not the same as a value that a file states.
    fn value<'a>(&self, content: &'a Content, plane: Plane) -> &'a Id {
        let both_lack_mods = self.before.rules().lacks_mods && self.after.rules().lacks_mods;
        if both_lack_mods { content.stored(plane) } else { &content[plane] }
    }

    fn differ(&self, old: &Content, new: &Content) -> bool {
        Plane::ALL.into_iter().any(|plane| self.value(old, plane) != self.value(new, plane))
    }

    /// The hex before and after, if they differ.
    pub fn at(&self, layer: &Id, at: Coord) -> Option<[&super::HexKind; 2]> {
        let [old, new] = [&self.before, &self.after]
            .map(|map| Some(map.hex(map.layer_index(layer)?, map.grid().contains(at).then_some(at)?)));
        Some([old?, new?]).filter(|[old, new]| self.differ(&old.content, &new.content))
    }

    /// The hexes of one layer that differ, row by row.
    pub fn hexes<'a>(&'a self, layer: &Id) -> impl Iterator<Item = Coord> + use<'a> {
        let maps = [&self.before, &self.after];
        let [old, new] = maps.map(|map| map.layer(map.layer_index(layer).unwrap_or_default()));
        let mut differs = rustc_hash::FxHashMap::default();
        maps[1].grid().coords().filter(move |at| {
            let cells = maps[0].grid().contains(*at).then(|| [old.cell(*at), new.cell(*at)]);
            cells.is_some_and(|it| {
                *differs.entry(it).or_insert_with(|| {
                    self.differ(&maps[0].kind(it[0]).content, &maps[1].kind(it[1]).content)
                })
            })
        })
    }

    /// One for each plane of each hex that differs.
    pub fn planes(&self) -> impl Iterator<Item = Change> {
        let places =
            self.after.layers().iter().flat_map(|layer| self.hexes(layer.id()).map(|at| (layer.id(), at)));
        places.filter_map(|(layer, at)| Some((layer, at, self.at(layer, at)?))).flat_map(
            move |(layer, at, hexes)| {
                Plane::ALL
                    .into_iter()
                    .filter(move |plane| {
                        self.value(&hexes[0].content, *plane) != self.value(&hexes[1].content, *plane)
                    })
                    .map(move |plane| {
                        let [before, after] =
                            hexes.map(|hex| Some(self.value(&hex.content, plane).to_string()));
                        Change { place: Some((layer.clone(), at)), subject: plane.id().into(), before, after }
                    })
            },
        )
    }
}
