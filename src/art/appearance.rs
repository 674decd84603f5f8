//! What the ruleset's looks add up to for one kind of hex on one layer, before its neighbours are known.

use super::lighting::{brighter, light_of, lit, rock_light, with_ambient};
use super::relief::OPEN_SEA;
use super::scatter::Scatter;
use std::ops::Range;

use super::line_tiles::Line;
use super::pictures::{Picture, built_in};
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{HexKind, Layer, Map, Plane};
use crate::rules::{Look, Opening, Rules, Shape};

const UNKNOWN_COLOUR: Colour = Colour([0xb0, 0x6a, 0xa8]);

/// The colour under a hex's marks. Where two grounds meet, the greater overlaps the lesser, so land overlaps sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ground {
    pub is_land: bool,
    pub colour: Colour,
}

/// A liquid that joins the same liquid in neighbouring hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pool {
    pub colour: Colour,
    pub core: Colour,
    pub glows: bool,
}

/// Something that is drawn over the ground, with its tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Picture(Picture, Colour),
    /// A line joins those neighbours that have the same mark.
    Line(Line, Colour),
}

/// A light that a share of the hexes of a kind give off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lamp {
    pub colour: Colour,
    chance: f32,
    pub picture: Option<Picture>,
}

#[derive(Debug, Default)]
pub(super) struct Appearance {
    /// The hex's ground, which is `None` for rock.
    pub ground: Option<Ground>,
    pub is_sea: bool,
    pub pool: Option<Pool>,
    pub is_pit: bool,
    pub opening: Opening,
    /// Whether the hex has fallen, so that what lies below is seen.
    pub is_void: bool,
    /// Whether the hex was dug or dressed, and so has straight walls.
    pub is_dug: bool,
    pub marks: Vec<Mark>,
    /// The position in `marks` of the first mark of an extra or a resource. Such marks are drawn over any sprites.
    pub first_standing_mark: usize,
    /// The sprites that a map shows, and the positions in `marks` of the pictures whose place they take.
    pub scatter: Option<(Scatter, Range<usize>)>,
    /// The floor of a paved hex, which runs on under the walls.
    pub paving: Option<Picture>,
    pub pillar: Option<Picture>,
    /// The position in `marks` of the road or railroad that gets a bridge if the hex has a river.
    pub bridged_mark: Option<usize>,
    pub owner: Option<Colour>,
    /// The hex's colour from far away.
    pub flat_colour: Colour,
    /// The flat colour, in the shading that such a hex usually has.
    pub shaded_colour: Colour,
    /// The picture that stands for the hex when the surface shows through on a layer below.
    pub ghost: Option<Picture>,
    /// How high the ground lies above the sea, in hex radii. Ground has a height even if its look gives none.
    pub height: f32,
    /// Whether the ground's tone varies from place to place. It does if its look gives a height.
    pub is_mottled: bool,
    lamps: Vec<Lamp>,
}

impl Appearance {
    pub fn of(hex: &HexKind, has_city: bool, layer: &Layer, map: &Map, viewer: Option<&PlayerId>) -> Self {
        let rules = map.rules();
        let unknown = Look {
            pictures: vec![built_in::UNKNOWN.into()],
            colour: Some(UNKNOWN_COLOUR),
            ..Look::default()
        };
        let looks = |plane: Plane| -> Vec<&Look> {
            let is_hidden = |id: &str| plane == Plane::Extras && map.hides_extra_from(viewer, hex, id);
            let members = hex.content[plane].members().filter(|id| !is_hidden(id));
            members.map(|id| plane.entry(rules, id).map_or(&unknown, |entry| entry.look)).collect()
        };
        let is_rock = layer.is_underground() && hex.state.is_some() && !hex.undermined && !hex.void;
        let is_sea = hex.water && !layer.is_underground();

        // A biome shows only on a floor that has nothing else on it, and a paved state hides even the floor.
        let is_bare = hex.hollow && hex.content[Plane::Terrain] == layer.kind.terrain;
        let state = looks(Plane::State);
        let is_paved = state.iter().any(|look| look.colour.is_some());
        let biome = if is_bare && !is_paved { looks(Plane::Biome) } else { Vec::new() };
        let terrain =
            if is_bare && (is_paved || !biome.is_empty()) { Vec::new() } else { looks(Plane::Terrain) };
        let resource = looks(Plane::Resource);
        let ore_colour = resource.first().and_then(|look| look.colour);
        let (covers, extras): (Vec<_>, Vec<_>) =
            looks(Plane::Extras).into_iter().partition(|look| look.shape == Shape::Cover);
        let (scattered, mut extras): (Vec<_>, Vec<_>) =
            extras.into_iter().partition(|look| Scatter::of(look, rules).is_some());
        if has_city {
            let implied = rules.extras.iter().filter(|extra| extra.in_cities && !hex.has_extra(&extra.id));
            extras.extend(implied.map(|extra| &extra.look));
        }
        // A river is drawn over the sink that it runs into.
        extras.sort_by_key(|look| (look.opening != Opening::Sink, look.shape.height()));
        let (paving, damage): (Vec<_>, Vec<_>) =
            state.into_iter().partition(|look| look.colour.is_some() || is_rock);

        let mut appearance = Self {
            ground: (!is_rock).then_some(Ground { is_land: !is_sea, colour: layer.kind.ground }),
            is_sea,
            is_void: hex.void,
            opening: hex.opening,
            is_dug: hex.hollow && (is_paved || !hex.content[Plane::Origin].is_none()),
            paving: paving
                .iter()
                .find_map(|look| Picture::find(look.pictures.first()?, rules))
                .filter(|_| hex.hollow),
            flat_colour: if is_rock { layer.kind.look.colour.unwrap_or_default() } else { layer.kind.ground },
            height: hex.terrain.map_or(0.0, |terrain| rules.terrains[terrain].height()),
            ..Self::default()
        };
        for look in [paving, covers, biome, terrain, scattered, damage].into_iter().flatten() {
            let first = appearance.marks.len();
            appearance.add_look(look, ore_colour, rules);
            if let Some(scatter) = Scatter::of(look, rules) {
                let end = appearance.marks.len();
                // A hex has one kind of sprite, so an extra's sprites also take the place of the pictures of its
                // terrain.
                let start = match appearance.scatter.take() {
                    Some((_, replaced)) if replaced.end == first => replaced.start,
                    Some(_) | None => end - look.pictures.len(),
                };
                appearance.scatter = Some((scatter, start..end));
            }
        }
        appearance.first_standing_mark = appearance.marks.len();
        for look in extras.into_iter().chain(resource) {
            appearance.add_look(look, ore_colour, rules);
        }
        // A city hides the crossing, and a railroad's bridge carries its road too.
        if !has_city {
            appearance.bridged_mark = appearance
                .marks
                .iter()
                .rposition(|mark| matches!(mark, Mark::Line(Line::Road | Line::Rail, _)));
        }
        if !hex.owner.is_none() {
            let owner = map.owner_colour(&hex.owner);
            appearance.owner = Some(owner);
            appearance.flat_colour = appearance.flat_colour.towards(owner, 25);
        }
        appearance.shaded_colour = appearance.usual_shade(layer);
        appearance
    }

