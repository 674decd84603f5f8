//! What the editor remembers of a file in order to notice that it has changed.

use std::path::PathBuf;

use crate::file::Fingerprint;

/// A file, with the state that the editor last saw it in. The state is `None` for a file that was missing.
pub(crate) type SeenFile = (PathBuf, Option<Fingerprint>);
