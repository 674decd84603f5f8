//! The welcome dialog, which offers the tour, a generated world, a blank map, the recent files and the examples.
//!
//! The examples' pictures are drawn in the background, one after another, and are kept until the window closes.

use std::sync::Arc;

use egui::{
    Align2, Atom, Button, Color32, Context, FontId, Image, Rect, Response, RichText, TextureHandle, Ui, Vec2,
    vec2,
};
use lucide_icons::Icon;

use super::DialogStatus;
use crate::art;
use crate::editor::{Command, EXAMPLES, EditorContext, Example, FileRequest, Job, JobKind, Workspace};
use crate::error::Result;
use crate::grid::Grid;
use crate::progress::Progress;
use crate::rules::Rules;
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, command_button, explain, heading, icon, offer};

const PICTURE_SIZE: Vec2 = vec2(192.0, 140.0);
/// Pictures are drawn twice as large as they are shown, for screens with small pixels.
const PICTURE_PIXELS: [usize; 2] = [2 * PICTURE_SIZE.x as usize, 2 * PICTURE_SIZE.y as usize];
const CARD_SIZE: Vec2 = vec2(204.0, 194.0);
const CARDS_PER_ROW: usize = 4;
const START_COLUMN_WIDTH: f32 = 210.0;
const LOGO_SIDE: usize = 96;
const MAX_RECENT_FILES: usize = 6;

#[derive(Default)]
pub(super) struct WelcomeDialog {
    logo: Option<TextureHandle>,
    /// The previews that are finished, in the order of `EXAMPLES`. An example that could not be read has `None`.
    previews: Vec<Option<ExamplePreview>>,
    /// The job that is drawing the next preview.
    job: Option<Job<DrawnExample>>,
}

struct ExamplePreview {
    description: String,
    picture: TextureHandle,
}

struct DrawnExample {
    description: String,
    pixels: Vec<u8>,
}

impl WelcomeDialog {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
        ui.set_width(START_COLUMN_WIDTH + 20.0 + CARDS_PER_ROW as f32 * (CARD_SIZE.x + 8.0));
        ui.horizontal(|ui| self.title(ui));
        ui.add_space(6.0);
        self.draw_previews(ui.ctx(), editor);
        let columns = ui.horizontal_top(|ui| {
            let has_started = ui.vertical(|ui| start_column(ui, editor)).inner;
            ui.add_space(12.0);
            let has_opened_example = ui.vertical(|ui| self.example_cards(ui, editor)).inner;
            has_started || has_opened_example
        });
        DialogStatus::done_if(columns.inner)
    }

    fn title(&mut self, ui: &mut Ui) {
        let logo =
            self.logo.get_or_insert_with(|| upload_picture(ui.ctx(), [LOGO_SIDE; 2], &art::logo(LOGO_SIDE)));
        ui.add(Image::new((logo.id(), Vec2::splat(48.0))).alt_text("Doline’s mark"));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new("Doline").size(26.0).strong());
            ui.weak("Paint a hex map with caves beneath it, then lay siege and see what collapses.");
        });
    }

    /// Takes in the preview that has been finished, if there is one, and starts the job for the next.
    fn draw_previews(&mut self, context: &Context, editor: EditorContext<'_>) {
        if let Some(job) = &self.job {
            let Some(result) = job.poll() else { return };
            self.job = None;
            if let Ok(drawn) = result {
                let picture = upload_picture(context, PICTURE_PIXELS, &drawn.pixels);
                self.previews.push(Some(ExamplePreview { description: drawn.description, picture }));
            } else {
                self.previews.push(None);
            }
        }
        if let Some(&example) = EXAMPLES.get(self.previews.len()) {
            let rules = Arc::clone(editor.rules());
            let starter = editor.jobs().starter(JobKind::Housekeeping);
            self.job = Some(starter.start(move |progress| draw_example(example, &rules, progress)));
        }
    }

    /// Returns whether an example was opened.
    fn example_cards(&self, ui: &mut Ui, editor: EditorContext<'_>) -> bool {
        heading(ui, "Watch a siege");
        let mut has_opened = false;
        let mut previews = self.previews.iter();
        for row in EXAMPLES.chunks(CARDS_PER_ROW) {
            ui.horizontal(|ui| {
                for &example in row {
                    let preview = previews.next().and_then(Option::as_ref);
                    if example_card(ui, example, preview).clicked() {
                        editor.send(FileRequest::OpenExample(example));
                        has_opened = true;
                    }
                }
            });
        }
        has_opened
    }
}

