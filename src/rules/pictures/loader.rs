//! Loading the pictures that one mod names.
//!
//! A file is read when a look first names it. The tiles of sheets are only noted then, and [`PictureLoader::cut_sheets`]
//! reads each sheet once, so that one sheet at a time is in memory and only the tiles that are named are kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::collection::{BUILT_IN_ART, ModPictures};
use super::error::{PictureError, PictureWarning};
use super::file::{self, FileKind};
use super::sheet::Sheet;
use super::tile_list::{TileList, TileListError};
use super::variant::{MAX_VARIANTS, Variant};
use crate::error::Result;
use crate::id::Id;
use crate::rules::mod_drafts::ModDraft;
use crate::text::Key::{self, Field, Item};
use crate::text::{Source, UnknownName, thousands};

/// The most variants that all mods may bring. Each takes at most 64 KiB.
const MAX_VARIANTS_IN_ALL: usize = 8192;
const MAX_SHEETS: usize = 256;
/// The limit on the work of reading all the pictures and sheets of a ruleset.
const MAX_PIXELS_READ: u64 = 2_200_000_000;
/// The first format of mods that has pictures in files, and the first that has sheets, JPEGs and replacements.
const FORMAT_WITH_FILES: u32 = 2;
const FORMAT_WITH_SHEETS: u32 = 3;

/// The way from the top of a mod's text to one of its values.
type Place<'a> = Vec<Key<'a>>;

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error("the picture {name:?} lies outside the mod's folder")]
    OutsideFolder { name: String },
    #[error(
        "all mods together may bring at most {} pictures, counting each variant",
        thousands(MAX_VARIANTS_IN_ALL)
    )]
    TooManyVariants,
    #[error("a mod may have at most {MAX_SHEETS} sheets")]
    TooManySheets,
    #[error(
        "the pictures and sheets of all mods together may have at most {} pixels",
        thousands(MAX_PIXELS_READ as usize)
    )]
    TooManyPixels,
    #[error("cannot read the picture {name:?}: {source}")]
    UnreadablePicture { name: String, source: PictureError },
    #[error("cannot cut the sheet {name:?}: {source}")]
    UnreadableSheet { name: String, source: PictureError },
    #[error("`{field}` needs `format: {FORMAT_WITH_SHEETS}`")]
    OldFormat { field: &'static str },
    #[error("each sheet needs an `id` of one word, without a colon")]
    InvalidSheetId,
    #[error("there is already a sheet {0:?}")]
    RepeatedSheet(Id),
    #[error("in the picture {name:?}: {source}")]
    BadTileList { name: String, source: TileListError },
    #[error(transparent)]
    UnknownSheet(Box<UnknownName>),
    #[error(
        "the sheet {sheet:?} has no tile {tile}: its {columns} by {rows} tiles are numbered from 0 to {}",
        columns * rows - 1
    )]
    TileOutsideSheet { sheet: Id, tile: u32, columns: u64, rows: u64 },
    #[error("{name:?} is neither a file nor tiles of a sheet, so it cannot replace a picture")]
    ReplacementNotTheMods { name: String },
}

/// A tile that a look names.
struct WantedTile<'a> {
    variant: usize,
    first_named_at: Place<'a>,
}

pub(in crate::rules) struct PictureLoader<'a> {
    source: &'a Source<'a>,
    mod_path: &'a Path,
    format: u32,
    /// Is called with each file that the mod names, before it is read.
    on_read: &'a mut dyn FnMut(&Path),
    /// The pictures of the earlier mods, and those of this one so far.
    pub pictures: Arc<ModPictures>,
    /// Whether `pictures` is that of a ruleset which is loaded again after an edit, and so may have this mod's.
    pub has_kept_pictures: bool,
    /// The mod's draft, whose pictures are read in place of their files.
    pub draft: Option<Arc<ModDraft>>,
    sheets: &'a [Sheet],
    /// The tiles to cut from each of `sheets`, by their numbers.
    wanted: Vec<BTreeMap<u32, WantedTile<'a>>>,
    pub warnings: Vec<(Place<'a>, PictureWarning)>,
}

