//! The Controls panel of the Generate workspace: the choice of recipe, the seed, what is kept, and the sliders.

use egui::{Checkbox, ComboBox, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, GenerateRequest, Generator, RecipeTuning, ViewRequest};
use crate::generate::{ParameterContext, Recipe};
use crate::rules::{Realm, SURFACE};
use crate::ui::panels::recipe::{parameter_control, send_tuning};
use crate::ui::widgets::{command_icon, heading, icon_button, offer, seed_field};

const FIRST_COLUMN_WIDTH: f32 = 236.0;
const LABEL_WIDTH: f32 = 72.0;
/// Each column of sliders has a title, and takes the next so many of the recipe's settings.
const SLIDER_COLUMNS: [(&str, usize); 3] = [("World", 6), ("Caves", 5), ("In the caves", 5)];

/// In a wide panel the columns stand side by side, and in a narrow one under each other.
pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    const MIN_COLUMN_WIDTH: f32 = 170.0;
    let Some(generator) = &editor.tab().generator else { return };
    let mut tuning = generator.tuning();
    let width_in_a_row =
        (ui.available_width() - FIRST_COLUMN_WIDTH - 8.0) / SLIDER_COLUMNS.len() as f32 - 8.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        if width_in_a_row >= MIN_COLUMN_WIDTH {
            ui.horizontal_top(|ui| columns(ui, editor, generator, &mut tuning, width_in_a_row));
        } else {
            let width = ui.available_width();
            columns(ui, editor, generator, &mut tuning, width);
        }
    });
    send_tuning(editor, generator, tuning);
}

fn columns(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    generator: &Generator,
    tuning: &mut RecipeTuning,
    width: f32,
) {
    ui.spacing_mut().slider_width = (width - LABEL_WIDTH - 66.0).clamp(30.0, 220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.vertical(|ui| {
        ui.set_width(FIRST_COLUMN_WIDTH.min(ui.available_width()));
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| recipe_row(ui, editor, generator));
        ui.horizontal(|ui| seed_row(ui, editor, &mut tuning.seed));
        scope_checkboxes(ui, editor, generator, tuning);
    });
    let rules = editor.tab().document.map().rules();
    let context = ParameterContext { rules, realm: Realm::Surface, fields: &[] };
    // The setting `blend` stands with the choice of what is generated.
    let mut settings =
        tuning.recipe.settings.parameters().into_iter().filter(|setting| setting.name != "blend");
    for (title, count) in SLIDER_COLUMNS {
        ui.vertical(|ui| {
            ui.set_width(width.clamp(0.0, LABEL_WIDTH + 296.0));
            heading(ui, title);
            for setting in settings.by_ref().take(count) {
                parameter_control(ui, editor, setting, context, LABEL_WIDTH);
            }
        });
    }
}

/// A recipe goes by its file's name, or else by its own. A star marks one that has been edited.
fn recipe_title(generator: &Generator) -> String {
    let own_name = &generator.spec.recipe.name;
    let name = match generator.file().and_then(|file| file.file_name()) {
        Some(file_name) => file_name.to_string_lossy().replace(Recipe::EXTENSION, ""),
        None if own_name.is_empty() => "Unnamed".into(),
        None => own_name.clone(),
    };
    if generator.is_edited() { name + "*" } else { name }
}

fn recipe_row(ui: &mut Ui, editor: EditorContext<'_>, generator: &Generator) {
    let list =
        ComboBox::from_id_salt("recipe").selected_text(recipe_title(generator)).width(144.0).truncate();
    let shown = ui.allocate_ui(egui::vec2(146.0, 22.0), |ui| {
        list.show_ui(ui, |ui| {
            for (_, recipe) in Recipe::built_in() {
                if ui.selectable_label(false, &recipe.name).on_hover_text(&recipe.description).clicked() {
                    editor.send(GenerateRequest::ChooseBuiltInRecipe(Box::new(recipe)));
                }
            }
            mod_recipes(ui, editor);
        })
    });
    let help = format!("The recipe that the world is generated from. {}", generator.spec.recipe.description);
    shown.inner.response.accessible_name("Recipe").on_hover_text(help);
    command_icon(ui, editor, Command::OpenRecipe, Icon::FolderOpen);
    command_icon(ui, editor, Command::SaveRecipe, Icon::Save);
    command_icon(ui, editor, Command::RevertRecipe, Icon::RotateCcw);
}

