//! One layer of a map as it is drawn: the appearance of its hexes, their light, and their flat colours from far away.
//! `scene_stacks` turns all of this into tiles.
//!
//! A scene caches appearances and light, which depend on its options. So those must be set before it is first used.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::appearance::{Appearance, Mark};
use super::lighting::{DAYLIGHT, FULL_LIGHT, Light, brighter, light_in_rhombus, light_of, lit};
use super::line_links::line_links;
use super::line_tiles::Line;
use super::relief::{Spot, relief_in_rhombus};
use super::rhombus::Rhombus;
use super::scatter::{Zone, zones_in_rhombus};
use super::tile_geometry::HexMask;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, HexSet};
use crate::id::PlayerId;
use crate::map::{Cell, Class, LayerIndex, Map, Object};
use crate::rules::Realm;

pub(super) const SEA_ABOVE: Colour = Colour([0x4a, 0x94, 0xd8]);
pub(super) const BELOW_SURFACE: Colour = Colour([0x2a, 0x1c, 0x14]);
pub(super) const SELECTED: Colour = Colour([0x7c, 0xd4, 0xff]);
const BREACH: Colour = Colour([0x22, 0x1c, 0x1a]);
const CONNECTION: Colour = Colour([0xff, 0xf0, 0xc0]);

/// A scene clears its cache of rhombuses when it has this many, which is more than a row of the widest map has.
const MAX_RHOMBUSES: usize = 1024;
/// A scene clears its cache of river links when it has this many.
const MAX_RIVER_LINKS: usize = 100_000;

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
    /// An overlay colour for each hex. It must depend only on that hex's column.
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
    pub(super) surface: Option<LayerIndex>,
    pub(super) above: Option<LayerIndex>,
    pub(super) below: Option<LayerIndex>,
    /// If the scene's layer is the surface, this is the floor whose void breaches it.
    pub(super) breaching: Option<LayerIndex>,
    /// The appearances on each layer, for the floors that are seen through holes.
    deep_appearances: Vec<OnceLock<Vec<OnceLock<Box<Appearance>>>>>,
    /// The rhombuses that were needed lately.
    rhombuses: Mutex<FxHashMap<Rhombus, Arc<Surroundings>>>,
    /// The links of the rivers that were followed lately, by their hexes and colours.
    river_links: Mutex<FxHashMap<(Coord, Colour), HexMask>>,
}