    /// The flat colour in the shading that the hex has among others like it.
    fn usual_shade(&self, layer: &Layer) -> Colour {
        let ambient = layer.kind.look.light.filter(|_| layer.is_underground()).map(light_of);
        match ambient {
            None if self.is_sea => lit(self.flat_colour, OPEN_SEA),
            Some(ambient) if self.ground.is_none() => lit(self.flat_colour, rock_light(ambient)),
            Some(ambient) if !self.glows() => {
                // A light on one hex in three reaches nearly all of them.
                let spread_out = |lamp: &Lamp| lit(lamp.colour, [(3.0 * lamp.chance).min(1.0); 3]);
                let glow = self.lamps.iter().map(spread_out).fold(Colour::default(), brighter);
                lit(self.flat_colour, with_ambient(light_of(glow), ambient))
            }
            None | Some(_) => self.flat_colour,
        }
    }

    pub fn glows(&self) -> bool {
        self.pool.is_some_and(|pool| pool.glows)
    }

    pub fn has_river(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Line(Line::Stream, _)))
    }

    /// The lights that shine on the hex at `at`.
    pub fn lamps_at(&self, at: Coord) -> impl Iterator<Item = &Lamp> {
        self.lamps.iter().filter(move |lamp| Dice::new(at.key()).with(1).roll() < f64::from(lamp.chance))
    }

    /// The light that the hex at `at` gives off, which is black if it gives none.
    pub fn light_at(&self, at: Coord) -> Colour {
        self.lamps_at(at).fold(Colour::default(), |light, lamp| brighter(light, lamp.colour))
    }

    /// Adds one look on top of those so far. `ore_colour` is the colour of the hex's resource, which tints a vein.
    fn add_look(&mut self, look: &Look, ore_colour: Option<Colour>, rules: &Rules) {
        let colour = look.colour.unwrap_or(Colour::WHITE);
        let mut tint = Colour::WHITE;
        match look.shape {
            // The look of an ore only gives its colour to the vein.
            Shape::Flat if look.pictures.is_empty() && look.colour == ore_colour => {}
            Shape::Cover => {}
            Shape::Flat => {
                if let Some(ground) = &mut self.ground {
                    ground.colour = look.colour.unwrap_or(ground.colour);
                }
                self.flat_colour = look.accent.or(look.colour).unwrap_or(self.flat_colour);
            }
            Shape::Pool | Shape::Glowing => {
                let core = look.accent.unwrap_or(colour);
                self.pool = Some(Pool { colour, core, glows: look.shape == Shape::Glowing });
                self.flat_colour = colour.towards(core, 35);
            }
            Shape::Pit => {
                self.is_pit = true;
                self.flat_colour = colour;
            }
            Shape::Stream => self.add_line(Line::Stream, colour, 60),
            Shape::Road => self.add_line(Line::Road, colour, 25),
            Shape::Rail => self.add_line(Line::Rail, colour, 25),
            Shape::Vein => {
                tint = ore_colour.unwrap_or(colour);
                self.add_line(Line::Vein, tint, 55);
            }
        }
        for name in &look.pictures {
            self.marks.push(Mark::Picture(Picture::named(name, rules), tint));
        }
        let glow = (look.shape == Shape::Glowing).then(|| look.accent.unwrap_or(colour));
        if let Some(colour) = look.light.or(glow) {
            let picture = Picture::find(&look.lamp, rules);
            self.lamps.push(Lamp { colour, chance: look.light_chance.unwrap_or(1.0), picture });
        }
        self.is_mottled |= look.height.is_some();
        self.pillar = self.pillar.or(Picture::find(&look.pillar, rules));
        self.ghost = self.ghost.or(Picture::find(&look.ghost, rules));
    }

    /// Adds a line, which makes up `percent` of the hex's colour from far away.
    fn add_line(&mut self, line: Line, colour: Colour, percent: i32) {
        self.marks.push(Mark::Line(line, colour));
        self.flat_colour = self.flat_colour.towards(colour, percent);
    }
}
