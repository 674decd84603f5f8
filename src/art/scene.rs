//! One layer of a map, as stacks of tiles up close and as plain colour from afar.

use std::sync::OnceLock;

use super::appearance::{Appearance, Mark};
use super::contour_tiles::{Contour, ROCK_BRIGHTNESS};
use super::line_links::line_links;
use super::line_tiles::Line;
use super::pictures::Picture;
use super::tile_cache::{Tile, TileCache};
use super::tile_geometry::Mask;
use super::tile_stack::Stack;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, HexSet};
use crate::id::PlayerId;
use crate::map::{Cell, Class, LayerIndex, Map, Object, Plane};
use crate::rules::{Realm, Rules, Users};

const SEA_ABOVE: Colour = Colour([0x4a, 0x94, 0xd8]);
const LAND_ABOVE: Colour = Colour([0xe8, 0xdc, 0xc0]);
const HEIGHTS_ABOVE: Colour = Colour([0x9c, 0x92, 0x80]);
const BELOW_SURFACE: Colour = Colour([0x2a, 0x1c, 0x14]);
const BELOW_FLOOR: Colour = Colour([0x9c, 0xc4, 0xe8]);
const SELECTED: Colour = Colour([0x7c, 0xd4, 0xff]);
const BREACH: Colour = Colour([0x0a, 0x08, 0x0c]);
const CONNECTION: Colour = Colour([0xff, 0xf0, 0xc0]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShowThrough {
    /// Its sea and its heights.
    pub surface: bool,
    /// The caves of the layer above, and of the layer below.
    pub above: bool,
    pub below: bool,
}

impl ShowThrough {
    pub const NONE: Self = Self { surface: false, above: false, below: false };
    #[cfg(test)]
    pub const ALL: Self = Self { surface: true, above: true, below: true };
}

/// What the editor lays over a scene, or takes out of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewOptions<'a> {
    /// Shows only what this player knows.
    pub viewer: Option<&'a PlayerId>,
    /// A colour for each hex, which must depend on its own column alone.
    pub wash: Option<&'a (dyn Fn(Coord) -> Option<Colour> + Sync)>,
    pub selection: Option<&'a HexSet>,
}

pub(crate) struct Scene<'a> {
    pub map: &'a Map,
    layer: LayerIndex,
    pub options: ViewOptions<'a>,
    /// By cell. A stroke looks at few kinds of hex, so each is worked out when it is first met.
    appearances: Vec<OnceLock<Box<Appearance>>>,
    /// The same, for hexes of the surface that have a city, and so its road.
    city_appearances: Vec<OnceLock<Box<Appearance>>>,
    /// The layers that show through.
    surface: Option<LayerIndex>,
    above: Option<LayerIndex>,
    below: Option<LayerIndex>,
    /// Where this is the surface, the floor whose void opens it.
    breaching: Option<LayerIndex>,
}

/// A stack under construction.
pub(super) struct Pile<'a> {
    art: &'a mut TileCache,
    rules: &'a Rules,
    pub stack: Stack,
    dice: Dice,
    /// Whether the pictures that come next lie at the bottom of a breach.
    is_sunken: bool,
}

impl<'a> Pile<'a> {
    pub fn new(art: &'a mut TileCache, rules: &'a Rules, at: Coord) -> Self {
        Self { art, rules, stack: Stack::default(), dice: Dice::new(at.key()), is_sunken: false }
    }

    fn contour(&mut self, contour: Contour, mask: Mask, tint: Colour) {
        if mask != Mask::NONE || contour == Contour::Cave {
            self.stack.push(self.art.slot(Tile::Contour(contour, mask)), tint);
        }
    }

    pub fn line(&mut self, line: Line, mask: Mask, tint: Colour) {
        self.stack.push(self.art.slot(Tile::Line(line, Mask(mask.0 & 0x3f))), tint);
    }

