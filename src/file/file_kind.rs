//! Telling what kind of document a file is, so that one kind never replaces another.

use std::path::Path;

use crate::text::{self, Source, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// A map or a stamp, in any format that Doline reads, other than a picture.
    Map,
    Plan,
    Recipe,
    Mod,
    Mapping,
    Pack,
    /// A picture, a table, a report, or a file that is not Doline's.
    Other,
}

/// The extensions that settle a file's kind. A plain `.ron` or `.json` does not.
const EXTENSIONS: [(&str, FileKind); 18] = [
    (".siege.ron", FileKind::Plan),
    (".siege.json", FileKind::Plan),
    (".recipe.ron", FileKind::Recipe),
    (".mod.ron", FileKind::Mod),
    (".mapping.ron", FileKind::Mapping),
    (text::pack::EXTENSION, FileKind::Pack),
    (".map.ron", FileKind::Map),
    (".stamp.ron", FileKind::Map),
    (".ron.gz", FileKind::Map),
    (".tmx", FileKind::Map),
    (".tmj", FileKind::Map),
    (".sav", FileKind::Map),
    (".sav.gz", FileKind::Map),
    (".sav.xz", FileKind::Map),
    (".sav.bz2", FileKind::Map),
    (".sav.zst", FileKind::Map),
    (".map", FileKind::Map),
    (".cfg", FileKind::Map),
];

/// For each of Doline's own documents, the fields at its top that no other kind has.
const DISTINCTIVE_FIELDS: [(FileKind, &[&str]); 5] = [
    (FileKind::Map, &["width", "height", "layout", "wrap"]),
    (FileKind::Plan, &["map", "steps", "orders"]),
    (FileKind::Recipe, &["settings", "fields"]),
    (FileKind::Mapping, &["tiles"]),
    (FileKind::Mod, &["states", "terrains", "resources", "extras", "techs", "weapons", "siege", "efforts"]),
];

/// The fields at the top of a Tiled map in JSON that a Tiled tileset lacks.
const TILED_MAP_FIELDS: [&str; 2] = ["infinite", "orientation"];

/// Whether a file's name ends in `extension`, in any case. The extension is in lower case, and may have several dots.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(extension))
}

impl FileKind {
    /// The kind that a file's name reserves it for, with the extension that says so.
    pub fn of_name(path: &Path) -> Option<(&'static str, Self)> {
        EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension))
    }

    /// The kind of a file that exists: by its name, or else by the fields that it begins with.
    pub(super) fn of_file(path: &Path) -> Self {
        if let Some((_, kind)) = Self::of_name(path) {
            return kind;
        }
        // Searching a picture or XML for the fields of JSON would only take time.
        let start = text::read_first(path, 8);
        if start.starts_with("\u{fffd}PNG") || start.starts_with("<?xml") {
            return Self::Other;
        }
        let beginning = text::read_beginning(path);
        let source = Source::new(&beginning, Syntax::Json);
        let has_any = |fields: &[&str]| fields.iter().any(|field| source.has_field(field));
        if source.has_field("format") {
            DISTINCTIVE_FIELDS
                .iter()
                .find(|(_, fields)| has_any(fields))
                .map_or(Self::Other, |(kind, _)| *kind)
        } else if has_any(&TILED_MAP_FIELDS) {
            Self::Map
        } else {
            Self::Other
        }
    }

    /// The kind as a message names it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Map => "a map",
            Self::Plan => "a siege plan",
            Self::Recipe => "a recipe",
            Self::Mod => "a mod",
            Self::Mapping => "a mapping",
            Self::Pack => "a pack",
            Self::Other => "a report, a table or a picture",
        }
    }
}
