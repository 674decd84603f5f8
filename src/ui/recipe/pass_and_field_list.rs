//! The left panel of the Generate workspace, which lists the previewed layer's passes and the recipe's noise fields.
//!
//! A row chooses its part, shows it alone or rolls it again. `part_parameters` shows the chosen part's parameters.

use egui::{Align, Atom, AtomExt, Button, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::send_tuning;
use crate::editor::{EditorContext, GenerateRequest, Generator, RecipePart};
use crate::generate::{Field, LayerRecipe, Pass, Recipe, RecipeItem, Topic};
use crate::rules::{LayerKind, Realm};
use crate::text::spaced;
use crate::ui::widgets::{button, flat_icon, heading, icon, icon_button};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let Some(generator) = &tab.generator else { return };
    let mut tuning = generator.tuning();
    let mut list = PartList { editor, generator, recipe: &mut tuning.recipe };
    ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        if let Some(kind) = tab.document.map().rules().layers.find(tab.previewed_layer().as_str()) {
            list.passes(ui, kind);
        }
        ui.add_space(8.0);
        list.fields(ui);
    });
    send_tuning(editor, generator, tuning);
}

struct PartList<'a> {
    editor: EditorContext<'a>,
    generator: &'a Generator,
    /// The copy of the generator's recipe that the rows edit.
    recipe: &'a mut Recipe,
}

/// What the row of a pass or a field says.
struct RowText<'a> {
    name: &'a str,
    detail: &'a str,
    description: &'a str,
    is_on: bool,
}

impl PartList<'_> {
    fn choose(&self, part: Option<RecipePart>) {
        self.editor.send(GenerateRequest::ChoosePart(part));
    }

    fn passes(&mut self, ui: &mut Ui, kind: &LayerKind) {
        let title = format!("Passes on {}", kind.name);
        let Some(layer) = self.recipe.layers.iter().position(|layer| layer.id == kind.id) else {
            heading(ui, &title);
            ui.weak("The recipe leaves this layer as it is.");
            if button(ui, "Add it to the recipe", "Generate this layer too") {
                self.recipe.layers.push(LayerRecipe::new(kind.id.clone(), starting_passes(kind.realm)));
            }
            return;
        };
        if let Some(pass) = heading_with_add_menu(ui, &title, "Add a pass", || Pass::all_for(kind.realm)) {
            let index = insert_in_usual_order(&mut self.recipe.layers[layer].passes, pass);
            self.choose(Some(RecipePart::Pass(kind.id.clone(), index)));
        }
        ui.horizontal(|ui| self.layer_row(ui, layer, kind));
        let is_kept = self.recipe.layers[layer].kept;
        for index in 0..self.recipe.layers[layer].passes.len() {
            let row = ui.add_enabled_ui(!is_kept, |ui| ui.horizontal(|ui| self.pass_row(ui, layer, index)));
            row.response.on_disabled_hover_text("The layer is being kept as it is");
        }
    }

    /// `layer` is an index into the recipe's layers.
    fn layer_row(&mut self, ui: &mut Ui, layer: usize, kind: &LayerKind) {
        let mut is_made = !self.recipe.layers[layer].kept;
        ui.checkbox(&mut is_made, "Make this layer")
            .on_hover_text("Otherwise the map's own stays, and the others are fitted to it");
        self.recipe.layers[layer].kept = !is_made;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if kind.realm == Realm::Underground
                && icon_button(ui, Icon::SlidersHorizontal, "Tune this layer").clicked()
            {
                self.toggle_chosen(RecipePart::Layer(kind.id.clone()));
            }
            let is_only = self.recipe.layers.iter().all(|other| other.kept == (other.id != kind.id));
            let only = ui
                .add(Button::selectable(is_only, RichText::new("Only").small()).frame_when_inactive(true))
                .accessible_name("Only this layer")
                .on_hover_text("Keep every other layer as it is");
            if only.clicked() {
                for other in &mut self.recipe.layers {
                    other.kept = !is_only && other.id != kind.id;
                }
            }
        });
    }

    fn toggle_chosen(&self, part: RecipePart) {
        let is_chosen = self.generator.chosen() == Some(&part);
        self.choose(if is_chosen { None } else { Some(part) });
    }

    fn pass_row(&mut self, ui: &mut Ui, layer: usize, index: usize) {
        let part = RecipePart::Pass(self.recipe.layers[layer].id.clone(), index);
        let pass = &mut self.recipe.layers[layer].passes[index];
        let name = spaced(pass.kind());
        let mut is_on = pass.chance() > 0.0;
        let checkbox = ui
            .checkbox(&mut is_on, "")
            .accessible_name(format!("Run {name}"))
            .on_hover_text("Whether it runs");
        if checkbox.changed() {
            pass.set_chance(is_on.into());
        }
        let text =
            RowText { name: &name, detail: &pass_detail(pass), description: pass.description(), is_on };
        if self.part_row(ui, part, &text) {
            self.recipe.roll_again(layer, index);
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        let has_fields = !self.recipe.fields.is_empty();
        // A derived field needs another field to be built on.
        let kinds =
            || Field::all().into_iter().filter(|field| has_fields || !field.needs_another()).collect();
        if let Some(field) = heading_with_add_menu(ui, "Noise fields", "Add a field", kinds) {
            self.recipe.add_field(field);
            self.choose(Some(RecipePart::Field(self.recipe.fields.len() - 1)));
        }
        if !has_fields {
            ui.weak(
                "Each pass has noise of its own. Add a field to shape one, or to share it between passes.",
            );
        }
        for index in 0..self.recipe.fields.len() {
            let field = &self.recipe.fields[index];
            let name = field.id().title();
            let text =
                RowText { name: &name, detail: field.kind(), description: field.description(), is_on: true };
            let is_rolled = ui.horizontal(|ui| self.part_row(ui, RecipePart::Field(index), &text)).inner;
            if is_rolled {
                self.recipe.fields[index].roll_again();
            }
        }
    }

    /// Fills the rest of the row of a pass or a field. Returns whether its button for rolling again was clicked.
    fn part_row(&self, ui: &mut Ui, part: RecipePart, text: &RowText<'_>) -> bool {
        let name = text.name;
        let is_chosen = self.generator.chosen() == Some(&part);
        let is_alone = self.generator.previewed_part() == Some(&part);
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_rolled = icon_button(ui, Icon::Dice5, &format!("Roll {name} again")).clicked();
            let eye = flat_icon(Icon::Eye).selected(is_alone).frame_when_inactive(is_alone);
            if ui
                .add(eye)
                .accessible_name(format!("Show {name} alone"))
                .on_hover_text("Show it alone")
                .clicked()
            {
                self.editor.send(GenerateRequest::ShowPartAlone { part: part.clone(), is_alone: !is_alone });
            }
            if let Some(cause) = why_nothing_placed(self.generator, &part) {
                let warning = Button::new(icon(Icon::TriangleAlert).color(ui.visuals().warn_fg_color));
                let warning = ui
                    .add(warning.frame_when_inactive(false))
                    .accessible_name(format!("{name} placed nothing"))
                    .on_hover_text(format!("It placed nothing: {cause}"));
                if warning.clicked() {
                    // The right panel lists the notes while no part of the recipe is chosen.
                    self.choose(None);
                }
            }
            let title = if text.is_on { RichText::new(name) } else { RichText::new(name).weak() };
            let detail = RichText::new(text.detail).small().weak().atom_shrink(true);
            let label = Button::selectable(is_chosen, (title, detail, Atom::grow()));
            let label = ui.add_sized([ui.available_width(), 22.0], label.truncate());
            if label.accessible_name(name).on_hover_text(text.description).clicked() {
                self.toggle_chosen(part);
            }
            is_rolled
        });
        row.inner
    }
}

