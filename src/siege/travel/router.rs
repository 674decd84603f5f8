//! The search for routes that the runs of a timed plan make many thousands of times.
//!
//! It finds the same routes as [`Traveller::route`], by the same rules and with the same choice among equally quick
//! routes. But it keeps a graph of the spots that it has met, and what each costs to enter, from one search and one run
//! to the next. Whoever changes the map must therefore tell the router which columns have changed.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Ticks, Traveller, can_use_shafts};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{Map, Objects};
use crate::siege::TechOverrides;
use crate::survey::Spot;

/// One search gives up once it has reached this many hexes.
pub(in crate::siege) const MAX_HEXES_SEARCHED: usize = 1_000_000;
/// The graph is emptied before a search once the number of its spots, or of their costs for all movers, exceeds its
/// limit.
const MAX_NODES: usize = 2 * MAX_HEXES_SEARCHED;
const MAX_COSTS: usize = 16 * MAX_HEXES_SEARCHED;
/// Most searches end within this many hexes. Only a longer search starts a [`Flood`] to find out whether its goals are
/// shut in.
const HEXES_BEFORE_FLOOD: usize = 64;

type NodeIndex = u32;
const NO_NODE: NodeIndex = NodeIndex::MAX;
/// A node's links are its six neighbours, and then the spots above and below it.
const UP: usize = 6;
const DOWN: usize = 7;

/// The spots of a route after its start, from the last to the first, each with the time that entering it takes.
pub(in crate::siege) type Path = Vec<(Spot, Ticks)>;

pub(in crate::siege) enum Search {
    Found(Path),
    NoRoute,
    TooFar,
}

/// A kind of unit of one player, on the map as it now is.
#[derive(Clone, Copy)]
pub(in crate::siege) struct Mover<'a> {
    pub map: &'a Map,
    pub techs: &'a TechOverrides,
    /// An index into the ruleset's units.
    pub kind: usize,
    pub owner: &'a PlayerId,
}

impl<'a> Mover<'a> {
    pub fn traveller(self, start: Spot) -> Traveller<'a> {
        let kind = &self.map.rules().units[self.kind];
        Traveller::new(self.map, self.techs, kind, self.owner, vec![start]).without_progress_reports()
    }
}

struct Node {
    spot: Spot,
    /// The node's links, which are made when a search first leaves the node.
    links: Option<[NodeIndex; 8]>,
    /// Whether an object has ever been in the node's column. Only then does a search ask whether the node is blocked.
    may_be_blocked: bool,
    /// The numbers of the last searches that reached the node, that had it as a goal, and that flooded it.
    reached_in: u64,
    goal_in: u64,
    flooded_in: u64,
    time: Ticks,
    parent: NodeIndex,
}

/// How one mover can enter and leave one spot.
#[derive(Clone, Copy)]
struct Passage {
    /// Entering takes this time, unless the mover cannot enter.
    ticks: Option<u32>,
    leads_up: bool,
    leads_down: bool,
}

impl Passage {
    fn of(traveller: &Traveller<'_>, spot @ (layer, at): Spot) -> Self {
        let leads_to = |other| traveller.move_between_layers(spot, (other, at)).is_some();
        Self {
            ticks: traveller.ticks_to_enter(spot).map(|ticks| ticks.try_into().unwrap_or(u32::MAX)),
            leads_up: layer.above().is_some_and(leads_to),
            leads_down: traveller.map.layer_below(layer).is_some_and(leads_to),
        }
    }

    fn has_link(self, link: usize) -> bool {
        link < UP || link == UP && self.leads_up || link == DOWN && self.leads_down
    }
}

struct Graph {
    /// The objects with which every run starts. They are kept because the run that makes a node may already have moved
    /// them.
    first_objects: Objects,
    indices: FxHashMap<Spot, NodeIndex>,
    nodes: Vec<Node>,
}

impl Graph {
    fn node_at(&mut self, map: &Map, spot: Spot) -> NodeIndex {
        *self.indices.entry(spot).or_insert_with(|| {
            let may_be_blocked =
                !map.objects.at(spot.1).is_empty() || !self.first_objects.at(spot.1).is_empty();
            let node = Node {
                spot,
                links: None,
                may_be_blocked,
                reached_in: 0,
                goal_in: 0,
                flooded_in: 0,
                time: 0,
                parent: NO_NODE,
            };
            self.nodes.push(node);
            (self.nodes.len() - 1) as NodeIndex
        })
    }

