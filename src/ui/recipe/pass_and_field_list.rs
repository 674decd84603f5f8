//! The passes of the layer in view, and the recipe's noise fields.

use egui::{Align, Atom, AtomExt, Button, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Editor, Generator, RecipePart};
use crate::generate::{Field, LayerRecipe, Pass, RecipeItem, Topic};
use crate::id::Id;
use crate::rules::{LayerKind, Realm};
use crate::text::spaced;
use crate::ui::widgets::{flat_icon, heading, icon, icon_button};

pub(in crate::ui) fn show(ui: &mut Ui, editor: &mut Editor) {
    let (rules, layer) =
        (editor.tab().document.map().rules().clone(), editor.tab().previewed_layer().clone());
    let generator = editor.generator();
    ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        rules.layers.find(layer.as_str()).into_iter().for_each(|kind| passes(ui, generator, kind));
        ui.add_space(8.0);
        fields(ui, generator);
    });
}

/// A heading with a menu of `kinds` to add. Gives the one that was chosen.
fn shelf<T: RecipeItem>(ui: &mut Ui, title: &str, verb: &str, kinds: impl FnOnce() -> Vec<T>) -> Option<T> {
    let menu = |ui: &mut Ui| {
        kinds()
            .into_iter()
            .find(|kind| ui.button(spaced(kind.kind())).on_hover_text(kind.description()).clicked())
    };
    let row = ui.horizontal(|ui| {
        heading(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = ui.menu_button(icon(Icon::Plus), |ui| {
                ScrollArea::vertical().max_height(420.0).show(ui, menu).inner
            });
            menu.response.accessible_name(verb).on_hover_text(verb);
            menu.inner.flatten()
        })
    });
    row.inner.inner
}

/// The cause, if `part` is a pass that placed nothing in the previewed world.
fn why_nothing_placed<'a>(generator: &'a Generator, part: &RecipePart) -> Option<&'a str> {
    generator.notes().iter().find_map(|note| match &note.topic {
        Topic::Pass { layer, number, .. } if *part == RecipePart::Pass(layer.clone(), *number) => {
            Some(note.cause.as_str())
        }
        _ => None,
    })
}

/// The rest of a line, for one step. Says whether it is to be rolled again.
fn entry(
    ui: &mut Ui,
    generator: &mut Generator,
    part: RecipePart,
    [name, detail, about]: [&str; 3],
    is_on: bool,
) -> bool {
    let (is_chosen, is_alone) =
        (generator.chosen() == Some(&part), generator.previewed_part() == Some(&part));
    let line = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_rolled = icon_button(ui, Icon::Dice5, &format!("Roll {name} again")).clicked();
        let eye = flat_icon(Icon::Eye).selected(is_alone).frame_when_inactive(is_alone);
        if ui.add(eye).accessible_name(format!("Show {name} alone")).on_hover_text("Show it alone").clicked()
        {
            (generator.chosen, generator.shows_part_alone, generator.shows_gallery) =
                (Some(part.clone()), !is_alone, false);
        }
        if let Some(cause) = why_nothing_placed(generator, &part) {
            let mark = Button::new(icon(Icon::TriangleAlert).color(ui.visuals().warn_fg_color));
            let mark =
                ui.add(mark.frame_when_inactive(false)).accessible_name(format!("{name} placed nothing"));
            // The notes are listed in the side panel while no part of the recipe is chosen.
            if mark.on_hover_text(format!("It placed nothing: {cause}")).clicked() {
                generator.chosen = None;
            }
        }
        let title = if is_on { RichText::new(name) } else { RichText::new(name).weak() };
        let detail = RichText::new(detail).small().weak().atom_shrink(true);
        let button = Button::selectable(is_chosen, (title, detail, Atom::grow()));
        let button = ui.add_sized([ui.available_width(), 22.0], button.truncate());
        if button.accessible_name(name).on_hover_text(about).clicked() {
            generator.chosen = (!is_chosen).then_some(part);
        }
        is_rolled
    });
    line.inner
}

/// What tells apart two passes of one kind.
fn detail(pass: &Pass) -> String {
    match pass {
        Pass::Lakes(it) => it.terrain.title(),
        Pass::Patches(it) => it.terrain.title(),
        Pass::Landmarks(it) => it.terrain.title(),
        Pass::Villages(it) => it.extra.title(),
        _ => String::new(),
    }
}

