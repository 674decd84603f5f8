//! The checks on the `enums`, `fields` and `planes` by which a mod declares data of its own.

use std::collections::BTreeSet;

use super::consistency_checks::{
    Check, Inconsistency, MAX_FIELDS, MAX_MEMBERS, MAX_PLANES, check_id, require, unknown_id,
};
use super::{Enum, FIELD_HOLDERS, Field, FieldKind, PlaneDefinition, PlaneKind, Rules};
use crate::id::Id;
use crate::text::UnknownName;

/// The keys that a layer has in a map file, which no plane of a mod may take.
const LAYER_KEYS: [&str; 11] = [
    "id",
    "properties",
    "planes",
    "state",
    "terrain",
    "biome",
    "resource",
    "extras",
    "owner",
    "origin",
    "discovered",
];

/// Checks the `min` and the `max` of a field or a plane.
fn check_bounds(min: Option<f64>, max: Option<f64>, is_number: bool, is_whole: bool) -> Check {
    for (key, bound) in [("min", min), ("max", max)] {
        let Some(bound) = bound else { continue };
        require(is_number, key, Inconsistency::RangeWithoutNumber)?;
        require(bound.is_finite(), key, Inconsistency::BoundNotFinite)?;
        require(!is_whole || bound.fract() == 0.0, key, Inconsistency::BoundNotWhole)?;
    }
    require(min.zip(max).is_none_or(|(min, max)| min <= max), "max", Inconsistency::ReversedRange)
}

pub(super) fn check_enum(definition: &Enum) -> Check {
    let values = &definition.values;
    require((1..=MAX_MEMBERS).contains(&values.len()), "values", Inconsistency::WrongMemberCount("values"))?;
    let mut seen = BTreeSet::new();
    for value in values {
        require(value.members().count() == 1, "values", Inconsistency::InvalidMember(value.clone()))?;
        require(seen.insert(value), "values", Inconsistency::RepeatedMember(value.clone()))?;
    }
    Ok(())
}

impl Rules {
    fn check_named_enum(&self, id: &Id, is_enum: bool) -> Check {
        require(is_enum != id.is_none(), "enum", Inconsistency::WrongEnum)?;
        check_id("enum", &self.enums, "enum", id)
    }

    pub(super) fn check_field(&self, field: &Field) -> Check {
        require(self.fields.len() <= MAX_FIELDS, "id", Inconsistency::TooManyFields)?;
        require((1..=MAX_MEMBERS).contains(&field.on.len()), "on", Inconsistency::WrongMemberCount("on"))?;
        check_bounds(field.min, field.max, field.kind.is_number(), field.kind == FieldKind::Integer)?;
        self.check_named_enum(&field.r#enum, field.kind == FieldKind::Enum)?;
        let Some(default) = &field.default else { return Ok(()) };
        let is_on_one_map = field.kind.is_reference() || field.kind.is_place();
        require(!is_on_one_map, "default", Inconsistency::DefaultOnOneMap)?;
        field.check(default, self).map_err(|error| ("default", Inconsistency::WrongDefault(error)))
    }

    /// Checks what a field is declared on. A later mod may remove a kind of object, which then just has no fields.
    pub(super) fn check_field_holders(&self, field: &Field) -> Check {
        for word in field.on.iter().map(Id::as_str) {
            let kinds =
                [self.units.position(word), self.buildings.position(word), self.connections.position(word)];
            if !FIELD_HOLDERS.contains(&word) && kinds.iter().all(Option::is_none) {
                let kinds = self.units.ids().chain(self.buildings.ids()).chain(self.connections.ids());
                let known = FIELD_HOLDERS.into_iter().chain(kinds.map(Id::as_str));
                return Err(unknown_id("on", UnknownName::new("class or kind of object", word, known)));
            }
        }
        Ok(())
    }

    pub(super) fn check_plane(&self, plane: &PlaneDefinition) -> Check {
        require(self.planes.len() <= MAX_PLANES, "id", Inconsistency::TooManyPlanes)?;
        require(
            !LAYER_KEYS.contains(&plane.id.as_str()),
            "id",
            Inconsistency::ReservedPlane(plane.id.clone()),
        )?;
        let is_enum = plane.kind == PlaneKind::Enum;
        check_bounds(plane.min, plane.max, !is_enum, plane.kind == PlaneKind::Integer)?;
        self.check_named_enum(&plane.r#enum, is_enum)?;
        for member in self.enum_values(&plane.r#enum) {
            let text = member.as_str();
            let number =
                text.parse::<f32>().ok().filter(|_| text.contains(|letter: char| letter.is_ascii_digit()));
            let is_storable = text != "-" && number.is_none_or(|number| number.to_string() == text);
            require(is_storable, "enum", Inconsistency::UnstorableMember(member.clone()))?;
        }
        Ok(())
    }
}
