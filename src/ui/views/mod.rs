//! The middle of the window: the map being edited, and beside it the preview or the other layers.

mod editing_marks;
mod gallery_view;
mod generator_marks;
mod lab_marks;
mod preview_bars;
mod siege_marks;
mod tool_options_bar;

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, ColorImage, Layout, Rect, Stroke, TextureHandle, TextureOptions, Ui, UiBuilder,
    vec2,
};

use super::render::ArtCache;
use super::render::{Canvas, CanvasInput, InputMode, LayerDrawing, Viewport, legend};
use super::theme::{Colours, ON_MAP};
use super::widgets::WHOLE_PICTURE;
use crate::editor::{Camera, Command, Editor, PointerEvent, Tab, Workspace};
use crate::grid::{Coord, Grid, Hex};
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use gallery_view::GalleryPane;

const BAR_HEIGHT: f32 = 34.0;

/// A hex under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HoveredHex {
    pub at: Coord,
    pub in_preview: bool,
}

#[derive(Default)]
pub(super) struct Panes {
    /// One for each layer in view.
    maps: Vec<Canvas>,
    /// One for each layer in view of the preview.
    previews: Vec<Canvas>,
    gallery: GalleryPane,
    /// The picture being traced, with its texture.
    tracing: Option<(Arc<image::RgbaImage>, TextureHandle)>,
    pub hover: Option<HoveredHex>,
    last_hover: Option<HoveredHex>,
    /// A hex that the pointer is on in some panel.
    pub hover_elsewhere: Option<Coord>,
}

/// The map that the preview shows, if it has one yet.
pub(super) fn previewed_map(tab: &Tab) -> Option<&Map> {
    match tab.workspace() {
        Workspace::Paint => None,
        Workspace::Generate => tab.generator.as_ref()?.shown(),
        Workspace::Siege => Some(tab.siege.timeline().map()),
    }
    .filter(|map| map.grid() == tab.document.map().grid())
}

