//! The controls that float in the corner of a pane: the switch to 3D, and there the ways to open the map up.

use egui::{Align2, Area, Button, Frame, Rect, Slider, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, PaneContent, ViewPreset, ViewRequest};
use crate::solid::Cutaway;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_icon, explain, icon};

pub(in crate::ui::views) fn show(ui: &Ui, editor: EditorContext<'_>, pane: Rect, content: PaneContent) {
    /// A narrower pane has only the switch, and the View menu has the rest.
    const MIN_WIDTH: f32 = 370.0;
    let is_on = editor.tab().view.in_3d.is_on(content);
    let shows_all = is_on && pane.width() >= MIN_WIDTH;
    let name = match content {
        PaneContent::Map => "Map in 3D",
        PaneContent::Preview => "Preview in 3D",
    };
    let area = Area::new(ui.scope_id().with(name)).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
    area.fixed_pos(pane.right_bottom() - vec2(8.0, 8.0)).constrain(false).show(ui.ctx(), |ui| {
        let colours = Colours::of(ui);
        Frame::new().fill(colours.panel).stroke((1.0, colours.line)).corner_radius(6).inner_margin(3).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    if shows_all {
                        cutaway_controls(ui, editor);
                    }
                    let switch = ui
                        .add(Button::new((icon(Icon::Box), "3D")).selected(is_on).frame_when_inactive(is_on));
                    let help = "Show all layers in 3D. To orbit, Alt+drag or drag outside the map.";
                    if explain(switch, [name, help], None, String::new).clicked() {
                        editor.send(ViewRequest::Toggle3d(content));
                    }
                });
            },
        );
    });
}

fn cutaway_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    for (preset, picture) in [
        (ViewPreset::Top, Icon::Square),
        (ViewPreset::ThreeQuarter, Icon::Rotate3d),
        (ViewPreset::Side, Icon::Rows3),
    ] {
        command_icon(ui, editor, Command::ViewPreset(preset), picture);
    }
    ui.separator();
    ui.spacing_mut().slider_width = 70.0;
    let mut gap = editor.tab().cutaway().gap;
    let slider = ui.add(Slider::new(&mut gap, 0.0..=Cutaway::MAX_GAP).show_value(false));
    if explain(
        slider,
        ["Gap between the layers", "Drag to pull the layers apart, or to bring them together."],
        None,
        String::new,
    )
    .changed()
    {
        editor.send(ViewRequest::SetLayerGap(gap));
    }
    ui.separator();
    for (command, picture) in [
        (Command::Peel, Icon::Layers2),
        (Command::CutOpen, Icon::Scissors),
        (Command::HideRock, Icon::Spline),
    ] {
        command_icon(ui, editor, command, picture);
    }
    ui.separator();
}
