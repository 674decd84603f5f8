//! The techs that players have in this siege.

use egui::{Checkbox, ScrollArea, Ui};

use crate::editor::{Editor, PlanEdit};
use crate::id::PlayerId;
use crate::siege::supposed_techs;
use crate::ui::widgets::choice;

#[derive(Default)]
pub(super) struct Techs {
    /// Whose the boxes show. `None` is everyone's.
    player: Option<PlayerId>,
}

impl Techs {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let document = &editor.tab().document;
        let map = document.map().clone();
        let players = map.metadata().players.iter().map(|player| (player.id.clone(), player.title()));
        let keepers: Vec<_> = players.chain([(PlayerId::NONE, "Unclaimed caves".into())]).collect();
        self.player.take_if(|player| keepers.iter().all(|(id, _)| id != player));
        super::title_line(ui, "Techs", |ui| {
            let each = keepers.iter().map(|(id, name)| (Some(id.clone()), name.as_str()));
            choice(
                ui,
                ["Whose techs", "The keeper of a cave decides how well it stands"],
                &mut self.player,
                [(None, "Everyone")].into_iter().chain(each),
            );
        });
        let chosen = self
            .player
            .clone()
            .map_or_else(|| keepers.into_iter().map(|(id, _)| id).collect(), |id| vec![id]);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for tech in map.rules().techs.iter() {
                let knows =
                    |id: &&PlayerId| supposed_techs(&map, &document.plan().techs, id).contains(&tech.id);
                let knowing = chosen.iter().filter(knows).count();
                let mut known = knowing == chosen.len();
                let checkbox =
                    Checkbox::new(&mut known, &tech.name).indeterminate((1..chosen.len()).contains(&knowing));
                if ui
                    .add(checkbox)
                    .on_hover_text(format!("{} For this siege only.", tech.description))
                    .changed()
                {
                    editor.send(PlanEdit::SetTech {
                        players: chosen.clone(),
                        tech: tech.id.clone(),
                        is_known: known,
                    });
                }
            }
        });
    }
}
