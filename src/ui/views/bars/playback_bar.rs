//! The bar under the panes in the Siege workspace, which plays the siege and winds it on or back.

use egui::{Color32, Label, RichText, Slider, TextStyle, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, PlanEdit, SiegeRequest};
use crate::ui::terms::explained;
use crate::ui::widgets::{command_icon, icon, offer};

pub(in crate::ui::views) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let preview = &editor.tab().siege.preview;
    let play = if preview.is_playing() { Icon::Pause } else { Icon::Play };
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

    let run = editor.tab().document.plan().run;
    if run > 0 {
        let button = ui.button((format!("Run {run}"), icon(Icon::X)));
        if button.on_hover_text("Back to the seed’s first run").clicked() {
            editor.send(PlanEdit::BackToFirstRun);
        }
    }
    let mut beat = preview.timeline().beat();
    let last = preview.timeline().last_beat();
    ui.spacing_mut().slider_width = (ui.available_width() * 0.28).max(80.0);
    let slider = Slider::new(&mut beat, 0..=last.max(1)).show_value(false);
    let disabled_reason = (last == 0).then_some("The plan is empty: click the siege preview to fire");
    if offer(ui, slider, ["Timeline", "Drag to wind the siege on or back"], disabled_reason).changed() {
        editor.send(SiegeRequest::Seek(beat));
    }
    if last > 0 {
        ui.weak(format!("{beat} of {last}"));
        ui.add_space(4.0);
        // Losses that are too long for one line take two, in smaller type.
        let losses = RichText::new(preview.timeline().losses().to_string());
        let font = TextStyle::Body.resolve(ui.style());
        let width = ui.painter().layout_no_wrap(losses.text().into(), font, Color32::TRANSPARENT).size().x;
        explained(ui, Label::new(if width > ui.available_width() { losses.small() } else { losses }).wrap());
    }
}
