//! The strips above and below the preview.

use egui::{Align, Label, Layout, Slider, Ui};
use lucide_icons::Icon;

use super::previewed;
use crate::editor::{Command, Editor};
use crate::ui::widgets::{choice, command_button, command_icon, heading, primary};

pub(super) fn header(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Preview");
    let tab = editor.tab_mut();
    let map = previewed(tab).unwrap_or(tab.document.map());
    let layers = map.layers().iter().map(|layer| (Some(layer.id().clone()), layer.kind.name.clone()));
    let layers: Vec<_> = [(None, "Same layer".into())].into_iter().chain(layers).collect();
    choice(ui, "Layer in the preview", &mut tab.preview_layer, layers);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        command_button(ui, editor, Command::Apply, primary(ui, Command::Apply.listing().label));
        if editor.obstacle(Command::Compare).is_none() {
            command_icon(ui, editor, Command::Compare, Icon::Columns2);
        }
    });
}

pub(super) fn transport(ui: &mut Ui, editor: &mut Editor) {
    let play = if editor.tab().siege.is_playing() { Icon::Pause } else { Icon::Play };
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

    let siege = &mut editor.tab_mut().siege;
    let (mut beat, last) = (siege.timeline().beat(), siege.timeline().last_beat());
    ui.spacing_mut().slider_width = (ui.available_width() * 0.3).max(80.0);
    let slider = ui.add_enabled(last > 0, Slider::new(&mut beat, 0..=last.max(1)).show_value(false));
    if slider.accessible_name("Timeline").changed() {
        siege.seek(beat);
    }
    if last > 0 {
        ui.weak(format!("{beat} of {last}"));
        ui.add(Label::new(siege.timeline().toll().to_string()).truncate());
    }
}
