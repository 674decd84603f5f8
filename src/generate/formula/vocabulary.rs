//! The names that a formula may use besides its recipe's fields. The text in the tables is what users read in the
//! editor and the manual. The names are stored in recipes, and must never change.

use super::LayerTest;
use crate::id::Id;
use crate::map::{Class, DeclaredPlane, Plane};
use crate::rules::Rules;
use crate::text::UnknownName;

/// A number or a set that follows from the grid alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    X,
    Y,
    Column,
    Row,
    Angle,
    Width,
    Height,
    Centre,
    Edge,
    NorthEdge,
    SouthEdge,
    WestEdge,
    EastEdge,
}

pub(super) const GEOMETRY: [(&str, Geometry, &str); 14] = [
    ("x", Geometry::X, "From 0 at the west edge to 1 at the east edge"),
    ("y", Geometry::Y, "From 0 at the north edge to 1 at the south edge"),
    ("column", Geometry::Column, "The hex's column"),
    ("row", Geometry::Row, "The hex's row"),
    ("angle", Geometry::Angle, "The hex's bearing from the centre, in degrees clockwise from north"),
    ("width", Geometry::Width, "The number of columns"),
    ("height", Geometry::Height, "The number of rows"),
    ("centre", Geometry::Centre, "The hex in the middle of the map"),
    ("center", Geometry::Centre, "The same as centre"),
    ("edge", Geometry::Edge, "The hexes along the map's edges, except where it wraps"),
    ("north_edge", Geometry::NorthEdge, "The first row"),
    ("south_edge", Geometry::SouthEdge, "The last row"),
    ("west_edge", Geometry::WestEdge, "The first column"),
    ("east_edge", Geometry::EastEdge, "The last column"),
];

/// Something that the ruleset says about a hex's content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Rock,
    Hollow,
    Passable,
    Water,
    Hot,
    High,
}

/// The name of the test for starts. Without a layer in front, it reads the surface.
pub(super) const STARTS: &str = "starts";

pub(super) const LAYER_TESTS: [(&str, LayerTest, &str); 12] = [
    ("rock", LayerTest::Property(Property::Rock), "Solid rock, with or without ore"),
    ("hollow", LayerTest::Property(Property::Hollow), "Caves, whatever lies in them"),
    ("passable", LayerTest::Property(Property::Passable), "Ground that a unit can stand on"),
    ("water", LayerTest::Property(Property::Water), "Seas, lakes and underground rivers"),
    ("hot", LayerTest::Property(Property::Hot), "Terrains with heat, such as lava tubes and magma"),
    ("high", LayerTest::Property(Property::High), "Hills and mountains"),
    (STARTS, LayerTest::Objects(Class::Start, Vec::new()), "The players' starts on the surface"),
    ("cities", LayerTest::Objects(Class::City, Vec::new()), "Hexes with a city"),
    ("buildings", LayerTest::Objects(Class::Building, Vec::new()), "Hexes with a building"),
    ("units", LayerTest::Objects(Class::Unit, Vec::new()), "Hexes with a unit"),
    ("labels", LayerTest::Objects(Class::Label, Vec::new()), "Hexes with a label"),
    ("entrances", LayerTest::Entrances, "Hexes to which a connection leads down from the layer above"),
];

/// The words that can stand before `is`, besides the planes and [`REGION`].
pub(super) const CLASSES: [(&str, Class); 2] = [("unit", Class::Unit), ("building", Class::Building)];
pub(super) const REGION: &str = "region";
pub(super) const WALK: (&str, &str) = ("walk", "walk(set)");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Distance,
    Grow,
    Blur,
    Rank,
    Min,
    Max,
    Abs,
    Floor,
    Sqrt,
    Sin,
    If,
}

/// Each function has its name, the way to call it, and its description. The commas say how many arguments it takes.
pub(super) const FUNCTIONS: [(&str, Function, &str, &str); 11] = [
    ("distance", Function::Distance, "distance(set)", "The number of hexes to the nearest hex of the set"),
    (
        "grow",
        Function::Grow,
        "grow(set, hexes)",
        "The set and all within so many hexes of it; below 0 it shrinks",
    ),
    ("blur", Function::Blur, "blur(value, hexes)", "The mean of the value within about so many hexes"),
    ("rank", Function::Rank, "rank(value)", "The share of the map that has a lower value, from 0 to 1"),
    ("min", Function::Min, "min(a, b)", "The lower of two values"),
    ("max", Function::Max, "max(a, b)", "The higher of two values"),
    ("abs", Function::Abs, "abs(value)", "The value without its sign"),
    ("floor", Function::Floor, "floor(value)", "The value rounded down"),
    ("sqrt", Function::Sqrt, "sqrt(value)", "The square root, or 0 for a value below 0"),
    ("sin", Function::Sin, "sin(degrees)", "The sine"),
    ("if", Function::If, "if(set, a, b)", "The first value within the set, and the second elsewhere"),
];

