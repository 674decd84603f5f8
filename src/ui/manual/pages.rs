//! The pages and pictures of `docs`, which are compiled in, and the places in them that links lead to.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use super::markdown::{self, Block};

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");

/// The chapters of the list of pages, each with its pages in the order of reading.
pub(super) const CHAPTERS: [(&str, &[&str]); 5] = [
    ("Start here", &["start", "designers", "modders", "testers", "glossary"]),
    ("The editor", &["editing", "3d", "ruleset-panel", "problems", "keys"]),
    ("Sieges", &["siege-lab", "balance", "turns", "scenarios", "lessons", "rules"]),
    ("Mods and scripts", &["mods", "fields", "planes", "scripts", "sundered-deep"]),
    ("Generating worlds", &["worlds", "recipes", "recipe-reference", "caverns-guide"]),
];
/// The chapter of the pages that no other chapter names.
const LAST_CHAPTER: &str = "Files, other programs and Doline itself";

pub(super) struct Page {
    /// The name of the page's file, such as `editing.md`.
    pub file_name: &'static str,
    pub title: &'static str,
    pub chapter: &'static str,
    markdown: &'static str,
    blocks: OnceLock<Vec<Block>>,
}

impl Page {
    /// A page is parsed when it is first read or searched.
    pub fn blocks(&self) -> &[Block] {
        self.blocks.get_or_init(|| markdown::parse(self.markdown))
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.file_name == other.file_name
    }
}

/// Every page, in the order of the chapters.
pub(super) fn pages() -> &'static [Page] {
    static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
        let mut ranked = Vec::new();
        for file in DOCS.files() {
            let (Some(file_name), Some(markdown)) = (file.path().to_str(), file.contents_utf8()) else {
                continue;
            };
            let Some(stem) = file_name.strip_suffix(".md") else { continue };
            let mut listed =
                CHAPTERS.iter().flat_map(|(title, stems)| stems.iter().map(move |stem| (*title, *stem)));
            let chapter =
                listed.clone().find(|(_, other)| *other == stem).map_or(LAST_CHAPTER, |(title, _)| title);
            let rank = listed.position(|(_, other)| other == stem).unwrap_or(usize::MAX);
            let title = markdown.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(stem);
            ranked.push((rank, Page { file_name, title, chapter, markdown, blocks: OnceLock::new() }));
        }
        ranked.sort_by_key(|(rank, page)| (*rank, page.title));
        ranked.into_iter().map(|(_, page)| page).collect()
    });
    &PAGES
}

/// The file of a picture, by its path from `docs`. Only PNG files are shown.
pub(super) fn png_file(path: &str) -> Option<&'static [u8]> {
    DOCS.get_file(path).filter(|_| path.ends_with(".png")).map(include_dir::File::contents)
}

/// One block of one page.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub page: &'static Page,
    pub block: usize,
}

impl Place {
    /// Finds the place that a link such as `turns.md#orders` leads to. A link that is only a heading stays on
    /// `current`. There is no place for a link that leaves the manual.
    pub fn of_link(link: &str, current: Option<&'static Page>) -> Option<Self> {
        let (file_name, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if file_name.is_empty() { current? } else { page_named(file_name)? };
        if anchor.is_empty() {
            return Some(Self { page, block: 0 });
        }
        let is_wanted =
            |block: &Block| block.heading_level().is_some() && anchor_of(&block.plain()) == anchor;
        Some(Self { page, block: page.blocks().iter().position(is_wanted)? })
    }
}

fn page_named(file_name: &str) -> Option<&'static Page> {
    pages().iter().find(|page| page.file_name == file_name)
}

/// Whether a link leads to a page of the manual, and not to a folder of the project or to the web. No page is parsed.
pub(super) fn is_in_manual(link: &str) -> bool {
    let file_name = link.split_once('#').map_or(link, |(file_name, _)| file_name);
    file_name.is_empty() || page_named(file_name).is_some()
}

/// The name by which a link refers to a heading, by GitHub's rule.
fn anchor_of(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric() && !" -".contains(letter), "")
        .replace(' ', "-")
}
