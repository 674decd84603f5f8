//! For every node of a directed graph at once, the total weight of the nodes that it reaches.
//!
//! A search from each node would take quadratic time where many nodes lead into one large part. But a node reaches all
//! that its successor does. So this walks the links backwards, keeps the successor's reach marked, and searches only for
//! what each predecessor adds. The totals are exact on any graph, and the time is about linear on the graphs of a
//! cascade, whose links are between neighbours.

use std::cmp::Reverse;

use crate::dice::Dice;

/// A link leads from its first node to its second.
type Link = (u32, u32);

/// Lists the nodes to which the sorted `links` lead from `node`.
fn ends_from(links: &[Link], node: u32) -> impl Iterator<Item = u32> {
    let onwards = &links[links.partition_point(|(from, _)| *from < node)..];
    onwards.iter().take_while(move |(from, _)| *from == node).map(|(_, to)| *to)
}

/// A set of nodes that holds all that its members reach. It can be taken back to an earlier size.
struct Reached<'a> {
    links: &'a [Link],
    weights: &'a [u32],
    is_member: Vec<bool>,
    /// The members are in the order in which they were added.
    members: Vec<u32>,
    weight: u32,
}

impl Reached<'_> {
    fn insert(&mut self, node: u32) {
        if !std::mem::replace(&mut self.is_member[node as usize], true) {
            self.members.push(node);
            self.weight += self.weights[node as usize];
        }
    }

    /// Adds `start` and all that it reaches.
    fn extend_from(&mut self, start: u32) {
        let mut searched = self.members.len();
        self.insert(start);
        while let Some(&node) = self.members.get(searched) {
            searched += 1;
            for next in ends_from(self.links, node) {
                self.insert(next);
            }
        }
    }

    fn truncate(&mut self, size: usize) {
        for node in self.members.drain(size..) {
            self.is_member[node as usize] = false;
            self.weight -= self.weights[node as usize];
        }
    }
}

/// Gives each node that has a link to another the total weight that it reaches. Also counts the nodes searched.
fn reached_weights(links: &[Link], weights: &[u32]) -> (Vec<(u32, u32)>, usize) {
    let mut reversed: Vec<_> = links.iter().map(|&(from, to)| (to, from)).collect();
    reversed.sort_unstable();
    let mut roots: Vec<_> = links.iter().map(|(from, _)| *from).collect();
    roots.dedup();
    // A heavy node most likely lies in a large part, so it is taken first. Ties are shuffled, since taking the nodes of
    // a chain in order from its start would be slow.
    roots.sort_unstable_by_key(|node| (Reverse(weights[*node as usize]), Dice::new((*node).into()).bits()));

    let mut reached =
        Reached { links, weights, is_member: vec![false; weights.len()], members: Vec::new(), weight: 0 };
    let mut is_done = vec![false; weights.len()];
    let mut totals = Vec::with_capacity(roots.len());
    let mut searched = 0;
    // Each waiting node comes with the number of nodes reached by the successor from which it was found. That number is
    // 0 for a root.
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, 0)).collect();
    while let Some((node, size)) = waiting.pop() {
        if std::mem::replace(&mut is_done[node as usize], true) {
            continue;
        }
        reached.truncate(size);
        reached.extend_from(node);
        searched += reached.members.len() - size;
        totals.push((node, reached.weight));
        waiting.extend(ends_from(&reversed, node).map(|predecessor| (predecessor, reached.members.len())));
    }
    (totals, searched)
}

/// Adds to each node's weight the weights of all the other nodes that it reaches along `links`, which it sorts.
pub(crate) fn add_reached_weights(links: &mut Vec<Link>, weights: &mut [u32]) {
    if links.is_empty() {
        return;
    }
    links.sort_unstable();
    links.dedup();
    let (totals, _) = reached_weights(links, weights);
    for (node, total) in totals {
        weights[node as usize] = total;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::grid::tests::seeded;
    use crate::grid::{Grid, Layout, Wrap};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_totals_are_those_of_a_search_from_each_node(
            links in vec((0..12_u32, 0..12_u32), 0..30),
            weights in vec(0..5_u32, 12),
        ) {
            let mut totals = weights.clone();
            add_reached_weights(&mut links.clone(), &mut totals);
            for start in 0..12 {
                let mut reached = BTreeSet::from([start]);
                for _ in 0..12 {
                    let ends: Vec<_> = links.iter().filter(|link| reached.contains(&link.0)).map(|link| link.1).collect();
                    reached.extend(ends);
                }
                let total: u32 = reached.iter().map(|node| weights[*node as usize]).sum();
                prop_assert_eq!(totals[start as usize], total);
            }
        }
    }

    /// At the higher chances most hexes reach most others, so a search from each would visit thousands for each hex.
    #[test]
    fn the_search_visits_a_few_nodes_for_each_hex_below_at_and_above_the_threshold() {
        let grid = Grid::new(100, 100, Layout::OddR, Wrap::None).unwrap();
        for chance in [0.2, 0.35, 0.4, 0.6] {
            let mut links = Vec::new();
            for at in grid.coords() {
                let dice = Dice::new(at.key());
                let pulled = grid.neighbours(at).filter(|next| dice.with(next.key()).roll() < chance);
                links.extend(pulled.map(|next| (grid.index(at) as u32, grid.index(next) as u32)));
            }
            links.sort_unstable();
            let (_, searched) = reached_weights(&links, &vec![1; grid.area()]);
            assert!(searched < 40 * grid.area(), "{searched} at {chance}");
        }
    }
}
