//! The one place that decides whether a path may be written, and that writes a group of files all or nothing.
//!
//! A writer adds its files to [`Outputs`], which keeps them as drafts. No file changes until the commit. An output is
//! refused where it would replace:
//!
//! - another output of the group;
//! - a Doline file of another kind, or take a name that is reserved for one;
//! - an input, unless it is the new version of that same document;
//! - a folder, a device or a read-only file;
//! - a file that the user never named, or, in the editor, one that has changed since the user last saw it.
//!
//! A process that is killed between two renames of a commit leaves some files old and some new. Each is whole.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::drafts::{self, Draft};
use super::file_kind::FileKind;
use super::fingerprint::{Fingerprint, KnownFiles};
use crate::error::{Error, Result};
use crate::rules::full_path;
use crate::text;

/// On whose behalf the files are written.
#[derive(Clone)]
enum Caller {
    /// A command's inputs are all the files that the process has read. Naming an output is consent to replace it.
    Command,
    /// The editor replaces only the files that it knows. Its inputs are the files that it has open.
    Editor { known: KnownFiles, open_files: BTreeSet<PathBuf> },
    /// Doline keeps a file of its own, such as the preferences.
    Itself,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    /// The user chose the name.
    ByUser,
    /// Doline derived the name from one that the user chose. `is_earlier_output` says that an existing file of that
    /// name is an earlier output of the same kind.
    Derived { is_earlier_output: bool },
}

/// One output of a group.
#[derive(Clone)]
struct Claim {
    /// The path as it was given, for messages.
    path: PathBuf,
    kind: FileKind,
    naming: Naming,
    /// Whether the output has been announced, and its contents have yet to come.
    is_reserved: bool,
}

/// A file that the editor must ask about before it replaces it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replacement {
    pub path: PathBuf,
    pub state: Fingerprint,
    /// Whether the editor knew the file in another state. Otherwise it is a file that the editor has never seen.
    pub has_changed: bool,
}

pub(crate) struct Outputs {
    caller: Caller,
    /// The outputs that have been reserved or added, by the full path of the file that each replaces.
    claims: BTreeMap<PathBuf, Claim>,
    drafts: Vec<Draft>,
    /// Whether an output may be the new version of an input, as in `doline convert a.map.ron a.map.ron`.
    may_update_inputs: bool,
    /// The full paths of the companions that count as new versions of the files that they replace.
    updated_companions: BTreeSet<PathBuf>,
}

/// Why an output is not written.
#[derive(Debug, thiserror::Error)]
enum SaveError {
    #[error("cannot save: {0}")]
    Io(#[source] io::Error),
    #[error("cannot save: two outputs have this name; give one of them another")]
    RepeatedName,
    #[error("cannot save: a name that ends in {extension} is for {}", kind.noun())]
    ReservedExtension { extension: &'static str, kind: FileKind },
    #[error("cannot save: it is a folder or a device, not a file")]
    NotAFile,
    #[error(
        "cannot save: a file inside a pack cannot be changed; save it elsewhere, and then make a new pack"
    )]
    InsidePack,
    #[error("cannot save: the file is read-only")]
    ReadOnly,
    #[error("cannot save: the existing file is {}, which would be lost; choose another name", .0.noun())]
    ReplacesOtherKind(FileKind),
    #[error("cannot save: the file is one of the inputs, which would be lost; choose another name")]
    ReplacesInput,
    #[error(
        "cannot save: the export needs this name, and the file that has it is not from an earlier export; \
         move it away, or export under another name"
    )]
    ReplacesUnrelatedFile,
    #[error("cannot save: the file has changed on the disk")]
    ChangedOnDisk,
}

impl SaveError {
    fn for_file(self, path: &Path) -> Error {
        Error::new(self).in_file(path)
    }
}

impl Outputs {
    fn new(caller: Caller) -> Self {
        Self {
            caller,
            claims: BTreeMap::new(),
            drafts: Vec::new(),
            may_update_inputs: true,
            updated_companions: BTreeSet::new(),
        }
    }

    pub fn for_command() -> Self {
        Self::new(Caller::Command)
    }

    /// A group that the editor writes. `open_files` are full paths. The commit records the files that it writes in
    /// `known`.
    pub fn for_editor(known: KnownFiles, open_files: BTreeSet<PathBuf>) -> Self {
        Self::new(Caller::Editor { known, open_files })
    }

    /// Writes and commits files that Doline keeps for itself.
    pub fn write_own<T>(write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut outputs = Self::new(Caller::Itself);
        let result = write(&mut outputs)?;
        outputs.commit()?;
        Ok(result)
    }

    /// Makes a group for one file of a numbered series, which is committed on its own. The new group may not write this
    /// group's files. Nor may it replace an input, since the user did not choose the file's name.
    pub fn numbered_group(&self) -> Self {
        let mut claims = self.claims.clone();
        for claim in claims.values_mut() {
            claim.is_reserved = false;
        }
        Self { claims, may_update_inputs: false, ..Self::new(self.caller.clone()) }
    }

    /// Announces an output, so that it is refused before long work is spent on it, and not after.
    pub fn reserve(&mut self, path: &Path, kind: FileKind) -> Result<()> {
        let claim = Claim { path: path.to_owned(), kind, naming: Naming::ByUser, is_reserved: true };
        let target = self.admit(&claim)?;
        self.claims.insert(target, claim);
        Ok(())
    }

