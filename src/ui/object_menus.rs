//! The lists and menus that edit the selected objects, which the map, the table and the inspector share.

use std::sync::Arc;

use egui::{Button, ScrollArea, Ui};

use super::keyboard::shortcut_text;
use super::widgets::{explain, menu_item, offer, player_choices, tick};
use crate::editor::{Command, EditorContext, ObjectAction, ObjectChange, ObjectRequest, ObjectSummary};
use crate::id::Id;
use crate::map::{Class, Map, Object, ObjectSet, PropertyChange, Value};
use crate::rules::{Definition, Field, FieldKind, Rules};

/// A list of the objects on one hex names at most this many. The table lists them all.
const MAX_LISTED: usize = 50;
const MAX_LIST_HEIGHT: f32 = 300.0;

/// What the selected objects have in common. It is worked out once for each selection, and not in every frame.
pub(super) fn summary(ui: &Ui, editor: EditorContext<'_>) -> Arc<ObjectSummary> {
    type Cached = (ObjectSet, Arc<Rules>, Arc<ObjectSummary>);
    let id = egui::Id::unique("summary of the selected objects");
    let map = editor.tab().document.map();
    let selected = editor.tab().document.selected_objects();
    if let Some((objects, rules, summary)) = ui.data(|data| data.get_temp::<Cached>(id))
        && objects.is_copy_of(selected)
        && Arc::ptr_eq(&rules, map.rules())
    {
        return summary;
    }
    let summary = Arc::new(ObjectSummary::of(map, selected));
    let cached: Cached = (selected.clone(), Arc::clone(map.rules()), Arc::clone(&summary));
    ui.data_mut(|data| data.insert_temp(id, cached));
    summary
}

/// The ids and names of the kinds that the ruleset has for a class.
pub(super) fn kinds_of(class: Class, rules: &Rules) -> Vec<(Id, String)> {
    fn names<T: Definition>(definitions: &[T]) -> Vec<(Id, String)> {
        definitions
            .iter()
            .map(Definition::entry)
            .map(|entry| (entry.id.clone(), entry.name.to_owned()))
            .collect()
    }
    match class {
        Class::Building => names(&rules.buildings),
        Class::Unit => names(&rules.units),
        Class::Connection => names(&rules.connections),
        Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => Vec::new(),
    }
}

/// The change that gives a field a value, or with none its default.
pub(super) fn field_change(field: &Field, value: Option<Value>) -> ObjectChange {
    ObjectChange::Property(PropertyChange {
        key: field.id.to_string(),
        value,
        is_field: true,
        is_gradual: false,
    })
}

