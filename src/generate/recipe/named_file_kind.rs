//! The kinds of file that a pass or a field can name. `named_files.rs` finds and reads them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedFileKind {
    Script,
    Stamp,
    Picture,
}
