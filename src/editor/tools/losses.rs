//! The objects that a stamp would remove. They may lie on layers that are not in view, so the preview names them, and
//! the stamp takes a second click.

use super::common::operation::Operation;
use super::common::settings::Settings;
use crate::editor::document::Document;
use crate::editor::document::history::Revision;
use crate::grid::Hex;
use crate::map::{LayerIndex, Map};
use crate::text::counted;

/// One line for each of the first few objects that `before` has and `after` lacks, and one that counts the rest.
pub(crate) fn lost_objects(before: &Map, after: &Map) -> Vec<String> {
    const MAX_NAMED: usize = 8;
    let (mut lines, mut unnamed) = (Vec::new(), 0);
    let changes = after.changed_chunks(before).unwrap_or_default();
    for change in changes.iter().filter(|change| change.layer.is_none()) {
        for object in before.objects.in_chunk(change.place) {
            if object.class.is_mark() || after.objects.at(object.at).contains(object) {
                continue;
            }
            if lines.len() < MAX_NAMED {
                lines.push(format!(
                    "{} at {} on {}",
                    object.title(before.rules()),
                    object.at,
                    object.layer.title()
                ));
            } else {
                unnamed += 1;
            }
        }
    }
    if unnamed > 0 {
        lines.push(counted(unnamed, "more object", "more objects"));
    }
    lines
}

/// A click of the stamp that was held back. The same click again puts the stamp down.
#[derive(PartialEq)]
pub(crate) struct HeldClick {
    hex: Hex,
    layer: LayerIndex,
    settings: Settings,
    revision: Revision,
}

impl HeldClick {
    pub fn of(order: &Operation, document: &Document) -> Self {
        Self {
            hex: order.ends()[1],
            layer: order.layer,
            settings: order.settings.clone(),
            revision: document.revision(),
        }
    }
}
