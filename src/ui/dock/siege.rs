//! The dock of the Siege workspace: the attack, the defenders' techs, the plan and the log.

use egui::{Align, Button, Checkbox, DragValue, Frame, Grid, Layout, Margin, Panel, ScrollArea, Ui};
use lucide_icons::Icon;

use super::events::EventLog;
use crate::editor::{Action, Command, Editor, suppose_tech};
use crate::id::Id;
use crate::siege::{MOST_SHOTS, Rolls, supposed_techs};
use crate::text::percent;
use crate::ui::widgets::{choice, command_icon, heading, icon_button, seed_field};

#[derive(Default)]
pub(super) struct SiegeDock {
    /// Whose techs the boxes show. `None` is everyone's.
    defender: Option<Id>,
    log: EventLog,
}

fn section(ui: &mut Ui, name: &'static str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO });
    Panel::left(name).frame(frame).exact_size(width).resizable(false).show(ui, contents);
    Panel::left((name, "gap"))
        .frame(Frame::new())
        .exact_size(10.0)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |_| ());
}

impl SiegeDock {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let plan_width = (ui.available_width() * 0.2).clamp(150.0, 280.0);
        section(ui, "attack", 180.0, |ui| attack(ui, editor));
        section(ui, "defence", 150.0, |ui| self.defence(ui, editor));
        section(ui, "plan", plan_width, |ui| plan(ui, editor));
        self.log.show(ui, editor.tab_mut());
    }

    fn defence(&mut self, ui: &mut Ui, editor: &mut Editor) {
        heading(ui, "Defenders’ techs");
        let document = &mut editor.tab_mut().document;
        let map = document.map().clone();
        let players = map.about().players.iter().map(|player| (player.id.clone(), player.title()));
        let keepers: Vec<_> = players.chain([(Id::NONE, "Unclaimed caves".into())]).collect();
        self.defender.take_if(|defender| keepers.iter().all(|(id, _)| id != defender));
        if keepers.len() > 1 {
            let each = keepers.iter().map(|(id, name)| (Some(id.clone()), name.as_str()));
            choice(ui, "Whose techs", &mut self.defender, [(None, "Everyone")].into_iter().chain(each));
        }
        let chosen = self
            .defender
            .clone()
            .map_or_else(|| keepers.into_iter().map(|(id, _)| id).collect(), |id| vec![id]);
        ScrollArea::vertical().show(ui, |ui| {
            for tech in map.rules().techs.iter().filter(|tech| tech.is_passive()) {
                let knowing = chosen
                    .iter()
                    .filter(|id| supposed_techs(&map, &document.plan().techs, id).contains(&tech.id))
                    .count();
                let mut known = knowing == chosen.len();
                let checkbox =
                    Checkbox::new(&mut known, &tech.name).indeterminate((1..chosen.len()).contains(&knowing));
                if ui
                    .add(checkbox)
                    .on_hover_text(format!("{} For this siege only.", tech.description))
                    .changed()
                {
                    suppose_tech(document, &chosen, &tech.id, known);
                }
            }
        });
    }
}

fn attack(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Attack");
    let rules = editor.tab().document.map().rules().clone();
    Grid::new("attack").show(ui, |ui| {
        let tab = editor.tab_mut();
        let siege = &mut tab.siege;
        ui.label("Click to");
        choice(ui, "Action", &mut siege.action, Action::CHOICES);
        ui.end_row();

        let fires = siege.action == Action::Fire;
        ui.label("Weapon");
        let weapons = rules.weapons.iter().map(|weapon| (weapon.id.clone(), weapon.name.as_str()));
        let critical = rules.weapons.find(siege.weapon.as_str()).map_or(0.0, |weapon| weapon.critical);
        let list = ui.add_enabled_ui(fires, |ui| choice(ui, "Weapon", &mut siege.weapon, weapons));
        list.response.on_hover_text(format!("{} of its hits are critical", percent(critical)));
        ui.end_row();

        ui.label("Shots");
        let shots = DragValue::new(&mut siege.shots).range(1..=MOST_SHOTS).speed(0.2);
        ui.add_enabled(fires, shots)
            .accessible_name("Shots in a volley")
            .on_hover_text("Shots fired by each click");
        ui.end_row();

        ui.label("Rolls");
        let rolls = [(Rolls::Keyed, "Seeded"), (Rolls::Always, "Worst case"), (Rolls::Never, "Best case")];
        choice(ui, "Rolls", &mut siege.rolls, rolls);
        ui.end_row();

        ui.label("Seed");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let document = &mut editor.tab_mut().document;
            if let Some(seed) = seed_field(ui, document.plan().seed) {
                document.amend_plan("Change the seed", |plan| plan.seed = seed);
            }
            command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
        });
    });
}

fn plan(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_top(|ui| {
        heading(ui, "Plan");
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            command_icon(ui, editor, Command::ClearPlan, Icon::Trash2);
            command_icon(ui, editor, Command::SavePlan, Icon::Save);
        });
    });
    let tab = editor.tab_mut();
    let (count, playing) =
        (tab.document.plan().steps.len(), tab.siege.timeline().present().first().map(|it| it.step));
    if count == 0 {
        ui.weak("Each click on the preview adds a step here.");
    }
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    let (mut removed, height) = (None, ui.spacing().interact_size.y);
    ScrollArea::vertical().stick_to_bottom(true).show_rows(ui, height, count, |ui, rows| {
        for number in rows {
            let step = tab.document.plan().steps[number].describe();
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    removed = removed.or(icon_button(ui, Icon::X, &format!("Remove step {}", number + 1))
                        .clicked()
                        .then_some(number));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let button = Button::selectable(playing == Some(number), &step).truncate();
                        if ui.add(button).on_hover_text(format!("{step}\nClick to play from here")).clicked()
                        {
                            tab.siege.play_from(number);
                        }
                    });
                });
            });
        }
    });
    removed
        .into_iter()
        .for_each(|number| tab.document.edit_plan("Remove a step", |plan| _ = plan.steps.remove(number)));
}
