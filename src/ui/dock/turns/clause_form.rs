//! The form of an order, a condition or an effect: a list of its kinds, and a control for each field by its type.

use egui::{ComboBox, DragValue, Grid, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use crate::id::Id;
use crate::map::{Clause, ClauseField, Condition, Input, MAX_ITEMS, Names, Order, Referent, Target};
use crate::rules::Commodity;
use crate::text::spaced;
use crate::ui::dock::place_controls::target_controls;
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, explain, icon, icon_button};

/// A list of more units than this is of no use, and the user can click one on the map instead.
const MAX_CHOICES: usize = 300;
/// Clauses lie at most so deep within one another, which a file can always hold.
const MAX_DEPTH: usize = 8;

/// Edits the caller's copy of some clauses.
pub(super) struct ClauseForm<'a> {
    names: &'a Names,
    /// The fields are counted in the order in which `Visit::visit` meets them.
    pub field_count: usize,
    depth: usize,
    /// The user wants to choose this field on the map, by clicking such a thing.
    pub pick: Option<(usize, &'static str)>,
}

/// Gives each required id of a clause that has none the first that there is, so that a new clause starts sound.
/// So does an owner, since what belongs to nobody is everyone's enemy.
pub(super) fn with_first_choices<T: Clause>(mut clause: T, names: &Names) -> T {
    for field in clause.fields().into_iter().filter(|field| field.is_required || field.name == "owner") {
        if let Input::Reference(referent, id) = field.input
            && id.is_none()
        {
            let first = names.choices(referent).into_iter().next().map(|(id, _)| id);
            *id = first
                .unwrap_or_else(|| if referent == Referent::Variable { "counter".into() } else { Id::NONE });
        }
    }
    clause
}

/// Makes a clause of another kind, which keeps the places and ids that it shares with `old`.
fn changed_kind<T: Clause>(mut old: T, mut new: T, names: &Names) -> T {
    let mut old_fields = old.fields();
    for field in new.fields() {
        let mut earlier = old_fields.iter_mut().map(|field| &mut field.input);
        match field.input {
            Input::Place(target) => {
                if let Some(Input::Place(old)) = earlier.find(|input| matches!(input, Input::Place(_))) {
                    target.clone_from(old);
                }
            }
            Input::Reference(referent, id) => {
                if let Some(Input::Reference(_, old)) =
                    earlier.find(|input| matches!(input, Input::Reference(other, _) if *other == referent))
                {
                    id.clone_from(old);
                }
            }
            Input::Conditions(conditions, _) => {
                if let Some(Input::Conditions(old, _)) =
                    earlier.find(|input| matches!(input, Input::Conditions(..)))
                {
                    conditions.clone_from(old);
                }
            }
            Input::Places(_)
            | Input::Number(..)
            | Input::Amount(_)
            | Input::Text(_)
            | Input::Commodity(_)
            | Input::Condition(_)
            | Input::Orders(_) => {}
        }
    }
    with_first_choices(new, names)
}

/// Adds a drop-down list of `kinds` in columns, and gives the one that the user has chosen.
pub(super) fn kind_list<T: Clause>(
    ui: &mut Ui,
    words: [&str; 2],
    current: &str,
    kinds: impl FnOnce() -> Vec<T>,
) -> Option<T> {
    const ROWS: usize = 11;
    let mut chosen = None;
    let list =
        ComboBox::from_id_salt(words[0]).height(400.0).selected_text(current).truncate().show_ui(ui, |ui| {
            let kinds = kinds();
            Grid::new("kinds").min_col_width(130.0).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for row in 0..ROWS.min(kinds.len()) {
                    for kind in kinds[row..].iter().step_by(ROWS) {
                        if ui
                            .selectable_label(kind.name() == current, kind.name())
                            .on_hover_text(kind.help())
                            .clicked()
                        {
                            chosen = Some(kind.clone());
                        }
                    }
                    ui.end_row();
                }
            });
        });
    explain(list.response, words, None, String::new);
    chosen
}

/// Words a field's name for a label, as "At least" for `at_least`.
fn label_of(field: &ClauseField<'_>) -> String {
    let words = field.name.replace('_', " ");
    spaced(&(words[..1].to_uppercase() + &words[1..]))
}

