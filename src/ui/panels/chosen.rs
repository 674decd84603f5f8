//! The top of the inspector: the chosen object or region, and the picture being traced.

use egui::{DragValue, Grid, Slider, TextEdit, Ui};
use lucide_icons::Icon;

use crate::editor::{Chosen, Command, Editor};
use crate::id::Id;
use crate::map::{Class, FULL_HP, Map, Object, Paint, Plane, Region};
use crate::rules::Definition;
use crate::text::counted;
use crate::ui::widgets::{
    choice, command_icon, heading, icon_button, player_choices, properties_editor, title_line,
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    tracing(ui, editor);
    let Some(chosen) = editor.tab().chosen().cloned() else { return };
    let map = editor.tab().document.map().clone();
    let title = match &chosen {
        Chosen::Object(object) => format!("{} at {}", object.class.name(), object.at),
        Chosen::Region(_) => "Region".into(),
    };
    if title_line(ui, &title, |ui| icon_button(ui, Icon::Trash2, "Delete it").clicked()) {
        return editor.delete_chosen();
    }
    ui.spacing_mut().combo_width = ui.available_width() - 66.0;
    ui.push_id("chosen", |ui| match &chosen {
        Chosen::Object(old) => object(ui, editor, &map, old),
        Chosen::Region(id) => map
            .metadata()
            .regions
            .iter()
            .filter(|it| it.id == *id)
            .for_each(|old| region(ui, editor, &map, old)),
    });
    ui.separator();
}

/// A row of a form. Notes its name in `changed` if `control` says that the user changed it.
fn field<'a>(
    ui: &mut Ui,
    changed: &mut Option<&'a str>,
    name: &'a str,
    control: impl FnOnce(&mut Ui) -> bool,
) {
    ui.weak(name);
    *changed = changed.or(control(ui).then_some(name));
    ui.end_row();
}

fn kinds<T: Definition>(all: &[T]) -> Vec<(Id, String)> {
    all.iter().map(|it| (it.entry().id.clone(), it.entry().name.to_owned())).collect()
}

fn object(ui: &mut Ui, editor: &mut Editor, map: &Map, old: &Object) {
    let (mut new, mut changed, rules) = (old.clone(), None, map.rules());
    let wants_name = std::mem::take(&mut editor.tab_mut().wants_name);
    Grid::new("object").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        let name = if old.class == Class::Label { "Text" } else { "Name" };
        field(ui, &mut changed, name, |ui| {
            let hint = Object { name: String::new(), ..old.clone() }.title(rules);
            let response = ui
                .add(TextEdit::singleline(&mut new.name).hint_text(hint))
                .accessible_name(name)
                .on_hover_text("What lists and pictures call it");
            if wants_name {
                response.request_focus();
            }
            response.changed()
        });
        let kinds = match old.class {
            Class::Building => kinds(&rules.buildings),
            Class::Unit => kinds(&rules.units),
            Class::Connection => kinds(&rules.connections),
            _ => Vec::new(),
        };
        if !kinds.is_empty() {
            let unknown =
                old.class.entry(rules, &old.kind).is_none().then(|| (old.kind.clone(), old.kind.title()));
            field(ui, &mut changed, "Kind", |ui| {
                choice(ui, ["Its kind", "What it is"], &mut new.kind, kinds.into_iter().chain(unknown))
            });
        }
        if !matches!(old.class, Class::Label | Class::Connection) {
            field(ui, &mut changed, "Owner", |ui| {
                choice(
                    ui,
                    ["Its owner", "The player that it belongs to"],
                    &mut new.owner,
                    player_choices(map),
                )
            });
        }
        let number = |ui: &mut Ui, name, value, most| {
            ui.add(DragValue::new(value).range(1..=most).clamp_existing_to_range(false).speed(0.2))
                .accessible_name(name)
                .on_hover_text(format!("From 1 to {most}"))
                .changed()
        };
        let levels = rules
            .buildings
            .find(old.kind.as_str())
            .filter(|_| old.class == Class::Building)
            .map_or(1, |it| it.highest_level());
        if levels > 1 || old.level != 1 {
            field(ui, &mut changed, "Level", |ui| number(ui, "Its level", &mut new.level, levels));
        }
        if matches!(old.class, Class::Building | Class::Unit) {
            field(ui, &mut changed, "HP", |ui| number(ui, "Its HP", &mut new.hp, FULL_HP));
        }
    });
    if old.class == Class::City {
        slots(ui, editor, map, old);
    }
    if let Some(field) = changed.or(properties_editor(ui, &mut new.properties).then_some("properties")) {
        editor.change_object(old, new, &field.to_lowercase());
    }
}

