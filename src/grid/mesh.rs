//! A grid whose hexes are addressed by index, for work that visits every hex several times.
//!
//! A hex inside the map finds its neighbours by adding fixed steps to its index. Only the hexes on the rim take the
//! slow way through the [`Grid`], which knows about edges and seams.

use super::{Coord, Grid, Hex};

/// A hex, by its [`Grid::index`].
pub(crate) type Site = usize;

const ON_RIM: u8 = 2;

pub(crate) struct Mesh {
    pub grid: Grid,
    /// For each site, its index into `steps`: 0 on an even line and 1 on an odd line. A site on the rim has [`ON_RIM`].
    line_kinds: Vec<u8>,
    /// What to add to a site to get each of its neighbours, on even lines and on odd ones.
    steps: [[isize; 6]; 2],
}

impl Mesh {
    pub fn new(grid: Grid) -> Self {
        let steps = [0, 1].map(|line| {
            Hex::NEIGHBORS_COORDS.map(|step| {
                let [column, row] = grid.offset(grid.hex_of_offset([line, line]) + step);
                (row - line) as isize * grid.width() as isize + (column - line) as isize
            })
        });
        let mut line_kinds = Vec::with_capacity(grid.area());
        for row in 0..grid.height() {
            for column in 0..grid.width() {
                let inner = (1..grid.width() - 1).contains(&column) && (1..grid.height() - 1).contains(&row);
                let line = if grid.layout().is_pointy() { row } else { column };
                line_kinds.push(if inner { line as u8 & 1 } else { ON_RIM });
            }
        }
        Self { grid, line_kinds, steps }
    }

    pub fn sites(&self) -> std::ops::Range<Site> {
        0..self.line_kinds.len()
    }

    pub fn coord(&self, site: Site) -> Coord {
        self.grid.coord_of_index(site)
    }

    pub fn hex(&self, site: Site) -> Hex {
        self.grid.hex(self.coord(site))
    }

    pub fn site(&self, hex: Hex) -> Option<Site> {
        self.grid.coord(hex).map(|at| self.grid.index(at))
    }

    pub fn distance(&self, from: Site, to: Site) -> u32 {
        self.grid.distance(self.coord(from), self.coord(to))
    }

    /// The neighbours of a site, clockwise. Where the map ends, the site itself stands in for the missing neighbour.
    #[inline]
    pub fn around(&self, site: Site) -> [Site; 6] {
        match self.steps.get(usize::from(self.line_kinds[site])) {
            Some(steps) => {
                // This is written out because `array::map` is not always inlined.
                let neighbour = |direction: usize| site.wrapping_add_signed(steps[direction]);
                [neighbour(0), neighbour(1), neighbour(2), neighbour(3), neighbour(4), neighbour(5)]
            }
            None => self.around_rim(site),
        }
    }

    #[cold]
    fn around_rim(&self, site: Site) -> [Site; 6] {
        self.grid.around(self.coord(site)).map(|next| next.map_or(site, |next| self.grid.index(next)))
    }

    /// A bit for each direction in which a neighbour passes `test`.
    #[inline]
    pub fn ring(&self, site: Site, test: impl Fn(Site) -> bool) -> Ring {
        let around = self.around(site);
        Ring((0..6).fold(0, |bits, direction| {
            bits | u8::from(around[direction] != site && test(around[direction])) << direction
        }))
    }

    pub fn within(&self, site: Site, radius: u32) -> impl Iterator<Item = Site> {
        self.hex(site).range(radius).filter_map(|hex| self.site(hex))
    }

    /// The connected components of the sites for which `belongs` is true.
    pub fn components(&self, belongs: impl Fn(Site) -> bool) -> Components {
        const UNLABELLED: u32 = u32::MAX;
        let mut labels: Vec<_> =
            self.sites().map(|site| if belongs(site) { UNLABELLED } else { 0 }).collect();
        // The list has room for every member and one more, so that the search can add to it without a branch.
        let mut sites = vec![0; labels.iter().filter(|label| **label == UNLABELLED).count() + 1];
        let mut count = 0;
        let mut ends = vec![0];
        for first in self.sites() {
            if labels[first] != UNLABELLED {
                continue;
            }
            let label = ends.len() as u32;
            let mut visited = count;
            labels[first] = label;
            sites[count] = first;
            count += 1;
            while visited < count {
                for next in self.around(sites[visited]) {
                    // No earlier component touches this one, so a neighbour is unlabelled, has this label, or has 0.
                    let old = labels[next];
                    labels[next] = old.min(label);
                    sites[count] = next;
                    count += usize::from(old == UNLABELLED);
                }
                visited += 1;
            }
            ends.push(count);
        }
        sites.truncate(count);
        Components { labels, sites, ends }
    }
}

/// A subset of a hex's six neighbours, with one bit for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ring(u8);

impl Ring {
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The number of unbroken arcs that the neighbours form, which is 0 for none or all of them. If there is just
    /// one, blocking the hex in the middle cuts off no path between them.
    pub fn arcs(self) -> u32 {
        (self.0 & !(self.0 << 1 | self.0 >> 5)).count_ones()
    }
}

/// Connected groups of sites, numbered from 0 in the order of their first sites.
pub(crate) struct Components {
    /// For each site: the number of its component plus one, or 0 if it is in none.
    labels: Vec<u32>,
    /// The sites of all components, one component after another.
    sites: Vec<Site>,
    /// Where each component ends in `sites`, after a leading 0.
    ends: Vec<usize>,
}

impl Components {
    pub fn count(&self) -> usize {
        self.ends.len() - 1
    }

    /// The number of the component that holds `site`.
    pub fn of(&self, site: Site) -> Option<usize> {
        (self.labels[site] as usize).checked_sub(1)
    }

    pub fn get(&self, component: usize) -> &[Site] {
        &self.sites[self.ends[component]..self.ends[component + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Site]> {
        (0..self.count()).map(|component| self.get(component))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tests::every_grid;

    #[test]
    fn a_mesh_has_its_grids_neighbours() {
        for grid in every_grid(6, 8).chain(every_grid(2, 2)) {
            let mesh = Mesh::new(grid);
            for at in grid.coords() {
                let around = mesh.around(grid.index(at)).map(|site| mesh.coord(site));
                assert_eq!(around, grid.around(at).map(|next| next.unwrap_or(at)), "{grid:?} {at}");
            }
        }
    }

    #[test]
    fn arcs_are_counted_round_the_ring() {
        assert_eq!(
            [0, 0b111111, 0b100001, 0b010001, 0b010101].map(|bits| Ring(bits).arcs()),
            [0, 0, 1, 2, 3]
        );
    }
}
