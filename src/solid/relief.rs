//! What each hex of a layer is in space, before its neighbours shape its corners: rock, ground, liquid or a hole.

use super::model::{Level, MAX_PEAK_FACTOR, Model};
use crate::dice::Dice;
use crate::grid::{Coord, Hex};
use crate::map::{HexKind, LayerIndex, Plane};
use crate::rules::{Opening, Shape, Terrain};

/// A terrain that is at least this high has a peak in each hex, and rises towards the middle of its range.
const PEAK_HEIGHT: f32 = 1.5;
/// How far a pool lies below the floor around it.
const POOL_DEPTH: f32 = 0.2;
/// How far the land sinks over a fallen floor that has not breached it.
const SUBSIDENCE: f32 = 0.55;
/// How far the middle of a sink lies below the land around it.
const SINK_DEPTH: f32 = 0.4;
/// How far the magma in a crater lies below its rim.
pub(super) const CRATER_DEPTH: f32 = 0.3;
/// The heights of the peaks that are one and two hexes from a crater, as shares of the crater's.
const VOLCANO_PROFILE: [f32; 2] = [0.68, 0.45];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// The hex is outside the block.
    Absent,
    /// The hex has fallen through or is a chasm over a cave, and the layer below is seen.
    Hole,
    /// A chasm over rock, or the lowest fallen floor of a column, where the rubble lies.
    Pit,
    Liquid,
    Ground,
    Rock,
}

impl Form {
    /// The form's rank in height. A wall stands between two hexes of different tiers, and belongs to the higher one.
    pub fn tier(self) -> u8 {
        match self {
            Self::Absent | Self::Hole => 0,
            Self::Pit => 1,
            Self::Liquid | Self::Ground => 2,
            Self::Rock => 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VolcanoPart {
    Crater,
    /// A peak beside a crater, which becomes a part of its cone.
    Flank,
}

/// One hex of a layer. Its heights are those of the closed stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub hex: Hex,
    /// The hex of the map. An absent site has the default.
    pub at: Coord,
    pub form: Form,
    /// The height of the top at the hex's centre.
    pub height: f32,
    /// The height at which the bedrock begins, under soil, water or a cave's wall.
    pub bed: f32,
    /// Whether the hex was dug or dressed, so that its walls are straight.
    pub is_dressed: bool,
    pub is_peak: bool,
    pub volcano: Option<VolcanoPart>,
}

#[derive(Clone, Copy)]
pub(super) struct Relief<'a> {
    pub model: &'a Model,
    pub layer: LayerIndex,
    pub level: Level,
}

impl<'a> Relief<'a> {
    pub fn new(model: &'a Model, layer: LayerIndex) -> Self {
        Self { model, layer, level: model.level(layer) }
    }

    pub fn is_underground(&self) -> bool {
        self.model.map.layer(self.layer).is_underground()
    }

    /// A hex as the viewer sees it.
    pub fn known_hex(&self, layer: LayerIndex, at: Coord) -> &'a HexKind {
        let map = &self.model.map;
        map.kind(map.known_cell(self.model.viewer.as_ref(), layer, at))
    }

