//! Everything that one pass works with, and the operations that most passes need.
//!
//! Whatever a pass paints through its [`PassContext`] goes to every copy that the symmetry makes of a hex, and never
//! changes a fixed hex. `connectivity` adds the methods that keep the caves joined.

use super::cave_tool_shapes::winding_path;
use super::fields::FAR;
use super::layer_changes::LayerChanges;
use super::layer_draft::{Brush, HexFlags, LayerDraft};
use super::notes::{Obstacle, Outcome, Things};
use super::pass_inputs::PassInputs;
use super::recipe::Settings;
use super::sampling::{self, SiteValues};
use super::world_context::WorldContext;
use crate::dice::Dice;
use crate::grid::{Coord, Hex, Mesh, Site, winding_cost};
use crate::id::Id;
use crate::map::{Cell, Class, Holder, LayerIndex, Object, Plane, Properties, Region, Relinking};
use crate::progress::Progress;
use crate::rules::{FieldKind, Rules};

/// The middle of a setting's slider. A pass that no setting scales uses this value.
pub(super) const NEUTRAL_SETTING: f64 = 0.5;

/// The other layers, as they are seen by a pass that follows water, fire or holds from layer to layer. Both lists go
/// from the top down.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack<'a> {
    pub upper: &'a [LayerDraft],
    /// The layers below. The list ends before the first layer that the recipe does not list.
    pub lower: &'a [LayerDraft],
}

pub(super) struct PassContext<'a> {
    pub world: &'a WorldContext<'a>,
    pub mesh: &'a Mesh,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    /// The layer that the pass changes.
    pub draft: &'a mut LayerDraft,
    /// Whether the surface is water at each site. It is empty until the surface's last `Seas` pass has run.
    pub is_sea: &'a [bool],
    /// The finished layer above. It is known only to a layer's `Links` pass and to the passes after it.
    pub above: Option<&'a LayerDraft>,
    /// The other layers. They are known only to a pass that follows water, fire or holds from layer to layer.
    pub stack: Stack<'a>,
    /// The dice of this pass alone.
    pub dice: Dice,
    /// The draft's count of changes when the pass began.
    pub changes_before: usize,
    pub inputs: &'a PassInputs,
    pub progress: &'a Progress,
    /// What the pass has made for other layers.
    pub left_for_others: Vec<(LayerIndex, LayerChanges)>,
}

impl<'a> PassContext<'a> {
    /// Whether the pass has changed a hex so far.
    pub fn has_changed(&self) -> bool {
        self.draft.change_count > self.changes_before
    }

    /// The outcome of a special pass that has made `placed` of `wanted` things in each copy of the symmetry. Things
    /// that changed no hex do not count.
    pub fn tally(&self, [placed, wanted]: [usize; 2], things: Things, obstacle: Obstacle) -> Outcome {
        let placed = if self.has_changed() { placed.max(1) } else { 0 };
        let copies = self.world.copies;
        Outcome::Tallied { placed: placed * copies, wanted: wanted * copies, things, obstacle }
    }

    /// [`Outcome::Placed`] if the pass has changed a hex so far, and otherwise a failure because of `obstacle`.
    pub fn outcome(&self, obstacle: Obstacle) -> Outcome {
        Outcome::placed_or(self.has_changed(), obstacle)
    }

    pub fn empty_mask_obstacle(&self) -> Obstacle {
        if self.world.copies > 1 { Obstacle::MaskIsNotSymmetric } else { Obstacle::MaskIsEmpty }
    }

    /// Gives `cell` to a hex, and to each of its copies that has the same content.
    pub fn replace(&mut self, site: Site, cell: Cell) {
        let old = self.draft.cells[site];
        for copy in self.world.all_copies(site) {
            let is_barred =
                self.draft.has(copy, HexFlags::FIXED | HexFlags::OCCUPIED) && self.must_stay(copy, cell);
            if self.draft.cells[copy] == old && !is_barred {
                self.draft.set(copy, cell);
            }
        }
    }

