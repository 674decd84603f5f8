//! The settings that several tools share. A tool's own options are in its file.

use super::ink::Ink;
use super::options_form::OptionsForm;
use super::placement::PlacementOptions;
use crate::grid::{Coord, Symmetry};
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, LayerRange, Map};

pub(crate) const MAX_RADIUS: u32 = 32;

/// Keeps the tools to the hexes that have an ink, or off them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub only_on: bool,
    pub ink: Ink,
}

impl Filter {
    pub fn mode(only_on: bool) -> &'static str {
        if only_on { "Only on" } else { "Except on" }
    }

    /// For example, "Only on Hills".
    pub fn describe(&self, map: &Map) -> String {
        format!("{} {}", Self::mode(self.only_on), self.ink.name(map))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub radius: u32,
    pub placing: PlacementOptions,
    pub filter: Option<Filter>,
    pub symmetry: Symmetry,
    /// The seed of the random tools.
    pub seed: u64,
    /// Whether a selection is copied, moved and cleared through all layers.
    pub through_all: bool,
    /// Whether the rock of a stamp or a moved selection leaves the caves that it lands on open.
    pub rock_is_transparent: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 0,
            placing: PlacementOptions::default(),
            filter: None,
            symmetry: Symmetry::Off,
            seed: 1,
            through_all: false,
            rock_is_transparent: false,
        }
    }
}

impl Settings {
    /// A function that says whether the filter lets a tool change a hex.
    pub fn filter_test<'a>(&'a self, map: &'a Map, layer: LayerIndex) -> impl Fn(Coord) -> bool + 'a {
        // A region keeps its hexes as a list, which is too slow to search for each hex.
        let region = if let Some(Filter { ink: Ink::Region(id), .. }) = &self.filter {
            Some(map.region_hexes(id))
        } else {
            None
        };
        move |at| {
            self.filter.as_ref().is_none_or(|filter| {
                region.as_ref().map_or_else(|| filter.ink.is_on(map, layer, at), |hexes| hexes.contains(at))
                    == filter.only_on
            })
        }
    }

    /// The layers that a selection takes while `current` is being edited.
    pub fn selected_layers(&self, map: &Map, current: LayerIndex) -> LayerRange {
        if self.through_all { map.layer_indices() } else { current.through(current) }
    }

    /// The layers whose objects a marquee takes: `current`, or through all layers each that is not `locked`.
    pub fn layers_of_objects(&self, map: &Map, current: LayerIndex, locked: &[bool]) -> Vec<LayerIndex> {
        self.selected_layers(map, current).filter(|layer| !self.through_all || !locked[*layer]).collect()
    }

    /// Lists the options of a tool that selects.
    pub fn selection_options(&mut self, form: &mut dyn OptionsForm) {
        form.checkbox(
            "All layers",
            "Copy, move and erase the selection on every layer, not only on the current one",
            &mut self.through_all,
        );
        self.transparency_option(form);
    }

    pub fn transparency_option(&mut self, form: &mut dyn OptionsForm) {
        let help = "Solid rock in what you move or place does not fill the caves that it lands on";
        form.checkbox("Transparent rock", help, &mut self.rock_is_transparent);
    }

    pub fn hollow_ends_option(&mut self, form: &mut dyn OptionsForm) {
        form.checkbox(
            "Hollow its ends",
            "If an end of the connection lies in solid rock, dig that hex out",
            &mut self.placing.hollows_ends,
        );
    }

    /// Lists the options for placing an object of `class` on `layer`.
    pub fn placement_options(
        &mut self,
        form: &mut dyn OptionsForm,
        class: Class,
        map: &Map,
        layer: LayerIndex,
    ) {
        if class == Class::Connection {
            self.direction_option(form, map, layer);
            self.hollow_ends_option(form);
        } else if class != Class::Label && !map.metadata().players.is_empty() {
            self.owner_option(form, class, map);
        }
    }

    /// Only a layer between two others offers a choice of direction.
    fn direction_option(&mut self, form: &mut dyn OptionsForm, map: &Map, layer: LayerIndex) {
        let (Some(above), Some(below)) = (layer.above(), map.get_layer(layer.below())) else { return };
        let directions = [
            (false, format!("Down to {}", below.kind.name)),
            (true, format!("Up to {}", map.layer(above).kind.name)),
        ];
        let help = "The layer at the other end of the connection";
        if let Some(upwards) = form.choice("Where it leads", help, &self.placing.upwards, &directions) {
            self.placing.upwards = upwards;
        }
    }

    fn owner_option(&mut self, form: &mut dyn OptionsForm, class: Class, map: &Map) {
        let automatic = if class == Class::Start { "The first player" } else { "Owner: nearest player" };
        let mut owners = vec![(None, automatic.to_owned()), (Some(PlayerId::NONE), "Nobody".to_owned())];
        owners.extend(map.metadata().players.iter().map(|player| (Some(player.id.clone()), player.title())));
        let help = "The player who will own the object. The nearest player is the one whose start is closest";
        if let Some(owner) = form.choice("Owner", help, &self.placing.owner, &owners) {
            self.placing.owner = owner;
        }
    }
}
