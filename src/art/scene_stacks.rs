//! The stack of tiles of each hex of a scene, from its ground up to its objects.

use super::appearance::{Appearance, Mark};
use super::contour_tiles::{Contour, HOLE_LEVELS};
use super::lighting::{FULL_LIGHT, LIGHT_REACH, Light, rock_light};
use super::line_links::{LINK_REACH, line_links};
use super::line_tiles::Line;
use super::pictures::built_in;
use super::relief::DEEPEST_LAKE;
use super::rhombus::{Rhombus, around};
use super::river_tiles::{MOUTH_SIZE, RIVER_REACH, River, RiverEnd, river_size};
use super::scatter::{Clump, Zone, back_to_front};
use super::scene::{BELOW_SURFACE, SEA_ABOVE, SELECTED, Scene};
use super::shading::Shading;
use super::stack_builder::StackBuilder;
use super::tile_cache::TileCache;
use super::tile_geometry::HexMask;
use super::tile_stack::Stack;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, Hex};
use crate::map::{Class, LayerIndex, Object, Plane};
use crate::rules::{Opening, Users};

const LAND_ABOVE: Colour = Colour([0xe8, 0xdc, 0xc0]);
const HEIGHTS_ABOVE: Colour = Colour([0x9c, 0x92, 0x80]);
const BELOW_FLOOR: Colour = Colour([0x9c, 0xc4, 0xe8]);
/// The rim of a breach on the surface.
const BROKEN_EARTH: Colour = Colour([0xb4, 0x98, 0x74]);
/// The ground at the bottom of a hole.
const DUST: Colour = Colour([0x78, 0x6c, 0x5e]);
/// The stone of a chasm's rim, and the darkness in it.
const CHASM_RIM: Colour = Colour([0xa8, 0x99, 0x8c]);
const CHASM_DEPTHS: Colour = Colour([0x08, 0x08, 0x0d]);
/// The light in a hole, one, two, and three or more floors down.
const LIGHT_IN_HOLE: [Light; HOLE_LEVELS as usize] =
    [[0.82, 0.79, 0.78], [0.62, 0.61, 0.65], [0.44, 0.45, 0.53]];

/// A hex and its neighbours, in the order of a [`HexMask`].
pub(super) struct Neighbourhood<'a> {
    /// Past the map's edge, a hex stands in for its missing neighbours.
    places: [Coord; 7],
    hexes: [&'a Appearance; 7],
    /// The sprites of each hex. A swatch has none.
    clumps: [Option<Clump>; 7],
    /// Whether the hex is drawn at its place on a map, and not as a swatch.
    is_on_map: bool,
}

/// The different values that `hexes` have, in ascending order.
fn distinct_values<T: Ord + Copy>(hexes: &[Option<T>; 7]) -> impl Iterator<Item = T> {
    let least_above = |last: Option<T>| hexes.iter().copied().filter(|value| *value > last).min().flatten();
    std::iter::successors(least_above(None), move |last| least_above(Some(*last)))
}