    fn picture(&mut self, picture: Picture, tint: Colour) {
        let variant = self.dice.below(picture.variants);
        let tile =
            if self.is_sunken { Tile::Sunken(picture, variant) } else { Tile::Picture(picture, variant) };
        self.stack.push(self.art.slot(tile), tint);
    }

    pub fn named(&mut self, name: &str, tint: Colour) {
        self.picture(Picture::named(name, self.rules), tint);
    }

    pub fn object(&mut self, object: &Object, owner: Colour) {
        match object.class {
            Class::Start => return self.named("start", owner),
            Class::City => {
                self.named("city", Colour::WHITE);
                return self.named("banner", owner);
            }
            Class::Label | Class::Intended | Class::Conflict => return,
            Class::Unit => self.named("unit_base", owner),
            Class::Building | Class::Connection => {}
        }
        match object.class.entry(self.rules, &object.kind) {
            Some(entry) => entry.look.pictures.iter().for_each(|name| self.named(name, Colour::WHITE)),
            None => self.named("unknown", Colour::WHITE),
        }
    }
}

/// The least value above `last` that `hexes` have.
fn next_above<T: Ord + Copy>(hexes: &[Option<T>; 7], last: Option<T>) -> Option<T> {
    hexes.iter().copied().filter(|value| *value > last).min().flatten()
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, layer: LayerIndex, through: ShowThrough) -> Self {
        let cave = |layer: &LayerIndex| map.get_layer(*layer).is_some_and(|layer| layer.is_underground());
        Self {
            map,
            layer,
            options: ViewOptions::default(),
            appearances: map.kinds().iter().map(|_| OnceLock::new()).collect(),
            city_appearances: map.kinds().iter().map(|_| OnceLock::new()).collect(),
            surface: (through.surface && cave(&layer)).then(|| map.surface()),
            above: layer.above().filter(|above| through.above && cave(above)),
            below: Some(layer.below()).filter(|below| through.below && cave(below)),
            breaching: map.top_floor().filter(|_| layer == map.surface()),
        }
    }

    /// What the viewer does not know is taken for rock.
    pub fn cell(&self, layer: LayerIndex, at: Coord) -> Cell {
        let cells = self.map.layer(layer);
        if self.options.viewer.is_none_or(|viewer| self.map.is_known_to(viewer, layer, at)) {
            cells.cell(at)
        } else {
            cells.blank()
        }
    }

    fn is_undermined(&self, layer: LayerIndex, at: Coord) -> bool {
        self.map.kind(self.cell(layer, at)).undermined
    }

    pub fn shows(&self, object: &Object) -> bool {
        !object.class.is_mark()
            && self.map.touches(object, self.layer)
            && self.options.viewer.is_none_or(|viewer| self.map.shows_object_to(viewer, object, self.layer))
    }

    fn appearance(&self, layer: LayerIndex, at: Coord) -> &Appearance {
        let kind = &self.map.layer(layer).kind;
        let has_city = kind.realm == Realm::Surface
            && self.map.objects.at(at).iter().any(|it| it.class == Class::City && it.layer == kind.id);
        self.appearance_of(self.cell(layer, at), has_city)
    }

    fn appearance_of(&self, cell: Cell, has_city: bool) -> &Appearance {
        let (map, viewer) = (self.map, self.options.viewer);
        let known = if has_city { &self.city_appearances } else { &self.appearances };
        known[cell.index()].get_or_init(|| {
            Box::new(Appearance::of(map.kind(cell), has_city, map.layer(self.layer), map, viewer))
        })
    }

    /// The hex's colour from far away, without its objects.
    pub fn flat_colour(&self, at: Coord) -> Colour {
        let ViewOptions { wash, selection, .. } = self.options;
        let colour = self.undressed(at);
        let colour = wash.and_then(|wash| wash(at)).map_or(colour, |wash| colour.towards(wash, 75));
        if selection.is_some_and(|selection| selection.contains(at)) {
            colour.towards(SELECTED, 45)
        } else {
            colour
        }
    }

    fn undressed(&self, at: Coord) -> Colour {
        let here = self.appearance_of(self.cell(self.layer, at), false);
        if self.is_hole(at) {
            return BREACH;
        }
        match (here.ground, self.surface, self.below) {
            (None, Some(surface), _) if self.map.hex(surface, at).water => here.plain.towards(SEA_ABOVE, 11),
            (Some(_), _, Some(below)) if self.breaching.is_some() && self.is_undermined(below, at) => {
                here.plain.towards(BELOW_SURFACE, 14)
            }
            _ => here.plain,
        }
    }

    /// The colour that stands for an object from far away, if it shows on this layer.
    pub fn flat_object_colour(&self, object: &Object) -> Option<Colour> {
        let shows = object.class != Class::Label && self.shows(object);
        shows.then(|| {
            if object.class == Class::Connection { CONNECTION } else { self.map.owner_colour(&object.owner) }
        })
    }

    /// It depends on the column at `at` and its six neighbours, and for roads and rivers on the hexes within
    /// [`super::LINK_REACH`].
    pub fn stack(&self, at: Coord, art: &mut TileCache) -> Stack {
        let around = self.map.grid().around(at);
        // Past the map's edge, a hex is taken to go on as it is.
        let places: [Coord; 7] =
            std::array::from_fn(|place| around.get(place).copied().flatten().unwrap_or(at));
        let hexes = places.map(|at| self.appearance(self.layer, at));
        let here = hexes[Mask::CENTRE];
        let mut pile = Pile::new(art, self.map.rules(), at);

        self.grounds(&hexes, &mut pile);
        let mut pits = Mask::of(&hexes, |hex| hex.pit);
        // Rock is drawn over the floor and whatever lies on it, but under its own ore.
        if here.ground.is_some() {
            if here.pit {
                pile.contour(Contour::Pit, std::mem::replace(&mut pits, Mask::NONE), Colour::WHITE);
            }
            self.marks(at, &hexes, &mut pile);
        }
        let open = Mask::of(&hexes, |hex| hex.ground.is_some());
        if open != Mask::ALL {
            let rock = self.map.layer(self.layer).kind.look.colour.unwrap_or_default();
            pile.contour(Contour::Pit, std::mem::replace(&mut pits, Mask::NONE), Colour::WHITE);
            pile.contour(
                Contour::Cave,
                open,
                Colour(rock.0.map(|channel| (f32::from(channel) / ROCK_BRIGHTNESS) as u8)),
            );
        }
        pile.contour(Contour::Pit, pits, Colour::WHITE);
        if here.ground.is_none() {
            self.marks(at, &hexes, &mut pile);
        }
        let (glows, mut last) = (
            hexes
                .map(|hex| hex.pool.filter(|pool| pool.glows).map(|pool| pool.colour.towards(pool.core, 30))),
            None,
        );
        while let Some(glow) = next_above(&glows, last) {
            pile.contour(Contour::Glow, Mask::of(&glows, |other| *other == Some(glow)), glow);
            last = Some(glow);
        }
        self.other_layers(&places, here, &mut pile);
        if let Some(owner) = here.owner {
            pile.line(Line::Border, Mask::of(&hexes, |hex| hex.owner != here.owner), owner);
        }
        if let Some(wash) = self.options.wash.and_then(|wash| wash(at)) {
            pile.line(Line::Wash, Mask::NONE, wash);
        }
        if !self.map.objects.at(at).is_empty() {
            self.descent(at, &mut pile);
            self.map
                .objects
                .at(at)
                .iter()
                .filter(|object| self.shows(object))
                .for_each(|object| self.object(object, &mut pile));
        }
        if let Some(selection) = self.options.selection.filter(|selection| selection.contains(at)) {
            pile.line(
                Line::Selection,
                Mask::of(&places, |place| *place == at || !selection.contains(*place)),
                SELECTED,
            );
        }
        pile.stack
    }

    fn grounds(&self, hexes: &[&Appearance; 7], pile: &mut Pile<'_>) {
        let grounds = hexes.map(|hex| hex.ground);
        let mut last = None;
        while let Some(ground) = next_above(&grounds, last) {
            let mask =
                if last.is_none() { Mask::ALL } else { Mask::of(&grounds, |other| *other >= Some(ground)) };
            pile.contour(Contour::Ground, mask, ground.1);
            last = Some(ground);
        }
        let land = Mask::of(hexes, |hex| !hex.sea);
        if land != Mask::ALL {
            pile.contour(Contour::Coast, land, Colour::WHITE);
        }
        let pools = hexes.map(|hex| hex.pool.map(|pool| (pool.colour, pool.core)));
        let mut last = None;
        while let Some(pool) = next_above(&pools, last) {
            let mask = Mask::of(&pools, |other| *other == Some(pool));
            pile.contour(Contour::Pool, mask, pool.0);
            pile.contour(Contour::PoolCore, mask, pool.1);
            last = Some(pool);
        }
    }

    fn marks(&self, at: Coord, hexes: &[&Appearance; 7], pile: &mut Pile<'_>) {
        for mark in &hexes[Mask::CENTRE].marks {
            match *mark {
                Mark::Picture(picture, tint) => pile.picture(picture, tint),
                Mark::Line(line, tint) => {
                    let has_line = |at| self.appearance(self.layer, at).marks.contains(mark);
                    let mut links = Mask(line_links(self.map.grid(), at, has_line));
                    if line == Line::Stream && links.directions().count() < 2 {
                        let mouth = Mask::of(hexes, |hex| hex.sea).directions().next();
                        links.0 |= mouth.map_or(0, |direction| 1 << direction);
                    }
                    pile.line(line, links, tint);
                }
            }
        }
    }

    fn other_layers(&self, places: &[Coord; 7], here: &Appearance, pile: &mut Pile<'_>) {
        let (map, at) = (self.map, places[Mask::CENTRE]);
        let undermined = |layer: LayerIndex| Mask::of(places, |at| self.is_undermined(layer, *at));
        if let Some(surface) = self.surface {
            pile.contour(Contour::Shade, Mask::of(places, |at| map.hex(surface, *at).water), SEA_ABOVE);
            if let Some(ghost) =
                self.appearance(surface, at).ghost.filter(|_| here.ground.is_none() && here.marks.len() < 2)
            {
                pile.picture(ghost, HEIGHTS_ABOVE);
            }
        }
        if let Some(above) = self.above.map(undermined).filter(|mask| *mask != Mask::ALL) {
            pile.contour(Contour::Outline, above, LAND_ABOVE);
        }
        if let Some(below) = self.below {
            let tint = if self.layer == map.surface() { BELOW_SURFACE } else { BELOW_FLOOR };
            pile.contour(Contour::Hatch, undermined(below), tint);
        }
        if let Some(floor) = self.breaching {
            let breaches = Mask::of(places, |at| map.hex(floor, *at).void);
            if !breaches.has(Mask::CENTRE) && map.floors().any(|floor| map.hex(floor, at).void) {
                pile.named("sunk", Colour::WHITE);
            }
            pile.contour(Contour::Pit, breaches, Colour::WHITE);
            if breaches.has(Mask::CENTRE) {
                self.extras_in_breach(at, pile);
            }
        }
    }

    /// A breach swallows its hex's marks, but a fill lies in it, and so does whatever stood there.
    fn extras_in_breach(&self, at: Coord, pile: &mut Pile<'_>) {
        let (map, hex) = (self.map, self.map.hex(self.layer, at));
        let is_shown = |id: &&str| !map.hides_extra_from(self.options.viewer, hex, id);
        let extras = || {
            hex.content[Plane::Extras].members().filter(is_shown).filter_map(|id| map.rules().extras.find(id))
        };
        // A sinkhole swallows the fill too.
        if map.open_floors(|floor| map.hex(floor, at).void).count() == 1 {
            for name in extras().filter(|extra| extra.fills_ravine).flat_map(|fill| &fill.look.pictures) {
                pile.named(name, Colour::WHITE);
            }
        }
        pile.is_sunken = true;
        for name in extras().filter(|extra| extra.stands).flat_map(|extra| &extra.look.pictures) {
            pile.named(name, Colour::WHITE);
        }
        pile.is_sunken = false;
    }

    /// Whether this is the surface, and the hex is breached.
    fn is_hole(&self, at: Coord) -> bool {
        self.breaching.is_some_and(|floor| self.map.hex(floor, at).void)
    }

    /// A city's own way down, which is stored nowhere.
    fn descent(&self, at: Coord, pile: &mut Pile<'_>) {
        let (map, uppers) = (self.map, self.map.descent(at));
        let is_known = self.options.viewer.is_none_or(|viewer| map.is_known_to(viewer, self.layer, at));
        let kind = map.rules().connections.iter().find(|kind| kind.users == Users::CityUnits);
        if let Some(kind) =
            kind.filter(|_| is_known && self.layer.above().is_some_and(|above| uppers.contains(above)))
        {
            kind.look.pictures.iter().for_each(|name| pile.named(name, Colour::WHITE));
        }
    }

    fn object(&self, object: &Object, pile: &mut Pile<'_>) {
        pile.is_sunken =
            matches!(object.class, Class::City | Class::Building | Class::Unit) && self.is_hole(object.at);
        pile.object(object, self.map.owner_colour(&object.owner));
        pile.is_sunken = false;
        if object.class == Class::Connection {
            let upper = *self.map.layer(self.layer).id() == object.layer;
            pile.named(if upper { "leads_down" } else { "leads_up" }, Colour::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::swatch;
    use crate::grid::Grid;
    use crate::id::Id;
    use crate::map::Paint;
    use crate::map::standard_layers::{L1, TOP};

    const AT: Coord = Coord::new(4, 4);

    fn with_city(mut map: Map) -> Map {
        map.objects.add(Object::new(Class::City, Id::NONE, "surface".into(), AT));
        map
    }

    /// How many pixels of a hex of the surface differ between two maps.
    fn pixels_changed(before: &Map, after: &Map, at: Coord) -> usize {
        let mut art = TileCache::new(before);
        let [before, after] = [before, after]
            .map(|map| swatch(&Scene::new(map, TOP, ShowThrough::NONE).stack(at, &mut art), &mut art, 64));
        before.chunks(4).zip(after.chunks(4)).filter(|(before, after)| before != after).count()
    }

    #[test]
    fn what_stands_on_a_breach_is_drawn_small_in_the_hole() {
        let whole = Map::new(Grid::default(), &Rules::built_in());
        let mut breached = whole.clone();
        breached.paint(L1, [AT], &Paint::put(Plane::State, "void"));
        let with_fortress = |mut map: Map| {
            map.paint(TOP, [AT], &Paint::put(Plane::Extras, "fortress"));
            map
        };
        for build in [with_city, with_fortress] {
            let [standing, sunk] =
                [&whole, &breached].map(|map| pixels_changed(map, &build(map.clone()), AT));
            assert!(sunk > standing / 8 && sunk < standing / 2, "{sunk} pixels, from {standing}");
        }
    }

    #[test]
    fn a_road_beside_a_city_is_drawn_as_if_the_city_had_one_painted() {
        let beside = Coord::new(5, 4);
        let mut map = Map::new(Grid::default(), &Rules::built_in());
        map.paint(TOP, [beside], &Paint::put(Plane::Extras, "road"));
        let city = with_city(map.clone());
        assert!(pixels_changed(&map, &city, beside) > 0);
        map.paint(TOP, [AT], &Paint::put(Plane::Extras, "road"));
        assert_eq!(pixels_changed(&map, &city, beside), 0);
    }
}
