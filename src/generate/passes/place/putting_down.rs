//! Puts a `Place` pass's thing at each of its places and at their copies: first the stamp, then the paint, then the
//! pass's own objects. What belongs on other layers is left for them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choosing::ChosenPlace;
use super::fitting::Thing;
use crate::generate::layer_changes::LayerChanges;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Obstacle;
use crate::generate::pass_context::PassContext;
use crate::grid::{Coord, Hex, Site};
use crate::id::{Id, PlayerId};
use crate::map::{Class, Content, Holder, LayerIndex, Object, Plane, Properties, Relinking};
use crate::rules::FieldKind;

/// One copy of one place.
struct Instance<'a> {
    place: &'a ChosenPlace,
    /// Which copy of the symmetry it is.
    copy: usize,
    owner: PlayerId,
}

impl Instance<'_> {
    fn image_of(&self, context: &PassContext<'_>, site: Site) -> Option<Site> {
        context.world.all_copies(site).nth(self.copy)
    }

    /// The site at an offset of the stamp.
    fn site_at(&self, context: &PassContext<'_>, offset: Hex) -> Option<Site> {
        let site = context.mesh.site(context.mesh.hex(self.place.site) + self.place.turn.apply(offset))?;
        self.image_of(context, site)
    }
}

/// Puts the thing at every chosen place. Returns how many things were placed, and the reason if a part of one was left
/// out.
pub(super) fn put_down(
    context: &mut PassContext<'_>,
    thing: &mut Thing<'_>,
    places: &[ChosenPlace],
    wanted: usize,
) -> (usize, Option<Obstacle>) {
    let pass = thing.pass;
    let own_layer = context.draft.index;
    let instances = instances(context, thing, places);
    let mut changes = stamp_changes(context, thing, &instances);
    let mut refusal = changes.remove(&own_layer).and_then(|own| own.apply(context).obstacle().cloned());
    let painted = paint_spots(context, thing, &instances, &mut refusal);
    let is_paint_alone = thing.columns.is_empty() && !(thing.ink.is_empty() && pass.plane.is_none());

    let mut objects = Vec::new();
    let mut placed = 0;
    for instance in &instances {
        let Some(spot) = instance.site_at(context, thing.object_offset) else { continue };
        if is_paint_alone && !painted.contains(&spot) {
            continue;
        }
        placed += 1;
        let is_only_one = wanted.max(instances.len()) == 1;
        let region_id =
            if is_only_one { pass.region.clone() } else { Id::new(&format!("{}_{placed}", pass.region)) };
        // A reference to the pass's region is changed to refer to the region of this one thing.
        let own_region =
            |kind, id: &Id| (kind == FieldKind::Region && *id == pass.region).then(|| region_id.clone());
        for mut object in own_objects(context, thing, instance, spot, placed) {
            object.relink(context.rules, Relinking { reference: &own_region, ..Relinking::NONE });
            objects.push(object);
        }
        if !pass.connection.is_none() {
            changes.entry(own_layer.below()).or_default().landings.push(spot);
        }
        if !pass.region.is_none() {
            let place = instance.place;
            let covered = thing
                .footprint(context, place.site, place.turn)
                .into_iter()
                .chain(context.mesh.within(place.site, pass.radius));
            let sites: Vec<_> = covered.filter_map(|site| instance.image_of(context, site)).collect();
            let region = context.draft.regions.len();
            context.add_region(&region_id, &sites);
            let properties = given_properties(context, thing, instance, Holder::Region);
            if let Some(region) = context.draft.regions.get_mut(region) {
                region.properties = properties;
            }
        }
    }
    let (_, object_refusal) = context.add_objects(objects);
    context.left_for_others.extend(changes);
    (placed, refusal.or(object_refusal))
}

fn instances<'a>(
    context: &PassContext<'_>,
    thing: &Thing<'_>,
    places: &'a [ChosenPlace],
) -> Vec<Instance<'a>> {
    let (world, owners) = (context.world, &context.inputs.owners);
    let named_owner = &thing.pass.owner;
    let mut instances = Vec::new();
    for place in places {
        for (copy, _) in world.distinct_copies(place.site) {
            let owner = match place.start {
                Some(start) if named_owner.is_none() => {
                    owners.starts[owners.copy_of_start(world, start, copy)].player.clone()
                }
                Some(_) | None => owners.owner(world, named_owner, place.site, copy),
            };
            instances.push(Instance { place, copy, owner });
        }
    }
    instances
}

