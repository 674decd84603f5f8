//! A piece of map that has been copied, with its text for the system's clipboard.

use std::sync::Arc;

use crate::file::write_map;
use crate::map::Stamp;
use crate::text::Syntax;

/// A larger piece stays in this window, and the system's clipboard gets only a note of it.
const MAX_HEXES_AS_TEXT: usize = 300_000;

#[derive(Clone)]
pub(crate) struct Clipping {
    pub stamp: Arc<Stamp>,
    /// `None` for a piece that was only taken up as a stamp.
    pub text: Option<String>,
}

impl Clipping {
    pub fn for_clipboard(stamp: Stamp) -> Self {
        let hexes = stamp.hex_count();
        let as_map = if hexes <= MAX_HEXES_AS_TEXT { map_text(&stamp) } else { None };
        let note = || format!("{hexes} hexes, which only the Doline window that copied them can paste");
        Self { text: Some(as_map.unwrap_or_else(note)), stamp: Arc::new(stamp) }
    }
}

fn map_text(stamp: &Stamp) -> Option<String> {
    let mut bytes = Vec::new();
    write_map(&stamp.to_map().ok()?, Syntax::Ron, &mut bytes).ok()?;
    String::from_utf8(bytes).ok()
}
