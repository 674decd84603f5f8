//! Where to begin: an example, a generated world, a blank map or a file.

use egui::{Button, Color32, Image, Rect, RichText, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Answer;
use crate::art;
use crate::editor::{Command, EXAMPLES, Editor, Workspace};
use crate::grid::Grid;
use crate::map::About;
use crate::ui::studio::{Studio, texture};
use crate::ui::widgets::{WHOLE_PICTURE, heading, icon};

const PICTURE: Vec2 = vec2(380.0, 240.0);
const LOGO_SIDE: usize = 96;
const MOST_RECENT: usize = 5;

#[derive(Default)]
pub(super) struct Welcome {
    logo: Option<TextureHandle>,
    /// By example.
    cards: Vec<Option<(About, TextureHandle)>>,
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, studio: &mut Studio) -> Answer {
        ui.set_width(660.0);
        ui.horizontal(|ui| {
            let logo =
                self.logo.get_or_insert_with(|| texture(ui.ctx(), [LOGO_SIDE; 2], &art::logo(LOGO_SIDE)));
            ui.add(Image::new((logo.id(), Vec2::splat(48.0))).alt_text("Doline’s mark"));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Doline").size(26.0).strong());
                ui.weak("Paint a mountain, hollow it out, and see what brings it down.");
            });
        });
        ui.add_space(6.0);
        let mut answer = Answer::Pending;
        ui.horizontal_top(|ui| {
            let example = ui.vertical(|ui| self.examples(ui, editor, studio)).inner;
            ui.add_space(12.0);
            if ui.vertical(|ui| beginnings(ui, editor)).inner || example {
                answer = Answer::Done;
            }
        });
        answer
    }

    /// Says whether one was opened.
    fn examples(&mut self, ui: &mut Ui, editor: &mut Editor, studio: &mut Studio) -> bool {
        ui.set_width(PICTURE.x + 16.0);
        heading(ui, "Watch a siege");
        self.cards.resize_with(EXAMPLES.len(), || None);
        for (example, card) in EXAMPLES.iter().zip(&mut self.cards) {
            if card.is_none() {
                *card = example.document(editor.rules()).ok().map(|document| {
                    let map = document.map();
                    (
                        map.about().clone(),
                        studio.thumbnail(ui.ctx(), map, map.top_floor().unwrap_or_default(), PICTURE),
                    )
                });
            }
            let Some((about, picture)) = card else { continue };
            let button =
                ui.add(Button::new("").min_size(PICTURE + vec2(16.0, 16.0))).accessible_name(&about.name);
            ui.painter().image(
                picture.id(),
                Rect::from_center_size(button.rect.center(), PICTURE),
                WHOLE_PICTURE,
                Color32::WHITE,
            );
            ui.strong(format!("Example: {}", about.name));
            ui.weak(&about.description);
            if button.clicked() {
                example.document(editor.rules()).into_iter().for_each(|document| editor.add_tab(document));
                return true;
            }
        }
        false
    }
}

/// Says whether the user has begun.
fn beginnings(ui: &mut Ui, editor: &mut Editor) -> bool {
    heading(ui, "Start");
    let wide = |ui: &mut Ui, picture, label: &str| {
        let button = Button::new((icon(picture), label, egui::Atom::grow())).gap(10.0);
        ui.add(button.min_size(vec2(ui.available_width(), 36.0))).accessible_name(label).clicked()
    };
    let generates = wide(ui, Icon::Sparkles, "Generate a world");
    if generates {
        editor.new_map(Grid::default());
        editor.run(Command::Workspace(Workspace::Generate));
    }
    for (command, picture) in [(Command::New, Icon::FilePlus), (Command::Open, Icon::FolderOpen)] {
        if wide(ui, picture, command.listing().label) {
            editor.run(command);
        }
    }
    let recent = editor.preferences().recent.clone();
    if !recent.is_empty() {
        ui.add_space(6.0);
        heading(ui, "Recent");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for path in recent.iter().take(MOST_RECENT) {
        let button =
            Button::new(path.file_name().unwrap_or_default().to_string_lossy()).frame_when_inactive(false);
        if ui.add(button.truncate()).on_hover_text(path.display().to_string()).clicked() {
            editor.open(path);
        }
    }
    generates
}
