//! What the forms of the inspector share.

use egui::Ui;

use crate::id::Id;
use crate::rules::Definition;

/// A row of a form. Notes its name in `changed` if `control` says that the user changed it.
pub(super) fn field<'a>(
    ui: &mut Ui,
    changed: &mut Option<&'a str>,
    name: &'a str,
    control: impl FnOnce(&mut Ui) -> bool,
) {
    ui.weak(name);
    *changed = changed.or(control(ui).then_some(name));
    ui.end_row();
}

pub(super) fn kinds<T: Definition>(all: &[T]) -> Vec<(Id, String)> {
    all.iter().map(|it| (it.entry().id.clone(), it.entry().name.to_owned())).collect()
}
