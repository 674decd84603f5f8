//! The row above the table of objects: its search field, its filters and its count.

use egui::{Button, TextEdit, Ui};
use lucide_icons::Icon;

use crate::editor::{EditorContext, ObjectFilter, ObjectQuery, ObjectRequest, ObjectRow};
use crate::map::{Class, Map};
use crate::ui::object_menus::kinds_of;
use crate::ui::widgets::{choice, icon_button, offer, player_choices};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, query: &mut ObjectQuery, rows: &[ObjectRow]) {
    let document = &editor.tab().document;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().combo_width = 96.0;
        let field = TextEdit::singleline(&mut query.search).hint_text("Search").desired_width(140.0);
        ui.add(field)
            .accessible_name("Search the objects")
            .on_hover_text("List only the objects that match all of these words");
        filters(ui, document.map(), &mut query.filter);
        let is_narrowed = query.filter != ObjectFilter::default() || !query.search.is_empty();
        if is_narrowed && icon_button(ui, Icon::FunnelX, "List everything again").clicked() {
            query.filter = ObjectFilter::default();
            query.search.clear();
        }
        let words = ["Select these", "Select all the objects that are listed"];
        let has_objects = rows.iter().any(|row| row.object().is_some());
        if offer(ui, Button::new(words[0]), words, (!has_objects).then_some("No object is listed")).clicked()
        {
            editor.send(ObjectRequest::Select(rows.iter().filter_map(ObjectRow::object).cloned().collect()));
        }
        ui.weak(match document.selected_objects().len() {
            0 => format!("{} listed", rows.len()),
            selected => format!("{} listed, {selected} selected", rows.len()),
        });
    });
}

fn filters(ui: &mut Ui, map: &Map, filter: &mut ObjectFilter) {
    let classes = Class::ALL.into_iter().filter(|class| !class.is_mark());
    let sorts = [((None, false), "Any class")]
        .into_iter()
        .chain(classes.map(|class| ((Some(class), false), class.name())))
        .chain([((None, true), "Region")]);
    let mut sort = (filter.class, filter.only_regions);
    if choice(ui, ["Filter by class", "List only units, only cities, and so on"], &mut sort, sorts) {
        (filter.class, filter.only_regions) = sort;
        filter.kind = None;
    }
    if let Some(class) = filter.class.filter(|class| class.needs_kind()) {
        any_or_one(ui, "kind", &mut filter.kind, kinds_of(class, map.rules()));
    }
    any_or_one(ui, "owner", &mut filter.owner, player_choices(map).collect());
    let layers = map.layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.clone()));
    any_or_one(ui, "layer", &mut filter.layer, layers.collect());
}

/// A filter for a value that the map no longer has is switched off, since its list could not show it.
fn any_or_one<T: PartialEq>(ui: &mut Ui, what: &str, filter: &mut Option<T>, values: Vec<(T, String)>) {
    filter.take_if(|wanted| values.iter().all(|(value, _)| value != wanted));
    let values = values.into_iter().map(|(value, name)| (Some(value), name));
    let words = [&*format!("Filter by {what}"), &*format!("List only the objects of one {what}")];
    choice(ui, words, filter, [(None, format!("Any {what}"))].into_iter().chain(values));
}