/// What each hex of a rhombus gets from the hexes around it.
pub(super) struct Surroundings {
    /// Rock has no value, and the list is empty if the layer is evenly lit.
    pub shading: Vec<Option<Light>>,
    pub zones: Vec<Zone>,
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
            deep_appearances: map.layers().iter().map(|_| OnceLock::new()).collect(),
            rhombuses: Mutex::default(),
            river_links: Mutex::default(),
        }
    }

    /// The cell as the viewer sees it.
    pub fn cell(&self, layer: LayerIndex, at: Coord) -> Cell {
        self.map.known_cell(self.options.viewer, layer, at)
    }

    pub(super) fn is_undermined(&self, layer: LayerIndex, at: Coord) -> bool {
        self.map.kind(self.cell(layer, at)).undermined
    }

    pub fn shows(&self, object: &Object) -> bool {
        !object.class.is_mark()
            && self.map.touches(object, self.layer)
            && self.options.viewer.is_none_or(|viewer| self.map.shows_object_to(viewer, object, self.layer))
    }

    pub(super) fn appearance(&self, layer: LayerIndex, at: Coord) -> &Appearance {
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

    /// The appearance of a hex of a lower layer, in that layer's own colours.
    pub(super) fn deep_appearance(&self, layer: LayerIndex, at: Coord) -> &Appearance {
        let (map, cell) = (self.map, self.cell(layer, at));
        let known = self.deep_appearances[layer]
            .get_or_init(|| map.kinds().iter().map(|_| OnceLock::new()).collect());
        known[cell.index()].get_or_init(|| {
            Box::new(Appearance::of(map.kind(cell), false, map.layer(layer), map, self.options.viewer))
        })
    }

    /// Whether this is the surface, and the hex is breached.
    pub(super) fn is_breached(&self, at: Coord) -> bool {
        self.breaching.is_some_and(|floor| self.map.hex(floor, at).void)
    }

    /// The light that the layer's caves have without any source, unless they are evenly lit.
    pub(super) fn ambient(&self) -> Option<Light> {
        let layer = self.map.layer(self.layer);
        layer.kind.look.light.filter(|_| layer.is_underground() && !self.options.even_light).map(light_of)
    }

    /// The light that reaches a hex, which depends on the columns within [`super::lighting::LIGHT_REACH`]. It is white on the
    /// surface and in even light, and rock has the ambient light.
    pub fn light(&self, at: Coord) -> Colour {
        let Some(ambient) = self.ambient() else { return lit(Colour::WHITE, FULL_LIGHT) };
        let hex = self.map.grid().hex(at);
        let rhombus = Rhombus::of(hex);
        lit(Colour::WHITE, self.surroundings(rhombus).shading[rhombus.index(hex)].unwrap_or(ambient))
    }

    pub(super) fn surroundings(&self, rhombus: Rhombus) -> Arc<Surroundings> {
        let rhombuses = || self.rhombuses.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = rhombuses().get(&rhombus) {
            return Arc::clone(known);
        }
        let surroundings = Arc::new(self.survey(rhombus));
        let mut rhombuses = rhombuses();
        if rhombuses.len() > MAX_RHOMBUSES {
            rhombuses.clear();
        }
        rhombuses.insert(rhombus, Arc::clone(&surroundings));
        surroundings
    }

    /// The links of the river of the colour `tint` on a hex. Many hexes follow the same stretch, so they are kept.
    pub(super) fn river_links(&self, at: Coord, tint: Colour) -> HexMask {
        let mut known = self.river_links.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() > MAX_RIVER_LINKS {
            known.clear();
        }
        let is_river = |at| self.appearance(self.layer, at).marks.contains(&Mark::Line(Line::Stream, tint));
        *known.entry((at, tint)).or_insert_with(|| HexMask(line_links(self.map.grid(), at, is_river)))
    }

    fn survey(&self, rhombus: Rhombus) -> Surroundings {
        let grid = self.map.grid();
        // Past the map's edge, the nearest hex on the map is repeated.
        let places: Vec<_> = rhombus
            .hexes()
            .map(|hex| grid.coord(hex).or_else(|| grid.coord(grid.nearest(hex))).unwrap_or_default())
            .collect();
        let hexes: Vec<_> =
            places.iter().map(|at| self.appearance_of(self.cell(self.layer, *at), false)).collect();
        let shading = if let Some(ambient) = self.ambient() {
            let sources = rhombus.hexes().zip(&hexes).map(|(hex, here)| {
                here.ground?;
                Some(grid.coord(hex).map_or_else(Colour::default, |at| self.light_source(at, here)))
            });
            light_in_rhombus(&sources.collect::<Vec<_>>(), ambient)
        } else if self.layer == self.map.surface() && !self.options.even_light {
            let spots = places.iter().zip(&hexes).map(|(at, here)| Spot {
                height: here.height,
                is_sea: here.is_sea,
                mottling: here.is_mottled.then(|| Dice::new(at.key())),
            });
            relief_in_rhombus(&spots.collect::<Vec<_>>(), grid.layout())
        } else {
            Vec::new()
        };
        let scatters =
            hexes.iter().map(|here| (here.scatter.as_ref().map(|(scatter, _)| *scatter), here.height));
        Surroundings { shading, zones: zones_in_rhombus(&scatters.collect::<Vec<_>>(), &places) }
    }

    /// The light that a hex and its objects give off, which is black if they give none.
    fn light_source(&self, at: Coord, here: &Appearance) -> Colour {
        let map = self.map;
        let mut light = here.light_at(at);
        for object in map.objects.at(at).iter().filter(|object| self.shows(object)) {
            let entry = object.class.entry(map.rules(), &object.kind);
            light = brighter(light, entry.and_then(|entry| entry.look.light).unwrap_or_default());
        }
        let is_under_sky = self.layer.above().is_some_and(|above| map.is_breached(above, at));
        if is_under_sky || here.is_void && map.is_breached(self.layer, at) {
            light = brighter(light, DAYLIGHT);
        }
        light
    }

    /// The hex's colour from far away in full light, without its objects.
    pub fn flat_colour(&self, at: Coord) -> Colour {
        self.with_overlays(at, self.base_colour(at, false))
    }

    /// The colour that a picture has for the hex from far away. It depends on the hex's own column alone.
    pub fn far_colour(&self, at: Coord) -> Colour {
        self.with_overlays(at, self.base_colour(at, !self.options.even_light))
    }

    /// The colour in which a hex goes on past the edge of the map. It is the hex's far colour without the owner's
    /// colour.
    pub fn edge_colour(&self, at: Coord) -> Colour {
        let here = self.appearance(self.layer, at);
        match here.ground.filter(|_| here.owner.is_some() && self.ambient().is_none()) {
            Some(ground) => self.with_overlays(at, ground.colour),
            None => self.far_colour(at),
        }
    }

    fn with_overlays(&self, at: Coord, colour: Colour) -> Colour {
        let ViewOptions { wash, selection, .. } = self.options;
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
    fn base_colour(&self, at: Coord, is_shaded: bool) -> Colour {
        let here = self.appearance_of(self.cell(self.layer, at), false);
        if self.is_breached(at) {
            return BREACH;
        }
        let colour = if is_shaded { here.shaded_colour } else { here.flat_colour };
        match (here.ground, self.surface, self.below) {
            (None, Some(surface), _) if self.map.hex(surface, at).water => colour.towards(SEA_ABOVE, 8),
            (Some(_), _, Some(below)) if self.breaching.is_some() && self.is_undermined(below, at) => {
                colour.towards(BELOW_SURFACE, 10)
            }
            _ => colour,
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
}
