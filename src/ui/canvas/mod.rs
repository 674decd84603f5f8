//! A pane that shows one layer of a map, at a cost that depends on the pane and not on the map.

mod detail;
mod graphics;
mod keys;
mod lettering;
mod plain;
mod pointer;
mod sheet;
mod sight;
mod studio;
mod subject;
mod texture;

use egui::{Rect, Role, Sense, Ui, WidgetInfo};
pub(super) use graphics::Graphics;
pub(super) use lettering::legend;
use pointer::Grip;
pub(super) use pointer::InputMode;
use sheet::Sheet;
pub(super) use sight::Sight;
pub(super) use studio::{Studio, upload};
pub(super) use subject::Subject;

use crate::editor::{Camera, PointerEvent};
use crate::grid::{Grid, Hex, Point};

/// What the user did in a pane this frame.
#[derive(Default)]
pub(super) struct Handling {
    pub pointer: Vec<PointerEvent>,
    pub hover: Option<Hex>,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Made when it is first drawn.
    sheet: Option<Sheet>,
    grip: Grip,
    caret: keys::Caret,
    is_overview: bool,
}

impl Canvas {
    /// One that always shows the whole map.
    pub fn overview() -> Self {
        Self { is_overview: true, ..Self::default() }
    }

    /// `name` is what a screen reader calls the pane.
    pub fn interact(
        &mut self,
        ui: &Ui,
        name: &str,
        rect: Rect,
        grid: Grid,
        camera: &mut Camera,
        mode: InputMode,
    ) -> Handling {
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        camera.frame(grid, Point::new(rect.width(), rect.height()));
        let mut sight = Sight::new(rect, *camera, grid);
        let (mut pointer, hover) = self.grip.read(ui, &mut sight, mode);
        let hover = self.caret.read(&response, &mut sight, &mut pointer).or(hover);
        *camera = sight.camera;
        Handling { pointer, hover }
    }

    pub fn draw_hexes(&mut self, ui: &Ui, studio: &mut Studio, subject: &Subject<'_>, sight: &Sight) {
        if let Some(graphics) = studio.graphics.as_mut() {
            let sheet = self.sheet.get_or_insert_with(|| Sheet::new(graphics, subject, self.is_overview));
            subject.with_scene(|scene| sheet.paint(ui, graphics, &mut studio.art, subject, scene, sight));
        }
    }

    pub fn draw(&mut self, ui: &Ui, studio: &mut Studio, subject: &Subject<'_>, sight: &Sight) {
        self.draw_hexes(ui, studio, subject, sight);
        let painter = ui.painter_at(sight.rect);
        lettering::marks(&painter, sight, subject);
        subject.with_scene(|scene| {
            lettering::beacons(&painter, sight, scene);
            lettering::names(&painter, sight, scene);
        });
    }

    /// Frees its textures, whose stacks also mean nothing once the art has started again.
    pub fn forget(&mut self) {
        self.sheet = None;
    }
}