    fn terrain(&self, kind: &HexKind) -> Option<&'a Terrain> {
        Some(&self.model.map.rules().terrains[kind.terrain?])
    }

    pub fn site(&self, hex: Hex) -> Site {
        self.site_at(hex, self.model.block.coord(self.model.map.grid(), hex))
    }

    /// The site as it would be if the block held it.
    pub fn uncut_site(&self, hex: Hex) -> Site {
        self.site_at(hex, self.model.map.grid().coord(hex))
    }

    fn site_at(&self, hex: Hex, at: Option<Coord>) -> Site {
        let Level { ground, bottom, .. } = self.level;
        let site = Site {
            hex,
            at: at.unwrap_or_default(),
            form: Form::Absent,
            height: bottom,
            bed: ground,
            is_dressed: false,
            is_peak: false,
            volcano: None,
        };
        match at {
            None => site,
            Some(_) if self.is_underground() => self.cave_site(site),
            Some(_) => self.open_air_site(site),
        }
    }

    fn cave_site(&self, site: Site) -> Site {
        let map = &self.model.map;
        let Level { top, ground, bottom } = self.level;
        let kind = self.known_hex(self.layer, site.at);
        let shape = self.terrain(kind).map_or(Shape::Flat, |terrain| terrain.look.shape);
        let falls_further =
            || map.layer_below(self.layer).is_some_and(|below| self.known_hex(below, site.at).void);
        let is_open_chasm = || map.is_open_chasm(self.model.viewer.as_ref(), self.layer, site.at);
        let (form, height) = if kind.is_rock() {
            (Form::Rock, top)
        } else if kind.void && falls_further() || kind.chasm && is_open_chasm() {
            (Form::Hole, bottom)
        } else if kind.void || shape == Shape::Pit {
            (Form::Pit, bottom + 0.15 * (ground - bottom))
        } else if !kind.hollow {
            // The rubble of a collapsed tunnel lies in a heap.
            (Form::Ground, ground + 0.45 * (top - ground))
        } else if matches!(shape, Shape::Pool | Shape::Glowing) {
            (Form::Liquid, ground - POOL_DEPTH.min((ground - bottom) / 2.0))
        } else {
            (Form::Ground, ground)
        };
        let is_paved = kind.state.is_some_and(|state| map.rules().states[state].look.colour.is_some());
        let bed = if form == Form::Liquid { height.midpoint(bottom) } else { height.min(ground) };
        Site {
            form,
            height,
            bed,
            is_dressed: kind.hollow && (is_paved || !kind.content[Plane::Origin].is_none()),
            ..site
        }
    }

    fn open_air_site(&self, site: Site) -> Site {
        let map = &self.model.map;
        let Level { ground, bottom, .. } = self.level;
        let is_surface = self.layer == map.surface();
        let is_void = |floor| is_surface && self.known_hex(floor, site.at).void;
        if map.top_floor().is_some_and(is_void) {
            return Site { form: Form::Hole, ..site };
        }
        let kind = map.hex(self.layer, site.at);
        let height = self.terrain(kind).map_or(0.0, Terrain::height);
        if kind.water {
            let bed = (ground + height.min(-0.05)).max(bottom);
            return Site { form: Form::Liquid, height: ground, bed, ..site };
        }
        let is_peak = height >= PEAK_HEIGHT && kind.opening != Opening::Sink;
        let chance = Dice::new(site.at.key()).roll() as f32;
        let (mut height, volcano) = if kind.opening == Opening::Vent {
            (self.crater_height(kind), Some(VolcanoPart::Crater))
        } else if kind.opening == Opening::Sink {
            (0.5 * height - SINK_DEPTH, None)
        } else if is_peak {
            self.beside_any_crater(site.hex, height * self.peak_factor(site.hex, chance))
        } else {
            (height * (0.8 + 0.4 * chance), None)
        };
        if map.floors().any(is_void) {
            height = 0.6 * height - SUBSIDENCE;
        }
        let height = (ground + height).max(bottom + 0.1);
        let bed = (height.min(ground) - 0.2).max(bottom);
        Site { form: Form::Ground, height, bed, is_peak: is_peak || volcano.is_some(), volcano, ..site }
    }

    /// The height of a crater. It is nearly that of the highest peak that its terrain can have, and on low ground the
    /// crater still has a small cone.
    fn crater_height(&self, kind: &HexKind) -> f32 {
        let highest = self.terrain(kind).map_or(0.0, Terrain::height) * MAX_PEAK_FACTOR;
        highest.max(PEAK_HEIGHT).min(self.level.top - self.level.ground) - CRATER_DEPTH
    }

    /// Adjusts a peak of this `height` if a crater is near, so that the peak stays below the slope of that volcano.
    fn beside_any_crater(&self, hex: Hex, mut height: f32) -> (f32, Option<VolcanoPart>) {
        let map = &self.model.map;
        for near in hex.range(2) {
            let Some(kind) = map.grid().coord(near).map(|at| map.hex(self.layer, at)) else { continue };
            if kind.opening != Opening::Vent || kind.water {
                continue;
            }
            if near.unsigned_distance_to(hex) == 1 {
                return (VOLCANO_PROFILE[0] * self.crater_height(kind), Some(VolcanoPart::Flank));
            }
            height = height.min((VOLCANO_PROFILE[1] * self.crater_height(kind)).max(PEAK_HEIGHT));
        }
        (height, None)
    }

    /// How many times as high as its terrain a peak is. It grows with the share of peaks within two hexes. Neighbours
    /// share most of their random variation, so that a range has massifs and passes, and is not a field of equal
    /// spikes.
    fn peak_factor(&self, hex: Hex, chance: f32) -> f32 {
        const HEXES_WITHIN_TWO: f32 = 19.0;
        let map = &self.model.map;
        let (mut peaks, mut luck) = (0.0, 0.0);
        for near in hex.range(2) {
            let Some(at) = map.grid().coord(near) else { continue };
            if self.terrain(map.hex(self.layer, at)).is_some_and(|terrain| terrain.height() >= PEAK_HEIGHT) {
                peaks += 1.0;
            }
            if near.unsigned_distance_to(hex) < 2 {
                luck += Dice::new(at.key()).roll() as f32 - 0.5;
            }
        }
        let share = peaks / HEXES_WITHIN_TWO;
        let massif = (0.5 + 0.42 * luck).clamp(0.0, 1.0);
        MAX_PEAK_FACTOR * (0.36 + 0.64 * share * share) * (0.38 + 0.44 * massif + 0.18 * chance)
    }
}