fn draw_example(example: Example, rules: &Arc<Rules>, progress: &Progress) -> Result<DrawnExample> {
    let map = example.map(rules)?;
    let pixels = example.picture(&map, PICTURE_PIXELS.map(|side| side as u32), progress)?.take();
    Ok(DrawnExample { description: map.metadata().description.clone(), pixels })
}

fn example_card(ui: &mut Ui, example: Example, preview: Option<&ExamplePreview>) -> Response {
    let colours = Colours::of(ui);
    let response = ui.add(Button::new("").min_size(CARD_SIZE).corner_radius(7));
    let picture_rect = Rect::from_min_size(response.rect.min + Vec2::splat(6.0), PICTURE_SIZE);
    let painter = ui.painter_at(response.rect);
    painter.rect_filled(picture_rect, 4, colours.table);
    if let Some(preview) = preview {
        painter.image(preview.picture.id(), picture_rect, WHOLE_PICTURE, Color32::WHITE);
    }
    for (offset, text, size, colour) in
        [(6.0, example.name, 14.5, colours.strong), (25.0, example.summary, 12.0, colours.weak)]
    {
        let position = picture_rect.left_bottom() + vec2(2.0, offset);
        painter.text(position, Align2::LEFT_TOP, text, FontId::proportional(size), colour);
    }
    let help = preview.map_or(example.summary, |preview| &preview.description);
    explain(response, [example.name, help], None, String::new)
}

/// Returns whether the user started the tour or a generated world. The other buttons leave the welcome dialog open,
/// since they may still be cancelled or fail.
fn start_column(ui: &mut Ui, editor: EditorContext<'_>) -> bool {
    const GENERATE: &str = "Generate a world";
    ui.set_width(START_COLUMN_WIDTH);
    heading(ui, "Start");
    let colours = Colours::of(ui);
    let tour_button =
        wide_button(Icon::Compass, Command::Tour.label(), colours.on_accent).fill(colours.accent);
    let starts_tour = command_button(ui, editor, Command::Tour, tour_button).clicked();
    let generate_button = wide_button(Icon::Sparkles, GENERATE, colours.text);
    let help = "Let Doline generate land and caves, which you can then edit.";
    let generates = offer(ui, generate_button, [GENERATE, help], None).clicked();
    if generates {
        editor.send(FileRequest::NewMap(Grid::default()));
        editor.send(Command::Workspace(Workspace::Generate));
    }
    for (command, picture) in [(Command::New, Icon::FilePlus), (Command::Open, Icon::FolderOpen)] {
        command_button(ui, editor, command, wide_button(picture, command.label(), colours.text));
    }
    ui.add_space(6.0);
    recent_files(ui, editor);
    starts_tour || generates
}

fn wide_button<'a>(picture: Icon, label: &str, colour: Color32) -> Button<'a> {
    let contents = (icon(picture).color(colour), RichText::new(label).color(colour), Atom::grow());
    Button::new(contents).gap(10.0).min_size(vec2(START_COLUMN_WIDTH, 38.0))
}

fn recent_files(ui: &mut Ui, editor: EditorContext<'_>) {
    heading(ui, "Recent");
    let recent = &editor.preferences().recent;
    if recent.is_empty() {
        ui.weak("Maps that you open or save will be listed here.");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for path in recent.iter().take(MAX_RECENT_FILES) {
        let button =
            Button::new(path.file_name().unwrap_or_default().to_string_lossy()).frame_when_inactive(false);
        if ui.add(button.truncate()).on_hover_text(path.display().to_string()).clicked() {
            editor.send(FileRequest::Open(path.clone()));
        }
    }
}
