//! The middle of the window: the map being edited, and beside it the preview.

mod cursor;
mod preview_bars;
mod siege_marks;
mod tool_options;

use egui::{Align, Align2, Layout, Rect, Stroke, Ui, UiBuilder, vec2};

use super::canvas::{Canvas, Handling, Sight, Subject};
use super::studio::Studio;
use super::theme::{Colours, ON_MAP};
use crate::art::ShowThrough;
use crate::editor::{Editor, Pointer, Tab, Workspace};
use crate::grid::Coord;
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
    map: Canvas,
    preview: Canvas,
    pub hover: Option<Hover>,
    last_hover: Option<Hover>,
}

/// The map that the preview shows, if it has one yet.
pub(super) fn previewed(tab: &Tab) -> Option<&Map> {
    match tab.workspace() {
        Workspace::Paint => None,
        Workspace::Generate => tab.generator.as_ref()?.world()?.as_ref().ok(),
        Workspace::Siege => Some(tab.siege.timeline().map()),
    }
}

fn subject<'a>(editor: &Editor, map: &'a Map, layer: usize) -> Subject<'a> {
    let preferences = editor.preferences();
    let through = ShowThrough { above: preferences.shows_above, below: preferences.shows_below };
    Subject { map, layer, through, grid_lines: preferences.grid }
}

/// A strip of controls above or below a pane.
fn bar(ui: &mut Ui, name: &str, rect: Rect, controls: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, 0, Colours::of(ui).panel);
    let builder = UiBuilder::new().id_salt(name).max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let mut bar = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    bar.set_clip_rect(rect);
    controls(&mut bar);
}

impl Panes {
    pub fn forget(&mut self) {
        self.map.forget();
        self.preview.forget();
    }

    /// The column for the inspector: under the pointer, else last clicked, else last under the pointer.
    pub fn inspected(&self, tab: &Tab) -> Option<Hover> {
        let in_preview = self.last_hover.is_some_and(|hover| hover.in_preview);
        let hover = self.hover.or(tab.focus.map(|at| Hover { at, in_preview })).or(self.last_hover);
        let hover = hover.map(|hover| Hover { in_preview: hover.in_preview || !tab.shows_map(), ..hover });
        hover.filter(|hover| tab.document.map().grid().contains(hover.at))
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, studio: &mut Studio, shielded: bool) {
        let (whole, workspace) = (ui.max_rect(), editor.tab().workspace());
        let (top, rest) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
        let footer = if workspace == Workspace::Siege { BAR_HEIGHT } else { 0.0 };
        let (middle, bottom) = rest.split_top_bottom_at_y(rest.bottom() - footer);
        let divide = match workspace {
            Workspace::Paint => whole.right(),
            _ if !editor.tab().shows_map() => whole.left(),
            _ => whole.center().x.round(),
        };
        let [(options, header), (map_rect, preview_rect)] =
            [top, middle].map(|it| it.split_left_right_at_x(divide));
        let [has_map, has_preview] = [map_rect, preview_rect].map(|rect| rect.is_positive());

        // All input comes before any drawing, so that both panes show this frame's stroke and camera.
        let (grid, mut on_map) = (editor.tab().document.map().grid(), Handling::default());
        if has_map {
            bar(ui, "options", options, |ui| tool_options::show(ui, editor, studio));
            on_map =
                self.map.interact(ui, "Map pane", map_rect, grid, &mut editor.tab_mut().camera, shielded);
            on_map.pointer.iter().for_each(|pointer| editor.point(*pointer));
        }
        let mut hover =
            on_map.hover.and_then(|hex| grid.coord_within(hex)).map(|at| Hover { at, in_preview: false });
        if has_preview {
            bar(ui, "header", header, |ui| preview_bars::header(ui, editor));
            let camera = &mut editor.tab_mut().camera;
            let on_preview = self.preview.interact(ui, "Preview pane", preview_rect, grid, camera, shielded);
            for pointer in on_preview.pointer {
                if let Pointer::Press { hex, .. } = pointer {
                    grid.coord_within(hex).into_iter().for_each(|at| editor.click_preview(at));
                }
            }
            hover = hover.or(on_preview
                .hover
                .and_then(|hex| grid.coord_within(hex))
                .map(|at| Hover { at, in_preview: true }));
        }
        if workspace == Workspace::Siege {
            bar(ui, "transport", bottom, |ui| preview_bars::transport(ui, editor));
        }
        editor.update_preview();
        if std::mem::replace(&mut self.hover, hover) != hover {
            ui.ctx().request_repaint();
        }
        self.last_hover = hover.or(self.last_hover);

        let tab = editor.tab();
        let sight = Sight { rect: map_rect, camera: tab.camera, grid };
        if has_map {
            self.map.draw(ui, studio, &subject(editor, tab.document.shown(), tab.layer()), &sight);
            self.common_marks(ui, tab, &sight);
            cursor::flash(ui, tab, &sight);
            on_map.hover.into_iter().for_each(|hex| cursor::show(ui, editor, studio, &sight, hex));
        }
        if has_preview {
            self.draw_preview(ui, editor, studio, &Sight { rect: preview_rect, ..sight });
            ui.painter().vline(divide, top.top()..=middle.bottom(), Stroke::new(2.0, Colours::of(ui).line));
        }
    }

    fn draw_preview(&mut self, ui: &Ui, editor: &Editor, studio: &mut Studio, sight: &Sight) {
        let (tab, painter) = (editor.tab(), ui.painter_at(sight.rect));
        let say = |text| sight.plate(&painter, sight.rect.center(), Align2::CENTER_CENTER, text, ON_MAP.text);
        let Some(map) = previewed(tab).filter(|map| map.grid() == sight.grid) else {
            let failure = tab.generator.as_ref().and_then(|it| it.world()?.as_ref().err());
            return say(failure.map_or_else(|| "Working…".into(), |error| error.to_string()));
        };
        let layer = map.layer_index(tab.previewed_layer()).unwrap_or_else(|| map.surface());
        self.preview.draw(ui, studio, &subject(editor, map, layer), sight);
        self.common_marks(ui, tab, sight);
        if tab.workspace() == Workspace::Siege {
            siege_marks::show(
                &painter,
                tab,
                sight,
                layer,
                self.hover.filter(|it| it.in_preview).map(|it| it.at),
            );
        }
    }

    /// What both panes show, so that the eye finds the same place in each.
    fn common_marks(&self, ui: &Ui, tab: &Tab, sight: &Sight) {
        let painter = ui.painter_at(sight.rect);
        if tab.workspace() == Workspace::Siege {
            siege_marks::targets(&painter, tab, sight);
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
