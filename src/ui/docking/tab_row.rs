//! The top line of a group: its tabs at the left, and at the right the buttons of the panel in front and its menu.

use egui::scroll_area::ScrollBarVisibility;
use egui::style::ScrollAnimation;
use egui::{Align, Button, Id, Layout, Popup, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::arrangement::{PlacedGroup, TAB_ROW_HEIGHT};
use super::{more_panels, panel_menu};
use crate::editor::{Command, EditorContext, LayoutEdit, Panel, Side, Tab, ViewRequest};
use crate::survey::Severity;
use crate::ui::dock::severity_colour;
use crate::ui::panels::layer_buttons;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_control, explain, flat_icon};

/// Shows the row, and returns the rectangle of each tab.
pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, group: &PlacedGroup) -> Vec<(Panel, Rect)> {
    let row = group.tab_row();
    ui.painter().rect_filled(row, 0, Colours::of(ui).bar);
    let builder =
        UiBuilder::new().scope_id(Id::unique(("tabs", group.tabs[0]))).max_rect(row.shrink2(vec2(2.0, 0.0)));
    let mut ui = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    ui.shrink_clip_rect(row);
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 4.0;
    buttons(&mut ui, editor, group);
    let tabs = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.style_mut().always_scroll_the_only_direction = true;
        let scroll = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        let more = more_panels::offered_by(editor, group);
        let room = ui.available_width() - if more.is_empty() { 0.0 } else { more_panels::BUTTON_WIDTH };
        let tabs = scroll
            .min_scrolled_width(0.0)
            .max_width(room.max(0.0))
            .show(ui, |ui| group.tabs.iter().map(|panel| (*panel, tab(ui, editor, group, *panel))).collect());
        if !more.is_empty() {
            more_panels::show(ui, editor, &more);
        }
        tabs.inner
    });
    tabs.inner
}

fn buttons(ui: &mut Ui, editor: EditorContext<'_>, group: &PlacedGroup) {
    let name = format!("Menu of {}", group.front.title());
    let help = "Get help on this panel, move it or close it. A right click on a tab opens the same menu";
    let menu = explain(ui.add(flat_icon(Icon::Ellipsis)), [&name, help], None, String::new);
    Popup::menu(&menu).show(|ui| panel_menu::show(ui, editor, group, group.front));
    if group.side == Side::Bottom
        && !group.is_folded
        && command_control(ui, editor, Command::BottomPanel, flat_icon(Icon::ChevronDown)).clicked()
    {
        editor.send(Command::BottomPanel);
    }
    if group.front == Panel::Layers && !group.is_folded {
        layer_buttons(ui, editor);
    }
}

fn tab(ui: &mut Ui, editor: EditorContext<'_>, group: &PlacedGroup, panel: Panel) -> Rect {
    let colours = Colours::of(ui);
    let is_shown = panel == group.front && !group.is_folded;
    let plain = RichText::new(panel.title()).color(if is_shown { colours.strong } else { colours.weak });
    let problems = if panel == Panel::Problems { title_with_problem_count(ui, editor.tab()) } else { None };
    let button = Button::new(problems.unwrap_or(plain))
        .frame_when_inactive(is_shown)
        .corner_radius(0)
        .min_size(vec2(0.0, TAB_ROW_HEIGHT))
        .sense(Sense::click_and_drag());
    let button = if is_shown { button.fill(colours.panel) } else { button };
    let response = command_control(ui, editor, Command::of_panel(panel), button);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_selected(is_shown));
    if is_shown && group.tabs.len() > 1 {
        ui.painter().hline(response.rect.x_range(), response.rect.top() + 1.0, (2.0, colours.accent));
    }
    let was_shown =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), is_shown));
    if is_shown && !was_shown || response.gained_focus() {
        response.scroll_to_me_animation(None, ScrollAnimation::none());
    }

    response.dnd_set_drag_payload(panel);
    response.context_menu(|ui| panel_menu::show(ui, editor, group, panel));
    if response.middle_clicked() {
        editor.send(ViewRequest::EditLayout(LayoutEdit::Close(panel)));
    } else if response.clicked() && is_shown && group.side == Side::Bottom {
        editor.send(Command::BottomPanel);
    } else if response.clicked() {
        editor.send(ViewRequest::EditLayout(LayoutEdit::Show(panel)));
    }
    response.rect
}

/// Adds the number of problems to the title, in the colour of the worst. Problems marked as intended do not count.
fn title_with_problem_count(ui: &Ui, tab: &Tab) -> Option<RichText> {
    // The map's problems are sorted with the worst first and the intended ones last.
    let all = tab.paint.problems.value().map_or(&[][..], |(_, problems)| problems);
    let map_problems = &all[..all.partition_point(|problem| problem.intended.is_none())];
    let plan_problems = tab.current_plan_problems();
    let worst =
        if plan_problems.is_empty() { map_problems.first()?.validator.severity } else { Severity::Error };
    let count = plan_problems.len() + map_problems.len();
    Some(RichText::new(format!("{} {count}", Panel::Problems.title())).color(severity_colour(ui, worst)))
}