/// A hex of a stamp, for a new owner. A hex that gets no owner was dug by nobody, and so its origin is natural.
fn content_for(content: &Content, owner: &PlayerId) -> Content {
    let mut content = content.clone();
    for plane in Plane::ALL.into_iter().filter(|plane| plane.names_players()) {
        if !content[plane].is_none() {
            content[plane] = owner.to_id();
        }
    }
    if owner.is_none() {
        content[Plane::Origin] = Id::NONE;
    }
    content
}

fn stamp_changes(
    context: &PassContext<'_>,
    thing: &Thing<'_>,
    instances: &[Instance<'_>],
) -> BTreeMap<LayerIndex, LayerChanges> {
    let stamp = &thing.stamp;
    let mut by_layer: BTreeMap<_, LayerChanges> = BTreeMap::new();
    for (layer, contents) in &stamp.layers {
        let changes = by_layer.entry(*layer).or_default();
        changes.is_sealed = !thing.pass.joined;
        let mut positions = FxHashMap::default();
        for instance in instances {
            for (offset, content) in stamp.offsets.iter().zip(contents) {
                let Some(site) = instance.site_at(context, *offset) else { continue };
                let position = *positions.entry((*content, &instance.owner)).or_insert_with(|| {
                    changes.contents.push(content_for(&stamp.contents[*content], &instance.owner));
                    changes.contents.len() - 1
                });
                changes.hexes.push((site, position));
                changes.protected.push(site);
            }
        }
        changes.is_stamp = true;
    }
    for (layer, id, values) in &stamp.custom_planes {
        let changes = by_layer.entry(*layer).or_default().custom_values.entry(id.clone()).or_default();
        for instance in instances {
            for (offset, value) in stamp.offsets.iter().zip(values) {
                changes.extend(instance.site_at(context, *offset).map(|site| (site, value.clone())));
            }
        }
    }
    let in_stamp: FxHashSet<_> = stamp.objects.iter().map(|(.., object)| &object.id).collect();
    let referred: FxHashSet<_> =
        stamp.objects.iter().flat_map(|(.., object)| object.referred_objects(context.rules)).collect();
    for (number, instance) in (1..).zip(instances) {
        // The objects of one copy may go on several layers, so those that others refer to need their ids now.
        let tag = context.dice.with(number as u64).below(1 << 24);
        let own_id = |id: &Id| Id::new(&format!("{id}_{tag:06x}"));
        for (layer, offset, object) in
            stamp.objects.iter().filter(|(.., object)| object.class != Class::Start)
        {
            let Some(site) = instance.site_at(context, *offset) else { continue };
            let owner = if object.owner.is_none() { PlayerId::NONE } else { instance.owner.clone() };
            let mut placed = Object { at: context.mesh.coord(site), id: Id::NONE, owner, ..object.clone() };
            if !object.id.is_none() && referred.contains(&object.id) {
                placed.id = own_id(&object.id);
            }
            let hex = |at: Coord| {
                let source = stamp.source_grid;
                let from_object =
                    source.nearest_copy(object.at, source.check(at).ok()?) - source.hex(object.at);
                instance.site_at(context, *offset + from_object).map(|site| context.mesh.coord(site))
            };
            let reference = |kind, id: &Id| {
                if kind == FieldKind::Player {
                    (*id == *object.owner).then(|| instance.owner.to_id())
                } else {
                    (kind == FieldKind::Object && in_stamp.contains(id)).then(|| own_id(id))
                }
            };
            placed.relink(context.rules, Relinking { hex: &hex, reference: &reference });
            let given = given_properties(context, thing, instance, object.holder());
            let is_field = |key: &str| object.holder().field(context.rules, key).is_some();
            placed.properties.extend(given.into_iter().filter(|(key, _)| is_field(key)));
            if object.class == Class::City && !thing.pass.label.is_empty() {
                placed.name = label_text(context, thing, instance, number);
            }
            by_layer.entry(*layer).or_default().objects.push(placed);
            if object.class == Class::Connection {
                by_layer.entry(layer.below()).or_default().landings.push(site);
            }
        }
    }
    by_layer
}

/// Paints the hexes within the pass's radius of each place, and returns those that were painted.
fn paint_spots(
    context: &mut PassContext<'_>,
    thing: &mut Thing<'_>,
    instances: &[Instance<'_>],
    refusal: &mut Option<Obstacle>,
) -> FxHashSet<Site> {
    let pass = thing.pass;
    let nobody = PlayerId::NONE;
    let mut changes = Vec::new();
    for instance in instances {
        let owner = if pass.radius > 0 { &instance.owner } else { &nobody };
        if thing.ink.is_empty() && pass.plane.is_none() && owner.is_none() {
            continue;
        }
        for site in context.mesh.within(instance.place.site, pass.radius) {
            let Some(image) = instance.image_of(context, site) else { continue };
            let old = context.draft.cells[image];
            changes.extend(thing.ink.on(context.draft, old, owner).map(|cell| (image, cell)));
        }
    }
    if changes.is_empty() {
        return FxHashSet::default();
    }
    let repainted = context.repaint(changes);
    context.paint_custom_plane(pass.paints(), &repainted.sites);
    if thing.ink.shapes_ground {
        context.protect(&repainted.sites);
    } else if pass.radius == 0 {
        // The painted hexes count as placed, so no later pass may fill or flood them.
        for &site in &repainted.sites {
            if context.draft.has(site, HexFlags::HOLLOW) {
                context.draft.mark(site, HexFlags::ANCHOR);
            }
        }
    }
    if !pass.joined {
        context.seal_enclosed(&repainted.sites);
    }
    let painted: FxHashSet<_> = repainted.sites.into_iter().collect();
    if instances.iter().any(|instance| !painted.contains(&instance.place.site)) && refusal.is_none() {
        *refusal = repainted.obstacle;
    }
    painted
}

/// The pass's `properties` for one holder, without the fields that it lacks. For a symmetric copy, each hex and player
/// in the properties is replaced by its counterpart in that copy.
fn given_properties(
    context: &PassContext<'_>,
    thing: &Thing<'_>,
    instance: &Instance<'_>,
    holder: Holder<'_>,
) -> Properties {
    let rules = context.rules;
    let mut properties = Properties::new();
    for (key, value) in &thing.pass.properties {
        if rules.fields.find(&key.to_lowercase()).is_none_or(|field| holder.has(field)) {
            properties.insert(holder.stored_key(rules, key), value.clone());
        }
    }
    let copied = context.relinked_for_copy(holder, &properties, instance.place.site, instance.copy);
    copied.unwrap_or(properties)
}

/// The pass's `label`, for the thing with this `number`.
fn label_text(
    context: &PassContext<'_>,
    thing: &Thing<'_>,
    instance: &Instance<'_>,
    number: usize,
) -> String {
    let player =
        if instance.owner.is_none() { String::new() } else { context.inputs.owners.title(&instance.owner) };
    thing.pass.label.replace("{n}", &number.to_string()).replace("{player}", &player)
}

/// The objects that the pass itself names, for the thing with this `number`.
fn own_objects(
    context: &PassContext<'_>,
    thing: &Thing<'_>,
    instance: &Instance<'_>,
    spot: Site,
    number: usize,
) -> Vec<Object> {
    let pass = thing.pass;
    let text = label_text(context, thing, instance, number);
    let new = |class, kind: &Id| {
        let object = Object::new(class, kind.clone(), context.draft.id().clone(), context.mesh.coord(spot));
        Object { properties: given_properties(context, thing, instance, object.holder()), ..object }
    };
    let mut objects = Vec::new();
    for (class, kind) in &thing.objects {
        let name = if *class == Class::City { text.clone() } else { String::new() };
        objects.push(Object { owner: instance.owner.clone(), name, ..new(*class, kind) });
    }
    let has_city = pass.city || thing.stamp.objects.iter().any(|(.., object)| object.class == Class::City);
    if !has_city && !text.trim().is_empty() {
        objects.push(Object { name: text, ..new(Class::Label, &Id::NONE) });
    }
    objects
}
