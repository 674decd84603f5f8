//! The Attack page, which finds the shots that would cost a city, a region or the map the most.

use egui::{DragValue, Grid, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::{BalanceRequest, EditorContext, SiegeRequest};
use crate::id::Id;
use crate::map::{Map, Referent};
use crate::siege::{AttackGoal, AttackQuery, AttackScope, MAX_ATTACK_SHOTS};
use crate::ui::dock::page_widgets::{first_section, list_row, progress_bar};
use crate::ui::dock::value_or_status;
use crate::ui::widgets::{button, choice, explain, icon_button, primary, title_line};

/// A list of more cities or regions than this is of no use.
const MAX_CHOICES: usize = 200;

#[derive(Default)]
pub(in crate::ui) struct AttackPage {
    /// The form, once the user has changed it.
    query: Option<AttackQuery>,
}

/// Lists the cities, the map and the regions.
fn scopes(editor: EditorContext<'_>, map: &Map) -> Vec<(AttackScope, String)> {
    let cities = editor.tab().names().choices(Referent::City).into_iter().take(MAX_CHOICES);
    let regions = map.metadata().regions.iter().take(MAX_CHOICES);
    let mut scopes: Vec<_> = cities.map(|(id, name)| (AttackScope::City(id), name)).collect();
    scopes.push((AttackScope::Map, "The whole map".into()));
    scopes.extend(
        regions.map(|region| (AttackScope::Region(region.id.clone()), format!("Region: {}", region.title()))),
    );
    scopes
}

impl AttackPage {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        first_section(ui, "form", 260.0, |ui| self.form(ui, editor));
        results(ui, editor);
    }

    fn form(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let tab = editor.tab();
        let map = tab.document.map();
        let scopes = scopes(editor, map);
        let weapons = &map.rules().weapons;
        let strongest = weapons.iter().max_by(|one, other| one.critical.total_cmp(&other.critical));
        let usual = AttackQuery {
            scope: scopes[0].0.clone(),
            goal: AttackGoal::Columns,
            weapon: strongest.map(|weapon| weapon.id.clone()).unwrap_or_default(),
            shots: 3,
        };
        // The form may have been filled in for another map.
        let fits = |query: &&AttackQuery| {
            weapons.find(query.weapon.as_str()).is_some()
                && scopes.iter().any(|(scope, _)| *scope == query.scope)
        };
        let old = self.query.as_ref().filter(fits).unwrap_or(&usual).clone();
        let mut query = old.clone();
        title_line(ui, "The worst attack", |ui| {
            let find = ui.add(primary(ui, "Find"));
            if explain(
                find,
                [
                    "Find the worst attack",
                    "Search for the targets on which this number of shots does the most harm",
                ],
                None,
                String::new,
            )
            .clicked()
            {
                editor.send(BalanceRequest::SetAttackQuery(Some(query.clone())));
            }
        });
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().combo_width = 160.0;
            Grid::new("attack").spacing([10.0, 3.0]).show(ui, |ui| {
                ui.label("Against");
                choice(
                    ui,
                    ["Against", "The city or area to attack. The search counts only the losses inside it"],
                    &mut query.scope,
                    scopes,
                );
                ui.end_row();
                ui.label("To cost");
                let goals = AttackGoal::ALL.map(|goal| (goal, Id::new(goal.name()).title()));
                choice(
                    ui,
                    ["To cost", "The kind of loss that the search makes as large as it can"],
                    &mut query.goal,
                    goals,
                );
                ui.end_row();
                ui.label("Weapon");
                let choices = weapons.iter().map(|weapon| (weapon.id.clone(), weapon.name.as_str()));
                choice(
                    ui,
                    ["Weapon of the attack", "The weapon that fires every shot of the attack"],
                    &mut query.weapon,
                    choices,
                );
                ui.end_row();
                ui.label("Shots");
                let shots = ui.add(DragValue::new(&mut query.shots).range(1..=MAX_ATTACK_SHOTS).speed(0.1));
                shots
                    .accessible_name("Budget of shots")
                    .on_hover_text("The total number of shots that the attack may fire");
                ui.end_row();
            });
        });
        if query != old {
            if tab.siege.lab.attack_query.is_some() {
                editor.send(BalanceRequest::SetAttackQuery(Some(query.clone())));
            }
            self.query = Some(query);
        }
    }
}

fn results(ui: &mut Ui, editor: EditorContext<'_>) {
    let lab = &editor.tab().siege.lab;
    if lab.attack_query.is_none() {
        ui.weak("Choose a target, a weapon and a number of shots, and press Find. Doline tries many sequences of shots and lists the most harmful one, which you can then open as the siege plan.");
        return;
    }
    title_line(ui, "The shots", |ui| {
        if icon_button(ui, Icon::X, "Stop and put the attack away").clicked() {
            editor.send(BalanceRequest::SetAttackQuery(None));
        }
        if lab.attack.value().is_some() && lab.attack.progress().is_none() {
            if button(
                ui,
                "Advise against it",
                "Make this attack the siege plan, and find the best defences against it in the Risk panel",
            ) {
                editor.send(BalanceRequest::UseAttack { wants_advice: true });
            }
            if button(
                ui,
                "Open as the plan",
                "Make this attack the siege plan, and play it in the preview. Undo brings your own plan back",
            ) {
                editor.send(BalanceRequest::UseAttack { wants_advice: false });
            }
        }
        progress_bar(ui, lab.attack.progress());
    });
    let (Some((attack, costs)), Some((map, (_, query), _))) =
        (value_or_status(ui, &lab.attack), lab.attack.latest())
    else {
        return;
    };
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.strong(attack.describe_cost(query, map));
        for step in &attack.plan.steps {
            let hexes = step.at.hexes(map).unwrap_or_default();
            if list_row(ui, step.describe(), lab.marked == hexes).clicked() {
                editor.send(SiegeRequest::PointOut { layer: None, hexes: hexes.to_vec() });
            }
        }
        let lines = costs.lines(map);
        if !lines.is_empty() {
            ui.weak(costs.heading());
        }
        for line in lines {
            ui.add(Label::new(line).wrap());
        }
    });
}