pub(super) fn ids_of_plane(plane: Plane, rules: &Rules) -> Vec<&Id> {
    match plane {
        Plane::State => rules.states.ids().collect(),
        Plane::Terrain => rules.terrains.ids().collect(),
        Plane::Biome => rules.biomes.ids().collect(),
        Plane::Resource => rules.resources.ids().collect(),
        Plane::Extras => rules.extras.ids().collect(),
        Plane::Owner | Plane::Origin | Plane::Discovered => Vec::new(),
    }
}

pub(super) fn kinds_of_class(class: Class, rules: &Rules) -> Vec<&Id> {
    match class {
        Class::Unit => rules.units.ids().collect(),
        Class::Building => rules.buildings.ids().collect(),
        Class::Connection => rules.connections.ids().collect(),
        Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => Vec::new(),
    }
}

pub(super) fn is_geometry(name: &Id) -> bool {
    GEOMETRY.iter().any(|(known, ..)| name == known)
}

/// The error for a name that stands alone, and is no field, plane or built-in word.
pub(super) fn unknown_operand(name: &Id, rules: &Rules, fields: &[Id]) -> UnknownName {
    let mut known: Vec<_> = fields.iter().chain(rules.planes.ids()).map(Id::as_str).collect();
    known.extend(GEOMETRY.map(|(name, ..)| name));
    known.extend(LAYER_TESTS.map(|(name, ..)| name));
    UnknownName::new("field", name.as_str(), known)
}

/// The error for a name that stands before `is`, and is no plane.
pub(super) fn unknown_plane(name: &Id, rules: &Rules) -> UnknownName {
    let mut known: Vec<&str> = Plane::ALL.map(Plane::id).into();
    known.extend(CLASSES.map(|(word, _)| word));
    known.push(REGION);
    known.extend(rules.planes.ids().map(Id::as_str));
    UnknownName::new("plane", name.as_str(), known)
}

/// A piece of a formula, with what it means.
pub(crate) struct Phrase {
    pub text: String,
    pub help: &'static str,
}

/// Everything that a formula may say, in groups with a title each. With a ruleset, there is a group for the ids of
/// each plane too.
pub(crate) fn vocabulary(rules: Option<&Rules>) -> Vec<(String, Vec<Phrase>)> {
    let phrase = |text: &str, help| Phrase { text: text.to_owned(), help };
    let mut functions: Vec<_> = FUNCTIONS.iter().map(|(_, _, usage, help)| phrase(usage, help)).collect();
    functions.insert(1, phrase(WALK.1, "The number of steps on foot from the set, through connections too"));
    let mut groups = vec![
        ("The map".to_owned(), GEOMETRY.iter().map(|(name, _, help)| phrase(name, help)).collect()),
        ("A layer".to_owned(), LAYER_TESTS.iter().map(|(name, _, help)| phrase(name, help)).collect()),
        ("Functions".to_owned(), functions),
    ];
    let Some(rules) = rules else { return groups };
    let planes = Plane::ALL.into_iter().map(|plane| (plane.id(), ids_of_plane(plane, rules)));
    let classes = CLASSES.into_iter().map(|(word, class)| (word, kinds_of_class(class, rules)));
    for (word, ids) in planes.chain(classes).filter(|(_, ids)| !ids.is_empty()) {
        let test =
            |id: &Id| phrase(&format!("{word} is {}", super::tokens::spelling(id)), "The hexes that have it");
        groups.push((Id::new(word).title(), ids.into_iter().map(test).collect()));
    }
    for plane in DeclaredPlane::all(rules) {
        let name = super::tokens::spelling(plane.id());
        let test =
            |id: &Id| phrase(&format!("{name} is {}", super::tokens::spelling(id)), "The hexes that have it");
        let mut phrases: Vec<_> = plane.members().iter().map(test).collect();
        if !plane.is_enum() {
            phrases.push(phrase(&name, "The plane's number, or 0 where it is not painted"));
        }
        phrases.push(phrase(&format!("{name} is none"), "The hexes on which it is not painted"));
        groups.push((plane.definition.name.clone(), phrases));
    }
    groups
}
