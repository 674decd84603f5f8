//! Writing the draft of a mod, with the pictures that it has taken in.

use std::path::Path;

use super::file_kind::FileKind;
use super::folders::make_folder;
use super::outputs::Outputs;
use crate::error::Result;
use crate::rules::ModDraft;
use crate::text;

/// Adds a mod and its pictures to `outputs`. A file that had CRLF line ends keeps them, and a picture that is in its
/// place already is not written again.
pub(crate) fn write_mod(path: &Path, draft: &ModDraft, outputs: &mut Outputs) -> Result<()> {
    let line_end = if text::read_beginning(path).contains("\r\n") { "\r\n" } else { "\n" };
    outputs.add(path, FileKind::Mod, |out| out.write_all(draft.text.replace('\n', line_end).as_bytes()))?;
    for (name, bytes) in &draft.pictures {
        let file = path.with_file_name(name);
        let has_same_size = text::file_size(&file).is_ok_and(|size| size == Some(bytes.0.len() as u64));
        if has_same_size && text::read_bytes(&file).is_ok_and(|stored| *stored == *bytes.0) {
            continue;
        }
        if let Some(folder) = file.parent() {
            make_folder(folder)?;
        }
        outputs.allow_companion_update(&file);
        outputs.add_companion(&file, false, |out| out.write_all(&bytes.0))?;
    }
    Ok(())
}