    /// Whether a hex is fixed, or would strand an object of a general pass if it became `cell`. The objects of special
    /// passes have no such guard, since that would change the worlds of stored recipes.
    #[cold]
    fn must_stay(&self, site: Site, cell: Cell) -> bool {
        self.draft.has(site, HexFlags::FIXED)
            || self.draft.guarded.contains(&site) && self.would_strand_object(site, cell)
    }

    /// Paints one hex and its copies with `brush`.
    pub fn put(&mut self, site: Site, brush: &mut Brush) {
        let cell = self.draft.painted(site, brush);
        self.replace(site, cell);
    }

    /// Paints each of `sites` and its copies with `brush`.
    pub fn put_all(&mut self, sites: &[Site], brush: &mut Brush) {
        for &site in sites {
            self.put(site, brush);
        }
    }

    /// Puts `id` on one plane of each of `sites` and its copies.
    pub fn paint(&mut self, sites: &[Site], plane: Plane, id: &Id) {
        self.put_all(sites, &mut Brush::new(plane, id));
    }

    /// The brush that turns rock into a raw cave.
    pub fn dig_brush(&self) -> Brush {
        Brush::new(Plane::State, &self.rules.siege.dug_state)
    }

    /// The brush that turns a cave back into the layer's rock.
    pub fn fill_brush(&self) -> Brush {
        Brush::new(Plane::State, &self.draft.layer_kind().state)
    }

    /// Hollows those of `sites` that are rock.
    pub fn dig(&mut self, sites: impl IntoIterator<Item = Site>, dig_brush: &mut Brush) {
        for site in sites {
            if self.draft.has(site, HexFlags::ROCK) {
                self.put(site, dig_brush);
            }
        }
    }

    /// Adds `marks` to a hex and its copies.
    pub fn mark(&mut self, site: Site, marks: HexFlags) {
        for copy in self.world.all_copies(site) {
            self.draft.mark(copy, marks);
        }
    }

    /// Adds `marks` to every neighbour of each of `sites`.
    pub fn mark_around(&mut self, sites: &[Site], marks: HexFlags) {
        for &site in sites {
            for next in self.mesh.around(site) {
                self.mark(next, marks);
            }
        }
    }

    /// Keeps later passes from blurring the shape of `sites`.
    pub fn protect_walls(&mut self, sites: &[Site]) {
        self.mark_around(sites, HexFlags::FIRM);
    }

    /// Adds one object, without copies, and keeps its hex walkable.
    pub fn place_object(&mut self, class: Class, kind: &Id, layer: &Id, site: Site) -> &mut Object {
        self.draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        self.draft.objects.push_mut(Object::new(class, kind.clone(), layer.clone(), self.mesh.coord(site)))
    }

    /// The properties of something at `site`, with their links adjusted for its symmetric copy number `copy`. Returns
    /// `None` if the properties have no link.
    pub fn relinked_for_copy(
        &self,
        holder: Holder<'_>,
        properties: &Properties,
        site: Site,
        copy: usize,
    ) -> Option<Properties> {
        let grid = self.mesh.grid;
        let hex = |at: Coord| {
            // A hex that is off the map stays, so that it is listed as a problem.
            let Ok(at) = grid.check(at) else { return Some(at) };
            self.world.all_copies(grid.index(at)).nth(copy).map(|image| self.mesh.coord(image))
        };
        let reference = |kind, id: &Id| {
            (kind == FieldKind::Player).then(|| self.inputs.owners.owner(self.world, id, site, copy).to_id())
        };
        holder.relinked(self.rules, properties, Relinking { hex: &hex, reference: &reference })
    }

    /// Makes a region of `sites` on this layer, unless `id` is none or there are no sites.
    pub fn add_region(&mut self, id: &Id, sites: &[Site]) {
        if id.is_none() || sites.is_empty() {
            return;
        }
        let mut hexes: Vec<_> = sites.iter().map(|site| self.mesh.coord(*site)).collect();
        hexes.sort_unstable();
        hexes.dedup();
        self.draft.regions.push(Region {
            id: id.clone(),
            layer: self.draft.id().clone(),
            hexes,
            ..Region::default()
        });
    }

