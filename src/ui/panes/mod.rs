//! The middle of the window: the map being edited, and beside it the preview or the other layers.

mod cursor;
mod lab_marks;
mod preview_bars;
mod scope_marks;
mod siege_marks;
mod tool_options;

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, ColorImage, Layout, Rect, Stroke, TextureHandle, TextureOptions, Ui, UiBuilder,
    vec2,
};

use super::canvas::Studio;
use super::canvas::{Canvas, Sight, Subject, legend};
use super::recipe::GalleryPane;
use super::theme::{Colours, ON_MAP};
use super::widgets::WHOLE_PICTURE;
use crate::editor::{Command, Editor, Pointer, Tab, Workspace};
use crate::grid::{Coord, Grid, Hex};
use crate::map::Map;

const BAR_HEIGHT: f32 = 34.0;

/// A hex under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hover {
    pub at: Coord,
    pub in_preview: bool,
}

#[derive(Default)]
pub(super) struct Panes {
    /// One for each layer in view.
    maps: Vec<Canvas>,
    preview: Canvas,
    gallery: GalleryPane,
    /// The picture being traced, with its texture.
    tracing: Option<(Arc<image::RgbaImage>, TextureHandle)>,
    pub hover: Option<Hover>,
    last_hover: Option<Hover>,
    /// A hex that the pointer is on in some panel.
    pub hover_elsewhere: Option<Coord>,
}

/// The map that the preview shows, if it has one yet.
pub(super) fn previewed(tab: &Tab) -> Option<&Map> {
    match tab.workspace() {
        Workspace::Paint => None,
        Workspace::Generate => tab.generator.as_ref()?.shown(),
        Workspace::Siege => Some(tab.siege.timeline().map()),
    }
    .filter(|map| map.grid() == tab.document.map().grid())
}

/// A strip of controls above or below a pane.
fn bar(ui: &mut Ui, name: &str, rect: Rect, controls: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, 0, Colours::of(ui).panel);
    let builder = UiBuilder::new().id_salt(name).max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let mut bar = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    bar.set_clip_rect(rect);
    controls(&mut bar);
}

/// Equal panes, in as many columns as show the map largest.
fn tiles(area: Rect, count: usize, grid: Grid) -> impl Iterator<Item = Rect> {
    let [low, high] = grid.bounds();
    let size =
        move |across: usize| (area.size() / vec2(across as f32, count.div_ceil(across) as f32)).floor();
    let scale = |across: &usize| (size(*across) / vec2(high.x - low.x, high.y - low.y)).min_elem();
    let across = (1..=count).max_by(|one, other| scale(one).total_cmp(&scale(other))).unwrap_or(1);
    (0..count).map(move |tile| {
        Rect::from_min_size(
            area.min + size(across) * vec2((tile % across) as f32, (tile / across) as f32),
            size(across),
        )
    })
}

fn tour_marks(painter: &egui::Painter, editor: &Editor, sight: &Sight, in_preview: bool) {
    let hexes = editor.tour().map_or(&[][..], |stop| stop.hexes(editor.tab().document.map(), in_preview));
    sight.fill(painter, hexes.iter().copied(), ON_MAP.held.gamma_multiply(0.4));
    sight.outline(painter, hexes.iter().copied(), Stroke::new(3.0, ON_MAP.held));
}

impl Panes {
    pub fn forget(&mut self) {
        self.maps.iter_mut().chain([&mut self.preview]).for_each(Canvas::forget);
    }

    /// The column for the inspector: under the pointer, else last clicked, else last under the pointer.
    pub fn inspected(&self, tab: &Tab) -> Option<Hover> {
        let in_preview = self.last_hover.is_some_and(|hover| hover.in_preview);
        let hover = self.hover.or(tab.focus.map(|at| Hover { at, in_preview })).or(self.last_hover);
        let hover = hover.map(|hover| Hover { in_preview: hover.in_preview || !tab.shows_map(), ..hover });
        hover.filter(|hover| tab.document.map().grid().contains(hover.at))
    }

