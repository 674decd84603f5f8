//! What a long search knows beforehand of a map, so that it need not look for objects and holes at every step.
//!
//! A column is plain if it has no object and no void, and no unit stands beside it. Nearly all columns are. How a
//! traveller can enter a hex of a plain column depends on that hex's kind alone, and so is worked out once for each kind.

use std::sync::OnceLock;

use super::Ticks;
use crate::grid::{Coord, Grid};
use crate::map::{Class, Map};
use crate::rules::Realm;
use crate::survey::Spot;

/// How a traveller can enter one kind of hex in a plain column.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// The time that walking into the hex takes, or `None` if that is impossible.
    pub ticks: Option<Ticks>,
    pub is_diggable: bool,
}

pub(super) struct PlainGround {
    grid: Grid,
    /// One bit for each column, in reading order. The bit is set unless the column is plain.
    exceptions: Vec<u64>,
    /// For each of the map's kinds of hex, its footing on other layers and its footing on the surface.
    footings: Vec<[OnceLock<Footing>; 2]>,
}

impl PlainGround {
    pub fn of(map: &Map) -> Self {
        let grid = map.grid();
        let mut exceptions = vec![0_u64; grid.area().div_ceil(64)];
        let mut except = |at: Coord| exceptions[grid.index(at) / 64] |= 1 << (grid.index(at) % 64);
        for object in map.objects.iter() {
            except(object.at);
            if object.class == Class::Unit {
                for next in grid.neighbours(object.at) {
                    except(next);
                }
            }
        }
        for at in map.void_columns().iter() {
            except(at);
        }
        Self { grid, exceptions, footings: vec![[OnceLock::new(), OnceLock::new()]; map.kinds().len()] }
    }

    #[inline]
    pub fn is_plain(&self, at: Coord) -> bool {
        let index = self.grid.index(at);
        self.exceptions[index / 64] >> (index % 64) & 1 == 0
    }

    /// Gives the footing of a spot in a plain column. `work_out` is called only for the first hex of its kind.
    #[inline]
    pub fn footing(&self, map: &Map, (layer, at): Spot, work_out: impl FnOnce() -> Footing) -> Footing {
        let layer = map.layer(layer);
        *self.footings[layer.cell(at).index()][usize::from(layer.kind.realm == Realm::Surface)]
            .get_or_init(work_out)
    }
}
