//! The window's colours, fonts and spacing in the dark and the light theme. Colours are named by their role.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Color32, Context, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Theme,
    Ui, vec2,
};

const fn rgb(value: u32) -> Color32 {
    Color32::from_rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
}

pub(super) fn colour(crate::colour::Colour([red, green, blue]): crate::colour::Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) struct Colours {
    /// The background of the menu bar and the status bar.
    pub bar: Color32,
    pub panel: Color32,
    /// The background behind a map.
    pub table: Color32,
    pub field: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub warning: Color32,
    pub danger: Color32,
}

const DARK: Colours = Colours {
    bar: rgb(0x1b1c20),
    panel: rgb(0x232529),
    table: rgb(0x121316),
    field: rgb(0x17181b),
    control: rgb(0x33363c),
    hovered: rgb(0x41454d),
    line: rgb(0x34373d),
    text: rgb(0xdcdad5),
    strong: rgb(0xffffff),
    weak: rgb(0x9c9b98),
    accent: rgb(0xe9ae58),
    on_accent: rgb(0x1d1406),
    selected: rgb(0x54432a),
    warning: rgb(0xf0c060),
    danger: rgb(0xff8a70),
};

const LIGHT: Colours = Colours {
    bar: rgb(0xe9e5dd),
    panel: rgb(0xf6f3ed),
    table: rgb(0xcfcac0),
    field: rgb(0xffffff),
    control: rgb(0xe2ddd3),
    hovered: rgb(0xd3cdc0),
    line: rgb(0xd0cabe),
    text: rgb(0x26231f),
    strong: rgb(0x000000),
    weak: rgb(0x625d55),
    accent: rgb(0x9a5a0c),
    on_accent: rgb(0xffffff),
    selected: rgb(0xf2d6a6),
    warning: rgb(0x8a5a00),
    danger: rgb(0xb0301a),
};

/// Marks on a map are the same in both themes, as the map is.
pub(super) struct MapColours {
    pub plate: Color32,
    pub text: Color32,
    pub cursor: Color32,
    pub focus: Color32,
    pub crack: Color32,
    pub partial: Color32,
    pub fall: Color32,
    pub held: Color32,
    /// The colour of each way in, by the index of its attack vector.
    pub routes: [Color32; 6],
}

pub(super) const ON_MAP: MapColours = MapColours {
    plate: Color32::from_rgba_premultiplied(14, 14, 17, 225),
    text: rgb(0xf4efe4),
    cursor: rgb(0xffffff),
    focus: rgb(0xffc566),
    crack: rgb(0xffe066),
    partial: rgb(0xffa040),
    fall: rgb(0xff6248),
    held: rgb(0x9fd8ff),
    routes: [rgb(0xffffff), rgb(0x6fe0a8), rgb(0xffe066), rgb(0xf0a0e0), rgb(0x7cc4ff), rgb(0xff8060)],
};

impl Colours {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn bar_frame(&self) -> Frame {
        Frame::new().fill(self.bar).inner_margin(Margin::symmetric(10, 4))
    }
}

pub(super) fn install(context: &Context) {
    // The icons have a family of their own, because the built-in fonts have other icons at some of the same code
    // points.
    let icons = InsertFontFamily { family: icon_family(), priority: FontPriority::Highest };
    context.add_font(FontInsert::new(
        "icons",
        FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES),
        vec![icons],
    ));
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for (theme, colours) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| apply_style(style, colours));
    }
}

pub(super) fn icon_family() -> FontFamily {
    FontFamily::Name("icons".into())
}

fn apply_style(style: &mut egui::Style, colours: &Colours) {
    let sizes = [
        (TextStyle::Small, 11.0),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Heading, 19.0),
    ];
    style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 5.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size.y = 22.0;
    spacing.slider_rail_height = 5.0;
    spacing.combo_height = 360.0;

    spacing.scroll.bar_width = 6.0;
    spacing.scroll.foreground_color = false;
    spacing.tooltip_width = 340.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.extreme_bg_color = colours.field;
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.danger;
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.strong);
    visuals.faint_bg_color = colours.control.gamma_multiply(0.35);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colours.panel, colours.text),
        (&mut widgets.inactive, colours.control, colours.text),
        (&mut widgets.hovered, colours.hovered, colours.strong),
        (&mut widgets.active, colours.selected, colours.strong),
        (&mut widgets.open, colours.hovered, colours.strong),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
        widget.bg_stroke = Stroke::NONE;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.line);
    widgets.active.bg_stroke = Stroke::new(1.0, colours.accent);
}
