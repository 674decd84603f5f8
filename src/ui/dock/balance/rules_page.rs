//! The Rules panel: a slider for each number of the ruleset, which changes it for this siege only.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Slider, SliderClamping, Ui};
use lucide_icons::Icon;

use super::number_search::NumberSearch;
use crate::editor::{BalanceRequest, Command, EditorContext};
use crate::rules::RuleNumber;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, icon_button};

const ROW_HEIGHT: f32 = 42.0;
/// A slider leaves this much of its row for its value and its reset button.
const BESIDE_SLIDER: f32 = 100.0;

#[derive(Default)]
pub(in crate::ui) struct RulesPage {
    search: NumberSearch,
}

impl RulesPage {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let document = &editor.tab().document;
        let settings = &document.plan().set;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_button(ui, editor, Command::KeepNumbers, Button::new(Command::KeepNumbers.label()));
                self.search.field(ui);
            });
        });
        let rules = document.map().rules().without_settings();
        let numbers = self.search.found(rules, |number| settings.contains_key(&number.key));
        if numbers.is_empty() {
            ui.weak("No number of the ruleset has these words in its name.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show_rows(ui, ROW_HEIGHT, numbers.len(), |ui, rows| {
            for number in &numbers[rows] {
                ui.push_id(&number.key, |ui| {
                    ui.set_height(ROW_HEIGHT);
                    number_row(ui, editor, number, settings.get(&number.key).copied());
                });
            }
        });
    }
}

fn number_row(ui: &mut Ui, editor: EditorContext<'_>, number: &RuleNumber, setting: Option<f64>) {
    let title = number.title();
    let colours = Colours::of(ui);
    let own_value = number.value.map_or("none".into(), |value| value.to_string());
    let help = format!(
        "{}\nThe ruleset’s own value of {} is {own_value}. The slider changes it for this siege plan only",
        number.help, number.key
    );
    let text = RichText::new(&title).color(if setting.is_some() { colours.accent } else { colours.text });
    ui.add(Label::new(text).truncate()).on_hover_text(&help);
    ui.horizontal(|ui| {
        let usual = number.value.unwrap_or(1.0);
        let largest = if number.is_chance() {
            1.0
        } else {
            (3.0 * usual).max(if number.is_whole { 10.0 } else { 2.0 })
        };
        let mut value = setting.unwrap_or(usual);
        ui.spacing_mut().slider_width = (ui.available_width() - BESIDE_SLIDER).max(20.0);
        let slider = Slider::new(&mut value, usual.min(0.0)..=largest).clamping(SliderClamping::Never);
        let slider =
            if number.is_whole { slider.integer() } else { slider.drag_value_speed(0.005).max_decimals(4) };
        if ui.add(slider).accessible_name(&title).on_hover_text(help).changed() {
            editor.send(BalanceRequest::SetNumber(number.key.clone(), Some(value)));
        }
        if setting.is_some() && icon_button(ui, Icon::RotateCcw, &format!("Reset {title}")).clicked() {
            editor.send(BalanceRequest::SetNumber(number.key.clone(), None));
        }
    });
}
