//! A grid by index, for work that visits every hex several times.

use super::{Coord, Grid, Hex};

/// A hex, by its [`Grid::index`].
pub(crate) type Site = usize;

const ON_RIM: u8 = 2;

pub(crate) struct Mesh {
    pub grid: Grid,
    /// By site: whether its line is an odd one, or else [`ON_RIM`].
    kinds: Vec<u8>,
    /// From a site to its neighbours, for even lines and for odd ones.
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
        let mut kinds = Vec::with_capacity(grid.area());
        grid.coords().for_each(|Coord { column, row }| {
            let inner = (1..grid.width() - 1).contains(&column) && (1..grid.height() - 1).contains(&row);
            let line = if grid.layout().is_pointy() { row } else { column };
            kinds.push(if inner { line as u8 & 1 } else { ON_RIM });
        });
        Self { grid, kinds, steps }
    }

    pub fn sites(&self) -> std::ops::Range<Site> {
        0..self.kinds.len()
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

    /// Its neighbours, clockwise. Past the map's edge it stands in for them itself.
    #[inline]
    pub fn around(&self, site: Site) -> [Site; 6] {
        match self.steps.get(usize::from(self.kinds[site])) {
            Some([a, b, c, d, e, f]) => {
                let to = |step: &isize| site.wrapping_add_signed(*step);
                [to(a), to(b), to(c), to(d), to(e), to(f)]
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
        Ring((0..6).fold(0, |bits, way| bits | u8::from(around[way] != site && test(around[way])) << way))
    }

    pub fn within(&self, site: Site, radius: u32) -> impl Iterator<Item = Site> {
        self.hex(site).range(radius).filter_map(|hex| self.site(hex))
    }

    /// The connected groups of the sites that `belong`.
    pub fn components(&self, belongs: impl Fn(Site) -> bool) -> Components {
        const WAITING: u32 = u32::MAX;
        let mut labels: Vec<_> = self.sites().map(|site| if belongs(site) { WAITING } else { 0 }).collect();
        let (mut sites, mut ends) = (Vec::new(), vec![0]);
        for first in self.sites() {
            if labels[first] != WAITING {
                continue;
            }
            let (label, mut visited) = (ends.len() as u32, sites.len());
            labels[first] = label;
            sites.push(first);
            while let Some(site) = sites.get(visited) {
                visited += 1;
                for next in self.around(*site) {
                    if labels[next] == WAITING {
                        labels[next] = label;
                        sites.push(next);
                    }
                }
            }
            ends.push(sites.len());
        }
        Components { labels, sites, ends }
    }
}

/// A choice among a hex's six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ring(u8);

impl Ring {
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many unbroken stretches they make; 0 for none or all. With one, a walker can do without the middle.
    pub fn arcs(self) -> u32 {
        (self.0 & !(self.0 << 1 | self.0 >> 5)).count_ones()
    }
}

/// Numbered from 0, by their first sites.
pub(crate) struct Components {
    /// By site: the part's number plus one, or 0.
    labels: Vec<u32>,
    sites: Vec<Site>,
    ends: Vec<usize>,
}

impl Components {
    pub fn count(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn of(&self, site: Site) -> Option<usize> {
        (self.labels[site] as usize).checked_sub(1)
    }

    pub fn get(&self, part: usize) -> &[Site] {
        &self.sites[self.ends[part]..self.ends[part + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Site]> {
        (0..self.count()).map(|part| self.get(part))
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
