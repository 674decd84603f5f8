//! The hexes and objects that stamps or a script put on one layer, with all their symmetric copies.
//!
//! The changes hold whole contents rather than one draft's cells, so that a pass can make them for another layer than
//! its own.

use std::collections::BTreeMap;

use crate::grid::Site;
use crate::id::Id;
use crate::map::{Content, Object, PlaneValue};

#[derive(Default)]
pub(super) struct LayerChanges {
    pub contents: Vec<Content>,
    /// Each hex has a site, and a position in `contents`.
    pub hexes: Vec<(Site, usize)>,
    /// The values that planes of mods get, by the ids of those planes.
    pub custom_values: BTreeMap<Id, Vec<(Site, Option<PlaneValue>)>>,
    /// Further hexes that the passes that dig and furnish caves must leave alone.
    pub protected: Vec<Site>,
    pub objects: Vec<Object>,
    /// The lower ends of connections from the layer above.
    pub landings: Vec<Site>,
    /// Whether the hollows that the hexes make are sealed, where they touch no other cave.
    pub is_sealed: bool,
    /// Whether the hexes are those of stamps, which later stamps must not cover.
    pub is_stamp: bool,
}
