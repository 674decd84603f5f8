//! What a link becomes for a partner under a symmetry: the image of a hex, and the counterpart of a target.

use super::pen::SymmetryCopy;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Holder, Map, Properties, PropertyChange, Relinking};
use crate::rules::FieldKind;

impl SymmetryCopy {
    /// `change` as it is for the holders in this copy. A reference whose target has no partner stays as it is.
    pub fn adapt_change(self, map: &Map, holder: Holder<'_>, change: &PropertyChange) -> PropertyChange {
        let Some(value) = change.value.clone().filter(|_| self.number > 0) else { return change.clone() };
        let hex = |at: Coord| self.isometry.coord(map.grid(), map.grid().check(at).ok()?);
        let reference = |kind, id: &Id| {
            if kind == FieldKind::Player {
                Some(self.counterpart(map, &id.into()).to_id())
            } else if kind == FieldKind::Region {
                self.partner_of_region(map, id)
            } else {
                self.partner_of_object(map, id)
            }
        };
        let own = Properties::from([(change.key.clone(), value)]);
        let adapted = holder.relinked(map.rules(), &own, Relinking { hex: &hex, reference: &reference });
        PropertyChange { value: adapted.unwrap_or(own).into_values().next(), ..change.clone() }
    }

    fn partner_of_object(self, map: &Map, id: &Id) -> Option<Id> {
        let target = map.objects.iter().find(|object| object.id == *id && !object.class.is_mark())?;
        let image = self.isometry.coord(map.grid(), target.at).filter(|image| *image != target.at)?;
        Some(map.alike_on(image, target).last()?.id.clone()).filter(|id| !id.is_none())
    }

    fn partner_of_region(self, map: &Map, id: &Id) -> Option<Id> {
        let regions = &map.metadata().regions;
        let target = regions.iter().find(|region| region.id == *id)?;
        let sorted = |mut hexes: Vec<Coord>| {
            hexes.sort_unstable();
            hexes
        };
        let image =
            sorted(target.hexes.iter().filter_map(|at| self.isometry.coord(map.grid(), *at)).collect());
        let mut alike =
            regions.iter().filter(|other| other.layer == target.layer && other.hexes.len() == image.len());
        alike.find(|other| sorted(other.hexes.clone()) == image).map(|other| other.id.clone())
    }
}
