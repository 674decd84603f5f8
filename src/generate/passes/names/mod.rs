//! The `Names` pass: a label and a region for each of a layer's chief features. It changes no hex.
//!
//! A river keeps its stem from its doline to its sea, so that it can be followed by name. No name comes twice on a layer.

mod landforms;
mod wording;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use wording::Language;

use crate::generate::causes::{Feature, FeatureKind};
use crate::generate::exclusion::Exclusion;
use crate::generate::generated_regions::HOLD_OF;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::{angle_between, hex_towards, nearest_hex};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Names;
use crate::grid::{Hex, Mesh, Site};
use crate::id::Id;
use crate::map::{Class, LabelLook, LabelStyle, Object};

/// The most names on one layer, besides those of holds and lairs. The limit equals the number of regions that the
/// palette lists.
const MAX_NAMES: usize = 200;
const LABEL_SPACING: u32 = 4;
const MIN_RIVER_LENGTH: usize = 8;
/// How far a label stands from a river or a crater, which it would otherwise hide.
const LABEL_OFFSET: f64 = 2.4;
/// The number of names that are tried for a feature before it is left unnamed.
const ATTEMPTS: u64 = 8;

pub(super) fn names(context: &mut PassContext<'_>, pass: &Names) -> Outcome {
    let Some(language) = Language::of(pass) else { return Outcome::Nothing(Obstacle::NoSyllables) };
    let world = context.world;
    let max_count = MAX_NAMES / world.copies;
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING).min(max_count);
    if wanted == 0 {
        return Outcome::Nothing(Obstacle::NothingToName);
    }
    let mut namer = Namer { language, names: FxHashSet::default(), stems: FxHashSet::default() };
    let mut exclusion = Exclusion::new(context.mesh);
    for object in context.draft.objects_on_layer().filter(|object| !object.name.is_empty()) {
        namer.names.insert(object.name.clone());
        exclusion.reserve(world, context.mesh.grid.index(object.at), LABEL_SPACING);
    }
    // The rivers that pass from layer to layer are named in addition to the number that the density allows, so that
    // they can be followed by name.
    let (mut river_count, mut other_count) = (0, 0);
    let mut has_named = false;
    for feature in ranked_features(context) {
        let is_inhabited = matches!(feature.kind, FeatureKind::Hold | FeatureKind::Lair);
        let is_followed = matches!(feature.kind, FeatureKind::Watercourse | FeatureKind::Sea);
        let is_over_limit = if is_followed { 2 * river_count >= max_count } else { other_count >= wanted };
        if !is_inhabited && (is_over_limit || river_count + other_count >= max_count) {
            continue;
        }
        let Some(place) = free_label_site(context, &feature) else { continue };
        // A wide lake or hall keeps the labels of its neighbours further off.
        let spacing = LABEL_SPACING + (feature.sites.len() as f64).sqrt() as u32 / 2;
        if is_inhabited || is_followed {
            exclusion.reserve(world, place, spacing);
            river_count += usize::from(is_followed);
        } else if exclusion.try_reserve(world, place, spacing) {
            other_count += 1;
        } else {
            continue;
        }
        for (copy, _) in world.distinct_copies(place) {
            if let Some(name) = namer.name(context, &feature, place, copy) {
                put_name(context, &feature, place, copy, name);
                has_named = true;
            }
        }
    }
    Outcome::placed_or(has_named, Obstacle::NothingToName)
}

/// Gives out the names of one layer.
struct Namer<'a> {
    language: Language<'a>,
    names: FxHashSet<String>,
    /// The name stems that are taken by features whose names appear on no other layer.
    stems: FxHashSet<String>,
}

impl Namer<'_> {
    fn name(
        &mut self,
        context: &PassContext<'_>,
        feature: &Feature,
        place: Site,
        copy: usize,
    ) -> Option<String> {
        let draft = &*context.draft;
        let depth = draft.index.get().saturating_sub(draft.kind_table.surface().get());
        let inherited = feature.name.and_then(|name| draft.causes.inherited_stems.get(&name.bits()));
        (0..ATTEMPTS).find_map(|attempt| {
            let dice =
                feature.name.unwrap_or(context.dice.with(place as u64)).with(copy as u64).with(attempt);
            let stem = match inherited {
                Some(stem) if copy == 0 && attempt == 0 => stem.clone(),
                Some(_) | None => self.language.stem(feature.name.is_some(), dice),
            };
            let name = wording::phrase(feature.kind, &stem, depth, dice);
            let is_stem_free = feature.name.is_some() || self.stems.insert(stem) || attempt >= ATTEMPTS / 2;
            (is_stem_free && self.names.insert(name.clone())).then_some(name)
        })
    }
}

