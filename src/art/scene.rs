//! One layer of a map as it is drawn: as stacks of tiles up close, and as flat colours from far away.
//!
//! A scene caches the appearance of each kind of hex, which depends on the viewer. So `options.viewer` must be set before
//! the scene is first used.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::appearance::{Appearance, Mark};
use super::contour_tiles::{Contour, ROCK_BRIGHTNESS};
use super::lighting::{DAYLIGHT, FULL_LIGHT, Light, brighter, light_in_patch, light_of, lit};
use super::line_links::line_links;
use super::line_tiles::Line;
use super::patch::Patch;
use super::pictures::built_in;
use super::stack_builder::StackBuilder;
use super::tile_cache::TileCache;
use super::tile_geometry::HexMask;
use super::tile_stack::Stack;
use crate::colour::Colour;

use crate::grid::{ChunkCoord, Coord, HexSet};
use crate::id::PlayerId;
use crate::map::{Cell, Class, LayerIndex, Map, Object, Plane};
use crate::rules::{Realm, Users};

const SEA_ABOVE: Colour = Colour([0x4a, 0x94, 0xd8]);
const LAND_ABOVE: Colour = Colour([0xe8, 0xdc, 0xc0]);
const HEIGHTS_ABOVE: Colour = Colour([0x9c, 0x92, 0x80]);
const BELOW_SURFACE: Colour = Colour([0x2a, 0x1c, 0x14]);
const BELOW_FLOOR: Colour = Colour([0x9c, 0xc4, 0xe8]);
const SELECTED: Colour = Colour([0x7c, 0xd4, 0xff]);
const BREACH: Colour = Colour([0x0a, 0x08, 0x0c]);
const CONNECTION: Colour = Colour([0xff, 0xf0, 0xc0]);

/// A scene forgets its patches when it has this many, which is more than a row of the widest map has.
const MAX_PATCHES: usize = 1024;

/// Which other layers show faintly through the one that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShowThrough {
    /// Whether the surface's sea and high ground show on a cave layer.
    pub surface: bool,
    /// Whether the caves of the layer above show as outlines.
    pub above: bool,
    /// Whether the caves of the layer below show as hatching.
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
    /// If a player is given, the scene shows only what that player knows.
    pub viewer: Option<&'a PlayerId>,
    /// A colour for each hex, which must depend on its own column alone.
    pub wash: Option<&'a (dyn Fn(Coord) -> Option<Colour> + Sync)>,
    pub selection: Option<&'a HexSet>,
    /// Whether every hex is drawn in full light, for exact work.
    pub even_light: bool,
}

pub(crate) struct Scene<'a> {
    pub map: &'a Map,
    pub layer: LayerIndex,
    pub options: ViewOptions<'a>,
    /// The appearance of each cell. A brush stroke redraws few kinds of hex, so each is computed when it is first needed.
    appearances: Vec<OnceLock<Box<Appearance>>>,
    /// The appearance of each cell on a hex that has a city, which brings extras such as a road.
    city_appearances: Vec<OnceLock<Box<Appearance>>>,
    /// The layers that show through.
    surface: Option<LayerIndex>,
    above: Option<LayerIndex>,
    below: Option<LayerIndex>,
    /// If the scene's layer is the surface, this is the floor whose void breaches it.
    breaching: Option<LayerIndex>,
    /// The light on each hex of the patches that were needed lately.
    patches: Mutex<FxHashMap<Patch, Arc<[Option<Light>]>>>,
}