impl<'a> ClauseForm<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, field_count: 0, depth: 0, pick: None }
    }

    /// Adds the controls of a condition. One that becomes "all", "any" or "not" takes the old condition in.
    pub fn condition(&mut self, ui: &mut Ui, condition: &mut Condition, trailing: impl FnOnce(&mut Ui)) {
        let old = condition.clone();
        self.clause(ui, "Condition", condition, trailing);
        if condition.name() == old.name() {
            return;
        }
        if let Condition::All { of } | Condition::Any { of } = condition {
            if of.is_empty() {
                of.push(old);
            }
        } else if let Condition::Not { that } = condition {
            **that = old;
        }
    }

    /// Adds the list of a clause's kinds with `trailing` beside it, and the clause's fields.
    pub fn clause<T: Clause>(
        &mut self,
        ui: &mut Ui,
        noun: &str,
        clause: &mut T,
        trailing: impl FnOnce(&mut Ui),
    ) {
        let may_nest = self.depth < MAX_DEPTH;
        let kinds = || {
            T::blanks()
                .into_iter()
                .filter(|blank| may_nest || !blank.clone().fields().iter().any(is_nested))
                .collect()
        };
        let mut chosen = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = 200.0;
            chosen = kind_list(ui, [noun, clause.help()], clause.name(), kinds);
            trailing(ui);
        });
        self.depth += 1;
        ui.indent("fields", |ui| {
            for field in clause.fields() {
                ui.push_id(field.name, |ui| self.field(ui, field));
            }
        });
        self.depth -= 1;
        if let Some(new) = chosen.filter(|new| new.name() != clause.name()) {
            *clause = changed_kind(clause.clone(), new, self.names);
        }
    }

    /// Adds each item of a list with a button that removes it, and a button that adds `new`.
    pub fn list<T: Clause>(
        &mut self,
        ui: &mut Ui,
        noun: &str,
        items: &mut Vec<T>,
        new: T,
        show: impl Fn(&mut Self, &mut Ui, &mut T, &mut dyn FnMut(&mut Ui)),
    ) {
        let mut removed = None;
        for (index, item) in items.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                show(self, ui, item, &mut |ui| {
                    if icon_button(ui, Icon::X, &format!("Remove this {noun}")).clicked() {
                        removed = Some(index);
                    }
                });
            });
        }
        if let Some(index) = removed {
            items.remove(index);
        }
        let name = format!("Add {} {noun}", if noun.starts_with(['e', 'o']) { "an" } else { "a" });
        let button = ui.add_enabled(
            items.len() < MAX_ITEMS,
            egui::Button::new((icon(Icon::Plus), name.as_str())).frame_when_inactive(false),
        );
        if explain(
            button,
            [&name, &format!("Add one more {noun} at the end of this list")],
            None,
            String::new,
        )
        .clicked()
        {
            items.push(with_first_choices(new, self.names));
        }
    }

    pub fn field(&mut self, ui: &mut Ui, field: ClauseField<'_>) {
        let index = self.field_count;
        self.field_count += 1;
        let label = label_of(&field);
        let is_required = field.is_required;
        match field.input {
            Input::Condition(condition) => self.condition(ui, condition, |_| {}),
            Input::Conditions(conditions, _) => {
                self.list(ui, "condition", conditions, Condition::default(), |form, ui, item, trailing| {
                    form.condition(ui, item, trailing);
                });
            }
            Input::Orders(orders) => {
                self.list(ui, "order", orders, Order::Guard, |form, ui, item, trailing| {
                    form.clause(ui, "Order", item, trailing);
                });
            }
            Input::Place(target) => row(ui, &label, |ui| {
                target_controls(ui, target, self.names.map());
                self.pick_button(ui, index, "a hex");
            }),
            Input::Places(targets) => self.places(ui, index, targets),
            Input::Reference(referent, id) => {
                row(ui, &label, |ui| self.reference(ui, index, (&label, is_required), referent, id));
            }
            Input::Number(value, range) => row(ui, &label, |ui| {
                let is_all = !is_required && *range.end() == u32::MAX;
                let control = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.2);
                let control = control.custom_formatter(move |value, _| {
                    if is_all && value == 0.0 { "all".into() } else { value.to_string() }
                });
                ui.add(control).accessible_name(&label).on_hover_text("Drag or type a number");
            }),
            Input::Amount(value) => row(ui, &label, |ui| {
                ui.add(DragValue::new(value).speed(0.2))
                    .accessible_name(&label)
                    .on_hover_text("Drag or type a number, which may be negative");
            }),
            Input::Text(text) => row(ui, &label, |ui| {
                ui.add(TextEdit::singleline(text).desired_width(260.0))
                    .accessible_name(&label)
                    .on_hover_text("Type the text as the players should read it");
            }),
            Input::Commodity(commodity) => row(ui, &label, |ui| {
                choice(
                    ui,
                    [&label, "The resource in the player’s stock that is meant"],
                    commodity,
                    Commodity::ALL.map(|other| (other, other.name())),
                );
            }),
        }
    }

    fn pick_button(&mut self, ui: &mut Ui, index: usize, wanted: &'static str) {
        if icon_button(ui, Icon::Crosshair, &format!("Pick {wanted} on the map")).clicked() {
            self.pick = Some((index, wanted));
        }
    }

    fn places(&mut self, ui: &mut Ui, index: usize, targets: &mut Vec<Target>) {
        let mut removed = None;
        for (position, target) in targets.iter_mut().enumerate() {
            ui.push_id(position, |ui| {
                row(ui, &format!("Place {}", position + 1), |ui| {
                    target_controls(ui, target, self.names.map());
                    if icon_button(ui, Icon::X, "Remove this place").clicked() {
                        removed = Some(position);
                    }
                });
            });
        }
        if let Some(position) = removed {
            targets.remove(position);
        }
        row(ui, "Add a place", |ui| self.pick_button(ui, index, "a hex"));
    }

    fn reference(
        &mut self,
        ui: &mut Ui,
        index: usize,
        (label, is_required): (&str, bool),
        referent: Referent,
        id: &mut Id,
    ) {
        if matches!(referent, Referent::NewUnit | Referent::Variable) {
            let mut text = if id.is_none() { String::new() } else { id.to_string() };
            let field = ui.add(TextEdit::singleline(&mut text).hint_text("one word").desired_width(160.0));
            if field
                .accessible_name(label)
                .on_hover_text(format!(
                    "A one-word id, by which conditions, effects and orders refer to this {}",
                    referent.noun()
                ))
                .changed()
            {
                *id = Id::new(&text.replace(' ', "_"));
            }
            return;
        }
        let mut choices = self.names.choices(referent);
        choices.truncate(MAX_CHOICES);
        let mut choices: Vec<_> = choices.into_iter().map(|(id, name)| (id, RichText::new(name))).collect();
        if !is_required {
            choices.insert(0, (Id::NONE, RichText::new("Not given").weak()));
        }
        if choices.iter().all(|(known, _)| known != id) {
            let is_sound = self.names.require(referent, id).is_ok();
            let title = RichText::new(self.names.title(referent, id));
            choices
                .insert(0, (id.clone(), if is_sound { title } else { title.color(Colours::of(ui).danger) }));
        }
        ui.spacing_mut().combo_width = 160.0;
        choice(ui, [label, &format!("Choose a {}", referent.noun())], id, choices);
        if referent == Referent::Unit {
            self.pick_button(ui, index, "a unit");
        } else if referent == Referent::City {
            self.pick_button(ui, index, "a city");
        } else if referent == Referent::Actor {
            self.pick_button(ui, index, "a unit or a city");
        }
    }
}

fn is_nested(field: &ClauseField<'_>) -> bool {
    matches!(field.input, Input::Condition(_) | Input::Conditions(..) | Input::Orders(_))
}

/// Adds a line with a label of fixed width, so that the controls of a form line up.
pub(super) fn row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    const LABEL_WIDTH: f32 = 76.0;
    ui.horizontal(|ui| {
        let used = ui.label(label).rect.width();
        ui.add_space((LABEL_WIDTH - used).max(0.0));
        controls(ui);
    });
}
