//! Finding a unit's route.

use super::error::Error;
use super::map::Map;
use crate::id::Id;
use crate::map::Class;
use crate::progress::Progress;
use crate::siege::{TechOverrides, Traveller};

/// The quickest way for a unit to a hex.
#[derive(Clone, Debug)]
pub struct Route {
    hexes: Vec<(Id, (u32, u32))>,
    turns: u32,
    heat: u32,
}

impl Route {
    /// Each hex with its layer, from the one on which the unit stands to the goal.
    pub fn hexes(&self) -> impl Iterator<Item = (&str, (u32, u32))> {
        self.hexes.iter().map(|(layer, at)| (layer.as_str(), *at))
    }

    /// The turns that the march takes, rounded up.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// The hit points that the unit loses to heat on the way.
    pub fn heat(&self) -> u32 {
        self.heat
    }
}

impl Map {
    /// The route by which the unit with this id would march to a hex, as `doline route --unit` finds it. It leads
    /// through the connections and breaches that the unit may use, and is `None` if there is no way.
    pub fn route(&self, unit: &str, layer: &str, to: (u32, u32)) -> Result<Option<Route>, Error> {
        let map = &self.map;
        let goal = self.require_hex(layer, to)?;
        let unit = map.require_object(Class::Unit, &unit.into()).map_err(Error::of)?;
        let traveller = Traveller::of(map, &TechOverrides::new(), unit).map_err(Error::of)?;
        let Some(route) = traveller.route(&[goal], &Progress::default()).map_err(Error::of)? else {
            return Ok(None);
        };
        let hexes = route.legs.iter().map(|leg| (map.layer(leg.spot.0).id().clone(), leg.spot.1.into()));
        Ok(Some(Route { hexes: hexes.collect(), turns: route.turns().0, heat: route.heat() }))
    }
}