impl Scene<'_> {
    /// The tiles of one hex. They depend on the columns within [`Self::reach_of_change`].
    pub fn stack(&self, at: Coord, cache: &mut TileCache) -> Stack {
        self.build_stack(at, true, cache)
    }

    /// The tiles of one hex as it is shown apart from its map: in even light, and with its pictures in place of sprites.
    pub fn swatch_stack(&self, at: Coord, cache: &mut TileCache) -> Stack {
        self.build_stack(at, false, cache)
    }

    /// How far from the hexes that were `changed` a stack may have changed with them.
    pub fn reach_of_change(&self, changed: &[Coord]) -> u32 {
        /// The most changed hexes that are searched for a river. For more hexes, it is quicker to assume a river than
        /// to look for one.
        const MAX_SEARCHED: usize = 128;
        let has_river = |at: Coord| self.appearance(self.layer, at).has_river();
        let is_by_river = |at: &Coord| has_river(*at) || self.map.grid().neighbours(*at).any(has_river);
        if changed.len() > MAX_SEARCHED || changed.iter().any(is_by_river) {
            RIVER_REACH
        } else {
            LINK_REACH.max(LIGHT_REACH + 1)
        }
    }

    pub(super) fn neighbourhood(&self, at: Coord, is_on_map: bool) -> Neighbourhood<'_> {
        let neighbours = self.map.grid().around(at);
        let places: [Coord; 7] =
            std::array::from_fn(|index| neighbours.get(index).copied().flatten().unwrap_or(at));
        Neighbourhood {
            places,
            hexes: places.map(|at| self.appearance(self.layer, at)),
            clumps: [None; 7],
            is_on_map,
        }
    }

    fn build_stack(&self, at: Coord, is_on_map: bool, cache: &mut TileCache) -> Stack {
        let mut near = self.neighbourhood(at, is_on_map);
        let Neighbourhood { places, hexes, .. } = near;
        let here = hexes[HexMask::CENTRE];
        let mut builder = StackBuilder::new(cache, self.map.rules(), at);
        if is_on_map {
            self.add_surroundings(&mut near, &mut builder);
        }
        self.add_landscape(&near, &mut builder);
        builder.is_shaded = false;
        self.add_lamps(at, here, &mut builder);
        Self::add_glows(&hexes, &mut builder);
        self.add_other_layers(&places, here, &mut builder);
        self.add_border_and_wash(&near, &mut builder);
        self.add_objects(at, &mut builder);
        self.add_selection(&near, &mut builder);
        builder.stack
    }

    pub(super) fn add_border_and_wash(&self, near: &Neighbourhood<'_>, builder: &mut StackBuilder<'_>) {
        let hexes = near.hexes;
        let (at, here) = (near.places[HexMask::CENTRE], hexes[HexMask::CENTRE]);
        if let Some(owner) = here.owner {
            let is_floor = |hex: &Appearance| hex.ground.is_some() && !hex.is_void;
            if here.is_void {
                // A fallen floor keeps its owner, but has nothing left to mark.
                builder.line(Line::Border, HexMask::NONE, owner);
            } else if is_floor(here) && self.map.layer(self.layer).is_underground() {
                builder.trim(HexMask::of(&hexes, |hex| hex.owner == here.owner && is_floor(hex)), owner);
            } else {
                builder.line(Line::Border, HexMask::of(&hexes, |hex| hex.owner != here.owner), owner);
            }
        }
        if let Some(wash) = self.options.wash.and_then(|wash| wash(at)) {
            builder.line(Line::Wash, HexMask::NONE, wash);
        }
    }

    pub(super) fn add_objects(&self, at: Coord, builder: &mut StackBuilder<'_>) {
        let objects = self.map.objects.at(at);
        if !objects.is_empty() {
            self.add_city_descent(at, builder);
            // Of a stack of units only the top one is drawn, and a number is written beside it.
            let top_unit = objects.iter().rfind(|object| object.class == Class::Unit && self.shows(object));
            let others = objects.iter().filter(|object| object.class != Class::Unit && self.shows(object));
            for object in others.chain(top_unit) {
                self.add_object(object, builder);
            }
        }
    }

    pub(super) fn add_selection(&self, near: &Neighbourhood<'_>, builder: &mut StackBuilder<'_>) {
        let (places, at) = (near.places, near.places[HexMask::CENTRE]);
        if let Some(selection) = self.options.selection.filter(|selection| selection.contains(at)) {
            let edges = HexMask::of(&places, |place| *place == at || !selection.contains(*place));
            builder.line(Line::Selection, edges, SELECTED);
        }
    }

    /// Gives the stack its shading, and each of the seven hexes its clump of sprites.
    fn add_surroundings(&self, near: &mut Neighbourhood<'_>, builder: &mut StackBuilder<'_>) {
        let grid = self.map.grid();
        let hex = grid.hex(near.places[HexMask::CENTRE]);
        let rock = self.ambient().map_or(FULL_LIGHT, rock_light);
        // Most of a cave layer is solid rock, which need not look any farther.
        if near.hexes.iter().all(|hex| hex.ground.is_none() && hex.scatter.is_none()) {
            builder.stack.shading = Shading::uniform(rock);
            builder.is_shaded = true;
            return;
        }
        let rhombus = Rhombus::of(hex);
        let (surroundings, index) = (self.surroundings(rhombus), rhombus.index(hex));
        if let Some(own) = surroundings.shading.get(index) {
            builder.stack.shading =
                Shading::new(*own, around(&surroundings.shading, index), rock, grid.layout());
            builder.is_shaded = true;
        }
        for (position, (at, there)) in near.places.into_iter().zip(near.hexes).enumerate() {
            let Some((scatter, _)) = there.scatter else { continue };
            let other = hex + Hex::NEIGHBORS_COORDS.get(position).copied().unwrap_or_default();
            if grid.coord(other).is_some() && !self.is_breached(at) && builder.can_draw(scatter) {
                let is_clearing = self.needs_clearing(at, there, scatter.rises);
                let zone =
                    if is_clearing { Zone::Clearing } else { surroundings.zones[rhombus.index(other)] };
                near.clumps[position] = Some(Clump::new(scatter, zone, Dice::new(at.key())));
            }
        }
    }

    /// Whether the sprites of a hex must make room in its middle. A peak makes no room for a resource, which is drawn
    /// on top of the peak.
    pub(super) fn needs_clearing(&self, at: Coord, here: &Appearance, rises: bool) -> bool {
        let takes_room = |mark: &Mark| !rises || matches!(mark, Mark::Line(..));
        let is_built =
            |object: &Object| matches!(object.class, Class::City | Class::Building | Class::Connection);
        here.marks[here.first_standing_mark..].iter().any(takes_room)
            || self.map.objects.at(at).iter().any(|object| is_built(object) && self.shows(object))
    }

    /// Rock is drawn over the floor and whatever lies on it, but under its own ore. A pit is drawn under the marks of
    /// its own hex, and over those of its neighbours. Sprites stand in front of both, and extras in front of sprites.
    fn add_landscape(&self, near: &Neighbourhood<'_>, builder: &mut StackBuilder<'_>) {
        let Neighbourhood { places, hexes, clumps, .. } = near;
        let here = hexes[HexMask::CENTRE];
        let is_rock = here.ground.is_none();
        let holes = match self.breaching {
            Some(_) => HexMask::of(places, |at| self.is_breached(*at)),
            None => HexMask::of(hexes, |hex| hex.is_void),
        };
        let pits = HexMask::of(hexes, |hex| hex.is_pit && !hex.is_void);
        let has_sprites_below_extras = clumps.iter().any(Option::is_some) && holes == HexMask::NONE;
        let early = if has_sprites_below_extras { here.first_standing_mark } else { here.marks.len() };
        if holes.has(HexMask::CENTRE) {
            self.add_bottom_of_hole(places, builder);
            if here.is_void {
                self.add_marks(near, 0..early, builder);
            }
        } else if here.is_pit && near.is_on_map && places.iter().any(|at| self.is_open_chasm(self.layer, *at))
        {
            self.add_open_chasm(near, pits, early, builder);
        } else {
            Self::add_grounds_and_pools(hexes, builder);
            if here.is_sea {
                self.add_outflows(near, builder);
            }
            if !is_rock && !here.is_pit {
                self.add_marks(near, 0..early, builder);
            } else if is_rock && let Some(paving) = hexes.iter().find_map(|hex| hex.paving) {
                builder.picture(paving, Colour::WHITE);
            }
            builder.contour(Contour::Pit, pits, Colour::WHITE);
            if !is_rock && here.is_pit {
                self.add_marks(near, 0..early, builder);
            }
        }
        let kind = &self.map.layer(self.layer).kind;
        builder.contour(
            Contour::Hole(0),
            holes,
            if self.breaching.is_some() { BROKEN_EARTH } else { kind.ground },
        );
        let open = HexMask::of(hexes, |hex| hex.ground.is_some());
        if open != HexMask::ALL {
            builder.wall(open, HexMask::of(hexes, |hex| hex.is_dug), kind.look.colour.unwrap_or_default());
        } else if near.is_on_map {
            self.add_pillar(places[HexMask::CENTRE], here, builder);
        }
        if is_rock {
            // Ore glints in the dark.
            let is_shaded = builder.is_shaded;
            builder.is_shaded &= here.marks.len() < 2;
            self.add_marks(near, 0..early, builder);
            builder.is_shaded = is_shaded;
        }
        for position in back_to_front(self.map.grid().layout()) {
            if let Some(clump) = clumps[position] {
                builder.piece(clump, -Hex::NEIGHBORS_COORDS.get(position).copied().unwrap_or_default());
            }
        }
        self.add_marks(near, early..here.marks.len(), builder);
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
            builder.contour(
                if ground.is_land { Contour::Ground } else { Contour::Seabed },
                mask,
                ground.colour,
            );
        }
        let land = HexMask::of(hexes, |hex| !hex.is_sea);
        if land != HexMask::ALL {
            builder.contour(Contour::Coast, land, Colour::WHITE);
        }
        let (is_shaded, dimming) = (builder.is_shaded, builder.dimming);
        let pools = hexes.map(|hex| hex.pool.map(|pool| (pool.colour, pool.core, pool.glows)));
        for pool in distinct_values(&pools) {
            let (colour, core, glows) = pool;
            (builder.is_shaded, builder.dimming) = if glows { (false, None) } else { (is_shaded, dimming) };
            let mask = HexMask::of(&pools, |other| *other == Some(pool));
            builder.contour(Contour::Pool, mask, colour);
            builder.contour(Contour::PoolCore, mask, core);
        }
        (builder.is_shaded, builder.dimming) = (is_shaded, dimming);
    }

    fn is_open_chasm(&self, layer: LayerIndex, at: Coord) -> bool {
        self.map.is_open_chasm(self.options.viewer, layer, at)
    }

    /// Draws a hex of a chasm that is over a cave or beside such a hex, with its marks before the position `end`. The
    /// chasm keeps one rim around all its `pits`, and inside that the cave fades into the dark where rock lies below.
    fn add_open_chasm(
        &self,
        near: &Neighbourhood<'_>,
        pits: HexMask,
        end: usize,
        builder: &mut StackBuilder<'_>,
    ) {
        let open = HexMask::of(&near.places, |at| self.is_open_chasm(self.layer, *at));
        self.add_bottom_of_hole(&near.places, builder);
        builder.contour(Contour::Ground, HexMask(pits.0 & !open.0), CHASM_DEPTHS);
        builder.contour(Contour::Hole(0), pits, CHASM_RIM);
        let here = near.hexes[HexMask::CENTRE];
        let first = if open.has(HexMask::CENTRE) { here.first_standing_mark } else { 0 };
        self.add_marks(near, first..end, builder);
    }

    /// Draws what is seen through a hole: the first floor that is not open, or the debris on the rock, and above it the
    /// broken edge of each floor between. A hex that is not open itself gets the floor that its neighbours show.
    fn add_bottom_of_hole(&self, places: &[Coord; 7], builder: &mut StackBuilder<'_>) {
        let map = self.map;
        let top = self.breaching.unwrap_or(self.layer);
        let fallen = |at: Coord| {
            let layers = top.through(map.bottom_layer());
            let is_open = |layer| map.kind(self.cell(layer, at)).void || self.is_open_chasm(layer, at);
            layers.take_while(|layer| is_open(*layer)).count()
        };
        let depths = places.map(fallen);
        let is_open = depths[HexMask::CENTRE] > 0;
        let depth = if is_open { depths[HexMask::CENTRE] } else { depths.into_iter().max().unwrap_or(0) };
        // No daylight falls into a chasm, so it is as dark as a breach that is two floors deeper.
        let gloom = if map.kind(self.cell(top, places[HexMask::CENTRE])).chasm { 2 } else { 0 };
        let down =
            |floors: usize| Some(LayerIndex::new(top.get() + floors)).filter(|layer| map.has_layer(*layer));
        let light = |floors: usize| LIGHT_IN_HOLE[(floors + gloom).clamp(1, LIGHT_IN_HOLE.len()) - 1];
        let is_shaded = std::mem::take(&mut builder.is_shaded);
        // A hole with nothing under it is as dark as the deepest.
        builder.dimming = Some(light(if down(depth).is_some() { depth } else { LIGHT_IN_HOLE.len() }));
        let below = down(depth).map(|layer| places.map(|at| self.deep_appearance(layer, at)));
        if let Some(hexes) = below.filter(|hexes| hexes[HexMask::CENTRE].ground.is_some() || !is_open) {
            Self::add_grounds_and_pools(&hexes, builder);
            builder.contour(
                Contour::Pit,
                HexMask::of(&hexes, |hex| hex.is_pit && !hex.is_void),
                Colour::WHITE,
            );
            for mark in &hexes[HexMask::CENTRE].marks {
                if let Mark::Picture(picture, tint) = *mark {
                    builder.picture(picture, tint);
                }
            }
        } else {
            builder.contour(Contour::Ground, HexMask::ALL, DUST);
            builder.named_picture(built_in::DEBRIS, Colour::WHITE);
        }
        for level in (1..HOLE_LEVELS).rev() {
            let floors = usize::from(level);
            if let Some(layer) = down(floors) {
                builder.dimming = Some(light(floors));
                let deeper = HexMask::of(&depths, |depth| *depth > floors);
                builder.contour(Contour::Hole(level), deeper, map.layer(layer).kind.ground.towards(DUST, 72));
            }
        }
        (builder.is_shaded, builder.dimming) = (is_shaded, None);
    }

    fn add_pillar(&self, at: Coord, here: &Appearance, builder: &mut StackBuilder<'_>) {
        let Some(pillar) = here.pillar else { return };
        let hex = self.map.grid().hex(at);
        let is_free = here.first_standing_mark == here.marks.len() && !self.has_objects(at);
        if (hex.x - hex.y).rem_euclid(3) == 0 && is_free && here.lamps_at(at).next().is_none() {
            builder.picture(pillar, Colour::WHITE);
        }
    }

    pub(super) fn add_lamps(&self, at: Coord, here: &Appearance, builder: &mut StackBuilder<'_>) {
        for lamp in here.lamps_at(at) {
            if let Some(picture) = lamp.picture.filter(|_| !self.has_objects(at)) {
                builder.picture(picture, lamp.colour.towards(Colour::WHITE, 30));
            }
        }
    }

    fn has_objects(&self, at: Coord) -> bool {
        self.map.objects.at(at).iter().any(|object| object.class != Class::Label && self.shows(object))
    }

    fn add_glows(hexes: &[&Appearance; 7], builder: &mut StackBuilder<'_>) {
        let glows = hexes
            .map(|hex| hex.pool.filter(|pool| pool.glows).map(|pool| pool.colour.towards(pool.core, 30)));
        for glow in distinct_values(&glows) {
            builder.contour(Contour::Glow, HexMask::of(&glows, |other| *other == Some(glow)), glow);
        }
    }

    /// Draws the hex's marks at these `positions`, except for the pictures whose place its sprites take.
    pub(super) fn add_marks(
        &self,
        near: &Neighbourhood<'_>,
        positions: impl Iterator<Item = usize>,
        builder: &mut StackBuilder<'_>,
    ) {
        let (at, here) = (near.places[HexMask::CENTRE], near.hexes[HexMask::CENTRE]);
        let scattered = here.scatter.as_ref().filter(|_| near.clumps[HexMask::CENTRE].is_some());
        let mut river = None;
        for position in positions {
            let mark = &here.marks[position];
            match *mark {
                Mark::Picture(..) if scattered.is_some_and(|(_, replaced)| replaced.contains(&position)) => {}
                Mark::Picture(picture, tint) => builder.picture(picture, tint),
                Mark::Line(line, tint) => {
                    let has_line = |at| self.appearance(self.layer, at).marks.contains(mark);
                    let links = HexMask(line_links(self.map.grid(), at, has_line));
                    if line == Line::Stream {
                        river = Some(self.add_river(near, links, tint, builder));
                        continue;
                    }
                    if let Some(river) = river {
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

    /// Draws a river that has these `links` with its neighbours, and returns those links together with any link to the
    /// sea.
    fn add_river(
        &self,
        near: &Neighbourhood<'_>,
        mut links: HexMask,
        tint: Colour,
        builder: &mut StackBuilder<'_>,
    ) -> HexMask {
        let size = |position: usize| self.size_of_river(near.places[position], tint);
        let own_size = size(HexMask::CENTRE);
        let mut sizes = [None; 6];
        for direction in links.directions() {
            sizes[direction] = Some(own_size.max(size(direction)));
        }
        if let Some(mouth) = self.mouth(near.places[HexMask::CENTRE], links) {
            links.0 |= 1 << mouth;
            sizes[mouth].get_or_insert(MOUTH_SIZE.min(own_size + 1));
        }
        let sinks = near.hexes[HexMask::CENTRE].opening == Opening::Sink;
        builder.river(River { sizes, sinks }, tint);
        links
    }

    fn size_of_river(&self, at: Coord, tint: Colour) -> u8 {
        river_size(self.map.grid(), at, &|at| self.river_links(at, tint), &|end| self.river_end(end))
    }

    fn river_end(&self, at: Coord) -> RiverEnd {
        let water_bed =
            |at| Some(self.appearance(self.layer, at)).filter(|hex| hex.is_sea).map(|hex| hex.height);
        let deepest = self.map.grid().neighbours(at).filter_map(water_bed).reduce(f32::min);
        match (self.appearance(self.layer, at).opening, deepest) {
            (Opening::Sink, _) => RiverEnd::Mouth,
            (Opening::Closed | Opening::Vent, None) => RiverEnd::Source,
            (Opening::Closed | Opening::Vent, Some(bed)) if bed < DEEPEST_LAKE => RiverEnd::Mouth,
            (Opening::Closed | Opening::Vent, Some(_)) | (Opening::Spring, _) => RiverEnd::Level,
        }
    }

    /// The direction in which a river with these `links` runs into the sea, if it ends beside one. A river that
    /// ends in a sink or a spring does not.
    fn mouth(&self, at: Coord, links: HexMask) -> Option<usize> {
        let ends_inland = matches!(self.appearance(self.layer, at).opening, Opening::Sink | Opening::Spring);
        if links.directions().count() > 1 || ends_inland {
            return None;
        }
        let is_sea = |next: &Option<Coord>| next.is_some_and(|next| self.appearance(self.layer, next).is_sea);
        self.map.grid().around(at).iter().position(is_sea)
    }

    /// Draws, on a hex of the sea, the water of each river that runs into it.
    fn add_outflows(&self, near: &Neighbourhood<'_>, builder: &mut StackBuilder<'_>) {
        for direction in HexMask::of(&near.hexes, |hex| !hex.is_sea).directions() {
            let at = near.places[direction];
            for mark in &near.hexes[direction].marks {
                let Mark::Line(Line::Stream, tint) = *mark else { continue };
                if self.mouth(at, self.river_links(at, tint)) == Some((direction + 3) % 6) {
                    builder.outflow(direction, MOUTH_SIZE.min(self.size_of_river(at, tint) + 1), tint);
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
        if self.is_breached(at) {
            self.add_extras_in_breach(at, builder);
        } else if self.breaching.is_some() && map.floors().any(|floor| map.hex(floor, at).void) {
            builder.named_picture(built_in::SUNK, Colour::WHITE);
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

    /// Whether a city's own way down reaches the hex, and the viewer knows of it.
    pub(super) fn has_city_descent(&self, at: Coord) -> bool {
        let map = self.map;
        self.layer.above().is_some_and(|above| map.descent(at).contains(above))
            && self.options.viewer.is_none_or(|viewer| map.is_known_to(viewer, self.layer, at))
    }

    /// Draws the lower end of a city's own way down, which is not stored as an object.
    fn add_city_descent(&self, at: Coord, builder: &mut StackBuilder<'_>) {
        if self.has_city_descent(at)
            && let Some(kind) =
                self.map.rules().connections.iter().find(|kind| kind.users == Users::CityUnits)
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
    use crate::art::{ShowThrough, swatch};
    use crate::grid::Grid;
    use crate::id::Id;
    use crate::map::standard_layers::{L1, TOP};
    use crate::map::{Map, Paint};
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
