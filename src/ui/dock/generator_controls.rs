//! The generator's recipe, seed, scope and sliders.

use egui::{Checkbox, ComboBox, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, Editor};
use crate::generate::{ParameterContext, Recipe};
use crate::rules::{Realm, SURFACE};
use crate::ui::recipe::control;
use crate::ui::widgets::{command_icon, heading, icon_button, seed_field};

const WORLD_WIDTH: f32 = 236.0;
const LABEL_WIDTH: f32 = 72.0;
/// Each with how many of the settings it takes, in their order.
const COLUMNS: [(&str, usize); 3] = [("World", 5), ("Caves", 5), ("In the caves", 4)];

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let rules = editor.tab().document.map().rules().clone();
    let column_width = (ui.available_width() - WORLD_WIDTH - 8.0) / COLUMNS.len() as f32 - 8.0;
    ui.spacing_mut().slider_width = (column_width - LABEL_WIDTH - 66.0).clamp(30.0, 220.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(WORLD_WIDTH);
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(|ui| recipe(ui, editor));
            ui.horizontal(|ui| seed(ui, editor));
            scope(ui, editor);
        });
        let context = ParameterContext { rules: &rules, realm: Realm::Surface, fields: &[], all_fields: &[] };
        let mut settings = editor.generator().spec.recipe.settings.parameters().into_iter();
        for (title, count) in COLUMNS {
            ui.vertical(|ui| {
                ui.set_width(column_width.min(LABEL_WIDTH + 296.0));
                heading(ui, title);
                settings.by_ref().take(count).for_each(|setting| control(ui, setting, context, LABEL_WIDTH));
            });
        }
    });
}

fn recipe(ui: &mut Ui, editor: &mut Editor) {
    let generator = editor.generator();
    let (is_edited, current) = (generator.is_edited(), &generator.spec.recipe);
    let file = generator
        .file()
        .and_then(|file| Some(file.file_name()?.to_string_lossy().replace(Recipe::EXTENSION, "")));
    let name = file
        .or(Some(current.name.clone()).filter(|name| !name.is_empty()))
        .unwrap_or_else(|| "Unnamed".into());
    let about = current.description.clone();
    let list = ComboBox::from_id_salt("recipe")
        .selected_text(name + if is_edited { "*" } else { "" })
        .width(144.0)
        .truncate();
    let shown = ui.allocate_ui(egui::vec2(146.0, 22.0), |ui| {
        list.show_ui(ui, |ui| {
            let chosen = Recipe::built_in().find(|(_, it)| {
                ui.selectable_label(false, &it.name).on_hover_text(&it.description).clicked()
            });
            chosen.into_iter().for_each(|(_, recipe)| generator.take_built_in(recipe));
        })
    });
    shown.inner.response.accessible_name("Recipe").on_hover_text(format!("The recipe. {about}"));
    for (command, picture) in [
        (Command::OpenRecipe, Icon::FolderOpen),
        (Command::SaveRecipe, Icon::Save),
        (Command::RevertRecipe, Icon::RotateCcw),
    ] {
        command_icon(ui, editor, command, picture);
    }
}

fn seed(ui: &mut Ui, editor: &mut Editor) {
    let seed = &mut editor.generator().spec.seed;
    ui.label("Seed");
    ui.add_space(4.0);
    *seed = seed_field(ui, *seed).unwrap_or(*seed);
    for (picture, name, step) in
        [(Icon::ChevronLeft, "The seed before", -1), (Icon::ChevronRight, "The next seed", 1)]
    {
        *seed = seed.saturating_add_signed(if icon_button(ui, picture, name).clicked() { step } else { 0 });
    }
    command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
    command_icon(ui, editor, Command::Pin, Icon::Pin);
}

fn scope(ui: &mut Ui, editor: &mut Editor) {
    let has_selection = !editor.tab().document.selection().is_empty();
    let generator = editor.generator();
    let order = &mut generator.spec;
    ui.spacing_mut().item_spacing.y = 1.0;
    if let Some(surface) = order.recipe.layers.iter_mut().find(|layer| layer.id == SURFACE) {
        ui.checkbox(&mut surface.kept, "Keep the surface").on_hover_text("Make only the caves beneath it");
    }
    ui.checkbox(&mut order.scope.keeps_holdings, "Keep what players hold")
        .on_hover_text("Spare each column with a city, a building, a unit, or a cave that is owned or dug. Locked hexes are always spared");
    let mut only_selection = generator.only_selection && has_selection;
    let words = ["Only inside the selection", "The new caves are joined to those around them"];
    let disabled_reason = (!has_selection).then_some("Select some hexes in Paint first");
    if crate::ui::widgets::offer(ui, Checkbox::new(&mut only_selection, words[0]), words, disabled_reason)
        .changed()
    {
        generator.only_selection = only_selection;
    }
    ui.checkbox(&mut order.scope.grows_sketch, "Grow my sketch")
        .on_hover_text("Keep the hollows that you have painted, and grow the caves from them. A layer with none is made as usual");
}