fn passes(ui: &mut Ui, generator: &mut Generator, kind: &LayerKind) {
    let Some(layer) = generator.spec.recipe.layers.iter().position(|layer| layer.id == kind.id) else {
        heading(ui, &format!("Passes on {}", kind.name));
        ui.weak("The recipe leaves this layer as it is.");
        if crate::ui::widgets::button(ui, "Add it to the recipe", "Generate this layer too") {
            let usual = |pass: &Pass| {
                ["Caverns", "Growth", "Links"].contains(&pass.kind()) && kind.realm == Realm::Underground
            };
            generator
                .spec
                .recipe
                .layers
                .push(LayerRecipe::new(kind.id.clone(), Pass::all().into_iter().filter(usual).collect()));
        }
        return;
    };
    let suitable = || Pass::all_for(kind.realm);
    if let Some(new) = shelf(ui, &format!("Passes on {}", kind.name), "Add a pass", suitable) {
        // The kinds are listed in an order that works.
        let rank = |pass: &Pass| Pass::all().iter().position(|other| other.kind() == pass.kind());
        let passes = &mut generator.spec.recipe.layers[layer].passes;
        let place = passes.iter().position(|pass| rank(pass) > rank(&new)).unwrap_or(passes.len());
        passes.insert(place, new);
        generator.chosen = Some(RecipePart::Pass(kind.id.clone(), place));
    }
    layer_line(ui, generator, layer, kind);
    let LayerRecipe { passes, kept, .. } = generator.spec.recipe.layers[layer].clone();
    for (number, pass) in passes.iter().enumerate() {
        let line = |ui: &mut Ui| {
            let mut is_on = pass.chance() > 0.0;
            if ui
                .checkbox(&mut is_on, "")
                .accessible_name(format!("Run {}", spaced(pass.kind())))
                .on_hover_text("Whether it runs")
                .changed()
            {
                generator.spec.recipe.layers[layer].passes[number].set_chance(is_on.into());
            }
            if entry(
                ui,
                generator,
                RecipePart::Pass(kind.id.clone(), number),
                [&spaced(pass.kind()), &detail(pass), pass.description()],
                is_on,
            ) {
                generator.spec.recipe.roll_again(layer, number);
            }
        };
        ui.add_enabled_ui(!kept, |ui| ui.horizontal(line))
            .response
            .on_disabled_hover_text("The layer is being kept as it is");
    }
}

fn layer_line(ui: &mut Ui, generator: &mut Generator, layer: usize, kind: &LayerKind) {
    ui.horizontal(|ui| {
        let recipe = &mut generator.spec.recipe;
        let mut is_made = !recipe.layers[layer].kept;
        ui.checkbox(&mut is_made, "Make this layer")
            .on_hover_text("Otherwise the map's own stays, and the others are fitted to it");
        recipe.layers[layer].kept = !is_made;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let part = RecipePart::Layer(kind.id.clone());
            if kind.realm == Realm::Underground
                && icon_button(ui, Icon::SlidersHorizontal, "Tune this layer").clicked()
            {
                generator.chosen = Some(part).filter(|part| generator.chosen.as_ref() != Some(part));
            }
            let layers = &mut generator.spec.recipe.layers;
            let is_only = layers.iter().all(|other| other.kept == (other.id != kind.id));
            let only =
                ui.add(Button::selectable(is_only, RichText::new("Only").small()).frame_when_inactive(true));
            if only
                .accessible_name("Only this layer")
                .on_hover_text("Keep every other layer as it is")
                .clicked()
            {
                layers.iter_mut().for_each(|other| other.kept = !is_only && other.id != kind.id);
            }
        });
    });
}

fn fields(ui: &mut Ui, generator: &mut Generator) {
    let has_fields = !generator.spec.recipe.fields.is_empty();
    // One that is built on another needs another to be there.
    let possible = || Field::all().into_iter().filter(|field| has_fields || !field.is_derived()).collect();
    if let Some(new) = shelf(ui, "Noise fields", "Add a field", possible) {
        generator.spec.recipe.add_field(new);
        generator.chosen = Some(RecipePart::Field(generator.spec.recipe.fields.len() - 1));
    }
    if !has_fields {
        ui.weak("Each pass has noise of its own. Add a field to shape one, or to share it between passes.");
    }
    for (number, field) in generator.spec.recipe.fields.clone().iter().enumerate() {
        let name = Id::title(field.id());
        if ui
            .horizontal(|ui| {
                entry(
                    ui,
                    generator,
                    RecipePart::Field(number),
                    [&name, field.kind(), field.description()],
                    true,
                )
            })
            .inner
        {
            generator.spec.recipe.fields[number].roll_again();
        }
    }
}
