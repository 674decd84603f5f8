//! The left panel of the Generate workspace, which lists the previewed layer's passes and the recipe's fields.
//!
//! A row has a thumbnail and says what its pass placed. It chooses its part, shows it alone or rolls it again. `part_parameters` shows the chosen part's parameters.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Button, FontId, Layout, Rect, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::part_summary::{ThumbnailTextures, summary_lines};
use super::send_tuning;
use crate::editor::{EditorContext, GenerateRequest, Generator, RecipePart};
use crate::generate::{Field, LayerRecipe, Note, Pass, Recipe, RecipeItem, Topic};
use crate::rules::{LayerKind, Realm};
use crate::text::spaced;
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, flat_icon, heading, icon, icon_button};

const ROW_HEIGHT: f32 = 28.0;
const THUMBNAIL_SIZE: egui::Vec2 = vec2(36.0, 24.0);

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>, textures: &mut ThumbnailTextures) {
    let tab = editor.tab();
    let Some(generator) = &tab.generator else { return };
    let mut tuning = generator.tuning();
    let mut list = PartList { editor, generator, recipe: &mut tuning.recipe, textures };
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
    textures: &'a mut ThumbnailTextures,
}

/// What the row of a pass or a field says.
struct RowText<'a> {
    name: &'a str,
    /// The small text under the name.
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
            ui.weak("The recipe does not generate this layer.");
            if button(ui, "Add it to the recipe", "Add this layer to the recipe, so that it is generated too")
            {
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
            let row = ui.add_enabled_ui(!is_kept, |ui| row_layout(ui, |ui| self.pass_row(ui, layer, index)));
            row.response.on_disabled_hover_text("This layer is not being generated");
        }
    }

    /// `layer` is an index into the recipe's layers.
    fn layer_row(&mut self, ui: &mut Ui, layer: usize, kind: &LayerKind) {
        let mut is_made = !self.recipe.layers[layer].kept;
        ui.checkbox(&mut is_made, "Make this layer").on_hover_text(
            "If this is off, the map’s own layer is kept, and the other layers are generated to fit it",
        );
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
                .on_hover_text("Generate only this layer, and keep the others as they are");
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
        let name = pass.title();
        let mut is_on = pass.chance() > 0.0;
        let checkbox = ui
            .checkbox(&mut is_on, "")
            .accessible_name(format!("Run {name}"))
            .on_hover_text("Switch this pass on or off");
        if checkbox.changed() {
            pass.set_chance(is_on.into());
        }
        let amount = self.generator.report(&part).map(|report| report.results[0].amount.clone());
        let detail: Vec<_> = amount.into_iter().chain(pass_detail(pass)).collect();
        let text =
            RowText { name: &name, detail: &detail.join(" · "), description: pass.description(), is_on };
        if self.part_row(ui, part, &text) {
            self.recipe.roll_again(layer, index);
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        let has_fields = !self.recipe.fields.is_empty();
        // A derived field needs another field to be built on.
        let kinds =
            || Field::all().into_iter().filter(|field| has_fields || !field.needs_another()).collect();
        if let Some(field) = heading_with_add_menu(ui, "Fields", "Add a field", kinds) {
            self.recipe.add_field(field);
            self.choose(Some(RecipePart::Field(self.recipe.fields.len() - 1)));
        }
        if !has_fields {
            ui.weak("A field gives every hex a value, from noise, a shape or a formula. Passes can read it.");
        }
        for index in 0..self.recipe.fields.len() {
            let field = &self.recipe.fields[index];
            let name = field.id().title();
            let text =
                RowText { name: &name, detail: field.kind(), description: field.description(), is_on: true };
            let is_rolled = row_layout(ui, |ui| self.part_row(ui, RecipePart::Field(index), &text));
            if is_rolled {
                self.recipe.fields[index].roll_again();
            }
        }
    }

    /// Fills the rest of the row of a pass or a field. Returns whether its button for rolling again was clicked.
    fn part_row(&mut self, ui: &mut Ui, part: RecipePart, text: &RowText<'_>) -> bool {
        let name = text.name;
        let is_chosen = self.generator.chosen() == Some(&part);
        let is_alone = self.generator.previewed_part() == Some(&part);
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_rolled = icon_button(ui, Icon::Dice5, &format!("Roll {name} again")).clicked();
            let eye = flat_icon(Icon::Eye).selected(is_alone).frame_when_inactive(is_alone);
            if ui
                .add(eye)
                .accessible_name(format!("Show {name} alone"))
                .on_hover_text("Preview only what this makes")
                .clicked()
            {
                self.editor.send(GenerateRequest::ShowPartAlone { part: part.clone(), is_alone: !is_alone });
            }
            if let Some(note) = note_on(self.generator, &part) {
                let warning = Button::new(icon(Icon::TriangleAlert).color(ui.visuals().warn_fg_color));
                let warning = ui
                    .add(warning.frame_when_inactive(false))
                    .accessible_name(format!("{name} {}", note.result))
                    .on_hover_text(format!("It {}: {}", note.result, note.cause));
                if warning.clicked() {
                    // The right panel lists the notes while no part of the recipe is chosen.
                    self.choose(None);
                }
            }
            let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], Button::selectable(is_chosen, ""));
            let picture = Rect::from_min_size(button.rect.min + vec2(2.0, 2.0), THUMBNAIL_SIZE);
            self.textures.paint(ui, picture, self.generator.thumbnail(&part));
            paint_text(ui, button.rect.with_min_x(picture.right() + 6.0), text);
            let mut help = vec![text.description.to_owned()];
            // Finding what a part reads parses formulas, which is too slow for every row in every frame.
            if button.hovered() || button.has_focus() {
                help.extend(summary_lines(self.generator, &part));
            }
            if button.accessible_name(name).on_hover_text(help.join("\n")).clicked() {
                self.toggle_chosen(part);
            }
            is_rolled
        });
        row.inner
    }
}