    /// Adds a file that the user has named. If this fails, the rest of the group can still be committed.
    pub fn add(
        &mut self,
        path: &Path,
        kind: FileKind,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.add_claim(
            Claim { path: path.to_owned(), kind, naming: Naming::ByUser, is_reserved: false },
            write,
        )
    }

    /// Adds a file that goes beside one that the user has named, such as the tiles of a Tiled map. An existing file of
    /// that name is replaced without asking only if `is_earlier_output` is true.
    pub fn add_companion(
        &mut self,
        path: &Path,
        is_earlier_output: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let naming = Naming::Derived { is_earlier_output };
        self.add_claim(
            Claim { path: path.to_owned(), kind: FileKind::Other, naming, is_reserved: false },
            write,
        )
    }

    /// Lets the companion file at `path` be replaced although it is an input. The caller knows that replacing it harms
    /// no map that was read.
    pub fn allow_companion_update(&mut self, path: &Path) {
        self.updated_companions.insert(full_path(path));
    }

    pub fn has_input(&self, path: &Path) -> bool {
        self.is_input(&full_path(path))
    }

    fn add_claim(
        &mut self,
        claim: Claim,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let target = self.admit(&claim)?;
        let draft = Draft::write(target.clone(), write)
            .map_err(|error| SaveError::Io(error).for_file(&claim.path))?;
        self.claims.insert(target, claim);
        self.drafts.push(draft);
        Ok(())
    }

    /// Checks that a new output may be written, and gives the full path of the file that it would replace.
    fn admit(&self, claim: &Claim) -> Result<PathBuf> {
        if text::pack::containing(&claim.path).is_some() {
            return Err(SaveError::InsidePack.for_file(&claim.path));
        }
        let target =
            drafts::target_of(&claim.path).map_err(|error| SaveError::Io(error).for_file(&claim.path))?;
        if let Some(other) = self.claims.get(&target) {
            let fills_reservation = other.is_reserved && !claim.is_reserved && claim.naming == Naming::ByUser;
            if !fills_reservation {
                return Err(SaveError::RepeatedName.for_file(&claim.path));
            }
        }
        self.check(&target, claim)?;
        Ok(target)
    }

    fn is_input(&self, target: &Path) -> bool {
        match &self.caller {
            Caller::Command => text::files_read().iter().any(|input| full_path(input) == target),
            Caller::Editor { open_files, .. } => open_files.contains(target),
            Caller::Itself => false,
        }
    }

    fn check(&self, target: &Path, claim: &Claim) -> Result<()> {
        let refuse = |error: SaveError| Err(error.for_file(&claim.path));
        if let Some((extension, kind)) =
            FileKind::of_name(&claim.path).filter(|(_, kind)| *kind != claim.kind)
        {
            return refuse(SaveError::ReservedExtension { extension, kind });
        }
        let Ok(existing) = std::fs::metadata(target) else { return Ok(()) };
        if !existing.is_file() {
            return refuse(SaveError::NotAFile);
        }
        if existing.permissions().readonly() {
            return refuse(SaveError::ReadOnly);
        }
        let existing_kind = FileKind::of_file(target);
        if existing_kind != FileKind::Other && existing_kind != claim.kind {
            return refuse(SaveError::ReplacesOtherKind(existing_kind));
        }
        let is_update = self.may_update_inputs
            && (existing_kind != FileKind::Other || self.updated_companions.contains(target));
        if !is_update && self.is_input(target) {
            return refuse(SaveError::ReplacesInput);
        }
        let is_unrelated = claim.naming == Naming::Derived { is_earlier_output: false };
        if is_unrelated && !matches!(self.caller, Caller::Editor { .. }) {
            return refuse(SaveError::ReplacesUnrelatedFile);
        }
        Ok(())
    }

    /// The files that the user of the editor has yet to agree to replace. The commit refuses while there are any.
    pub fn unconfirmed(&self) -> Vec<Replacement> {
        let Caller::Editor { known, .. } = &self.caller else { return Vec::new() };
        let mut replacements = Vec::new();
        for (target, claim) in &self.claims {
            let Some(state) = Fingerprint::of(target) else { continue };
            let is_agreed = match known.get(target) {
                Some(known_state) => known_state == state,
                None => claim.naming == Naming::Derived { is_earlier_output: true },
            };
            if !is_agreed {
                let has_changed = known.get(target).is_some();
                replacements.push(Replacement { path: target.clone(), state, has_changed });
            }
        }
        replacements
    }

    /// Replaces all the files that were added, or none of them.
    pub fn commit(self) -> Result<()> {
        // A file may have been read, or changed, since its draft was begun.
        for draft in &self.drafts {
            self.check(&draft.target, &self.claims[&draft.target])?;
        }
        if let Some(replacement) = self.unconfirmed().first() {
            return Err(SaveError::ChangedOnDisk.for_file(&replacement.path));
        }
        drafts::replace_all(&self.drafts)
            .map_err(|(target, error)| SaveError::Io(error).for_file(&target))?;
        if let Caller::Editor { known, .. } = &self.caller {
            for draft in &self.drafts {
                known.set(&draft.target, Fingerprint::of(&draft.target));
            }
        }
        Ok(())
    }
}