/// Lists the recipes of each of the map's mods, under the mod's name.
fn mod_recipes(ui: &mut Ui, editor: EditorContext<'_>) {
    for applied in
        editor.tab().document.map().rules().mods.iter().filter(|applied| !applied.recipes.is_empty())
    {
        ui.separator();
        heading(ui, &applied.name);
        for file in &applied.recipes {
            let help = format!("A recipe of the mod {}", applied.name);
            if ui.selectable_label(false, file.name.title()).on_hover_text(help).clicked() {
                editor.send(GenerateRequest::ChooseModRecipe(file.path.clone()));
            }
        }
    }
}

fn seed_row(ui: &mut Ui, editor: EditorContext<'_>, seed: &mut u64) {
    ui.label("Seed");
    ui.add_space(4.0);
    if let Some(typed) = seed_field(ui, *seed) {
        *seed = typed;
    }
    if icon_button(ui, Icon::ChevronLeft, "The seed before").clicked() {
        *seed = seed.saturating_sub(1);
    }
    if icon_button(ui, Icon::ChevronRight, "The next seed").clicked() {
        *seed = seed.saturating_add(1);
    }
    command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
    command_icon(ui, editor, Command::Pin, Icon::Pin);
}

fn scope_checkboxes(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    generator: &Generator,
    tuning: &mut RecipeTuning,
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    if let Some(surface) = tuning.recipe.layers.iter_mut().find(|layer| layer.id == SURFACE) {
        ui.checkbox(&mut surface.kept, "Keep the surface")
            .on_hover_text("Leave the map’s surface as it is, and generate only the layers under it");
    }
    ui.checkbox(&mut tuning.keeps_holdings, "Keep what players hold")
        .on_hover_text("Do not change any column that has a city, a building, a unit, or a cave that is owned or dug. The generator never changes locked hexes");
    let has_selection = !editor.tab().document.selection().is_empty();
    let mut only_selection = generator.only_selection && has_selection;
    let label = "Only inside the selection";
    let checkbox = Checkbox::new(&mut only_selection, label);
    let disabled_reason = (!has_selection).then_some("Select some hexes in the Paint workspace first");
    if offer(
        ui,
        checkbox,
        [label, "Generate only the selected hexes again. The new caves are joined to the caves around them"],
        disabled_reason,
    )
    .changed()
    {
        editor.send(GenerateRequest::OnlyInSelection(only_selection));
    }
    if only_selection {
        ui.checkbox(&mut tuning.recipe.settings.blend, "Blend it in")
            .on_hover_text("Give the new part a ragged edge, keep the rivers that flow out of it unbroken, and keep the map’s symmetry");
    }
    let help = "Treat what you have painted as a rough sketch. Your seas and mountains become natural land, unless the \
        surface is kept, and your hollows grow into caves. A layer that you have not painted is generated as usual";
    let is_changed = ui.checkbox(&mut tuning.grows_sketch, "Grow my sketch").on_hover_text(help).changed();
    // On a map with no hollows, the sketch can only be the surface, which must then not be kept.
    let has_hollows = || editor.tab().document.map().kinds().iter().any(|kind| kind.hollow);
    if is_changed
        && tuning.grows_sketch
        && !has_hollows()
        && let Some(surface) = tuning.recipe.layers.iter_mut().find(|layer| layer.id == SURFACE)
    {
        surface.kept = false;
        editor.send(ViewRequest::SelectLayer(surface.id.clone()));
    }
}
