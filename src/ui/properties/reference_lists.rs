//! The drop-down list of a field that holds an id: a member of an enum, a player, a region or an object.

use egui::{ComboBox, PopupCloseBehavior, RichText, TextEdit, Ui};

use super::summary::Shown;
use super::text_entry::MIXED;
use crate::editor::{Dialog, EditorContext};
use crate::id::Id;
use crate::map::{Map, Object, Player};
use crate::rules::{Field, FieldKind};

/// A list shows at most this many choices, and has a search if there are more than a few.
const MAX_CHOICES: usize = 100;
const FEW_CHOICES: usize = 12;
/// The search reads at most this many objects in a frame. The rest can be picked on the map.
const MAX_SEARCHED: usize = 20_000;

fn object_title(map: &Map, object: &Object) -> String {
    format!("{} at {}", object.title(map.rules()), object.at)
}

/// The players as the dialog that is editing them has them, or else the map's.
fn players<'a>(editor: &'a EditorContext<'_>) -> &'a [Player] {
    match editor.dialogs.last() {
        Some(Dialog::Players(players)) => players,
        Some(_) | None => &editor.tab().document.map().metadata().players,
    }
}

/// All that the field can hold, each with its name.
fn choices<'a>(editor: &'a EditorContext<'_>, field: &Field) -> Box<dyn Iterator<Item = (Id, String)> + 'a> {
    let map = editor.tab().document.map();
    if field.kind == FieldKind::Object {
        let objects = map.objects.iter().filter(|object| !object.id.is_none() && !object.class.is_mark());
        Box::new(objects.map(|object| (object.id.clone(), object_title(map, object))))
    } else if field.kind == FieldKind::Region {
        Box::new(map.metadata().regions.iter().map(|region| (region.id.clone(), region.title())))
    } else if field.kind == FieldKind::Player {
        Box::new(players(editor).iter().map(|player| (player.id.to_id(), player.title())))
    } else {
        Box::new(map.rules().enum_values(&field.r#enum).iter().map(|id| (id.clone(), id.title())))
    }
}

/// The name of what `id` stands for, or else the id itself.
fn title(editor: EditorContext<'_>, field: &Field, id: &Id) -> String {
    // The links may be a few edits old, but looking in them takes no search of the map.
    let links = editor.tab().paint.links.value();
    let found = if field.kind == FieldKind::Object {
        links.and_then(|(map, links)| Some(object_title(map, links.targets.object(id)?)))
    } else if field.kind == FieldKind::Region {
        links.and_then(|(map, links)| Some(map.metadata().regions[links.targets.region(id)?].title()))
    } else if field.kind == FieldKind::Player {
        players(&editor).iter().find(|player| *player.id == *id).map(Player::title)
    } else {
        Some(id.title())
    };
    found.unwrap_or_else(|| id.to_string())
}

/// Returns the id that the user has chosen, which is none for no value.
pub(super) fn id_list(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    field: &Field,
    shown: Shown<'_>,
    [name, help]: [&str; 2],
    width: f32,
) -> Option<Id> {
    let current = shown.value().map(|value| Id::new(&value.text())).unwrap_or_default();
    let text = if shown == Shown::Mixed {
        RichText::new(MIXED).italics().weak()
    } else if current.is_none() {
        RichText::new("None").weak()
    } else {
        RichText::new(title(editor, field, &current))
    };
    let search_id = ui.scope_id().with("search");
    let mut chosen = None;
    let list = ComboBox::from_id_salt("list").selected_text(text).width(width).truncate();
    let list = ui.allocate_ui(egui::vec2(width, 22.0), |ui| {
        list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            let mut search: String = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
            if choices(&editor, field).nth(FEW_CHOICES).is_some() {
                ui.add(TextEdit::singleline(&mut search).hint_text("Search…"))
                    .accessible_name(format!("Search for {name}"))
                    .on_hover_text("Part of a name or an id");
            }
            let words = search.to_lowercase();
            let none = (!field.list && field.default.is_none()).then(|| (Id::NONE, "None".to_owned()));
            let found = choices(&editor, field)
                .take(MAX_SEARCHED)
                .filter(|(id, title)| id.as_str().contains(&words) || title.to_lowercase().contains(&words));
            for (id, title) in none.into_iter().chain(found.take(MAX_CHOICES)) {
                let is_current = shown != Shown::Mixed && id == current;
                if ui.selectable_label(is_current, title).on_hover_text(id.as_str()).clicked() {
                    chosen = Some(id);
                    ui.close();
                }
            }
            ui.data_mut(|data| data.insert_temp(search_id, search));
        })
    });
    if list.inner.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(search_id));
    }
    list.inner.response.accessible_name(name).on_hover_text(help);
    chosen
}
