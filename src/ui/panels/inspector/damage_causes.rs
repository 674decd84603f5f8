//! Why a column of the preview was damaged, from its own fall back to the shot.

use egui::{Button, RichText, Ui};

use crate::editor::Tab;
use crate::grid::Coord;
use crate::siege::cause_chain;
use crate::ui::theme::Colours;
use crate::ui::widgets::{heading, term};

const MAX_LINKS: usize = 40;

/// Shows nothing for a column that is unhurt.
pub(super) fn show(ui: &mut Ui, tab: &mut Tab, at: Coord) {
    let (links, colours) = (Vec::from_iter(cause_chain(tab.siege.timeline(), at)), Colours::of(ui));
    if links.is_empty() {
        return;
    }
    heading(ui, &format!("Why {at} was damaged"));
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 14.0);
    // Of a very long chain, it is the two ends that tell.
    let skipped = MAX_LINKS / 2..links.len().saturating_sub(MAX_LINKS / 2);
    for (number, link) in links.iter().enumerate().filter(|(number, _)| !skipped.contains(number)) {
        if number == skipped.end && !skipped.is_empty() {
            ui.weak(format!("… {} more falls …", skipped.len()));
        }
        ui.add_space(3.0);
        let text = link.parent.map_or_else(
            || format!("{} {}", link.at, link.text),
            |parent| format!("{} is pulled down by {parent}", link.at),
        );
        let button = ui.add(Button::new(RichText::new(text).color(colours.strong)).frame(false).wrap());
        if button.on_hover_text(format!("Step {}. Click to wind the preview to it", link.step + 1)).clicked()
        {
            tab.siege.preview.seek(link.beat);
            tab.reveal(link.at);
        }
        for it in link.terms.iter().filter(|term| term.has_effect) {
            term(ui, RichText::new(&it.name).small().weak(), RichText::new(&it.value).small());
        }
        for (name, roll) in &link.rolls {
            term(
                ui,
                RichText::new(*name).small().weak(),
                RichText::new(roll.to_string()).small().color(colours.accent),
            );
        }
    }
    ui.add_space(4.0);
    ui.separator();
}