fn interact(
    canvas: &mut Canvas,
    ui: &Ui,
    name: &str,
    rect: Rect,
    grid: Grid,
    camera: &mut Camera,
    mode: InputMode,
) -> CanvasInput {
    let mut viewport = Viewport::new(rect, *camera, grid);
    let input = canvas.interact(ui, name, &mut viewport, mode);
    *camera = viewport.camera;
    input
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

/// The layers that a preview of `map` shows, each with its part of `area`.
fn preview_panes(tab: &Tab, map: &Map, area: Rect) -> Vec<(Id, Rect)> {
    let layers = tab.previewed_layers(map);
    layers
        .iter()
        .map(|layer| map.layer(*layer).id().clone())
        .zip(tiles(area, layers.len(), map.grid()))
        .collect()
}

/// Frames one of several panes, and names its layer at the right, where no other caption goes.
fn caption(ui: &Ui, viewport: &Viewport, name: String, is_current: bool) {
    let (painter, colours) = (ui.painter_at(viewport.rect), Colours::of(ui));
    let frame = if is_current { colours.accent } else { colours.line };
    painter.rect_stroke(viewport.rect, 0, (1.0, frame), egui::StrokeKind::Inside);
    let ink = if is_current { ON_MAP.focus } else { ON_MAP.text };
    viewport.plate(&painter, viewport.rect.right_top(), Align2::RIGHT_TOP, name, ink);
}

fn tour_marks(painter: &egui::Painter, editor: &Editor, viewport: &Viewport, in_preview: bool) {
    let hexes = editor.tour().map_or(&[][..], |stop| stop.hexes(editor.tab().document.map(), in_preview));
    viewport.fill(painter, hexes.iter().copied(), ON_MAP.held.gamma_multiply(0.4));
    viewport.outline(painter, hexes.iter().copied(), Stroke::new(3.0, ON_MAP.held));
}

impl Panes {
    pub fn forget(&mut self) {
        self.maps.iter_mut().chain(&mut self.previews).for_each(Canvas::forget);
    }

    /// The column for the inspector: under the pointer, else last clicked, else last under the pointer.
    pub fn inspected(&self, tab: &Tab) -> Option<HoveredHex> {
        let in_preview = self.last_hover.is_some_and(|hover| hover.in_preview);
        let hover = self.hover.or(tab.focus.map(|at| HoveredHex { at, in_preview })).or(self.last_hover);
        let hover =
            hover.map(|hover| HoveredHex { in_preview: hover.in_preview || !tab.shows_map(), ..hover });
        hover.filter(|hover| tab.document.map().grid().contains(hover.at))
    }

    /// All input comes before any drawing, so that every pane shows this frame's stroke and camera.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache, shielded: bool) {
        let (whole, workspace, grid) =
            (ui.max_rect(), editor.tab().workspace(), editor.tab().document.map().grid());
        let mode = InputMode { is_blocked: shielded, scrolling: editor.preferences().scrolling };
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
            bar(ui, "options", options, |ui| tool_options_bar::show(ui, editor, art));
        }
        let is_kept_shown =
            editor.tab().siege.lab.baseline_run.value().is_some_and(|(map, _)| map.grid() == grid);
        let layers =
            if map_area.is_positive() && !is_kept_shown { editor.tab().layers_in_view() } else { Vec::new() };
        let panes: Vec<_> = layers.iter().copied().zip(tiles(map_area, layers.len(), grid)).collect();
        let on_map = self.handle_maps(ui, editor, &panes, mode);
        let mut hover = on_map
            .and_then(|(_, hex)| grid.coord(hex))
            .or(self.hover_elsewhere.take())
            .map(|at| HoveredHex { at, in_preview: false });
        let kept = editor.tab().siege.lab.baseline_run.value().filter(|_| is_kept_shown);
        let kept_panes =
            kept.map_or_else(Vec::new, |(_, run)| preview_panes(editor.tab(), run.map(), map_area));
        self.maps.resize_with(panes.len().max(kept_panes.len()), Canvas::default);
        for (canvas, (layer, rect)) in self.maps.iter_mut().zip(&kept_panes) {
            let name = if kept_panes.len() == 1 {
                "Pane of A".into()
            } else {
                format!("{} pane of A", layer.title())
            };
            interact(canvas, ui, &name, *rect, grid, &mut editor.tab_mut().camera, mode);
        }
        if preview_rect.is_positive() {
            bar(ui, "header", header, |ui| preview_bars::header(ui, editor));
        }
        let browses = workspace == Workspace::Generate && editor.is_on(Command::Gallery) == Some(true);
        if browses {
            self.gallery.show(ui, editor, preview_rect);
        } else if preview_rect.is_positive() {
            hover = hover.or(self.handle_preview(ui, editor, preview_rect, mode));
        }
        if bottom.is_positive() {
            bar(ui, "transport", bottom, |ui| preview_bars::transport(ui, editor));
        }
        editor.refresh();
        if std::mem::replace(&mut self.hover, hover) != hover {
            ui.ctx().request_repaint();
        }
        self.last_hover = hover.or(self.last_hover);

        // A button of a bar may have put another map in place, which the next frame will show.
        let (camera, map) = (editor.tab().camera, editor.tab().document.shown());
        for (number, &(layer, rect)) in
            panes.iter().enumerate().filter(|(_, pane)| map.grid() == grid && map.has_layer(pane.0))
        {
            let viewport = Viewport::new(rect, camera, grid);
            self.draw_map(ui, editor, art, (number, layer), &viewport);
            on_map
                .filter(|it| it.0 == layer)
                .into_iter()
                .for_each(|(_, hex)| editing_marks::show(ui, editor, art, &viewport, layer, hex));
        }
        for (number, (layer, rect)) in kept_panes.iter().enumerate() {
            self.draw_kept(ui, editor, art, (number, layer), &Viewport::new(*rect, camera, grid));
        }
        if preview_rect.is_positive() && !browses {
            let panes = preview_panes(editor.tab(), previewed_map(editor.tab()).unwrap_or(map), preview_rect);
            self.previews.resize_with(panes.len(), Canvas::default);
            for (number, (layer, rect)) in panes.iter().enumerate() {
                self.draw_preview(ui, editor, art, (number, layer), &Viewport::new(*rect, camera, grid));
            }
            ui.painter().vline(divide, top.top()..=middle.bottom(), Stroke::new(2.0, Colours::of(ui).line));
        }
    }

    /// Gives the layer and hex under the pointer. A click in a layer's pane makes that the current layer.
    fn handle_maps(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        panes: &[(LayerIndex, Rect)],
        mode: InputMode,
    ) -> Option<(LayerIndex, Hex)> {
        self.maps.resize_with(panes.len().max(self.maps.len()), Canvas::default);
        let mut hover = None;
        for (canvas, &(layer, rect)) in self.maps.iter_mut().zip(panes) {
            let map = editor.tab().document.map();
            let name = if panes.len() == 1 {
                "Map pane".into()
            } else {
                format!("{} pane", map.layer(layer).kind.name)
            };
            let handling = interact(canvas, ui, &name, rect, map.grid(), &mut editor.tab_mut().camera, mode);
            for pointer in handling.events {
                if matches!(pointer, PointerEvent::Press(..) | PointerEvent::Pick(_))
                    && layer != editor.tab().layer()
                {
                    editor.select_layer(layer);
                }
                editor.point(pointer);
            }
            hover = hover.or(handling.hover.map(|hex| (layer, hex)));
        }
        editor.point(PointerEvent::Hover(
            hover.filter(|(layer, _)| *layer == editor.tab().layer()).map(|(_, hex)| hex),
        ));
        hover
    }

    /// A click in a layer's pane makes that the previewed layer.
    fn handle_preview(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        area: Rect,
        mode: InputMode,
    ) -> Option<HoveredHex> {
        let (tab, mut hover) = (editor.tab(), None);
        let grid = tab.document.map().grid();
        let panes = preview_panes(tab, previewed_map(tab).unwrap_or(tab.document.map()), area);
        self.previews.resize_with(panes.len(), Canvas::default);
        for (canvas, (layer, rect)) in self.previews.iter_mut().zip(&panes) {
            let name = if panes.len() == 1 {
                "Preview pane".into()
            } else {
                format!("{} preview pane", layer.title())
            };
            let handling = interact(canvas, ui, &name, *rect, grid, &mut editor.tab_mut().camera, mode);
            for pointer in handling.events {
                let (PointerEvent::Press(hex, _) | PointerEvent::Pick(hex)) = pointer else { continue };
                if panes.len() > 1 {
                    editor.tab_mut().preview_layer = None;
                    editor.view_layer(layer);
                }
                match (pointer, grid.coord(hex)) {
                    (PointerEvent::Press(..), Some(at)) => editor.click_preview(at),
                    (PointerEvent::Pick(_), at) => editor.tab_mut().focus = at,
                    _ => {}
                }
            }
            hover = hover.or(handling.hover);
        }
        Some(HoveredHex { at: grid.coord(hover?)?, in_preview: true })
    }

    fn draw_map(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        art: &mut ArtCache,
        (pane, layer): (usize, LayerIndex),
        viewport: &Viewport,
    ) {
        let (tab, painter) = (editor.tab(), ui.painter_at(viewport.rect));
        let name = tab.document.shown().layer(layer).kind.name.clone();
        if tab.is_hidden(layer) {
            return viewport.plate(
                &painter,
                viewport.rect.center(),
                Align2::CENTER_CENTER,
                format!("{name} is hidden"),
                ON_MAP.text,
            );
        }
        let mut drawing = LayerDrawing::with_view_settings(editor, tab.document.shown(), layer);
        (drawing.selection, drawing.options.symmetry) =
            (Some(tab.document.shown_selection()), editor.tools.settings.symmetry);
        drawing.options.heat = tab.heat(editor.page());
        self.maps[pane].draw(ui, art, &drawing, viewport);
        self.draw_tracing(ui, tab, viewport);
        self.common_marks(ui, tab, tab.document.shown(), viewport);
        tour_marks(&painter, editor, viewport, false);
        editing_marks::standing_marks(&painter, editor, viewport, layer);
        generator_marks::locks(&painter, tab, viewport, tab.document.shown().layer(layer).id());
        lab_marks::show(&painter, editor, viewport, layer, false);
        if pane == 0 {
            legend(&painter, viewport.rect, &drawing);
        }
        if self.maps.len() > 1 {
            caption(ui, viewport, name, layer == tab.layer());
        }
    }

    /// The siege that the preview is compared with, in the place of the map.
    fn draw_kept(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        art: &mut ArtCache,
        (pane, layer): (usize, &Id),
        viewport: &Viewport,
    ) {
        let Some((_, kept)) =
            editor.tab().siege.lab.baseline_run.value().filter(|(map, _)| map.grid() == viewport.grid)
        else {
            return;
        };
        let (map, painter) = (kept.map(), ui.painter_at(viewport.rect));
        let layer = map.layer_index(layer).unwrap_or_else(|| map.surface());
        let mut drawing = LayerDrawing::with_view_settings(editor, map, layer);
        drawing.options.overlay = None;
        self.maps[pane].draw(ui, art, &drawing, viewport);
        self.common_marks(ui, editor.tab(), map, viewport);
        lab_marks::causes(&painter, kept, viewport, None);
        lab_marks::show(&painter, editor, viewport, layer, false);
        if self.maps.len() > 1 {
            caption(ui, viewport, map.layer(layer).kind.name.clone(), false);
        }
    }

    fn draw_tracing(&mut self, ui: &Ui, tab: &Tab, viewport: &Viewport) {
        let tracing = tab.view.tracing.as_ref();
        self.tracing
            .take_if(|(loaded, _)| tracing.is_none_or(|tracing| !Arc::ptr_eq(loaded, &tracing.picture)));
        let Some(tracing) = tracing else { return };
        let (_, texture) = self.tracing.get_or_insert_with(|| {
            let size = [tracing.picture.width(), tracing.picture.height()].map(|side| side as usize);
            let pixels = ColorImage::from_rgba_unmultiplied(size, &tracing.picture);
            (Arc::clone(&tracing.picture), ui.ctx().load_texture("", pixels, TextureOptions::LINEAR))
        });
        let [low, high] = tracing.corners(viewport.grid.bounds());
        let shift =
            viewport.grid.nearest_point((low + high) / 2.0, viewport.camera.centre) - (low + high) / 2.0;
        let rect = Rect::from_min_max(viewport.to_screen(low + shift), viewport.to_screen(high + shift));
        ui.painter_at(viewport.rect).image(
            texture.id(),
            rect,
            WHOLE_PICTURE,
            Color32::WHITE.gamma_multiply(tracing.place.opacity),
        );
    }

    fn draw_preview(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        art: &mut ArtCache,
        (pane, id): (usize, &Id),
        viewport: &Viewport,
    ) {
        let (tab, painter) = (editor.tab(), ui.painter_at(viewport.rect));
        let generator = tab.generator.as_ref().filter(|_| tab.workspace() == Workspace::Generate);
        let Some(map) = previewed_map(tab).filter(|map| map.grid() == viewport.grid) else {
            let failure = generator.and_then(|it| it.failure());
            let text = failure.map_or_else(|| "Working…".into(), |error| error.to_string());
            return viewport.plate(
                &painter,
                viewport.rect.center(),
                Align2::CENTER_CENTER,
                text,
                ON_MAP.text,
            );
        };
        let layer = map.layer_index(id).unwrap_or_else(|| map.surface());
        let mut drawing = LayerDrawing::with_view_settings(editor, map, layer);
        // They were numbered on the map, and say nothing of the preview.
        drawing.options.networks = None;
        drawing.options.field = generator.and_then(|it| it.part_preview()?.field.clone());
        // Alone, it also takes the colours that the map would have.
        let of_map =
            || tab.heat(editor.page()).filter(|_| tab.workspace() == Workspace::Siege && !tab.shows_map());
        drawing.options.heat = tab.lab.heat(editor.page(), true).or_else(of_map);
        self.previews[pane].draw(ui, art, &drawing, viewport);
        if drawing.options.heat.is_some() && pane == 0 {
            legend(&painter, viewport.rect, &drawing);
        }
        if let Some(generator) = generator {
            generator_marks::locks(&painter, tab, viewport, id);
            generator_marks::show(&painter, generator, viewport);
        }
        self.common_marks(ui, tab, map, viewport);
        tour_marks(&painter, editor, viewport, true);
        if tab.workspace() == Workspace::Siege {
            siege_marks::show(
                &painter,
                editor,
                viewport,
                layer,
                self.hover.filter(|it| it.in_preview).map(|it| it.at),
            );
            lab_marks::show(&painter, editor, viewport, layer, true);
        }
        if self.previews.len() > 1 {
            caption(ui, viewport, map.layer(layer).kind.name.clone(), id == tab.previewed_layer());
        }
    }

    /// What all panes show, so that the eye finds the same place in each.
    fn common_marks(&self, ui: &Ui, tab: &Tab, map: &Map, viewport: &Viewport) {
        let painter = ui.painter_at(viewport.rect);
        if tab.workspace() == Workspace::Siege {
            siege_marks::targets(&painter, tab, map, viewport);
        }
        match self.hover {
            Some(hover) => {
                viewport.outline(&painter, [hover.at], Stroke::new(1.0, ON_MAP.cursor.gamma_multiply(0.7)))
            }
            None => viewport.outline(
                &painter,
                self.inspected(tab).map(|it| it.at),
                Stroke::new(1.5, ON_MAP.focus),
            ),
        }
    }
}
