//! A union-find (disjoint-set) structure over the numbers from 0, with path halving. It holds fewer than 2³² members.

/// Union-find.
pub(crate) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Whether they were apart.
    pub fn union(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one] = other as u32;
        one != other
    }
}
