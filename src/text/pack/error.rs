//! The limits of a pack, and why a pack is refused.

use crate::error::Cause;

pub(super) const MAX_FILES: usize = 10_000;
/// The limit on a pack's own size, and on each of its files once unpacked.
pub(super) const MAX_FILE_BYTES: u64 = 256 << 20;
/// The limit on all of a pack's files once unpacked.
pub(super) const MAX_TOTAL_BYTES: u64 = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error("this is not a pack, or it is damaged or cut short ({0})")]
    Damaged(Cause),
    #[error("this is not a Doline pack: it has no pack.ron")]
    NoManifest,
    #[error("a pack may have at most 10,000 files")]
    TooManyFiles,
    #[error("a pack may have at most {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("{0:?} has more than the {max} MiB that a file of a pack may have", max = MAX_FILE_BYTES >> 20)]
    FileTooLarge(String),
    #[error("the files of a pack may have at most {} MiB in all", MAX_TOTAL_BYTES >> 20)]
    TooLargeOnceUnpacked,
    #[error("a pack cannot hold {name:?}: {fault}")]
    BadName { name: String, fault: NameFault },
    #[error("two files of the pack have the same name")]
    RepeatedName,
    #[error("{0:?} and {1:?} would have the same name on some systems")]
    ClashingNames(String, String),
    #[error("{0:?} is a link, and a pack holds only files")]
    Link(String),
    #[error("its `{field}` must name a {extension} that is in the pack")]
    BadManifestEntry { field: &'static str, extension: &'static str },
    #[error("it names no map, plan, mod or recipe")]
    EmptyManifest,
    #[error("its `{field}` needs a `{needed}` too")]
    LoneManifestField { field: &'static str, needed: &'static str },
    #[error("the pack has no such file")]
    NoSuchFile,
    #[error("this pack holds {holds}, and no {wanted}")]
    LacksPart { holds: &'static str, wanted: &'static str },
}

/// Why a name is unsafe, or would not work on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameFault {
    #[error("the name must be a path down from the top of the pack")]
    NotDownwards,
    #[error("the name has a control character, or one of \\ : * ? \" < > |")]
    ForbiddenCharacter,
    #[error("a part of the name begins with a dot, or ends in a dot or a space")]
    DotOrSpace,
    #[error("Windows keeps this name for a device")]
    Device,
    #[error("a name may have at most 240 bytes")]
    TooLong,
    #[error("a pack cannot hold another pack")]
    Nested,
}