    fn links(&mut self, map: &Map, index: NodeIndex) -> [NodeIndex; 8] {
        let Node { spot: (layer, at), links, .. } = self.nodes[index as usize];
        links.unwrap_or_else(|| {
            let level = map.grid().around(at).map(|next| next.map(|next| (layer, next)));
            let vertical =
                [layer.above(), map.layer_below(layer)].map(|other| other.map(|other| (other, at)));
            let mut links = [NO_NODE; 8];
            for (link, spot) in links.iter_mut().zip(level.into_iter().chain(vertical)) {
                *link = spot.map_or(NO_NODE, |spot| self.node_at(map, spot));
            }
            self.nodes[index as usize].links = Some(links);
            links
        })
    }
}

pub(in crate::siege) struct Router {
    graph: Graph,
    /// The passages by node, for each combination of a kind of unit, a player, and whether that player may use shafts.
    passages: FxHashMap<(usize, PlayerId, bool), Vec<Option<Passage>>>,
    search_number: u64,
    /// The blocked spots that decided the result of the last search that was given `is_blocked`.
    pub obstacles: Vec<Spot>,
    /// The number of hexes that all searches have reached together. The caller may reset the count.
    pub hexes_searched: usize,
}

impl Router {
    /// Makes a router for runs that start from `map`.
    pub fn new(map: &Map) -> Self {
        Self {
            graph: Graph {
                first_objects: map.objects.clone(),
                indices: FxHashMap::default(),
                nodes: Vec::new(),
            },
            passages: FxHashMap::default(),
            search_number: 0,
            obstacles: Vec::new(),
            hexes_searched: 0,
        }
    }

    /// Forgets what it costs to enter or leave a column.
    pub fn ground_changed(&mut self, map: &Map, at: Coord) {
        for index in map.layer_indices().filter_map(|layer| self.graph.indices.get(&(layer, at))) {
            for passage in self.passages.values_mut().filter_map(|passages| passages.get_mut(*index as usize))
            {
                *passage = None;
            }
        }
    }

    /// Notes that a spot may be blocked from now on.
    pub fn object_placed(&mut self, map: &Map, spot: Spot) {
        let index = self.graph.node_at(map, spot);
        self.graph.nodes[index as usize].may_be_blocked = true;
    }

    /// Finds the quickest route from `start` to any of the `goals`, on which no spot `is_blocked`.
    pub fn search(
        &mut self,
        mover: Mover<'_>,
        start: Spot,
        goals: &[Spot],
        is_blocked: Option<&dyn Fn(Spot) -> bool>,
    ) -> Search {
        if self.graph.nodes.len() > MAX_NODES
            || self.passages.values().map(Vec::len).sum::<usize>() > MAX_COSTS
        {
            self.graph.indices.clear();
            self.graph.nodes.clear();
            self.passages.clear();
        }
        self.search_number += 1;
        let key = (mover.kind, mover.owner.clone(), can_use_shafts(mover.map, mover.techs, mover.owner));
        let make_traveller = || mover.traveller(start);
        let mut search = OneSearch {
            map: mover.map,
            graph: &mut self.graph,
            passages: self.passages.entry(key).or_default(),
            traveller: LazyCell::new(&make_traveller),
            is_blocked,
            number: self.search_number,
            reached: 0,
            obstacles: Vec::new(),
        };
        let result = search.run(start, goals);
        self.hexes_searched += search.reached;
        self.obstacles = search.obstacles;
        result
    }
}

struct OneSearch<'a, 'map> {
    map: &'map Map,
    graph: &'a mut Graph,
    passages: &'a mut Vec<Option<Passage>>,
    /// A traveller is made only if the search meets a spot whose passage is not known.
    traveller: LazyCell<Traveller<'map>, &'a dyn Fn() -> Traveller<'map>>,
    is_blocked: Option<&'a dyn Fn(Spot) -> bool>,
    number: u64,
    reached: usize,
    obstacles: Vec<Spot>,
}

/// The spots from which a goal can be reached, found one by one while the search itself runs. If they run out, the
/// goals are shut in, and the search need not go through all the rest of the map to learn that.
struct Flood {
    pending: Vec<NodeIndex>,
    done: usize,
    obstacles: Vec<Spot>,
    /// The flood has met the search, so there is a route.
    has_met: bool,
}

