//! The context menu of a hex of the map.
//!
//! A right click picks an ink, so it opens the menu only with the object tool or with Shift. A right drag takes a stamp
//! in either case: the press is held back until the pointer has left its hex, or has been let go there.

use egui::{
    Align, Button, Event, Key, Layout, Modifiers, PointerButton, Popup, PopupKind, Pos2, SetOpenCommand, Ui,
};

use crate::editor::{Command, EditorContext, Ink, ObjectRequest, PointerEvent, Tool, ToolRequest};
use crate::grid::{Coord, Hex};
use crate::ui::object_menus::{selection_items, stack_items, submenu};
use crate::ui::widgets::{menu_item, offer, tick};

#[derive(Default)]
pub(super) struct HexMenu {
    /// The hex where the secondary button is held down, while that may yet open the menu.
    pressed: Option<Hex>,
    /// The hex that the menu was last opened for, and the menu's place on screen.
    place: Option<(Coord, Pos2)>,
    is_opening: bool,
}

impl HexMenu {
    /// Sends a pointer event on to the tool, unless it belongs to a click that opens the menu.
    pub fn pass_on(&mut self, ui: &Ui, editor: EditorContext<'_>, event: PointerEvent) {
        let send = |event| editor.send(ToolRequest::Pointer(event));
        match (event, self.pressed.take()) {
            (PointerEvent::Pick(hex), _) if is_for_menu(ui, editor) => self.pressed = Some(hex),
            (PointerEvent::Drag(hex), Some(pressed)) if hex == pressed => self.pressed = Some(hex),
            (PointerEvent::Drag(_), Some(pressed)) => {
                send(PointerEvent::Pick(pressed));
                send(event);
            }
            (PointerEvent::Release, Some(pressed)) => {
                if let Some(position) = ui.ctx().pointer_latest_pos() {
                    self.open(editor, pressed, position);
                }
            }
            _ => send(event),
        }
    }

    /// Opens the menu for `hex`, which is at `position` on screen, if the Menu key or Shift+F10 has been pressed.
    pub fn take_key(&mut self, ui: &Ui, editor: EditorContext<'_>, hex: Hex, position: Pos2) {
        let keys = [(Modifiers::NONE, Key::Menu), (Modifiers::SHIFT, Key::F10)];
        if !ui.ctx().text_edit_focused()
            && keys.into_iter().any(|(held, key)| ui.input_mut(|input| input.consume_key(held, key)))
        {
            self.open(editor, hex, position);
        }
    }

    fn open(&mut self, editor: EditorContext<'_>, hex: Hex, position: Pos2) {
        if let Some(at) = editor.tab().document.map().grid().coord(hex) {
            editor.send(ObjectRequest::SelectForMenu(at));
            self.place = Some((at, position));
            self.is_opening = true;
        }
    }

    /// This comes before the frame's events, so that a menu opens only once its object has been selected.
    pub fn show(&mut self, ui: &Ui, editor: EditorContext<'_>) {
        let Some((at, position)) =
            self.place.filter(|(at, _)| editor.tab().document.map().grid().contains(*at))
        else {
            return;
        };
        Popup::new(ui.scope_id().with("hex menu"), ui.ctx().clone(), position, ui.layer_id())
            .kind(PopupKind::Menu)
            .accessible_name("Menu of the hex")
            .layout(Layout::top_down_justified(Align::Min))
            .style(egui::containers::menu::menu_style)
            .open_memory(std::mem::take(&mut self.is_opening).then_some(SetOpenCommand::Bool(true)))
            .show(|ui| items(ui, editor, at));
    }
}

/// During a gesture, a right click cancels that.
fn is_for_menu(ui: &Ui, editor: EditorContext<'_>) -> bool {
    let is_shift_click = |event: &Event| matches!(event, Event::PointerButton { button: PointerButton::Secondary, modifiers, .. } if modifiers.shift);
    !editor.tools.is_busy()
        && (editor.tools.tool() == Tool::Objects || ui.input(|input| input.events.iter().any(is_shift_click)))
}

fn items(ui: &mut Ui, editor: EditorContext<'_>, at: Coord) {
    const MAX_STACK_HEIGHT: f32 = 150.0;
    const MAX_INKS: usize = 20;
    let tab = editor.tab();
    let map = tab.document.map();
    let stack: Vec<_> = map.stack(tab.layer(), at).collect();
    if stack.len() > 1 {
        stack_items(ui, editor, &stack, MAX_STACK_HEIGHT);
        ui.separator();
    }
    if tab.document.selected_objects().is_empty() {
        menu_item(ui, editor, Command::SelectAllObjects);
    } else {
        selection_items(ui, editor);
    }
    ui.separator();
    let words = ["Paste here", "Paste what you copied, centred on this hex"];
    if offer(ui, Button::new((tick(false), words[0])), words, editor.disabled_reason(Command::Paste))
        .clicked()
    {
        editor.send(ObjectRequest::PasteAt(map.grid().hex(at)));
    }
    submenu(ui, "Pick to paint with", |ui| {
        let mut inks = Ink::found_at(map, tab.layer(), at);
        inks.dedup();
        for ink in inks.into_iter().take(MAX_INKS) {
            let name = ink.name(map);
            if offer(ui, Button::new((tick(false), &name)), [&name, "Choose this, to paint with it"], None)
                .clicked()
            {
                editor.send(ToolRequest::ChooseInk(ink));
            }
        }
    });
}
