//! Where to begin: an example, a generated world, a blank map or a file.

use std::sync::Arc;

use egui::{Align2, Button, Color32, FontId, Image, Rect, RichText, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Answer;
use crate::art;
use crate::art::{Scene, ShowThrough, TileCache};
use crate::editor::{Command, EXAMPLES, Editor, Example, Job, JobKind, Workspace};
use crate::grid::Grid;
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, command_button, explain, heading, icon, offer};

const PICTURE: Vec2 = vec2(212.0, 140.0);
const CARD: Vec2 = vec2(224.0, 194.0);
const CARDS_ACROSS: usize = 3;
const BEGINNINGS_WIDTH: f32 = 210.0;
const LOGO_SIDE: usize = 96;
const MAX_RECENT: usize = 6;

pub(super) struct Welcome {
    logo: Option<TextureHandle>,
    /// Each example's description and picture, as far as they have been drawn.
    cards: Vec<Option<(String, TextureHandle)>>,
    drawing: Option<Job<(String, Vec<u8>, TileCache)>>,
}

impl Welcome {
    pub fn new() -> Self {
        Self { logo: None, cards: Vec::new(), drawing: None }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Answer {
        ui.set_width(BEGINNINGS_WIDTH + 20.0 + CARDS_ACROSS as f32 * (CARD.x + 8.0));
        ui.horizontal(|ui| {
            let logo = self
                .logo
                .get_or_insert_with(|| upload_picture(ui.ctx(), [LOGO_SIDE; 2], &art::logo(LOGO_SIDE)));
            ui.add(Image::new((logo.id(), Vec2::splat(48.0))).alt_text("Doline’s mark"));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Doline").size(26.0).strong());
                ui.weak("Paint a mountain, hollow it out, and see what brings it down.");
            });
        });
        ui.add_space(6.0);
        self.prepare_cards(ui, editor);
        let both = ui.horizontal_top(|ui| {
            let has_begun = ui.vertical(|ui| beginnings(ui, editor)).inner;
            ui.add_space(12.0);
            ui.vertical(|ui| self.examples(ui, editor)).inner || has_begun
        });
        if both.inner { Answer::Done } else { Answer::Pending }
    }

    fn prepare_cards(&mut self, ui: &Ui, editor: &Editor) {
        // Twice as large as they are shown, so that the hexes have their art and not only their colours.
        let size = [PICTURE.x, PICTURE.y].map(|side| 2 * side as usize);
        // Each job hands its tiles on to the next.
        let mut tiles: Option<TileCache> = None;
        if let Some(drawn) = self.drawing.as_ref().and_then(Job::poll) {
            let card = |(description, pixels, art): (_, Vec<u8>, _)| {
                tiles = Some(art);
                (description, upload_picture(ui.ctx(), size, &pixels))
            };
            self.cards.push(drawn.ok().map(card));
            self.drawing = None;
        }
        if let Some(example) = EXAMPLES.get(self.cards.len()).filter(|_| self.drawing.is_none()) {
            let rules = Arc::clone(editor.rules());
            self.drawing = Some(editor.jobs().starter(JobKind::Housekeeping).start(move |_| {
                let map = example.map(&rules)?;
                let scene = Scene::new(
                    &map,
                    map.layer_index(&example.layer.into()).unwrap_or_default(),
                    ShowThrough::NONE,
                );
                let mut art = tiles.filter(|art| art.suits(&map)).unwrap_or_else(|| TileCache::new(&map));
                Ok((map.metadata().description.clone(), art::paint(&scene, &mut art, size), art))
            }));
        }
    }

    /// Says whether one was opened.
    fn examples(&self, ui: &mut Ui, editor: &mut Editor) -> bool {
        heading(ui, "Watch a siege");
        let mut chosen = None;
        for (row, examples) in EXAMPLES.chunks(CARDS_ACROSS).enumerate() {
            ui.horizontal(|ui| {
                for (place, example) in (row * CARDS_ACROSS..).zip(examples) {
                    chosen = chosen.or(card(ui, *example, self.cards.get(place).and_then(Option::as_ref)));
                }
            });
        }
        let open = |example: Example| {
            editor.open_example(example, example.plans().into_iter().next().unwrap_or_default().1)
        };
        chosen.map(open).is_some()
    }
}

/// Gives its example if it is clicked.
fn card(ui: &mut Ui, example: Example, drawn: Option<&(String, TextureHandle)>) -> Option<Example> {
    let (button, colours) = (ui.add(Button::new("").min_size(CARD).corner_radius(7)), Colours::of(ui));
    let (frame, painter) =
        (Rect::from_min_size(button.rect.min + Vec2::splat(6.0), PICTURE), ui.painter_at(button.rect));
    painter.rect_filled(frame, 4, colours.table);
    drawn
        .into_iter()
        .for_each(|(_, picture)| _ = painter.image(picture.id(), frame, WHOLE_PICTURE, Color32::WHITE));
    for (drop, text, size, colour) in
        [(6.0, example.name, 14.5, colours.strong), (25.0, example.purpose, 12.0, colours.weak)]
    {
        painter.text(
            frame.left_bottom() + vec2(2.0, drop),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(size),
            colour,
        );
    }
    explain(
        button,
        [example.name, drawn.map_or(example.purpose, |(description, _)| description)],
        None,
        String::new,
    )
    .clicked()
    .then_some(example)
}

/// Says whether the user has begun.
fn beginnings(ui: &mut Ui, editor: &mut Editor) -> bool {
    ui.set_width(BEGINNINGS_WIDTH);
    heading(ui, "Start");
    let colours = Colours::of(ui);
    let wide = |picture, label: &str, colour| {
        let atoms = (icon(picture).color(colour), RichText::new(label).color(colour), egui::Atom::grow());
        Button::new(atoms).gap(10.0).min_size(vec2(BEGINNINGS_WIDTH, 38.0))
    };
    let tour = wide(Icon::Compass, Command::Tour.label(), colours.on_accent).fill(colours.accent);
    let tours = command_button(ui, editor, Command::Tour, tour).clicked();
    let words = ["Generate a world", "Start from land and caves that are made for you."];
    let generates = offer(ui, wide(Icon::Sparkles, words[0], colours.text), words, None).clicked();
    if generates {
        editor.new_map(Grid::default());
        editor.run(Command::Workspace(Workspace::Generate));
    }
    for (command, picture) in [(Command::New, Icon::FilePlus), (Command::Open, Icon::FolderOpen)] {
        command_button(ui, editor, command, wide(picture, command.label(), colours.text));
    }
    let recent = editor.preferences().recent.clone();
    ui.add_space(6.0);
    heading(ui, "Recent");
    if recent.is_empty() {
        ui.weak("Maps that you open or save will be listed here.");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for path in recent.iter().take(MAX_RECENT) {
        let button =
            Button::new(path.file_name().unwrap_or_default().to_string_lossy()).frame_when_inactive(false);
        if ui.add(button.truncate()).on_hover_text(path.display().to_string()).clicked() {
            editor.open(path);
        }
    }
    generates || tours
}
