//! The generator's seed and sliders.

use egui::{Grid, Slider, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, Editor};
use crate::generate::Settings;
use crate::id::Id;
use crate::rules::Realm;
use crate::ui::widgets::{command_icon, heading, seed_field};

const SLIDERS_IN_A_COLUMN: usize = 4;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(mut order) = editor.tab().generator.as_ref().map(|generator| generator.order.clone()) else {
        return;
    };
    let before = order.clone();
    ui.spacing_mut().slider_width = ((ui.available_width() - 680.0) / 3.0).clamp(36.0, 200.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(170.0);
            heading(ui, "World");
            ui.horizontal(|ui| {
                ui.label("Seed");
                order.seed = seed_field(ui, order.seed).unwrap_or(order.seed);
                command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
            });
            ui.checkbox(&mut order.keeps_surface, "Keep the surface")
                .on_hover_text("Make only the caves beneath it");
            if ui.button("Reset the sliders").clicked() {
                order.recipe.settings = Settings::default();
            }
        });
        for (title, realm) in [("Surface", Realm::Surface), ("Caves", Realm::Underground)] {
            ui.vertical(|ui| {
                heading(ui, title);
                let enabled = realm != Realm::Surface || !order.keeps_surface;
                ui.add_enabled_ui(enabled, |ui| sliders(ui, &mut order.recipe.settings, realm));
            });
            ui.add_space(12.0);
        }
    });
    if let Some(generator) = editor.tab_mut().generator.as_mut().filter(|_| order != before) {
        generator.order = order;
    }
}

fn sliders(ui: &mut Ui, settings: &mut Settings, realm: Realm) {
    let sliders: Vec<_> = Settings::SLIDERS.iter().filter(|slider| slider.realm == realm).collect();
    Grid::new(realm as u8).show(ui, |ui| {
        for row in 0..SLIDERS_IN_A_COLUMN.min(sliders.len()) {
            for slider in sliders.iter().skip(row).step_by(SLIDERS_IN_A_COLUMN) {
                let label = ui.label(Id::new(slider.id).title()).on_hover_text(slider.help);
                let widget = Slider::new((slider.value)(settings), slider.range.clone()).fixed_decimals(2);
                let response = ui.add(widget).labelled_by(label.id).on_hover_text(slider.help);
                response.on_disabled_hover_text("The surface is being kept");
            }
            ui.end_row();
        }
    });
}
