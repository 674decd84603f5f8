//! The status bar: a hint or notice, the progress of background work, and the zoom controls.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Command, Editor, JobProgress, Workspace};
use crate::ui::theme::Colours;
use crate::ui::views::HoveredHex;
use crate::ui::widgets::{command_icon, flat_icon, offer};

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: &mut Editor, hover: Option<HoveredHex>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
            for (command, picture) in
                [(Command::RightPanel, Icon::PanelRight), (Command::LeftPanel, Icon::PanelLeft)]
            {
                if crate::ui::widgets::command_control(ui, editor, command, flat_icon(picture)).clicked() {
                    editor.run(command);
                }
            }
            ui.spacing_mut().item_spacing.x = spacing;
            command_icon(ui, editor, Command::Fit, Icon::Maximize);
            command_icon(ui, editor, Command::ZoomIn, Icon::Plus);
            let (tab, percent) = (editor.tab(), editor.tab().camera.percent());
            let grid = tab.document.map().grid();
            ui.weak(format!("{percent:.*}%", usize::from(percent < 10.0)));
            command_icon(ui, editor, Command::ZoomOut, Icon::Minus);
            ui.weak(format!("{} × {}", grid.width(), grid.height()));
            // Before what changes with the pointer, or its button would move away as the pointer came.
            progress(ui, editor);
            hover.into_iter().for_each(|hover| _ = ui.label(hover.at.to_string()));
            if let selected @ 1.. = editor.tab().document.shown_selection().len() {
                ui.label(format!("{selected} selected"));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (tab, colours) = (editor.tab(), Colours::of(ui));
                let (text, colour) = match (&editor.notice, hover.filter(|hover| hover.in_preview)) {
                    (Some(notice), _) => (
                        notice.text.clone(),
                        if notice.is_warning { colours.warning } else { colours.strong },
                    ),
                    (None, Some(_)) if tab.workspace() == Workspace::Siege => {
                        let why = "Click a damaged column to keep its causes in the inspector";
                        (
                            if editor.is_aiming() {
                                tab.siege.preview.next.verb.help(tab.document.map().rules())
                            } else {
                                why.into()
                            },
                            colours.weak,
                        )
                    }
                    (None, None) if tab.shows_map() => (editor.tools.hint(tab), colours.weak),
                    _ => ("This is a preview: “Apply to map” keeps it".into(), colours.weak),
                };
                ui.add(Label::new(RichText::new(text).color(colour)).truncate());
            });
        });
    });
}

fn progress(ui: &mut Ui, editor: &mut Editor) {
    /// Quicker work would only make it flicker.
    const PATIENCE: f64 = 0.25;
    let (id, now) = (ui.scope_id().with("progress"), ui.input(|input| input.time));
    let Some(JobProgress { label, fraction, kind }) = editor.jobs().progress(editor.tab().id) else {
        return ui.data_mut(|data| data.remove::<f64>(id));
    };
    if now < ui.data_mut(|data| *data.get_temp_mut_or(id, now)) + PATIENCE {
        return;
    }
    let disabled_reason = (!kind.can_be_stopped()).then_some("A map is always written to its end");
    if offer(ui, flat_icon(Icon::X), ["Stop", "Give up this work"], disabled_reason).clicked() {
        editor.stop_jobs(kind);
    }
    // Work that cannot tell how far it has come gets a bar that fills again and again.
    let bar =
        ProgressBar::new(fraction.unwrap_or(now.fract() as f32)).desired_width(110.0).desired_height(8.0);
    ui.add(bar).accessible_name(&label);
    ui.label(format!("{label}…"));
}