    /// All input comes before any drawing, so that every pane shows this frame's stroke and camera.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, studio: &mut Studio, shielded: bool) {
        let (whole, workspace, grid) =
            (ui.max_rect(), editor.tab().workspace(), editor.tab().document.map().grid());
        let (top, rest) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
        let (middle, bottom) = rest.split_top_bottom_at_y(
            rest.bottom() - if workspace == Workspace::Siege { BAR_HEIGHT } else { 0.0 },
        );
        let divide = match workspace {
            Workspace::Paint => whole.right(),
            _ if !editor.tab().shows_map() => whole.left(),
            _ => whole.center().x.round(),
        };
        let [(options, header), (map_area, preview_rect)] =
            [top, middle].map(|it| it.split_left_right_at_x(divide));
        if options.is_positive() {
            bar(ui, "options", options, |ui| tool_options::show(ui, editor, studio));
        }
        let is_kept_shown = editor.tab().lab.baseline_run.value().is_some_and(|(map, _)| map.grid() == grid);
        let layers =
            if map_area.is_positive() && !is_kept_shown { editor.tab().layers_in_view() } else { Vec::new() };
        let panes: Vec<_> = layers.iter().copied().zip(tiles(map_area, layers.len(), grid)).collect();
        let on_map = self.handle_maps(ui, editor, &panes, shielded);
        let mut hover = on_map
            .and_then(|(_, hex)| grid.coord(hex))
            .or(self.hover_elsewhere.take())
            .map(|at| Hover { at, in_preview: false });
        if is_kept_shown {
            self.maps[0].interact(ui, "Pane of A", map_area, grid, &mut editor.tab_mut().camera, shielded);
        }
        if preview_rect.is_positive() {
            bar(ui, "header", header, |ui| preview_bars::header(ui, editor));
        }
        let browses = workspace == Workspace::Generate && editor.is_on(Command::Gallery) == Some(true);
        if browses {
            self.gallery.show(ui, editor, preview_rect);
        } else if preview_rect.is_positive() {
            hover = hover.or(self.handle_preview(ui, editor, preview_rect, shielded));
        }
        if bottom.is_positive() {
            bar(ui, "transport", bottom, |ui| preview_bars::transport(ui, editor));
        }
        editor.follow_changes();
        if std::mem::replace(&mut self.hover, hover) != hover {
            ui.ctx().request_repaint();
        }
        self.last_hover = hover.or(self.last_hover);

