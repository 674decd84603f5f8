//! Facts that are read off a map: counts, cave networks, yields, fairness, overlays and problems.
//!
//! Nothing here changes the map that it reads. A problem's fix is a value, which the caller applies to a map.

mod breaches;
mod connection_ends;
mod fairness;
mod heatmap;
mod hex_value;
mod id_counts;
mod improvements;
mod networks;
mod overlay;
mod plane_overlay;
mod problems;
pub(crate) mod ruleset_names;
mod search;
mod support;
mod walk_graph;
mod world_figures;

pub(crate) use breaches::{Breach, breach, breach_of, is_filled, is_sunk, standing_extras, standing_objects};
pub(crate) use connection_ends::{EndBlockage, connection_end_blockage};
pub(crate) use fairness::{FAIRNESS_METRICS, REACH_TURNS, StartReport, fairness};
pub(crate) use heatmap::{Heatmap, HeatmapScale};
pub(crate) use hex_value::HexValue;
pub(crate) use id_counts::{countable_ids, id_counts, unknown_ids};
pub(crate) use improvements::{Improvement, building_times, terrain_change};
pub(crate) use networks::{NetworkNumbers, areas, flood, groups, networks};
pub(crate) use overlay::{LayerOverlay, Overlay, OverlaySource, scale_colour};
pub(crate) use plane_overlay::{PlaneOverlay, PlaneScale};
pub(crate) use problems::{
    GOAL_WITHOUT_ROUTE, OBJECTIVE_AT_START, Problem, SCENARIO_REFERENCE, Severity, UNREACHABLE,
    is_impossible_excavation, misplaced_id, problems, problems_with,
};
pub(crate) use search::{Found, FoundItem, SearchResults, search};
pub(crate) use support::{column_support, floor_support, support_in_state};
pub(crate) use walk_graph::{Spot, WalkGraph};
pub(crate) use world_figures::{Figures, LAYER_FIGURES, WORLD_FIGURES};
