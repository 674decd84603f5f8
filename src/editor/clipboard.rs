//! The hexes that were last copied in this window.
//!
//! They also go to the system's clipboard as text, which carries them from one window to another.

use std::sync::Arc;

use super::document::clipping::Clipping;
use crate::error::{Error, Result};
use crate::file::parse_map;
use crate::map::Stamp;
use crate::rules::Rules;
use crate::text::Syntax;

#[derive(Default)]
pub(crate) struct Clipboard {
    clipping: Option<Clipping>,
    /// Text that the window has yet to put on the system's clipboard.
    outgoing_text: Option<String>,
}

impl Clipboard {
    pub fn set(&mut self, clipping: Clipping) {
        self.outgoing_text.clone_from(&clipping.text);
        self.clipping = Some(clipping);
    }

    pub fn stamp(&self) -> Option<&Arc<Stamp>> {
        self.clipping.as_ref().map(|clipping| &clipping.stamp)
    }

    pub fn take_outgoing_text(&mut self) -> Option<String> {
        self.outgoing_text.take()
    }

    /// The hexes that `text` from the system's clipboard stands for. The system may have changed its line ends.
    pub fn stamp_in(&self, text: &str, rules: &Arc<Rules>) -> Result<Arc<Stamp>> {
        if let Some(Clipping { stamp, text: Some(own_text) }) = &self.clipping
            && own_text.lines().eq(text.lines())
        {
            return Ok(Arc::clone(stamp));
        }
        let map = parse_map(text, Syntax::Ron, rules)?;
        Stamp::from_map(&map).map(Arc::new).map_err(Error::new)
    }
}