        // A button of a bar may have put another map in place, which the next frame will show.
        let (camera, map) = (editor.tab().camera, editor.tab().document.shown());
        for (number, &(layer, rect)) in
            panes.iter().enumerate().filter(|(_, pane)| map.grid() == grid && pane.0 < map.layers().len())
        {
            let sight = Sight::new(rect, camera, grid);
            self.draw_map(ui, editor, studio, (number, layer), &sight);
            on_map
                .filter(|it| it.0 == layer)
                .into_iter()
                .for_each(|(_, hex)| cursor::show(ui, editor, studio, &sight, layer, hex));
        }
        if is_kept_shown {
            self.draw_kept(ui, editor, studio, &Sight::new(map_area, camera, grid));
        }
        if preview_rect.is_positive() && !browses {
            self.draw_preview(ui, editor, studio, &Sight::new(preview_rect, camera, grid));
            ui.painter().vline(divide, top.top()..=middle.bottom(), Stroke::new(2.0, Colours::of(ui).line));
        }
    }

    /// Gives the layer and hex under the pointer. A click in a layer's pane makes that the current layer.
    fn handle_maps(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        panes: &[(usize, Rect)],
        shielded: bool,
    ) -> Option<(usize, Hex)> {
        self.maps.resize_with(panes.len().max(1), Canvas::default);
        let mut hover = None;
        for (canvas, &(layer, rect)) in self.maps.iter_mut().zip(panes) {
            let map = editor.tab().document.map();
            let name = if panes.len() == 1 {
                "Map pane".into()
            } else {
                format!("{} pane", map.layers()[layer].kind.name)
            };
            let handling =
                canvas.interact(ui, &name, rect, map.grid(), &mut editor.tab_mut().camera, shielded);
            for pointer in handling.pointer {
                if matches!(pointer, Pointer::Press(..) | Pointer::Pick(_)) && layer != editor.tab().layer() {
                    editor.select_layer(layer);
                }
                editor.point(pointer);
            }
            hover = hover.or(handling.hover.map(|hex| (layer, hex)));
        }
        editor.point(Pointer::Hover(
            hover.filter(|(layer, _)| *layer == editor.tab().layer()).map(|(_, hex)| hex),
        ));
        hover
    }

    fn handle_preview(&mut self, ui: &Ui, editor: &mut Editor, rect: Rect, shielded: bool) -> Option<Hover> {
        let grid = editor.tab().document.map().grid();
        let handling =
            self.preview.interact(ui, "Preview pane", rect, grid, &mut editor.tab_mut().camera, shielded);
        for pointer in handling.pointer {
            match pointer {
                Pointer::Press(hex, _) => grid.coord(hex).into_iter().for_each(|at| editor.click_preview(at)),
                Pointer::Pick(hex) => editor.tab_mut().focus = grid.coord(hex),
                _ => {}
            }
        }
        Some(Hover { at: grid.coord(handling.hover?)?, in_preview: true })
    }

    fn draw_map(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        studio: &mut Studio,
        (pane, layer): (usize, usize),
        sight: &Sight,
    ) {
        let (tab, painter) = (editor.tab(), ui.painter_at(sight.rect));
        let name = tab.document.shown().layers()[layer].kind.name.clone();
        if tab.is_hidden(layer) {
            return sight.plate(
                &painter,
                sight.rect.center(),
                Align2::CENTER_CENTER,
                format!("{name} is hidden"),
                ON_MAP.text,
            );
        }
        let mut subject = Subject::viewed(editor, tab.document.shown(), layer);
        (subject.selection, subject.look.symmetry) =
            (Some(tab.document.shown_selection()), editor.tools.settings.symmetry);
        subject.look.heat = tab.heat(editor.page());
        self.maps[pane].draw(ui, studio, &subject, sight);
        self.draw_tracing(ui, tab, sight);
        self.common_marks(ui, tab, tab.document.shown(), sight);
        tour_marks(&painter, editor, sight, false);
        cursor::standing_marks(&painter, editor, sight, layer);
        scope_marks::locks(&painter, tab, sight);
        lab_marks::show(&painter, editor, sight, layer, false);
        if pane == 0 {
            legend(&painter, sight.rect, &subject);
        }
        if self.maps.len() > 1 {
            let (colours, is_current) = (Colours::of(ui), layer == tab.layer());
            painter.rect_stroke(
                sight.rect,
                0,
                (1.0, if is_current { colours.accent } else { colours.line }),
                egui::StrokeKind::Inside,
            );
            sight.plate(
                &painter,
                sight.rect.left_top(),
                Align2::LEFT_TOP,
                name,
                if is_current { ON_MAP.focus } else { ON_MAP.text },
            );
        }
    }

    /// The siege that the preview is compared with, in the place of the map.
    fn draw_kept(&mut self, ui: &Ui, editor: &Editor, studio: &mut Studio, sight: &Sight) {
        let Some((_, kept)) =
            editor.tab().lab.baseline_run.value().filter(|(map, _)| map.grid() == sight.grid)
        else {
            return;
        };
        let (map, painter) = (kept.map(), ui.painter_at(sight.rect));
        let layer = map.layer_index(editor.tab().previewed_layer()).unwrap_or_else(|| map.surface());
        let mut subject = Subject::viewed(editor, map, layer);
        subject.look.overlay = None;
        self.maps[0].draw(ui, studio, &subject, sight);
        self.common_marks(ui, editor.tab(), map, sight);
        lab_marks::causes(&painter, kept, sight, None);
        lab_marks::show(&painter, editor, sight, layer, false);
    }

    fn draw_tracing(&mut self, ui: &Ui, tab: &Tab, sight: &Sight) {
        let tracing = tab.view.tracing.as_ref();
        self.tracing
            .take_if(|(loaded, _)| tracing.is_none_or(|tracing| !Arc::ptr_eq(loaded, &tracing.picture)));
        let Some(tracing) = tracing else { return };
        let (_, texture) = self.tracing.get_or_insert_with(|| {
            let size = [tracing.picture.width(), tracing.picture.height()].map(|side| side as usize);
            let pixels = ColorImage::from_rgba_unmultiplied(size, &tracing.picture);
            (Arc::clone(&tracing.picture), ui.ctx().load_texture("", pixels, TextureOptions::LINEAR))
        });
        let [low, high] = tracing.corners(sight.grid.bounds());
        let shift = sight.grid.nearest_point((low + high) / 2.0, sight.camera.centre) - (low + high) / 2.0;
        let rect = Rect::from_min_max(sight.screen(low + shift), sight.screen(high + shift));
        ui.painter_at(sight.rect).image(
            texture.id(),
            rect,
            WHOLE_PICTURE,
            Color32::WHITE.gamma_multiply(tracing.opacity),
        );
    }

    fn draw_preview(&mut self, ui: &Ui, editor: &Editor, studio: &mut Studio, sight: &Sight) {
        let (tab, painter) = (editor.tab(), ui.painter_at(sight.rect));
        let generator = tab.generator.as_ref().filter(|_| tab.workspace() == Workspace::Generate);
        let Some(map) = previewed(tab).filter(|map| map.grid() == sight.grid) else {
            let failure = generator.and_then(|it| it.failure());
            let text = failure.map_or_else(|| "Working…".into(), |error| error.to_string());
            return sight.plate(&painter, sight.rect.center(), Align2::CENTER_CENTER, text, ON_MAP.text);
        };
        let layer = map.layer_index(tab.previewed_layer()).unwrap_or_else(|| map.surface());
        let mut subject = Subject::viewed(editor, map, layer);
        // They were numbered on the map, and say nothing of the preview.
        subject.look.networks = None;
        subject.look.field = generator.and_then(|it| it.study()?.field.clone());
        // Alone, it also takes the colours that the map would have.
        let of_map =
            || tab.heat(editor.page()).filter(|_| tab.workspace() == Workspace::Siege && !tab.shows_map());
        subject.look.heat = tab.lab.heat(editor.page(), true).or_else(of_map);
        self.preview.draw(ui, studio, &subject, sight);
        if subject.look.heat.is_some() {
            legend(&painter, sight.rect, &subject);
        }
        if let Some(generator) = generator {
            scope_marks::show(&painter, tab, generator, sight);
        }
        self.common_marks(ui, tab, map, sight);
        tour_marks(&painter, editor, sight, true);
        if tab.workspace() == Workspace::Siege {
            siege_marks::show(
                &painter,
                editor,
                sight,
                layer,
                self.hover.filter(|it| it.in_preview).map(|it| it.at),
            );
            lab_marks::show(&painter, editor, sight, layer, true);
        }
    }

    /// What all panes show, so that the eye finds the same place in each.
    fn common_marks(&self, ui: &Ui, tab: &Tab, map: &Map, sight: &Sight) {
        let painter = ui.painter_at(sight.rect);
        if tab.workspace() == Workspace::Siege {
            siege_marks::targets(&painter, tab, map, sight);
        }
        match self.hover {
            Some(hover) => {
                sight.outline(&painter, [hover.at], Stroke::new(1.0, ON_MAP.cursor.gamma_multiply(0.7)))
            }
            None => {
                sight.outline(&painter, self.inspected(tab).map(|it| it.at), Stroke::new(1.5, ON_MAP.focus))
            }
        }
    }
}