/// Lays out one row from left to right, with its controls in the middle of its height.
fn row_layout<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents).inner
}

/// Paints a row's name over its detail, in `room`.
fn paint_text(ui: &Ui, room: Rect, text: &RowText<'_>) {
    let colours = Colours::of(ui);
    let name_colour = if text.is_on { colours.text } else { colours.weak };
    let anchor = room.left_center() + vec2(0.0, 1.5);
    for (align, line, size, colour) in [
        (Align2::LEFT_BOTTOM, text.name, 13.0, name_colour),
        (Align2::LEFT_TOP, text.detail, 10.5, colours.weak),
    ] {
        let mut job = LayoutJob::simple_singleline(line.to_owned(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(align.anchor_size(anchor, galley.size()).min, galley, colour);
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
    Pass::all_for(realm).into_iter().filter(is_basic).collect()
}

/// Inserts `new` where its kind stands in [`Pass::all`], which is an order that works. A general pass may stand anywhere, so
/// only the others count. Returns its index.
fn insert_in_usual_order(passes: &mut Vec<Pass>, new: Pass) -> usize {
    let usual_order = Pass::all();
    let rank = |pass: &Pass| usual_order.iter().position(|other| other.kind() == pass.kind());
    let is_later = |pass: &Pass| !pass.is_general() && rank(pass) > rank(&new);
    let index = passes.iter().position(is_later).unwrap_or(passes.len());
    passes.insert(index, new);
    index
}

/// Returns the first note on the previewed world that is about `part`.
fn note_on<'a>(generator: &'a Generator, part: &RecipePart) -> Option<&'a Note> {
    for note in generator.notes() {
        if let Topic::Pass { layer, number, .. } = &note.topic
            && *part == RecipePart::Pass(layer.clone(), *number)
        {
            return Some(note);
        }
    }
    None
}

/// Returns the kind of a pass that goes by its name, or the name of what a pass places, for the kinds that a layer often
/// has several of.
fn pass_detail(pass: &Pass) -> Option<String> {
    if pass.name().is_some() {
        Some(spaced(pass.kind()))
    } else if let Pass::Lakes(lakes) = pass {
        Some(lakes.terrain.title())
    } else if let Pass::Patches(patches) = pass {
        Some(patches.terrain.title())
    } else if let Pass::Landmarks(landmarks) = pass {
        Some(landmarks.terrain.title())
    } else if let Pass::Villages(villages) = pass {
        Some(villages.extra.title())
    } else {
        None
    }
}
