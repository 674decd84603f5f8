//! The status bar: a hint or notice, the progress of background work, and the controls of the view.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, JobProgress, ViewRequest, Workspace};
use crate::ui::overlay_choice::overlay_choice;
use crate::ui::theme::Colours;
use crate::ui::views::HoveredHex;
use crate::ui::widgets::{choice, command_control, command_icon, flat_icon, offer};

/// A job gets a progress bar after this many seconds, because the bar of a quicker job would only flicker.
const PROGRESS_DELAY: f64 = 0.25;

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: EditorContext<'_>, hover: Option<HoveredHex>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
            ui.spacing_mut().button_padding.x = 5.0;
            panel_toggles(ui, editor);
            zoom_controls(ui, editor);
            view_controls(ui, editor);
            ui.spacing_mut().item_spacing.x = spacing;
            ui.add_space(spacing);
            let document = &editor.tab().document;
            let grid = document.map().grid();
            ui.weak(format!("{} × {}", grid.width(), grid.height()));
            // The progress bar is placed before the hovered hex's coordinates. Otherwise its Stop button would move
            // as the pointer left the map to press it.
            job_progress(ui, editor);
            if let Some(hover) = hover {
                ui.label(hover.at.to_string());
            }
            let selected = document.shown_selection().len();
            if selected > 0 {
                ui.label(format!("{selected} selected"));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(message(ui, editor, hover)).truncate());
            });
        });
    });
}

fn panel_toggles(ui: &mut Ui, editor: EditorContext<'_>) {
    for (command, picture) in [
        (Command::RightPanel, Icon::PanelRight),
        (Command::BottomPanel, Icon::PanelBottom),
        (Command::LeftPanel, Icon::PanelLeft),
    ] {
        if command_control(ui, editor, command, flat_icon(picture)).clicked() {
            editor.send(command);
        }
    }
}

/// Adds the controls for the grid, the overlay and the viewer.
fn view_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    command_icon(ui, editor, Command::Grid, Icon::Hexagon);
    command_icon(ui, editor, Command::SideBySide, Icon::LayoutGrid);
    let tab = editor.tab();
    let shown = (tab.view.overlay, tab.shown_plane().cloned());
    let words =
        ["Choose an overlay", "Colour the map by a value, such as owner, move cost or risk of collapse"];
    if let Some((overlay, plane)) = overlay_choice(ui, words, tab.document.map(), shown) {
        editor.send(plane.map_or(ViewRequest::SetOverlay(overlay), ViewRequest::ShowPlane));
    }
    let players = &tab.document.map().metadata().players;
    if players.is_empty() {
        return;
    }
    let as_players = players.iter().map(|player| (Some(player.id.clone()), format!("As {}", player.title())));
    let viewers = [(None, "See all".into())].into_iter().chain(as_players);
    let mut viewer = tab.view.viewer.clone();
    if choice(
        ui,
        ["View as", "Show the whole map, or only what one player has discovered"],
        &mut viewer,
        viewers,
    ) {
        editor.send(ViewRequest::SetViewer(viewer));
    }
}

fn zoom_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    command_icon(ui, editor, Command::Fit, Icon::Maximize);
    command_icon(ui, editor, Command::ZoomIn, Icon::Plus);
    let percent = editor.tab().camera.percent();
    let decimals = usize::from(percent < 10.0);
    ui.weak(format!("{percent:.decimals$}%"));
    command_icon(ui, editor, Command::ZoomOut, Icon::Minus);
}

/// The editor's notice if it has one, and otherwise a hint about what a click would do.
fn message(ui: &Ui, editor: EditorContext<'_>, hover: Option<HoveredHex>) -> RichText {
    let colours = Colours::of(ui);
    if let Some(notice) = &editor.notice {
        let colour = if notice.is_warning { colours.warning } else { colours.strong };
        return RichText::new(&notice.text).color(colour);
    }
    if let Some(hint) = super::siege_hint::siege_hint(editor, hover).filter(|_| !editor.tools.is_busy()) {
        return RichText::new(hint).color(colours.weak);
    }
    let tab = editor.tab();
    let is_over_preview = hover.is_some_and(|hover| hover.in_preview);
    let hint = if is_over_preview && editor.is_aiming() {
        RichText::new(tab.siege.preview.next.verb.help(tab.document.map().rules()))
    } else if is_over_preview && tab.workspace() == Workspace::Siege {
        RichText::new("Click a damaged column to see in the Inspector why it was damaged")
    } else if !is_over_preview && tab.shows_map() {
        RichText::new(editor.tools.hint(tab))
    } else {
        RichText::new("This is a preview. Click “Apply to map” to keep it")
    };
    hint.color(colours.weak)
}

fn job_progress(ui: &mut Ui, editor: EditorContext<'_>) {
    let start_id = ui.scope_id().with("progress");
    let Some(JobProgress { label, fraction, kind }) = editor.jobs().progress(editor.tab().id) else {
        ui.data_mut(|data| data.remove::<f64>(start_id));
        return;
    };
    let now = ui.input(|input| input.time);
    let start = ui.data_mut(|data| *data.get_temp_mut_or(start_id, now));
    if now < start + PROGRESS_DELAY {
        return;
    }
    let disabled_reason = (!kind.can_be_stopped()).then_some("Saving cannot be stopped");
    if offer(ui, flat_icon(Icon::X), ["Stop", "Cancel this task"], disabled_reason).clicked() {
        editor.send(ViewRequest::StopJobs(kind));
    }
    // A job that cannot tell how far it has come gets a bar that fills once a second.
    let bar =
        ProgressBar::new(fraction.unwrap_or(now.fract() as f32)).desired_width(110.0).desired_height(8.0);
    ui.add(bar).accessible_name(&label);
    ui.label(format!("{label}…"));
}