    /// The values of the field `id`, which the pass names in its parameter `field`. Returns `None` if `id` is none. The
    /// values are scaled to the mean and the deviation of noise, whatever kind of field it is.
    pub fn field(&self, id: &Id) -> Option<SiteValues> {
        let graph = &self.world.checked.fields;
        let is_noise = graph.is_noise[graph.position(id)?];
        let mut values = self.inputs.values.get("field")?.to_vec();
        if !is_noise {
            let highest = values.iter().copied().filter(|value| *value < FAR).fold(0.0, f32::max);
            for value in &mut values {
                *value = value.min(highest + 1.0);
            }
            self.world.make_symmetric(&mut values);
            sampling::standardise(&mut values);
        }
        Some(values)
    }

    /// The values of the pass's formula `name`, unless it is empty.
    pub fn formula(&self, name: &str) -> Option<&'a [f32]> {
        self.inputs.values.get(name).map(|values| &values[..])
    }

    pub fn sites_where(&self, test: impl Fn(Site) -> bool) -> Vec<Site> {
        // The result of the test is unpredictable, so each block of sites is filtered without a branch.
        const BLOCK: usize = 256;
        let mut sites = Vec::new();
        let mut passed = [0; BLOCK];
        let end = self.mesh.sites().end;
        for first in self.mesh.sites().step_by(BLOCK) {
            let mut count = 0;
            for site in first..end.min(first + BLOCK) {
                passed[count] = site;
                count += usize::from(test(site));
            }
            sites.extend_from_slice(&passed[..count]);
        }
        sites
    }

    /// Whether the hex is rock in which a shape may be cut.
    #[inline]
    pub fn is_free_rock(&self, site: Site) -> bool {
        self.draft.is(site, HexFlags::ROCK, HexFlags::OUT_OF_BOUNDS.union(HexFlags::PASSAGES_ONLY))
    }

    /// Whether the hex is bare ground that may be given another terrain.
    #[inline]
    pub fn is_free_ground(&self, site: Site) -> bool {
        self.draft.is(site, HexFlags::BARE, HexFlags::OUT_OF_BOUNDS.union(HexFlags::ANCHOR))
    }

    /// The number of neighbours that have any of `flags`.
    #[inline]
    pub fn count_around(&self, site: Site, flags: HexFlags) -> u32 {
        self.mesh.ring(site, |next| self.draft.has(next, flags)).count()
    }

    /// Whether the hex or one of its neighbours has any of `flags`.
    #[inline]
    pub fn touches(&self, site: Site, flags: HexFlags) -> bool {
        // The loop has no early exit, because a branch costs more here than the remaining reads.
        let mut found = self.draft.has(site, flags);
        for next in self.mesh.around(site) {
            found |= self.draft.has(next, flags);
        }
        found
    }

    /// How many more hexes may be given `flags`. Only underground water has a limit.
    pub fn hexes_allowed(&self, flags: HexFlags) -> usize {
        let is_capped = flags.contains(HexFlags::WATER) && self.draft.is_underground();
        if is_capped { self.draft.max_water.saturating_sub(self.draft.water_count) } else { usize::MAX }
    }

    /// How many more hexes may be hollowed.
    pub fn remaining_hollow(&self) -> usize {
        self.draft.hollow_target.saturating_sub(self.draft.hollow_count)
    }

    /// A size or a number of the recipe, varied for this seed by the setting `variety`. `name` keys the dice.
    pub fn vary(&self, name: &str, value: f64) -> f64 {
        value * self.world.variation(self.dice.named(name))
    }

    /// Fractal noise that belongs to this pass. `name` keys the dice.
    pub fn noise(&self, name: &str, scale: f64, octaves: u32) -> SiteValues {
        self.world.noise(self.dice.named(name), scale, octaves)
    }

    /// A cost of at least 1 for each site, over which the cheapest path meanders and never runs straight for long.
    pub fn winding_costs(&self, scale: f64) -> Vec<u8> {
        let cost =
            |(site, noise)| winding_cost(noise) + self.world.dice_at(self.dice, site).below(4).pow(2) as u8;
        self.noise("bends", scale, 1).into_iter().enumerate().map(cost).collect()
    }

    /// How many things to make in each copy of the symmetry. `per_thousand` is the number in a thousand hexes of the
    /// mask when `setting` is [`NEUTRAL_SETTING`]. The result is at least 1 if both are above 0 and any hex is free.
    pub fn wanted_count(&self, per_thousand: f64, setting: f64) -> usize {
        let hexes = self.masked_count() as f64 / self.world.copies as f64;
        (self.vary("count", per_thousand) * 2.0 * setting * hexes / 1000.0).ceil() as usize
    }

    /// Prepares to pick among the sites within the mask that pass `test` now, in proportion to their weights. High
    /// values of `field` are favoured, unless it is none.
    pub fn site_picker(&self, field: &Id, test: impl Fn(Site) -> bool) -> SitePicker {
        SitePicker { preference: self.field(field), ..self.picker_among(self.sites_where(test)) }
    }

    /// Prepares to pick among those of `sites` that lie within the mask, in proportion to their weights.
    pub fn picker_among(&self, mut sites: Vec<Site>) -> SitePicker {
        if let Some(mask) = &self.inputs.mask {
            sites.retain(|site| mask[*site]);
        }
        let mut picker = SitePicker::among(sites);
        if let Some(weight) = self.inputs.weight() {
            let mut sum = 0.0;
            for &site in &picker.sites {
                sum += f64::from(weight[site]);
                picker.summed_weights.push(sum);
            }
        }
        picker
    }

    /// A hex at `distance` from another, in a random direction. It is on the map if one of a few attempts is.
    pub fn hex_at_distance(&self, from: Hex, distance: u32, dice: Dice) -> Hex {
        let attempt = |number| {
            let position = dice.named("way").with(number).below(6 * distance.max(1) as usize);
            let side = position % 6;
            let along = (position / 6) as i32;
            from + Hex::NEIGHBORS_COORDS[side] * (distance as i32 - along)
                + Hex::NEIGHBORS_COORDS[(side + 1) % 6] * along
        };
        (0..8).map(attempt).find(|hex| self.mesh.site(*hex).is_some()).unwrap_or_else(|| attempt(0))
    }

    /// A winding path through `points`, one hex wide. It ends before the first site that `is_allowed` rejects.
    pub fn winding_path(
        &self,
        points: &[Hex],
        winding: f32,
        dice: Dice,
        is_allowed: impl Fn(Site) -> bool,
    ) -> Vec<Site> {
        let path = winding_path(self.mesh.grid, points, winding, dice);
        path.into_iter().map_while(|hex| self.mesh.site(hex).filter(|site| is_allowed(*site))).collect()
    }
}