/// Adds a heading with a menu of the `kinds` that can be added under it, and returns the one that was clicked.
fn heading_with_add_menu<T: RecipeItem>(
    ui: &mut Ui,
    title: &str,
    menu_name: &str,
    kinds: impl FnOnce() -> Vec<T>,
) -> Option<T> {
    let mut clicked = None;
    let menu_items = |ui: &mut Ui| {
        for kind in kinds() {
            if ui.button(spaced(kind.kind())).on_hover_text(kind.description()).clicked() {
                clicked = Some(kind);
            }
        }
    };
    ui.horizontal(|ui| {
        heading(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = ui.menu_button(icon(Icon::Plus), |ui| {
                ScrollArea::vertical().max_height(420.0).show(ui, menu_items);
            });
            menu.response.accessible_name(menu_name).on_hover_text(menu_name);
        });
    });
    clicked
}

/// Returns the passes that a layer starts with when it is added to a recipe.
fn starting_passes(realm: Realm) -> Vec<Pass> {
    if realm != Realm::Underground {
        return Vec::new();
    }
    let is_basic = |pass: &Pass| matches!(pass, Pass::Caverns(_) | Pass::Growth(_) | Pass::Links(_));
    Pass::all().into_iter().filter(is_basic).collect()
}

/// Inserts `new` where its kind stands in [`Pass::all`], which is an order that works. Returns its index.
fn insert_in_usual_order(passes: &mut Vec<Pass>, new: Pass) -> usize {
    let usual_order = Pass::all();
    let rank = |pass: &Pass| usual_order.iter().position(|other| other.kind() == pass.kind());
    let index = passes.iter().position(|pass| rank(pass) > rank(&new)).unwrap_or(passes.len());
    passes.insert(index, new);
    index
}

/// Returns the cause, if `part` is a pass that placed nothing in the previewed world.
fn why_nothing_placed<'a>(generator: &'a Generator, part: &RecipePart) -> Option<&'a str> {
    for note in generator.notes() {
        if let Topic::Pass { layer, number, .. } = &note.topic
            && *part == RecipePart::Pass(layer.clone(), *number)
        {
            return Some(note.cause.as_str());
        }
    }
    None
}

/// Returns the name of what a pass places, for the kinds that a layer often has several of.
fn pass_detail(pass: &Pass) -> String {
    if let Pass::Lakes(lakes) = pass {
        lakes.terrain.title()
    } else if let Pass::Patches(patches) = pass {
        patches.terrain.title()
    } else if let Pass::Landmarks(landmarks) = pass {
        landmarks.terrain.title()
    } else if let Pass::Villages(villages) = pass {
        villages.extra.title()
    } else {
        String::new()
    }
}