/// One for the surface, and for a dwarf city one on each floor.
fn slots(ui: &mut Ui, editor: &mut Editor, map: &Map, city: &Object) {
    let (at, delves) = (city.at, map.delving_city(city.at).is_some());
    heading(ui, "Building slots");
    Grid::new("slots").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        for layer in [map.surface()].into_iter().chain(map.floors().filter(|_| delves)) {
            let (id, name) = (map.layer(layer).id(), &map.layer(layer).kind.name);
            let is_here = |it: &Object| it.class == Class::Building && it.layer == *id;
            let mut kind = map
                .objects
                .at(at)
                .iter()
                .find(|it| is_here(it))
                .map(|it| it.kind.clone())
                .unwrap_or_default();
            let choices = [(Id::NONE, "Empty".into())].into_iter().chain(kinds(&map.rules().buildings));
            ui.weak(name);
            if let Some(tech) = map.missing_tech(&city.owner, layer).filter(|_| kind.is_none()) {
                ui.weak(format!("Needs {}", tech.title()))
                    .on_hover_text("Techs are given under Map, Players");
            } else if map.layer(layer).is_underground() && !map.hex(layer, at).hollow {
                if ui
                    .button(format!("Hollow {name}"))
                    .on_hover_text("Dig out the hex under the city, so that it can be built in")
                    .clicked()
                {
                    editor.edit_cities("Hollow a city's floor", city, |map, city| {
                        let paints = [
                            (Plane::State, map.rules().siege.dug_state.clone()),
                            (Plane::Owner, city.owner.to_id()),
                        ];
                        paints
                            .into_iter()
                            .for_each(|(plane, id)| map.paint(layer, [city.at], &Paint::Put(plane, id)))
                    });
                }
            } else if choice(
                ui,
                [&format!("Building on {name}"), "What the city has built on this layer"],
                &mut kind,
                choices,
            ) {
                editor.edit_cities("Change a city's building", city, |map, city| {
                    let building = Object {
                        owner: city.owner.clone(),
                        hp: map.max_hp(layer, city.at),
                        ..Object::new(Class::Building, kind.clone(), id.clone(), city.at)
                    };
                    map.objects.remove_at(city.at, is_here);
                    map.add_objects(Vec::from_iter((!building.kind.is_none()).then_some(building)));
                });
            }
            ui.end_row();
        }
    });
    ui.small(match map.descent(at).last() {
        Some(upper) => format!("Its own descent leads down to {}.", map.layer(upper.below()).kind.name),
        None if delves => "It gets a descent when the floor under it is hollow.".into(),
        None => "Only a dwarf player’s city reaches below ground.".into(),
    });
}

fn region(ui: &mut Ui, editor: &mut Editor, map: &Map, old: &Region) {
    let (mut new, mut changed, selection) = (old.clone(), None, editor.tab().document.selection());
    Grid::new("region").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        field(ui, &mut changed, "Name", |ui| {
            ui.text_edit_singleline(&mut new.name)
                .accessible_name("Name")
                .on_hover_text("What lists call it")
                .changed()
        });
        field(ui, &mut changed, "Id", |ui| {
            (ui.label(old.id.as_str()).on_hover_text("What a siege plan calls it"), false).1
        });
        let layers = map.layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.as_str()));
        field(ui, &mut changed, "Layer", |ui| {
            choice(
                ui,
                ["Its layer", "The layer that the region lies on"],
                &mut new.layer,
                [(Id::NONE, "All")].into_iter().chain(layers),
            )
        });
        field(ui, &mut changed, "Area", |ui| {
            let words = [
                "Use the selection",
                &format!("In place of its {}", counted(old.hexes.len(), "hex", "hexes")),
            ];
            let pressed = crate::ui::widgets::offer(
                ui,
                egui::Button::new(words[0]),
                words,
                selection.is_empty().then_some("Nothing is selected"),
            )
            .clicked();
            if pressed {
                new.hexes = std::collections::BTreeSet::from_iter(selection.iter()).into_iter().collect();
            }
            pressed
        });
    });
    if let Some(field) = changed.or(properties_editor(ui, &mut new.properties).then_some("properties")) {
        editor.change_region(new, &field.to_lowercase());
    }
}

fn tracing(ui: &mut Ui, editor: &mut Editor) {
    if editor.tab().view.tracing.is_some() {
        title_line(ui, "Traced picture", |ui| command_icon(ui, editor, Command::StopTracing, Icon::X));
    }
    let Some(tracing) = editor.tab_mut().view.tracing.as_mut().map(|it| &mut it.place) else { return };
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    Grid::new("tracing").min_col_width(50.0).show(ui, |ui| {
        let slider = |ui: &mut Ui, name, slider: Slider<'_>| {
            field(ui, &mut None, name, |ui| {
                ui.add(slider.show_value(false))
                    .accessible_name(name)
                    .on_hover_text(format!("{name} of the traced picture"))
                    .changed()
            })
        };
        slider(ui, "Opacity", Slider::new(&mut tracing.opacity, 0.0..=1.0));
        slider(ui, "Size", Slider::new(&mut tracing.scale, 0.05..=4.0).logarithmic(true));
        ui.weak("Place");
        ui.horizontal(|ui| {
            for (offset, name) in tracing.offset.iter_mut().zip(["Across", "Down"]) {
                ui.add(DragValue::new(offset).range(-8000.0..=8000.0).speed(0.1).max_decimals(1))
                    .accessible_name(name)
                    .on_hover_text(name);
            }
        });
    });
    ui.separator();
}