/// Picks random sites from a fixed list. A site can be picked more than once.
pub(super) struct SitePicker {
    sites: Vec<Site>,
    /// The sum of the weights up to and including each site. It is empty if all sites are equally likely.
    summed_weights: Vec<f64>,
    preference: Option<SiteValues>,
}

impl SitePicker {
    /// A picker for which all of `sites` are equally likely.
    pub fn among(sites: Vec<Site>) -> Self {
        Self { sites, summed_weights: Vec::new(), preference: None }
    }

    pub fn is_empty(&self) -> bool {
        self.sites.is_empty()
    }

    fn draw(&self, dice: Dice) -> Option<Site> {
        let position = match self.summed_weights.split_last() {
            Some((total, others)) => others.partition_point(|sum| *sum <= dice.roll() * total),
            None => dice.below(self.sites.len()),
        };
        self.sites.get(position).copied()
    }

    /// Gives `None` only if the list is empty. With a preferred field, the highest of several candidates wins.
    pub fn pick(&self, dice: Dice) -> Option<Site> {
        const CANDIDATES: u64 = 6;
        let candidate = |number| self.draw(dice.named("lot").with(number));
        match &self.preference {
            Some(values) => (0..CANDIDATES)
                .filter_map(candidate)
                .max_by(|one, other| values[*one].total_cmp(&values[*other])),
            None => candidate(0),
        }
    }
}
