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
    ("x", Geometry::X, "A number from 0 at the west edge to 1 at the east edge"),
    ("y", Geometry::Y, "A number from 0 at the north edge to 1 at the south edge"),
    ("column", Geometry::Column, "The number of the hex's column, from 0 in the west"),
    ("row", Geometry::Row, "The number of the hex's row, from 0 in the north"),
    ("angle", Geometry::Angle, "The direction from the centre to the hex, in degrees clockwise from north"),
    ("width", Geometry::Width, "The number of columns in the map"),
    ("height", Geometry::Height, "The number of rows in the map"),
    ("centre", Geometry::Centre, "The hex in the middle of the map"),
    ("center", Geometry::Centre, "Another spelling of `centre`"),
    ("edge", Geometry::Edge, "The hexes along the map's edges, except edges at which the map wraps"),
    ("north_edge", Geometry::NorthEdge, "The hexes of the first row"),
    ("south_edge", Geometry::SouthEdge, "The hexes of the last row"),
    ("west_edge", Geometry::WestEdge, "The hexes of the first column"),
    ("east_edge", Geometry::EastEdge, "The hexes of the last column"),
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
    ("rock", LayerTest::Property(Property::Rock), "Hexes of solid rock, with or without ore"),
    ("hollow", LayerTest::Property(Property::Hollow), "Hexes of cave, including its water and lava"),
    ("passable", LayerTest::Property(Property::Passable), "Hexes that a unit can stand on"),
    ("water", LayerTest::Property(Property::Water), "Hexes of sea, lake or underground river"),
    ("hot", LayerTest::Property(Property::Hot), "Hexes of a hot terrain, such as a lava tube or magma"),
    ("high", LayerTest::Property(Property::High), "Hexes of hills or mountains"),
    (STARTS, LayerTest::Objects(Class::Start, Vec::new()), "Hexes of the surface on which a player starts"),
    ("cities", LayerTest::Objects(Class::City, Vec::new()), "Hexes with a city"),
    ("buildings", LayerTest::Objects(Class::Building, Vec::new()), "Hexes with a building"),
    ("units", LayerTest::Objects(Class::Unit, Vec::new()), "Hexes with a unit"),
    ("labels", LayerTest::Objects(Class::Label, Vec::new()), "Hexes with a label"),
    ("entrances", LayerTest::Entrances, "Hexes at which a connection arrives from the layer above"),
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
    ("distance", Function::Distance, "distance(set)", "The distance to the nearest hex of the set, in hexes"),
    (
        "grow",
        Function::Grow,
        "grow(set, hexes)",
        "The set, widened by that many hexes. A negative number shrinks the set",
    ),
    ("blur", Function::Blur, "blur(value, hexes)", "The average of the value within about that many hexes"),
    (
        "rank",
        Function::Rank,
        "rank(value)",
        "The share of the map that has a lower value than this hex, from 0 to 1",
    ),
    ("min", Function::Min, "min(a, b)", "The lower of two values"),
    ("max", Function::Max, "max(a, b)", "The higher of two values"),
    ("abs", Function::Abs, "abs(value)", "The value without its sign"),
    ("floor", Function::Floor, "floor(value)", "The value, rounded down to a whole number"),
    ("sqrt", Function::Sqrt, "sqrt(value)", "The square root, or 0 for a value below 0"),
    ("sin", Function::Sin, "sin(degrees)", "The sine of an angle"),
    ("if", Function::If, "if(set, a, b)", "The value `a` on the hexes of the set, and `b` on all others"),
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
    functions.insert(
        1,
        phrase(WALK.1, "The number of steps on foot from the set, also through connections between layers"),
    );
    let mut groups = vec![
        ("The map".to_owned(), GEOMETRY.iter().map(|(name, _, help)| phrase(name, help)).collect()),
        ("A layer".to_owned(), LAYER_TESTS.iter().map(|(name, _, help)| phrase(name, help)).collect()),
        ("Functions".to_owned(), functions),
    ];
    let Some(rules) = rules else { return groups };
    let planes = Plane::ALL.into_iter().map(|plane| (plane.id(), ids_of_plane(plane, rules)));
    let classes = CLASSES.into_iter().map(|(word, class)| (word, kinds_of_class(class, rules)));
    for (word, ids) in planes.chain(classes).filter(|(_, ids)| !ids.is_empty()) {
        let test = |id: &Id| {
            phrase(&format!("{word} is {}", super::tokens::spelling(id)), "The hexes that pass this test")
        };
        groups.push((Id::new(word).title(), ids.into_iter().map(test).collect()));
    }
    for plane in DeclaredPlane::all(rules) {
        let name = super::tokens::spelling(plane.id());
        let test = |id: &Id| {
            phrase(&format!("{name} is {}", super::tokens::spelling(id)), "The hexes that pass this test")
        };
        let mut phrases: Vec<_> = plane.members().iter().map(test).collect();
        if !plane.is_enum() {
            phrases.push(phrase(&name, "The plane's number, or 0 where it is not painted"));
        }
        phrases.push(phrase(&format!("{name} is none"), "The hexes on which this plane is not painted"));
        groups.push((plane.definition.name.clone(), phrases));
    }
    groups
}