impl OneSearch<'_, '_> {
    fn node(&mut self, index: NodeIndex) -> &mut Node {
        &mut self.graph.nodes[index as usize]
    }

    #[inline]
    fn passage(&mut self, index: NodeIndex) -> Passage {
        let index = index as usize;
        if let Some(Some(passage)) = self.passages.get(index) {
            return *passage;
        }
        self.passages.resize(self.graph.nodes.len(), None);
        *self.passages[index].insert(Passage::of(&self.traveller, self.graph.nodes[index].spot))
    }

    fn is_blocked(&self, index: NodeIndex) -> bool {
        let node = &self.graph.nodes[index as usize];
        node.may_be_blocked && self.is_blocked.is_some_and(|is_blocked| is_blocked(node.spot))
    }

    fn run(&mut self, start: Spot, goals: &[Spot]) -> Search {
        let number = self.number;
        let mut flood = Flood { pending: Vec::new(), done: 0, obstacles: Vec::new(), has_met: false };
        for &goal in goals {
            let index = self.graph.node_at(self.map, goal);
            self.node(index).goal_in = number;
            self.node(index).flooded_in = number;
            flood.pending.push(index);
        }
        let first = self.graph.node_at(self.map, start);
        let node = self.node(first);
        (node.reached_in, node.time, node.parent) = (number, 0, NO_NODE);
        // Of routes that take the same time, the one with the fewest hexes comes first, since a hex may take no time.
        let mut frontier = BinaryHeap::from([Reverse((0, 0_u32, sort_key(start), first))]);
        while let Some(Reverse((now, hexes, _, index))) = frontier.pop() {
            if self.node(index).goal_in == number {
                return Search::Found(self.path_to(index));
            }
            self.reached += 1;
            if self.reached > MAX_HEXES_SEARCHED {
                return Search::TooFar;
            }
            if self.reached > HEXES_BEFORE_FLOOD && !flood.has_met && !self.spread(&mut flood) {
                self.obstacles = flood.obstacles;
                return Search::NoRoute;
            }
            let here = self.passage(index);
            for (link, next) in self.graph.links(self.map, index).into_iter().enumerate() {
                // A hex costs the same from every side, so the first way to it is the quickest.
                if next == NO_NODE || !here.has_link(link) || self.node(next).reached_in == number {
                    continue;
                }
                let Some(ticks) = self.passage(next).ticks else { continue };
                let is_blocked = self.is_blocked(next);
                let time = now + Ticks::from(ticks);
                let node = self.node(next);
                (node.reached_in, node.time, node.parent) = (number, time, index);
                let spot = node.spot;
                if is_blocked {
                    self.obstacles.push(spot);
                } else {
                    frontier.push(Reverse((time, hexes + 1, sort_key(spot), next)));
                }
            }
        }
        Search::NoRoute
    }

    /// Floods from one more spot, and says whether there was any left.
    fn spread(&mut self, flood: &mut Flood) -> bool {
        let number = self.number;
        let Some(&index) = flood.pending.get(flood.done) else { return false };
        flood.done += 1;
        if self.node(index).reached_in == number && self.node(index).parent == NO_NODE {
            flood.has_met = true;
        } else if self.is_blocked(index) {
            flood.obstacles.push(self.node(index).spot);
        } else if self.node(index).reached_in == number {
            flood.has_met = true;
        } else if self.passage(index).ticks.is_some() {
            for (link, previous) in self.graph.links(self.map, index).into_iter().enumerate() {
                let link_back = if link < UP { link } else { UP + DOWN - link };
                if previous != NO_NODE
                    && self.node(previous).flooded_in != number
                    && self.passage(previous).has_link(link_back)
                {
                    self.node(previous).flooded_in = number;
                    flood.pending.push(previous);
                }
            }
        }
        true
    }

    fn path_to(&self, goal: NodeIndex) -> Path {
        let mut path = Path::new();
        let mut node = &self.graph.nodes[goal as usize];
        while let Some(parent) = self.graph.nodes.get(node.parent as usize) {
            path.push((node.spot, node.time - parent.time));
            node = parent;
        }
        path
    }
}

/// Gives a number that sorts as the spot does.
fn sort_key((layer, at): Spot) -> u64 {
    (layer.get() as u64) << 32 | u64::from(at.row) << 16 | u64::from(at.column)
}
