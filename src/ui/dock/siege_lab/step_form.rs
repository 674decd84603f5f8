//! The controls for a siege step's place and inputs, as rows of a two-column grid. They edit the caller's copy.

use egui::{DragValue, Ui};

use crate::id::Id;
use crate::map::{Class, Map};
use crate::rules::Weapon;
use crate::siege::{MAX_BARRAGE_RADIUS, MAX_SHOTS, Step, StepInput};
use crate::text::{counted, percent};
use crate::ui::dock::place_controls::target_controls;
use crate::ui::widgets::choice;

/// A list of more units than this is of no use, and the user can click a unit instead.
const MAX_UNITS: usize = 300;

/// Returns the map's units with their labels. A `chosen` unit that is not among them comes first.
pub(super) fn unit_choices<'a>(map: &'a Map, chosen: &'a Id) -> impl Iterator<Item = (Id, String)> {
    let units: Vec<_> =
        map.objects.iter().filter(|object| object.class == Class::Unit).take(MAX_UNITS).collect();
    let is_unlisted = !chosen.is_none() && units.iter().all(|unit| unit.id != *chosen);
    let unlisted = is_unlisted.then(|| (chosen.clone(), chosen.to_string()));
    let listed = units
        .into_iter()
        .map(|unit| (unit.id.clone(), format!("{} at {}", unit.title(map.rules()), unit.at)));
    unlisted.into_iter().chain(listed)
}

fn describe_weapon(weapon: &Weapon) -> String {
    let mut text = format!("{} of this weapon’s hits are critical", percent(weapon.critical));
    if let Some(power) = weapon.power {
        text += &format!(". Its power is {power}");
    }
    if weapon.splash.radius > 0 {
        let radius = counted(weapon.splash.radius as usize, "hex", "hexes");
        text += &format!(
            ". Its splash can hit columns within {radius} of the target, at {} of the usual chance",
            percent(weapon.splash.share)
        );
    }
    text
}

fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(control);
    ui.end_row();
}

/// Adds the rows for the step's target and, if its verb takes one, its layer.
pub(super) fn place_rows(ui: &mut Ui, step: &mut Step, map: &Map) {
    row(ui, "At", |ui| target_controls(ui, &mut step.at, map));
    if step.verb.takes(StepInput::Layer) {
        let layers = map.layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.as_str()));
        row(ui, "Layer", |ui| {
            choice(ui, ["Layer", "The layer on which this step takes place"], &mut step.layer, layers);
        });
    }
}

/// Adds a row for each input of the step's verb, except the layer, which [`place_rows`] shows.
pub(super) fn input_rows(ui: &mut Ui, step: &mut Step, map: &Map) {
    let rules = map.rules();
    let verb = step.verb;
    for input in verb.inputs() {
        match input {
            StepInput::Layer => {}
            StepInput::Weapon => row(ui, "Weapon", |ui| {
                let help =
                    describe_weapon(rules.weapons.find(step.weapon.as_str()).unwrap_or(&Weapon::default()));
                let weapons = rules.weapons.iter().map(|weapon| (weapon.id.clone(), weapon.name.as_str()));
                choice(ui, ["Weapon", &help], &mut step.weapon, weapons);
            }),
            StepInput::Shots => row(ui, "Shots", |ui| {
                let shots = DragValue::new(&mut step.shots)
                    .range(1..=MAX_SHOTS)
                    .clamp_existing_to_range(false)
                    .speed(0.2);
                ui.add(shots)
                    .accessible_name("Shots in a volley")
                    .on_hover_text("The number of shots that one step fires at each column that it aims at");
            }),
            StepInput::Radius => row(ui, "Radius", |ui| {
                ui.add(DragValue::new(&mut step.radius).range(0..=MAX_BARRAGE_RADIUS).speed(0.1))
                    .accessible_name("Radius of the barrage")
                    .on_hover_text("The step fires at every column within this many hexes of its target");
            }),
            StepInput::Unit => row(ui, "Unit", |ui| {
                let nobody = (Id::NONE, if verb.needs_actor() { "Click one" } else { "Any in place" }.into());
                let units: Vec<_> = [nobody].into_iter().chain(unit_choices(map, &step.actor)).collect();
                choice(ui, ["Unit", "The unit that carries out this step"], &mut step.actor, units);
            }),
            StepInput::Player => row(ui, "Player", |ui| {
                let players = map.metadata().players.iter().map(|player| (player.id.to_id(), player.title()));
                let holder = (!verb.needs_actor()).then(|| (Id::NONE, "Whoever holds it".into()));
                let players: Vec<_> = holder.into_iter().chain(players).collect();
                if players.iter().all(|(id, _)| *id != step.actor) {
                    step.actor = players.first().map(|(id, _)| id.clone()).unwrap_or_default();
                }
                choice(ui, ["Player", "The player who carries out this step"], &mut step.actor, players);
            }),
        }
    }
}
