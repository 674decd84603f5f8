//! The part of the inspector that says why a column of the siege preview was damaged.
//!
//! The causes are listed from the column's own fall back to the shot.

use egui::{Button, RichText, Ui};

use crate::editor::{EditorContext, SiegeRequest};
use crate::grid::Coord;
use crate::siege::{ChanceTerm, cause_chain};
use crate::ui::theme::Colours;
use crate::ui::widgets::{heading, term};

/// A longer chain of causes is shown by its two ends, without the middle.
const MAX_LINKS: usize = 40;

/// Draws nothing for a column that is not damaged.
pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, at: Coord) {
    let links: Vec<_> = cause_chain(editor.tab().siege.timeline(), at).collect();
    if links.is_empty() {
        return;
    }
    let colours = Colours::of(ui);
    heading(ui, &format!("Why {at} was damaged"));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 14.0;
    let skipped = MAX_LINKS / 2..links.len().saturating_sub(MAX_LINKS / 2);
    for (index, link) in links.iter().enumerate() {
        if skipped.contains(&index) {
            continue;
        }
        if index == skipped.end && !skipped.is_empty() {
            ui.weak(format!("… {} more falls …", skipped.len()));
        }
        ui.add_space(3.0);
        let text = match link.parent {
            Some(parent) => format!("{} is pulled down by {parent}", link.at),
            None => format!("{} {}", link.at, link.text),
        };
        let response = ui.add(Button::new(RichText::new(text).color(colours.strong)).frame(false).wrap());
        if response
            .on_hover_text(format!("Click to show this moment in the preview: {}", link.when()))
            .clicked()
        {
            editor.send(SiegeRequest::ShowEvent { beat: link.beat, at: link.at });
        }
        for ChanceTerm { name, value, has_effect } in &link.terms {
            if *has_effect {
                term(ui, RichText::new(name).small().weak(), RichText::new(value).small());
            }
        }
        for (name, roll) in &link.rolls {
            let roll = RichText::new(roll.to_string()).small().color(colours.accent);
            term(ui, RichText::new(*name).small().weak(), roll);
        }
    }
    ui.add_space(4.0);
    ui.separator();
}