impl<'a> PictureLoader<'a> {
    pub fn new(
        source: &'a Source<'a>,
        mod_path: &'a Path,
        format: u32,
        on_read: &'a mut dyn FnMut(&Path),
        pictures: Arc<ModPictures>,
    ) -> Self {
        Self {
            source,
            mod_path,
            format,
            on_read,
            pictures,
            has_kept_pictures: false,
            draft: None,
            sheets: &[],
            wanted: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Takes the mod's sheets, which must be done before any look names them.
    pub fn declare_sheets(&mut self, sheets: &'a [Sheet]) -> Result<()> {
        for (item, sheet) in sheets.iter().enumerate() {
            let error = if self.format < FORMAT_WITH_SHEETS {
                LoadError::OldFormat { field: "sheets" }
            } else if item == MAX_SHEETS {
                LoadError::TooManySheets
            } else if sheet.id.members().count() != 1 || sheet.id.as_str().contains(':') {
                LoadError::InvalidSheetId
            } else if sheets[..item].iter().any(|earlier| earlier.id == sheet.id) {
                LoadError::RepeatedSheet(sheet.id.clone())
            } else {
                self.wanted.push(BTreeMap::new());
                continue;
            };
            return Err(self.source.error_at(&[Field("sheets"), Item(item), Field("id")], error));
        }
        self.sheets = sheets;
        Ok(())
    }

    /// Has each picture of the mod drawn wherever the built-in picture that is its key would be.
    pub fn replace_built_ins(&mut self, replacements: &'a BTreeMap<String, String>) -> Result<()> {
        replacements.iter().try_for_each(|(built_in, name)| self.replace_built_in(built_in, name))
    }

    fn replace_built_in(&mut self, built_in: &'a str, name: &str) -> Result<()> {
        let place = [Field("pictures"), Field(built_in)];
        let source = self.source;
        if self.format < FORMAT_WITH_SHEETS {
            return Err(source.error_at(&place, LoadError::OldFormat { field: "pictures" }));
        }
        let replaced = built_in.trim().to_lowercase();
        let known = || BUILT_IN_ART.files().filter_map(|file| file.path().file_stem()?.to_str());
        if !known().any(|known| known == replaced) {
            return Err(source.error_at(&place, UnknownName::new("built-in picture", built_in, known())));
        }
        let mut full_name = name.to_owned();
        self.load(&mut full_name, &place)?;
        let Some(picture) = self.pictures.find(&full_name).filter(|_| full_name != name) else {
            return Err(source.error_at(&place, LoadError::ReplacementNotTheMods { name: full_name }));
        };
        Arc::make_mut(&mut self.pictures).by_name.insert(replaced, picture);
        Ok(())
    }

    /// Loads the picture that `name` stands for, if it is the mod's own, and puts its full name in `name`.
    pub fn load(&mut self, name: &mut String, place: &[Key<'a>]) -> Result<()> {
        // An entry that a mod changes may still have the look that an earlier mod gave it.
        if self.format < FORMAT_WITH_FILES || self.pictures.find(name).is_some() {
            return Ok(());
        }
        let has_sheets = self.format >= FORMAT_WITH_SHEETS;
        let loaded = match FileKind::of(name).filter(|kind| has_sheets || *kind != FileKind::Jpeg) {
            Some(kind) => self.load_file(name, kind, place),
            None if has_sheets && name.contains(':') => self.note_tiles(name, place),
            None => return Ok(()),
        };
        *name = loaded.map_err(|error| self.source.error_at(place, error))?;
        Ok(())
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, LoadError> {
        let folder = self.mod_path.parent().unwrap_or(self.mod_path);
        file::path_in(folder, name).ok_or_else(|| LoadError::OutsideFolder { name: name.to_owned() })
    }

    /// Reads a file if it is new, and returns its picture's full name.
    fn load_file(&mut self, name: &str, kind: FileKind, place: &[Key<'a>]) -> Result<String, LoadError> {
        let path = self.path_of(name)?;
        let full_name = path.to_string_lossy().into_owned();
        (self.on_read)(&path);
        if self.pictures.find(&full_name).is_some() {
            return Ok(full_name);
        }
        let held = self.draft.as_ref().and_then(|draft| draft.pictures.get(name));
        let row = file::read_row(&path, held.map(|bytes| &*bytes.0), kind)
            .map_err(|source| LoadError::UnreadablePicture { name: name.to_owned(), source })?;
        self.note_file(path, row.pixels_read)?;
        if row.variants_in_file > MAX_VARIANTS {
            let warning =
                PictureWarning::UnusedVariants { name: name.to_owned(), count: row.variants_in_file };
            self.warnings.push((place.to_vec(), warning));
        }
        let mut variants = Vec::new();
        for square in row.variants {
            variants.push(self.add_variant(Variant::new(square, false))?);
        }
        Arc::make_mut(&mut self.pictures).add_picture(full_name.clone(), variants);
        Ok(full_name)
    }

    /// Notes the tiles that `name` lists, and returns their picture's full name.
    fn note_tiles(&mut self, name: &str, place: &[Key<'a>]) -> Result<String, LoadError> {
        let full_name = format!("{}#{name}", self.mod_path.display());
        if self.pictures.find(&full_name).is_some() {
            return Ok(full_name);
        }
        let list = TileList::parse(name)
            .map_err(|source| LoadError::BadTileList { name: name.to_owned(), source })?;
        let Some(sheet) = self.sheets.iter().position(|sheet| sheet.id == list.sheet) else {
            let known = self.sheets.iter().map(|sheet| sheet.id.as_str());
            return Err(LoadError::UnknownSheet(Box::new(UnknownName::new(
                "sheet",
                list.sheet.as_str(),
                known,
            ))));
        };
        let mut variants = Vec::new();
        for tile in list.tiles {
            if !self.wanted[sheet].contains_key(&tile) {
                let variant = self.add_variant(None)?;
                self.wanted[sheet].insert(tile, WantedTile { variant, first_named_at: place.to_vec() });
            }
            variants.push(self.wanted[sheet][&tile].variant);
        }
        Arc::make_mut(&mut self.pictures).add_picture(full_name.clone(), variants);
        Ok(full_name)
    }

    /// Returns the number of the new variant.
    fn add_variant(&mut self, variant: Option<Variant>) -> Result<usize, LoadError> {
        let variants = &mut Arc::make_mut(&mut self.pictures).variants;
        if variants.len() == MAX_VARIANTS_IN_ALL {
            return Err(LoadError::TooManyVariants);
        }
        variants.push(variant.map(Arc::new));
        Ok(variants.len() - 1)
    }

    fn note_file(&mut self, path: PathBuf, pixels_read: u64) -> Result<(), LoadError> {
        let pictures = Arc::make_mut(&mut self.pictures);
        pictures.files.push(path);
        pictures.pixels_read += pixels_read;
        if pictures.pixels_read > MAX_PIXELS_READ { Err(LoadError::TooManyPixels) } else { Ok(()) }
    }

    /// Reads every sheet, and cuts out the tiles that were named. This must follow the last look.
    pub fn cut_sheets(&mut self) -> Result<()> {
        let source = self.source;
        for (item, wanted) in std::mem::take(&mut self.wanted).into_iter().enumerate() {
            let sheet = &self.sheets[item];
            let place = [Field("sheets"), Item(item)];
            let at_sheet = |error: LoadError| source.error_at(&place, error);
            let unreadable =
                |source| at_sheet(LoadError::UnreadableSheet { name: sheet.file.clone(), source });
            let path = self.path_of(&sheet.file).map_err(at_sheet)?;
            (self.on_read)(&path);
            if wanted.is_empty() && self.pictures.files.contains(&path) && self.has_kept_pictures {
                continue;
            }
            let open = sheet.open(&path).map_err(unreadable)?;
            self.note_file(path, open.pixels_read).map_err(at_sheet)?;
            let (columns, rows) = (open.layout.columns, open.layout.rows);
            if open.layout.has_remainder {
                let (sheet, size) = (sheet.id.clone(), open.layout.size);
                self.warnings
                    .push((place.to_vec(), PictureWarning::SheetRemainder { sheet, size, columns, rows }));
            }
            for (tile, WantedTile { variant, first_named_at }) in wanted {
                if u64::from(tile) >= open.tile_count() {
                    let error = LoadError::TileOutsideSheet { sheet: sheet.id.clone(), tile, columns, rows };
                    return Err(source.error_at(&first_named_at, error));
                }
                let cut = open.cut(tile).ok_or_else(|| unreadable(PictureError::Undrawable))?;
                Arc::make_mut(&mut self.pictures).variants[variant] = Some(Arc::new(cut));
            }
        }
        Ok(())
    }
}