/// The layer's features in the order in which they are named. The kinds take turns, each with its largest first.
fn ranked_features(context: &mut PassContext<'_>) -> Vec<Feature> {
    let mut features = std::mem::take(&mut context.draft.causes.features);
    landforms::add_landforms(context, &mut features);
    let carried_on = &context.draft.causes.names_carried_on;
    for feature in features.iter_mut().filter(|feature| feature.kind == FeatureKind::Watercourse) {
        // A stream whose name ends on the surface is a river like any other.
        if !context.draft.is_underground()
            && feature.name.is_none_or(|name| !carried_on.contains(&name.bits()))
        {
            feature.kind = FeatureKind::River;
        }
    }
    features.retain(|feature| {
        feature.sites.len() >= if feature.kind == FeatureKind::River { MIN_RIVER_LENGTH } else { 1 }
    });
    let weights = context.weights();
    let importance = |feature: &Feature| feature.sites.len() as f64 * weights.over_highest(feature.sites[0]);
    features.sort_by(|one, other| importance(other).total_cmp(&importance(one)));
    let mut counts = BTreeMap::new();
    let mut ranked = Vec::new();
    for feature in features {
        let count = counts.entry(feature.kind).or_insert(0);
        let turn = if feature.kind <= FeatureKind::Sea { 0 } else { *count };
        ranked.push(((turn, feature.kind), feature));
        *count += 1;
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, feature)| feature).collect()
}

/// Where the label of a feature stands, unless the feature lies partly on ground that stays.
fn free_label_site(context: &PassContext<'_>, feature: &Feature) -> Option<Site> {
    let is_free =
        |site: &Site| context.world.is_partnered(*site) && !context.draft.has(*site, HexFlags::FIXED);
    if !feature.sites.iter().all(is_free) {
        return None;
    }
    Some(label_site(context.mesh, feature)).filter(is_free).or(Some(feature.sites[0]))
}

/// The site at which the label of a feature stands.
fn label_site(mesh: &Mesh, feature: &Feature) -> Site {
    let sites = &feature.sites;
    let above = |site: Site, degrees: i16| {
        let hex = hex_towards(mesh, mesh.hex(site), f64::from(degrees - 90) / 360.0, LABEL_OFFSET);
        mesh.site(hex).unwrap_or(site)
    };
    match feature.kind {
        FeatureKind::Hold | FeatureKind::Town => sites[0],
        FeatureKind::Lair | FeatureKind::Volcano => above(sites[0], 0),
        FeatureKind::Watercourse | FeatureKind::River => {
            above(sites[sites.len() / 2], river_angle(mesh, sites))
        }
        FeatureKind::Sea | FeatureKind::Lake | FeatureKind::Range | FeatureKind::Hall => {
            let hex = |site: &Site| nearest_hex(mesh, sites[0], *site);
            let middle = sites.iter().map(hex).sum::<Hex>() / sites.len() as i32;
            sites.iter().copied().min_by_key(|site| hex(site).distance_to(middle)).unwrap_or(sites[0])
        }
    }
}

/// The angle of letters that run along a river and are not upside down, in degrees.
fn river_angle(mesh: &Mesh, course: &[Site]) -> i16 {
    let turns = angle_between(mesh, course[course.len() / 5], course[course.len() * 4 / 5]);
    ((360.0 * turns) as i16 + 90).rem_euclid(180) - 90
}

/// The look of the label of a feature with these `sites`. A river's label runs along the river.
fn look_of(mesh: &Mesh, kind: FeatureKind, sites: &[Site]) -> LabelLook {
    let (style, size) = match kind {
        FeatureKind::Hold | FeatureKind::Town => (LabelStyle::City, 100),
        FeatureKind::Lair => (LabelStyle::Plain, 75),
        FeatureKind::Volcano | FeatureKind::Hall => (LabelStyle::Plain, 100),
        FeatureKind::Range => (LabelStyle::Range, 65),
        FeatureKind::Sea => (LabelStyle::Sea, 80),
        FeatureKind::Watercourse => (LabelStyle::Sea, 70),
        FeatureKind::Lake | FeatureKind::River => (LabelStyle::Sea, 55),
    };
    let angle = if kind.is_river() { river_angle(mesh, sites) } else { 0 };
    LabelLook { style, size, angle, ..LabelLook::PLAIN }
}

/// Names one copy of a feature. A hold's name goes to its city, and to the region that it has already.
fn put_name(context: &mut PassContext<'_>, feature: &Feature, place: Site, copy: usize, name: String) {
    let (world, mesh) = (context.world, context.mesh);
    let image = |site: &Site| world.all_copies(*site).nth(copy);
    let sites: Vec<_> = feature.sites.iter().filter_map(image).collect();
    let Some(at) = image(&place).map(|site| mesh.coord(site)) else { return };
    if feature.kind == FeatureKind::Hold {
        let draft = &mut *context.draft;
        for region in draft
            .regions
            .iter_mut()
            .filter(|region| region.properties.contains_key(HOLD_OF) && region.hexes.contains(&at))
        {
            region.name.clone_from(&name);
        }
        for city in draft.objects.iter_mut().filter(|object| object.class == Class::City && object.at == at) {
            city.name.clone_from(&name);
        }
        return;
    }
    context.add_region(&Id::new(wording::region_stem(feature.kind)), &sites);
    let draft = &mut *context.draft;
    if let Some(region) = draft.regions.last_mut() {
        region.name.clone_from(&name);
    }
    let label = Object::new(Class::Label, Id::NONE, draft.id().clone(), at);
    draft.objects.push(Object { name, look: look_of(mesh, feature.kind, &sites), ..label });
}
