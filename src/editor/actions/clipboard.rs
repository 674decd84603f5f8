//! Hexes on the clipboard. They go there as text, which also carries them from one window to another.

use std::sync::Arc;

use crate::editor::Editor;
use crate::editor::focus::Chosen;
use crate::error::{Error, Result};
use crate::file::{parse_map, write_map};
use crate::map::Stamp;
use crate::text::{Syntax, counted};

/// A larger piece stays in this window, and the clipboard gets only a note of it.
const MAX_HEXES_AS_TEXT: usize = 300_000;

#[derive(Clone)]
pub(crate) struct Clipping {
    pub stamp: Arc<Stamp>,
    pub text: Option<String>,
}

impl Clipping {
    pub fn for_clipboard(stamp: Stamp) -> Self {
        let hexes = stamp.hex_count();
        let written = || {
            let mut bytes = Vec::new();
            write_map(&stamp.to_map().ok()?, Syntax::Ron, &mut bytes).ok()?;
            String::from_utf8(bytes).ok()
        };
        let note = || format!("{hexes} hexes, which only the Doline window that copied them can paste");
        Self {
            text: Some((hexes <= MAX_HEXES_AS_TEXT).then(written).flatten().unwrap_or_else(note)),
            stamp: Arc::new(stamp),
        }
    }
}

impl Editor {
    pub fn keep_clipping(&mut self, clipping: Clipping) {
        let (hexes, layers) = (clipping.stamp.hex_count(), clipping.stamp.layer_count());
        if clipping.stamp.has_ground {
            self.tell(format!(
                "Copied {} on {}",
                counted(hexes, "hex", "hexes"),
                counted(layers, "layer", "layers")
            ));
        } else {
            self.tell(format!("Copied {}", clipping.stamp.name));
        }
        (self.for_system_clipboard, self.clipping) = (clipping.text.clone(), Some(clipping));
    }

    pub fn copy_chosen(&mut self) {
        if let Some(Chosen::Object(object)) = self.tab().chosen()
            && let Some(stamp) = Stamp::of_object(self.tab().document.map(), object)
        {
            self.keep_clipping(Clipping::for_clipboard(stamp));
        }
    }

    /// Takes up as a stamp what the system's clipboard holds.
    pub fn paste_text(&mut self, text: &str) {
        self.end_gesture();
        let own = self
            .clipping
            .as_ref()
            .filter(|own| own.text.as_ref().is_some_and(|own| own.lines().eq(text.lines())));
        let parsed = || -> Result<_> {
            Stamp::from_map(&parse_map(text, Syntax::Ron, self.tab().document.map().rules())?)
                .map(Arc::new)
                .map_err(Error::message)
        };
        match own.map_or_else(parsed, |own| Ok(Arc::clone(&own.stamp))) {
            Ok(stamp) => self.take_up(stamp),
            Err(_) if !text.contains("layers") => self.warn("The clipboard holds text, and no hexes"),
            Err(error) => self.warn(format!("The clipboard cannot be pasted: {error}")),
        }
    }

    pub fn take_up(&mut self, stamp: Arc<Stamp>) {
        self.end_gesture();
        self.tools.take_up(stamp);
        self.notice = None;
    }
}
