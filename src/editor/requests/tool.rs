//! Requests about the tools: pointer events, inks, stamps and options.

use std::sync::Arc;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::clause_edits;
use crate::editor::actions::{clipboard, field_picking, region_painting};
use crate::editor::tools::ToolOptions;
use crate::editor::tools::common::entry_inks::entry_of_ink;
use crate::editor::tools::common::ink::Ink;
use crate::editor::tools::common::settings::Settings;
use crate::editor::tools::toolbox::gestures::PointerEvent;
use crate::id::Id;
use crate::map::Stamp;

pub(crate) enum ToolRequest {
    Pointer(PointerEvent),
    ChooseInk(Ink),
    TakeUpStamp(Arc<Stamp>),
    /// Gives the stamp tool the hexes in this text from the system's clipboard.
    PasteText(String),
    SetSettings(Box<Settings>),
    SetOptions(Box<ToolOptions>),
}

impl ToolRequest {
    pub(super) fn timing(&self, editor: &Editor) -> Timing {
        match self {
            Self::Pointer(event) if editor.tools.starts_gesture(*event) => Timing::AfterGesture,
            Self::Pointer(_) | Self::SetSettings(_) | Self::SetOptions(_) => Timing::InOrder,
            Self::ChooseInk(_) | Self::TakeUpStamp(_) | Self::PasteText(_) => Timing::AfterGesture,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        if let Self::ChooseInk(ink) = &self
            && *ink != Ink::Region(Id::NONE)
        {
            editor.preferences.change(|preferences| preferences.inks.add_recent(ink.stored_name()));
        }
        let tab = editor.tabs.current_mut();
        match self {
            Self::Pointer(event) if tab.siege.pick.is_some() => {
                if let PointerEvent::Press(hex, _) = event
                    && let Some(at) = tab.document.map().grid().coord(hex)
                {
                    let layer = tab.layer_id().clone();
                    clause_edits::pick_at(editor, &layer, at, false);
                }
            }
            Self::Pointer(event) if tab.paint.pick.is_some() => field_picking::point(editor, event),
            Self::Pointer(event) => {
                if let PointerEvent::Press(hex, _) | PointerEvent::Pick(hex) = event {
                    tab.focus = tab.document.map().grid().coord(hex).or(tab.focus);
                    editor.notice = None;
                }
                if let PointerEvent::Press(..) = event {
                    editor.tools.show_painted_plane(tab);
                }
                editor.tools.handle(tab, event);
            }
            Self::ChooseInk(Ink::Region(id)) => region_painting::take_up(editor, id),
            Self::ChooseInk(ink) => {
                if let Some((list, id)) = entry_of_ink(tab.document.map().rules(), &ink) {
                    tab.ruleset_form.show(list, id);
                }
                editor.tools.choose_and_show_ink(tab, ink);
                editor.notice = None;
            }
            Self::TakeUpStamp(stamp) => clipboard::take_up(editor, stamp),
            Self::PasteText(text) => clipboard::paste_text(editor, &text),
            Self::SetSettings(settings) => editor.tools.settings = *settings,
            Self::SetOptions(options) => editor.tools.options = *options,
        }
    }
}
