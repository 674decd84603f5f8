//! The button of one ink: its picture, its name, and a star if it is a favourite.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::editor::{EditorContext, Ink, PreferenceRequest, ToolRequest};
use crate::map::{Class, Plane};
use crate::ui::render::ArtCache;
use crate::ui::theme::{Colours, icon_family};
use crate::ui::widgets::{WHOLE_PICTURE, button, explain};

const PICTURE_SIDE: f32 = 42.0;
/// A name with more characters than this is broken into two lines, and a word with more is set smaller.
const MAX_LINE_LENGTH: usize = 9;

/// An ink can be in each of these at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InkList {
    Categories,
    Favourites,
    /// The swatches of this list are small, and have no caption.
    Recent,
}

pub(super) struct Swatch<'a> {
    pub ink: &'a Ink,
    pub list: InkList,
    pub is_held: bool,
    pub is_favourite: bool,
}

/// The words for the control that makes an ink a favourite, or takes that back.
pub(super) fn favourite_words(is_favourite: bool) -> [&'static str; 2] {
    if is_favourite {
        ["Remove from the favourites", "It will still be listed in its category"]
    } else {
        ["Add to the favourites", "List it at the top of the palette"]
    }
}

/// Draws the button of one ink. It is painted by hand, because an `egui::Button` costs several times as much and the
/// palette has scores of them.
pub(super) fn show(ui: &Ui, editor: EditorContext<'_>, art: &mut ArtCache, swatch: &Swatch<'_>, rect: Rect) {
    let Swatch { ink, list, is_held, is_favourite } = *swatch;
    let layer = editor.tab().layer();
    let map = editor.tab().document.map();
    let name = ink.name(map);
    let label = match list {
        InkList::Categories => name.clone(),
        InkList::Favourites => format!("{name}, a favourite"),
        InkList::Recent => format!("{name}, chosen lately"),
    };
    let response = ui.interact(rect, ui.scope_id().with((ink, list)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, &label));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        if is_held || response.hovered() || response.has_focus() {
            let visuals = ui.style().interact_selectable(&response, is_held);
            painter.rect(
                rect,
                visuals.corner_radius,
                visuals.weak_bg_fill,
                visuals.bg_stroke,
                StrokeKind::Inside,
            );
        }
        let picture = if list == InkList::Recent {
            rect.shrink(2.0)
        } else {
            Rect::from_center_size(rect.center_top() + vec2(0.0, 24.0), Vec2::splat(PICTURE_SIDE))
        };
        let texture = art.ink_swatch(ui.ctx(), map, layer, ink, PICTURE_SIDE);
        painter.image(texture, picture, WHOLE_PICTURE, Color32::WHITE);
        if let Some(symbol) = symbol(ink) {
            let font = FontId::new((picture.width() / 2.1).round(), icon_family());
            painter.text(picture.center(), Align2::CENTER_CENTER, symbol.unicode(), font, Color32::BLACK);
        }
        if list != InkList::Recent {
            let colour = if is_held { Colours::of(ui).strong } else { Colours::of(ui).text };
            let galley = painter.layout_job(caption(&name, colour, rect.width() + 4.0));
            painter.galley(picture.center_bottom() + vec2(0.0, 2.0), galley, colour);
        }
        if is_favourite && list == InkList::Categories {
            let font = FontId::new(12.0, icon_family());
            let corner = rect.right_top() + vec2(-1.0, 1.0);
            painter.text(corner, Align2::RIGHT_TOP, Icon::Star.unicode(), font, Colours::of(ui).accent);
        }
    }
    let help = ink.help(map);
    let help = if help.is_empty() { "Click to choose it, then paint on the map." } else { &help };
    response.context_menu(|ui| {
        let [label, help] = favourite_words(is_favourite);
        if button(ui, label, help) {
            editor.send(PreferenceRequest::ToggleFavourite(ink.clone()));
        }
    });
    if explain(response, [&label, help], None, String::new).clicked() {
        editor.send(ToolRequest::ChooseInk(ink.clone()));
    }
}

/// Some inks leave no mark on a hex, so their swatches are told apart by a symbol.
fn symbol(ink: &Ink) -> Option<Icon> {
    if let Ink::Object(Class::Label, _) = ink {
        Some(Icon::Type)
    } else if let Ink::Value(Plane::Origin, origin) = ink {
        Some(if *origin == "natural" { Icon::Droplet } else { Icon::Pickaxe })
    } else if let Ink::Value(Plane::Discovered, player) = ink {
        Some(if player.is_none() { Icon::EyeOff } else { Icon::Eye })
    } else if let Ink::Region(id) = ink {
        Some(if id.is_none() { Icon::Plus } else { Icon::LandPlot })
    } else if let Ink::Custom(_, None) = ink {
        Some(Icon::Eraser)
    } else {
        None
    }
}

/// Lays out an ink's name in at most two centred lines.
fn caption(name: &str, colour: Color32, width: f32) -> LayoutJob {
    let is_long = |text: &str| text.chars().count() > MAX_LINE_LENGTH;
    let text = if is_long(name) { name.replacen(' ', "\n", 1) } else { name.to_owned() };
    let font_size = if name.split(' ').any(is_long) { 9.0 } else { 10.0 };
    let mut job = LayoutJob::simple(text, FontId::proportional(font_size), colour, width);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    job
}
