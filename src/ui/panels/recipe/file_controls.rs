//! The controls that name a recipe's scripts, stamps and pictures.
//!
//! Each offers the files that the recipe holds, those that Doline and the mods bring, and a file from the disk.

use egui::{ComboBox, Response, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{EditorContext, GenerateRequest};
use crate::generate::NamedFileKind;
use crate::script::Purpose;
use crate::ui::widgets::icon;

/// Adds a menu item for each file of `kind`, and one that asks for another. Returns the name that was clicked.
fn file_menu_items(ui: &mut Ui, editor: EditorContext<'_>, kind: NamedFileKind) -> Option<String> {
    let recipe = &editor.tab().generator.as_ref()?.spec.recipe;
    let rules = editor.tab().document.map().rules();
    if ui.button("Choose file…").on_hover_text("Copy a file into the recipe").clicked() {
        editor.send(GenerateRequest::ChooseFile(kind));
        ui.close();
    }
    let has_extension =
        |name: &&String| kind.extensions().iter().any(|end| name.to_lowercase().ends_with(end));
    let own = recipe
        .files
        .keys()
        .filter(has_extension)
        .map(|name| (name.clone(), "A file that is stored in this recipe"));
    let mut library: Vec<_> = kind.library(rules).iter().map(ToString::to_string).collect();
    if kind == NamedFileKind::Script {
        library.retain(|name| recipe.script(name, rules).is_some_and(|script| script.is_for(Purpose::Pass)));
    }
    let mut clicked = None;
    for (name, help) in
        own.chain(library.into_iter().map(|name| (name, "A file that comes with Doline or with a mod")))
    {
        if ui.selectable_label(false, &name).on_hover_text(help).clicked() {
            clicked = Some(name);
        }
    }
    clicked
}

/// Adds a drop-down list for one file, whose name may be empty.
pub(super) fn file_drop_down(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    parameter: &str,
    name: &mut String,
    kind: NamedFileKind,
) -> Response {
    let shown_name = if name.is_empty() { "None".to_owned() } else { name.clone() };
    let list =
        ComboBox::from_id_salt(parameter).selected_text(shown_name).width(ui.spacing().slider_width + 52.0);
    let shown = list.truncate().height(320.0).show_ui(ui, |ui| {
        ui.selectable_value(name, String::new(), "None").on_hover_text("No file");
        if let Some(clicked) = file_menu_items(ui, editor, kind) {
            *name = clicked;
        }
    });
    shown.response
}

/// Adds a button for each file, with a menu to remove it, and then a button that adds a file.
pub(super) fn file_list(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    parameter: &str,
    names: &mut Vec<String>,
    kind: NamedFileKind,
) {
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
    names.retain(|name| {
        let menu = ui.menu_button(RichText::new(name).small(), |ui| ui.button("Remove").clicked());
        menu.response.on_hover_text("Click to remove it");
        menu.inner != Some(true)
    });
    let menu = ui.menu_button(icon(Icon::Plus).size(11.0), |ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| file_menu_items(ui, editor, kind)).inner
    });
    menu.response.accessible_name(format!("Add to {parameter}")).on_hover_text("Add an item to this list");
    if let Some(name) = menu.inner.flatten().filter(|name| !names.contains(name)) {
        names.push(name);
    }
}
