//! The strip above the map: what the tool holds, and its settings.

use egui::{DragValue, Image, Label, RichText, Ui, Vec2};

use crate::editor::{Command, Editor, Erases, Ink, LARGEST_RADIUS, Tool};
use crate::id::Id;
use crate::map::Class;
use crate::ui::studio::Studio;
use crate::ui::widgets::choice;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, studio: &mut Studio) {
    const SWATCH_SIDE: f32 = 24.0;
    let (map, layer) = (editor.tab().document.map().clone(), editor.tab().layer());
    let tools = &mut editor.tools;
    let ink = tools.ink(&map, layer);
    if tools.is_inked() {
        let picture = studio.ink(ui.ctx(), &map, layer, &ink, SWATCH_SIDE);
        ui.add(Image::new((picture, Vec2::splat(SWATCH_SIDE))).alt_text("The ink"));
        ui.add(Label::new(RichText::new(ink.name(&map)).strong()).truncate());
    } else {
        ui.strong(Command::Tool(tools.tool()).listing().label);
    }
    if tools.has_radius(&map, layer) {
        ui.weak("Radius");
        let radius = DragValue::new(&mut tools.radius).range(0..=LARGEST_RADIUS).speed(0.1);
        ui.add(radius).accessible_name("Brush radius").on_hover_text("[ and ] change it");
    }
    match ink {
        _ if tools.tool() == Tool::Eraser => {
            _ = choice(ui, "What is erased", &mut tools.erases, Erases::CHOICES)
        }
        Ink::Object(Class::Connection, _) if tools.is_inked() => {
            if (1..map.layers().len() - 1).contains(&layer) {
                let name = |layer: usize| &map.layers()[layer].kind.name;
                let ways = [
                    (false, format!("Down to {}", name(layer + 1))),
                    (true, format!("Up to {}", name(layer - 1))),
                ];
                choice(ui, "Where it leads", &mut tools.placing.upwards, ways);
            }
            ui.checkbox(&mut tools.placing.hollows_ends, "Hollow its ends")
                .on_hover_text("An end in solid rock is dug out");
        }
        Ink::Object(..) if tools.is_inked() && !map.about().players.is_empty() => {
            let players = map.about().players.iter().map(|player| (player.id.clone(), player.title()));
            choice(
                ui,
                "Owner",
                &mut tools.placing.owner,
                [(Id::NONE, "Nobody".into())].into_iter().chain(players),
            );
        }
        _ => {}
    }
}
