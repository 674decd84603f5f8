//! The bar under the panes in the Siege workspace, which plays the siege and winds it on or back.

use egui::{Align, Color32, DragValue, Label, Layout, RichText, Slider, SliderClamping, TextStyle, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, Direction, EditorContext, PlanEdit, Playback, SPEEDS, SiegeRequest};
use crate::ui::terms::explained;
use crate::ui::widgets::{command_icon, icon, offer};

pub(in crate::ui::views) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let playback = &editor.tab().siege.preview.playback;
    let pause_or = |direction, icon| if playback.direction() == Some(direction) { Icon::Pause } else { icon };
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for (command, icon) in [
        (Command::Rewind, Icon::SkipBack),
        (Command::StepBack, Icon::ChevronLeft),
        (Command::PlayBackwards, pause_or(Direction::Backwards, Icon::Rewind)),
        (Command::Play, pause_or(Direction::Forwards, Icon::Play)),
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
        if button.on_hover_text("Go back to the first run of this seed").clicked() {
            editor.send(PlanEdit::BackToFirstRun);
        }
    }
    let last = playback.timeline().last_beat();
    let disabled_reason =
        (last == 0).then_some("The siege plan is empty. Click a hex in the preview to fire at it");
    speed_control(ui, editor, playback, disabled_reason);
    scrubber(ui, editor, playback, disabled_reason);
    if last > 0 {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_icon(ui, editor, Command::SaveTicket, Icon::Ticket);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| beat_and_losses(ui, playback));
        });
    }
}

fn beat_and_losses(ui: &mut Ui, playback: &Playback) {
    let timeline = playback.timeline();
    ui.weak(if timeline.turns().is_some() {
        format!("Turn {}", timeline.turn())
    } else {
        format!("{} of {}", timeline.beat(), timeline.last_beat())
    });
    ui.add_space(4.0);
    // Losses that are too long for one line take two, in smaller type.
    let losses = RichText::new(timeline.losses().to_string());
    let font = TextStyle::Body.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(losses.text().into(), font, Color32::TRANSPARENT).size().x;
    let label = Label::new(if width > ui.available_width() { losses.small() } else { losses });
    // The bar has no room for a third line.
    explained(ui, if width > 2.0 * ui.available_width() { label.truncate() } else { label.wrap() });
}

fn speed_control(ui: &mut Ui, editor: EditorContext<'_>, playback: &Playback, disabled_reason: Option<&str>) {
    let mut speed = playback.speed();
    // The drag is finer at a low speed.
    let per_point = 0.02 * speed;
    let range = SPEEDS[0]..=SPEEDS[SPEEDS.len() - 1];
    let control = DragValue::new(&mut speed).range(range).speed(per_point).suffix("×");
    let control = control.custom_formatter(|speed, _| ((speed * 100.0).round() / 100.0).to_string());
    if offer(ui, control, ["Speed", "The playback speed. Drag, or click to type"], disabled_reason).changed()
    {
        editor.send(SiegeRequest::SetSpeed(speed));
    }
}

/// Adds the slider of the time, or with the motion turned down, of the beat.
fn scrubber(ui: &mut Ui, editor: EditorContext<'_>, playback: &Playback, disabled_reason: Option<&str>) {
    let words = ["Timeline", "Drag to move forwards or backwards through the siege"];
    ui.spacing_mut().slider_width = (ui.available_width() * 0.28).max(80.0);
    if playback.is_stepped() {
        let mut beat = playback.timeline().beat();
        let slider = Slider::new(&mut beat, 0..=playback.timeline().last_beat().max(1)).show_value(false);
        if offer(ui, slider, words, disabled_reason).changed() {
            editor.send(SiegeRequest::Seek(beat));
        }
    } else {
        let mut time = playback.position();
        let slider = Slider::new(&mut time, 0.0..=playback.motion().duration().max(0.1));
        let slider = slider.show_value(false).smart_aim(false).clamping(SliderClamping::Edits);
        if offer(ui, slider, words, disabled_reason).changed() {
            editor.send(SiegeRequest::Scrub(time));
        }
    }
}
