//! The Techs panel, which gives players techs for this siege only.

use egui::{Checkbox, ScrollArea, Ui};

use crate::editor::{EditorContext, PlanEdit};
use crate::id::PlayerId;
use crate::siege::supposed_techs;
use crate::ui::widgets::{choice, title_line};

#[derive(Default)]
pub(in crate::ui) struct TechCheckboxes {
    /// The player whose techs the checkboxes show. With `None`, they show everyone's.
    player: Option<PlayerId>,
}

impl TechCheckboxes {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let document = &editor.tab().document;
        let map = document.map();
        let players = map.metadata().players.iter().map(|player| (player.id.clone(), player.title()));
        let keepers: Vec<_> = players.chain([(PlayerId::NONE, "Unclaimed caves".into())]).collect();
        // The chosen player may have been removed from the map.
        self.player.take_if(|player| keepers.iter().all(|(id, _)| id != player));
        title_line(ui, "Known to", |ui| {
            let each_keeper = keepers.iter().map(|(id, name)| (Some(id.clone()), name.as_str()));
            let choices = [(None, "Everyone")].into_iter().chain(each_keeper);
            choice(
                ui,
                [
                    "Whose techs",
                    "The player whose technologies the list shows and changes. A column is protected by the techs of its keeper",
                ],
                &mut self.player,
                choices,
            );
        });
        let chosen: Vec<_> = match &self.player {
            Some(player) => vec![player.clone()],
            None => keepers.into_iter().map(|(id, _)| id).collect(),
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for tech in map.rules().techs.iter() {
                let knowing = chosen
                    .iter()
                    .filter(|player| supposed_techs(map, &document.plan().techs, player).contains(&tech.id))
                    .count();
                let mut is_known = knowing == chosen.len();
                let is_mixed = knowing > 0 && !is_known;
                let checkbox = ui
                    .add(Checkbox::new(&mut is_known, &tech.name).indeterminate(is_mixed))
                    .on_hover_text(format!(
                        "{} Ticking it changes only this siege plan, and not the map.",
                        tech.description
                    ));
                if checkbox.changed() {
                    editor.send(PlanEdit::SetTech {
                        players: chosen.clone(),
                        tech: tech.id.clone(),
                        is_known,
                    });
                }
            }
        });
    }
}
