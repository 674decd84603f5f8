//! The strips above and below the preview.

use egui::{Align, Button, Label, Layout, RichText, Slider, TextStyle, Ui};
use lucide_icons::Icon;

use super::previewed_map;
use crate::editor::{Command, Editor, Workspace};
use crate::ui::widgets::{choice, command_button, command_icon, heading, icon, icon_button, offer, primary};

pub(super) fn header(ui: &mut Ui, editor: &mut Editor) {
    let generates = editor.tab().workspace() == Workspace::Generate;
    match generates {
        true => {
            _ = command_button(ui, editor, Command::Gallery, Button::new((icon(Icon::LayoutGrid), "Gallery")))
        }
        false => heading(ui, "Preview"),
    }
    let tab = editor.tab_mut();
    if tab.shows_map() {
        let map = previewed_map(tab).unwrap_or(tab.document.map());
        let layers = map.layers().iter().map(|layer| (Some(layer.id().clone()), layer.kind.name.clone()));
        let layers: Vec<_> = [(None, "Same layer".into())].into_iter().chain(layers).collect();
        choice(
            ui,
            ["Layer in the preview", "Watch one layer while you paint another"],
            &mut tab.preview_layer,
            layers,
        );
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        command_button(ui, editor, Command::Apply, primary(ui, Command::Apply.label()));
        command_icon(ui, editor, Command::Compare, Icon::Columns2);
        if generates {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| gallery_pages(ui, editor));
        }
    });
}

fn gallery_pages(ui: &mut Ui, editor: &mut Editor) {
    ui.set_clip_rect(ui.max_rect().expand2(egui::vec2(0.0, 4.0)));
    let generator = editor.generator();
    if generator.shows_gallery {
        let (gallery, seeds) = (generator.gallery.page, generator.gallery.page_seeds());
        let back = icon_button(ui, Icon::ChevronLeft, "Earlier seeds").clicked();
        ui.label(format!("{} to {}", seeds.start(), seeds.end()));
        let on = icon_button(ui, Icon::ChevronRight, "Later seeds").clicked();
        generator.gallery.page = gallery.saturating_add_signed(i64::from(on) - i64::from(back));
    }
}

pub(super) fn transport(ui: &mut Ui, editor: &mut Editor) {
    let play = if editor.tab().siege.preview.is_playing() { Icon::Pause } else { Icon::Play };
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for (command, icon) in [
        (Command::Rewind, Icon::SkipBack),
        (Command::StepBack, Icon::ChevronLeft),
        (Command::Play, play),
        (Command::StepForward, Icon::ChevronRight),
        (Command::SkipToEnd, Icon::SkipForward),
    ] {
        command_icon(ui, editor, command, icon);
    }
    ui.spacing_mut().item_spacing.x = spacing;
    ui.add_space(spacing);

    let document = &mut editor.tab_mut().document;
    if let run @ 1.. = document.plan().run
        && ui
            .button((format!("Run {run}"), icon(Icon::X)))
            .on_hover_text("Back to the seed’s first run")
            .clicked()
    {
        document.edit_plan("Back to the first run", |plan| plan.run = 0);
    }
    let siege = &mut editor.tab_mut().siege.preview;
    let (mut beat, last) = (siege.timeline().beat(), siege.timeline().last_beat());
    ui.spacing_mut().slider_width = (ui.available_width() * 0.28).max(80.0);
    let slider = Slider::new(&mut beat, 0..=last.max(1)).show_value(false);
    let disabled_reason = (last == 0).then_some("The plan is empty: click the siege preview to fire");
    if offer(ui, slider, ["Timeline", "Drag to wind the siege on or back"], disabled_reason).changed() {
        siege.seek(beat);
    }
    if last > 0 {
        ui.weak(format!("{beat} of {last}"));
        ui.add_space(4.0);
        // A toll that is too long for one line takes two, in smaller type.
        let toll = RichText::new(siege.timeline().losses().to_string());
        let width = ui
            .painter()
            .layout_no_wrap(toll.text().into(), TextStyle::Body.resolve(ui.style()), Default::default())
            .size()
            .x;
        ui.add(Label::new(if width > ui.available_width() { toll.small() } else { toll }).wrap());
    }
}