/// The different values that `hexes` have, in ascending order.
fn distinct_values<T: Ord + Copy>(hexes: &[Option<T>; 7]) -> impl Iterator<Item = T> {
    let least_above = |last: Option<T>| hexes.iter().copied().filter(|value| *value > last).min().flatten();
    std::iter::successors(least_above(None), move |last| least_above(Some(*last)))
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, layer: LayerIndex, through: ShowThrough) -> Self {
        let is_cave = |layer: &LayerIndex| map.get_layer(*layer).is_some_and(|layer| layer.is_underground());
        Self {
            map,
            layer,
            options: ViewOptions::default(),
            appearances: map.kinds().iter().map(|_| OnceLock::new()).collect(),
            city_appearances: map.kinds().iter().map(|_| OnceLock::new()).collect(),
            surface: (through.surface && is_cave(&layer)).then(|| map.surface()),
            above: layer.above().filter(|above| through.above && is_cave(above)),
            below: Some(layer.below()).filter(|below| through.below && is_cave(below)),
            breaching: map.top_floor().filter(|_| layer == map.surface()),
            patches: Mutex::default(),
        }
    }

    /// The cell as the viewer sees it. A hex that the viewer does not know is the layer's blank cell.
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

    /// Each hex of a chunk that shows more than one unit, with their number.
    pub fn unit_counts(&self, chunk: ChunkCoord) -> impl Iterator<Item = (Coord, usize)> {
        let columns = self.map.objects.in_chunk(chunk).chunk_by(|one, next| one.at == next.at);
        let counts = columns.filter(|column| column.len() > 1).map(|column| {
            let units = column.iter().filter(|object| object.class == Class::Unit && self.shows(object));
            (column[0].at, units.count())
        });
        counts.filter(|(_, count)| *count > 1)
    }

    fn appearance(&self, layer: LayerIndex, at: Coord) -> &Appearance {
        let kind = &self.map.layer(layer).kind;
        let has_city = kind.realm == Realm::Surface
            && self
                .map
                .objects
                .at(at)
                .iter()
                .any(|object| object.class == Class::City && object.layer == kind.id);
        self.appearance_of(self.cell(layer, at), has_city)
    }

    fn appearance_of(&self, cell: Cell, has_city: bool) -> &Appearance {
        let (map, viewer) = (self.map, self.options.viewer);
        let known = if has_city { &self.city_appearances } else { &self.appearances };
        known[cell.index()].get_or_init(|| {
            Box::new(Appearance::of(map.kind(cell), has_city, map.layer(self.layer), map, viewer))
        })
    }

    /// The light that the layer's caves have without any source, unless they are evenly lit.
    fn ambient(&self) -> Option<Light> {
        let layer = self.map.layer(self.layer);
        layer.kind.look.light.filter(|_| layer.is_underground() && !self.options.even_light).map(light_of)
    }

    /// The light that reaches a hex, which depends on the columns within [`super::LIGHT_REACH`]. It is white on the
    /// surface and in even light, and rock has the ambient light.
    pub fn light(&self, at: Coord) -> Colour {
        let Some(ambient) = self.ambient() else { return lit(Colour::WHITE, FULL_LIGHT) };
        let grid = self.map.grid();
        let hex = grid.hex(at);
        let patch = Patch::of(hex);
        let mut patches = self.patches.lock().unwrap_or_else(PoisonError::into_inner);
        if patches.len() > MAX_PATCHES {
            patches.clear();
        }
        let lights = patches.entry(patch).or_insert_with(|| {
            let sources: Vec<_> = patch.hexes().map(|hex| self.light_source(grid.coord(hex)?)).collect();
            light_in_patch(&sources, ambient).into()
        });
        lit(Colour::WHITE, lights[patch.index(hex)].unwrap_or(ambient))
    }

    /// The light that a hex and its objects give off, which is black if they give none. Rock has no value.
    fn light_source(&self, at: Coord) -> Option<Colour> {
        let map = self.map;
        let here = self.appearance(self.layer, at);
        here.ground?;
        let mut light = here.light_at(at);
        for object in map.objects.at(at).iter().filter(|object| self.shows(object)) {
            let entry = object.class.entry(map.rules(), &object.kind);
            light = brighter(light, entry.and_then(|entry| entry.look.light).unwrap_or_default());
        }
        let is_under_sky = self.layer.above().is_some_and(|above| map.is_breached(above, at));
        if is_under_sky || here.is_pit && map.is_breached(self.layer, at) {
            light = brighter(light, DAYLIGHT);
        }
        Some(light)
    }

    /// The hex's colour from far away, without its objects.
    pub fn flat_colour(&self, at: Coord) -> Colour {
        let ViewOptions { wash, selection, .. } = self.options;
        let colour = self.base_colour(at);
        let colour = wash.and_then(|wash| wash(at)).map_or(colour, |wash| colour.towards(wash, 75));
        if selection.is_some_and(|selection| selection.contains(at)) {
            colour.towards(SELECTED, 45)
        } else {
            colour
        }
    }

    /// The colour from far away of any hex that is `cell`.
    pub fn flat_colour_of(&self, cell: Cell) -> Colour {
        self.appearance_of(cell, false).flat_colour
    }

    /// The hex's colour from far away, before any wash or selection.
    fn base_colour(&self, at: Coord) -> Colour {
        let here = self.appearance_of(self.cell(self.layer, at), false);
        if self.is_breached(at) {
            return BREACH;
        }
        match (here.ground, self.surface, self.below) {
            (None, Some(surface), _) if self.map.hex(surface, at).water => {
                here.flat_colour.towards(SEA_ABOVE, 11)
            }
            (Some(_), _, Some(below)) if self.breaching.is_some() && self.is_undermined(below, at) => {
                here.flat_colour.towards(BELOW_SURFACE, 14)
            }
            _ => here.flat_colour,
        }
    }

    /// The colour that stands for an object from far away, if it shows on this layer.
    pub fn flat_object_colour(&self, object: &Object) -> Option<Colour> {
        if object.class == Class::Label || !self.shows(object) {
            None
        } else if object.class == Class::Connection {
            Some(CONNECTION)
        } else {
            Some(self.map.owner_colour(&object.owner))
        }
    }

    /// The tiles of one hex. They depend on the column at `at` and on its six neighbours, and for roads and rivers on
    /// the hexes within [`super::LINK_REACH`].
    pub fn stack(&self, at: Coord, cache: &mut TileCache) -> Stack {
        let around = self.map.grid().around(at);
        // Past the map's edge, a hex stands in for its missing neighbours.
        let places: [Coord; 7] =
            std::array::from_fn(|index| around.get(index).copied().flatten().unwrap_or(at));
        let hexes = places.map(|at| self.appearance(self.layer, at));
        let here = hexes[HexMask::CENTRE];
        let mut builder = StackBuilder::new(cache, self.map.rules(), at);

        Self::add_grounds_and_pools(&hexes, &mut builder);
        self.add_marks_pits_and_rock(at, &hexes, &mut builder);
        Self::add_glows(&hexes, &mut builder);
        self.add_other_layers(&places, here, &mut builder);
        if let Some(owner) = here.owner {
            builder.line(Line::Border, HexMask::of(&hexes, |hex| hex.owner != here.owner), owner);
        }
        if let Some(wash) = self.options.wash.and_then(|wash| wash(at)) {
            builder.line(Line::Wash, HexMask::NONE, wash);
        }
        let objects = self.map.objects.at(at);
        if !objects.is_empty() {
            self.add_city_descent(at, &mut builder);
            // Of a stack of units only the top one is drawn, and a number is written beside it.
            let top_unit = objects.iter().rfind(|object| object.class == Class::Unit && self.shows(object));
            let others = objects.iter().filter(|object| object.class != Class::Unit && self.shows(object));
            for object in others.chain(top_unit) {
                self.add_object(object, &mut builder);
            }
        }
        if let Some(selection) = self.options.selection.filter(|selection| selection.contains(at)) {
            let edges = HexMask::of(&places, |place| *place == at || !selection.contains(*place));
            builder.line(Line::Selection, edges, SELECTED);
        }
        builder.stack
    }

    fn add_grounds_and_pools(hexes: &[&Appearance; 7], builder: &mut StackBuilder<'_>) {
        let grounds = hexes.map(|hex| hex.ground);
        for (number, ground) in distinct_values(&grounds).enumerate() {
            // The lowest ground fills the whole hex.
            let mask = if number == 0 {
                HexMask::ALL
            } else {
                HexMask::of(&grounds, |other| *other >= Some(ground))
            };
            builder.contour(Contour::Ground, mask, ground.colour);
        }
        let land = HexMask::of(hexes, |hex| !hex.is_sea);
        if land != HexMask::ALL {
            builder.contour(Contour::Coast, land, Colour::WHITE);
        }
        let pools = hexes.map(|hex| hex.pool.map(|pool| (pool.colour, pool.core)));
        for (colour, core) in distinct_values(&pools) {
            let mask = HexMask::of(&pools, |other| *other == Some((colour, core)));
            builder.contour(Contour::Pool, mask, colour);
            builder.contour(Contour::PoolCore, mask, core);
        }
    }

    /// Rock is drawn over the floor and whatever lies on it, but under its own ore. A pit is drawn under the marks of
    /// its own hex, and over those of its neighbours.
    fn add_marks_pits_and_rock(&self, at: Coord, hexes: &[&Appearance; 7], builder: &mut StackBuilder<'_>) {
        let here = hexes[HexMask::CENTRE];
        let is_rock = here.ground.is_none();
        let pits = HexMask::of(hexes, |hex| hex.is_pit);
        if is_rock {
            builder.contour(Contour::Pit, pits, Colour::WHITE);
        } else if here.is_pit {
            builder.contour(Contour::Pit, pits, Colour::WHITE);
            self.add_marks(at, hexes, builder);
        } else {
            self.add_marks(at, hexes, builder);
            builder.contour(Contour::Pit, pits, Colour::WHITE);
        }
        let open = HexMask::of(hexes, |hex| hex.ground.is_some());
        if open != HexMask::ALL {
            let rock = self.map.layer(self.layer).kind.look.colour.unwrap_or_default();
            let tint = Colour(rock.0.map(|channel| (f32::from(channel) / ROCK_BRIGHTNESS) as u8));
            builder.contour(Contour::Cave, open, tint);
        }
        if is_rock {
            self.add_marks(at, hexes, builder);
        }
    }

    fn add_glows(hexes: &[&Appearance; 7], builder: &mut StackBuilder<'_>) {
        let glows = hexes
            .map(|hex| hex.pool.filter(|pool| pool.glows).map(|pool| pool.colour.towards(pool.core, 30)));
        for glow in distinct_values(&glows) {
            builder.contour(Contour::Glow, HexMask::of(&glows, |other| *other == Some(glow)), glow);
        }
    }

    fn add_marks(&self, at: Coord, hexes: &[&Appearance; 7], builder: &mut StackBuilder<'_>) {
        let here = hexes[HexMask::CENTRE];
        let mut river = None;
        for (position, mark) in here.marks.iter().enumerate() {
            match *mark {
                Mark::Picture(picture, tint) => builder.picture(picture, tint),
                Mark::Line(line, tint) => {
                    let has_line = |at| self.appearance(self.layer, at).marks.contains(mark);
                    let mut links = HexMask(line_links(self.map.grid(), at, has_line));
                    // The end of a river runs into the sea beside it.
                    if line == Line::Stream
                        && links.directions().count() < 2
                        && let Some(mouth) = HexMask::of(hexes, |hex| hex.is_sea).directions().next()
                    {
                        links.0 |= 1 << mouth;
                    }
                    if line == Line::Stream {
                        river = Some(links);
                    } else if let Some(river) = river {
                        if here.bridged_mark == Some(position) {
                            builder.bridge(line, links, river);
                        }
                        // A road with no links is only a stub, which the bridge replaces.
                        if links == HexMask::NONE && here.bridged_mark.is_some() {
                            continue;
                        }
                    }
                    builder.line(line, links, tint);
                }
            }
        }
    }

    fn add_other_layers(&self, places: &[Coord; 7], here: &Appearance, builder: &mut StackBuilder<'_>) {
        let map = self.map;
        let at = places[HexMask::CENTRE];
        let undermined = |layer: LayerIndex| HexMask::of(places, |at| self.is_undermined(layer, *at));
        if let Some(surface) = self.surface {
            builder.contour(Contour::Shade, HexMask::of(places, |at| map.hex(surface, *at).water), SEA_ABOVE);
            let is_plain_rock = here.ground.is_none() && here.marks.len() < 2;
            if let Some(ghost) = self.appearance(surface, at).ghost
                && is_plain_rock
            {
                builder.picture(ghost, HEIGHTS_ABOVE);
            }
        }
        if let Some(above) = self.above.map(undermined).filter(|mask| *mask != HexMask::ALL) {
            builder.contour(Contour::Outline, above, LAND_ABOVE);
        }
        if let Some(below) = self.below {
            let tint = if self.layer == map.surface() { BELOW_SURFACE } else { BELOW_FLOOR };
            builder.contour(Contour::Hatch, undermined(below), tint);
        }
        if let Some(floor) = self.breaching {
            let breaches = HexMask::of(places, |at| map.hex(floor, *at).void);
            if !breaches.has(HexMask::CENTRE) && map.floors().any(|floor| map.hex(floor, at).void) {
                builder.named_picture(built_in::SUNK, Colour::WHITE);
            }
            builder.contour(Contour::Pit, breaches, Colour::WHITE);
            if breaches.has(HexMask::CENTRE) {
                self.add_extras_in_breach(at, builder);
            }
        }
    }

    /// A breach hides its hex's marks. Only a fill, and the extras that stood on the hex, are drawn in it.
    fn add_extras_in_breach(&self, at: Coord, builder: &mut StackBuilder<'_>) {
        let map = self.map;
        let hex = map.hex(self.layer, at);
        let is_shown = |id: &&str| !map.hides_extra_from(self.options.viewer, hex, id);
        let extras = || {
            hex.content[Plane::Extras].members().filter(is_shown).filter_map(|id| map.rules().extras.find(id))
        };
        // A sinkhole, which is open on more than one floor, hides the fill too.
        if map.open_floors(|floor| map.hex(floor, at).void).count() == 1 {
            for fill in extras().filter(|extra| extra.fills_ravine) {
                builder.pictures_of(&fill.look);
            }
        }
        builder.is_sunken = true;
        for extra in extras().filter(|extra| extra.stands) {
            builder.pictures_of(&extra.look);
        }
        builder.is_sunken = false;
    }

    /// Whether this is the surface, and the hex is breached.
    fn is_breached(&self, at: Coord) -> bool {
        self.breaching.is_some_and(|floor| self.map.hex(floor, at).void)
    }

    /// Draws the lower end of a city's own way down, which is not stored as an object.
    fn add_city_descent(&self, at: Coord, builder: &mut StackBuilder<'_>) {
        let map = self.map;
        let is_known = self.options.viewer.is_none_or(|viewer| map.is_known_to(viewer, self.layer, at));
        let comes_from_above = self.layer.above().is_some_and(|above| map.descent(at).contains(above));
        if is_known
            && comes_from_above
            && let Some(kind) = map.rules().connections.iter().find(|kind| kind.users == Users::CityUnits)
        {
            builder.pictures_of(&kind.look);
        }
    }

    fn add_object(&self, object: &Object, builder: &mut StackBuilder<'_>) {
        builder.is_sunken = matches!(object.class, Class::City | Class::Building | Class::Unit)
            && self.is_breached(object.at);
        builder.object(object, self.map.owner_colour(&object.owner));
        builder.is_sunken = false;
        if object.class == Class::Connection {
            let is_upper_end = *self.map.layer(self.layer).id() == object.layer;
            builder.named_picture(
                if is_upper_end { built_in::LEADS_DOWN } else { built_in::LEADS_UP },
                Colour::WHITE,
            );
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
    use crate::rules::Rules;

    const AT: Coord = Coord::new(4, 4);

    fn with_city(mut map: Map) -> Map {
        map.objects.add(Object::new(Class::City, Id::NONE, "surface".into(), AT));
        map
    }

    /// How many pixels of a hex of the surface differ between two maps.
    fn pixels_changed(before: &Map, after: &Map, at: Coord) -> usize {
        let mut cache = TileCache::new(before);
        let [before, after] = [before, after].map(|map| {
            swatch(&Scene::new(map, TOP, ShowThrough::NONE).stack(at, &mut cache), &mut cache, 64)
        });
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
