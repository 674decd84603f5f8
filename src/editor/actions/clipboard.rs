//! Copying to the clipboard and pasting from it.

use std::sync::Arc;

use crate::editor::Editor;
use crate::editor::document::clipping::Clipping;
use crate::editor::tools::common::operation::HeldKeys;
use crate::editor::tools::toolbox::gestures::PointerEvent;
use crate::grid::Hex;
use crate::map::Stamp;
use crate::text::counted;

/// Passes on what the last gesture has copied, or has to warn of.
pub(crate) fn take_tool_report(editor: &mut Editor) {
    let report = editor.tools.take_report();
    if let Some(clipping) = report.copied {
        put_on_clipboard(editor, clipping);
    }
    if let Some(warning) = report.warning {
        editor.warn(warning);
    }
}

fn put_on_clipboard(editor: &mut Editor, clipping: Clipping) {
    let stamp = &clipping.stamp;
    if stamp.has_ground {
        let hexes = counted(stamp.hex_count(), "hex", "hexes");
        editor.tell(format!("Copied {hexes} on {}", counted(stamp.layer_count(), "layer", "layers")));
    } else {
        editor.tell(format!("Copied {}", stamp.name));
    }
    editor.clipboard.set(clipping);
}

/// Gives the stamp tool what was last copied in this window.
pub(crate) fn paste(editor: &mut Editor) {
    if let Some(stamp) = editor.clipboard.stamp() {
        editor.tools.take_up_pasted(Arc::clone(stamp));
    }
}

/// Pastes what was last copied in this window on `hex`.
pub(crate) fn paste_at(editor: &mut Editor, hex: Hex) {
    if editor.clipboard.stamp().is_some() {
        paste(editor);
        for event in [PointerEvent::Press(hex, HeldKeys::default()), PointerEvent::Release] {
            editor.tools.handle(editor.tabs.current_mut(), event);
        }
    }
}

/// Gives the stamp tool the hexes in `text`, which is from the system's clipboard.
pub(crate) fn paste_text(editor: &mut Editor, text: &str) {
    match editor.clipboard.stamp_in(text, editor.tab().document.map().rules()) {
        Ok(stamp) => {
            editor.tools.take_up_pasted(stamp);
            editor.notice = None;
        }
        Err(_) if !text.contains("layers") => {
            editor.warn("There is nothing to paste: the clipboard holds text, not hexes");
        }
        Err(error) => editor.warn(format!("The clipboard cannot be pasted: {error}")),
    }
}

pub(crate) fn take_up(editor: &mut Editor, stamp: Arc<Stamp>) {
    editor.tools.take_up(stamp);
    editor.notice = None;
}
