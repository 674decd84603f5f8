//! A union-find (disjoint-set) structure over the numbers from 0, with path halving. It holds fewer than 2³² members.

/// Disjoint sets of members, each of which starts alone.
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect() }
    }

    /// The member that stands for the set that holds `member`.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Joins the sets of two members, and returns whether they were apart.
    pub fn union(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one] = other as u32;
        one != other
    }
}