fn field_choices(map: &Map, field: &Field) -> Vec<(ObjectChange, String)> {
    let values: Vec<(Value, String)> = if field.kind == FieldKind::Boolean {
        vec![(true.into(), "True".into()), (false.into(), "False".into())]
    } else if field.kind == FieldKind::Player {
        map.metadata().players.iter().map(|player| (player.id.as_str().into(), player.title())).collect()
    } else {
        map.rules().enum_values(&field.r#enum).iter().map(|id| (id.into(), id.title())).collect()
    };
    let unset = if field.default.is_some() { "Its default" } else { "No value" };
    let choices = values.into_iter().map(|(value, name)| (field_change(field, Some(value)), name));
    choices.chain([(field_change(field, None), unset.into())]).collect()
}

/// A value of the selected objects that is chosen from a list.
#[derive(Clone, Copy)]
pub(super) enum ListedValue {
    Kind(Class),
    Owner,
    Layer,
    /// The field at this position in the ruleset's list, whose kind is an enum, a boolean or a player.
    Field(usize),
}

impl ListedValue {
    /// Each value that can be chosen, as the change that sets it, with its name.
    pub fn choices(self, map: &Map) -> Vec<(ObjectChange, String)> {
        match self {
            Self::Field(position) => {
                map.rules().fields.get(position).map_or_else(Vec::new, |field| field_choices(map, field))
            }
            Self::Kind(class) => {
                let kinds = kinds_of(class, map.rules()).into_iter();
                kinds.map(|(kind, name)| (ObjectChange::Kind(class, kind), name)).collect()
            }
            Self::Owner => player_choices(map).map(|(id, name)| (ObjectChange::Owner(id), name)).collect(),
            Self::Layer => {
                let layers = map.layers().iter();
                layers
                    .map(|layer| (ObjectChange::Layer(layer.id().clone()), layer.kind.name.clone()))
                    .collect()
            }
        }
    }

    /// The value that all the objects have, in the form of [`ListedValue::choices`]. The map may lack it.
    pub fn current(self, map: &Map, summary: &ObjectSummary) -> Option<(ObjectChange, String)> {
        Some(match self {
            // The summary has no fields, so their lists tick nothing.
            Self::Field(_) => return None,
            Self::Kind(class) => {
                let kind = summary.kinds.get(&class)?.same()?;
                (ObjectChange::Kind(class, kind.clone()), class.kind_name(map.rules(), kind))
            }
            Self::Owner => {
                let owner = summary.owner.same()?;
                let name = if owner.is_none() { "Nobody".into() } else { map.owner_title(owner) };
                (ObjectChange::Owner(owner.clone()), name)
            }
            Self::Layer => {
                let id = summary.layer.same()?;
                (ObjectChange::Layer(id.clone()), map.layer(map.layer_index(id)?).kind.name.clone())
            }
        })
    }

    /// Adds a menu item for each choice, which gives that value to the selected objects.
    pub fn menu_items(self, ui: &mut Ui, editor: EditorContext<'_>) {
        let map = editor.tab().document.map();
        let current = self.current(map, &summary(ui, editor)).map(|(change, _)| change);
        ScrollArea::vertical().max_height(MAX_LIST_HEIGHT).show(ui, |ui| {
            for (change, name) in self.choices(map) {
                let button = Button::new((tick(current.as_ref() == Some(&change)), &name));
                if offer(ui, button, [&name, "Set this on all the selected objects"], None).clicked() {
                    editor.send(ObjectRequest::Change(change));
                }
            }
        });
    }
}

/// Adds the items of a context menu that work on the selected objects, of which there must be some.
pub(super) fn selection_items(ui: &mut Ui, editor: EditorContext<'_>) {
    let summary = summary(ui, editor);
    // The commands themselves might mean the selected hexes, so the items ask for the objects by name.
    for (command, action) in [
        (Command::Cut, ObjectAction::Cut),
        (Command::Copy, ObjectAction::Copy),
        (Command::Duplicate, ObjectAction::Duplicate),
        (Command::Delete, ObjectAction::Delete),
    ] {
        let label = format!("{} {}", command.label(), summary.title);
        let keys = shortcut_text(ui.ctx(), editor, command);
        let response = ui.add(Button::new((tick(false), &label)).shortcut_text(&keys));
        if explain(response, [&label, command.help()], None, || keys.clone()).clicked() {
            editor.send(ObjectRequest::Act(action));
        }
    }
    ui.separator();
    let mut lists = Vec::new();
    if summary.owner.first().is_some() {
        lists.push(("Change the owner", ListedValue::Owner));
    }
    if let [class] = summary.kinds.keys().collect::<Vec<_>>()[..] {
        lists.push(("Change the kind", ListedValue::Kind(*class)));
    }
    lists.push(("Move to a layer", ListedValue::Layer));
    for (title, value) in lists {
        submenu(ui, title, |ui| value.menu_items(ui, editor));
    }
    submenu(ui, "Select more", |ui| {
        for command in
            [Command::SelectObjectsOfKind, Command::SelectObjectsOfOwner, Command::SelectAllObjects]
        {
            menu_item(ui, editor, command);
        }
    });
}

pub(super) fn submenu(ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
    ui.menu_button((tick(false), title), items).response.accessible_name(title);
}

/// Lists the objects of one hex. A click selects one, and with Shift or Ctrl adds it or takes it away.
pub(super) fn stack_items(ui: &mut Ui, editor: EditorContext<'_>, stack: &[&Arc<Object>], max_height: f32) {
    let document = &editor.tab().document;
    let selected = document.selected_objects();
    ScrollArea::vertical().id_salt("stack").max_height(max_height).show(ui, |ui| {
        for object in stack.iter().copied().take(MAX_LISTED) {
            let name = describe(document.map(), object);
            let button = Button::new((tick(selected.contains(object)), &name)).frame_when_inactive(false);
            let help = "Select this object. Hold Shift or Ctrl to add it to the selection or remove it";
            if offer(ui, button.truncate(), [&name, help], None).clicked() {
                let mut objects = ObjectSet::from_iter([Arc::clone(object)]);
                if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
                    objects = selected.symmetric_difference(&objects);
                }
                editor.send(ObjectRequest::Select(objects));
            }
        }
        if stack.len() > MAX_LISTED {
            ui.weak(format!("The Objects panel lists {} more", stack.len() - MAX_LISTED));
        }
    });
    let label = format!("Select all {} here", stack.len());
    let button = Button::new((tick(false), &label)).frame_when_inactive(false);
    if offer(ui, button, [&label, "Select every object on this hex, to move or edit them together"], None)
        .clicked()
    {
        editor.send(ObjectRequest::Select(stack.iter().copied().cloned().collect()));
    }
}

/// Words an object so that it can be told from the others of its stack, as in "Warrior, Dwarves, 40 HP".
fn describe(map: &Map, object: &Object) -> String {
    let mut parts = vec![object.title(map.rules())];
    if !object.owner.is_none() {
        parts.push(map.owner_title(&object.owner));
    }
    parts.extend(object.condition());
    parts.join(", ")
}
