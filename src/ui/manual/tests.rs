//! The manual's text is read as it is written, and everything that points into it finds its place.

use super::markdown::{Content, parse};
use super::pages::{CHAPTERS, Place, pages, png_file};
use super::pictures::png_size;
use super::search;

#[test]
fn every_section_that_help_opens_exists() {
    let source = include_str!("../../editor/help/sections.rs");
    let links: Vec<_> = source.split('"').skip(1).step_by(2).collect();
    assert!(links.len() > 50, "only {} links were found", links.len());
    let listed = CHAPTERS.iter().flat_map(|(_, stems)| *stems).map(|stem| format!("{stem}.md"));
    let mut missing: Vec<_> = links.into_iter().map(String::from).chain(listed).collect();
    missing.retain(|link| Place::of_link(link, None).is_none());
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_page_starts_with_its_title_and_has_its_png_pictures() {
    for page in pages() {
        assert_eq!(page.blocks()[0].plain(), page.title, "{}", page.file_name);
        for block in page.blocks() {
            if let Content::Picture { path, .. } = &block.content
                && path.ends_with(".png")
            {
                assert!(png_file(path).and_then(png_size).is_some(), "{} shows {path}", page.file_name);
            }
        }
    }
}

#[test]
fn lists_tables_code_and_pictures_become_blocks() {
    let blocks = parse(
        "## A `b`\n\n3. one\n   two\n   - inner\n4. **next**\n   ```sh\n   run\n   ```\n\n\
        | x | y |\n| --- | --- |\n| [1](a.md#b) | 2 |\n\nSee ![a hall](images/hall.png)\n",
    );
    let outline: Vec<_> =
        blocks.iter().map(|block| (block.depth, block.marker.as_deref(), block.plain())).collect();
    let expected = [
        (0, None, "A b"),
        (1, Some("3."), "one two"),
        (2, Some("•"), "inner"),
        (1, Some("4."), "next"),
        (1, None, "run"),
        (0, None, "x · y"),
        (0, None, "1 · 2"),
        (0, None, "See "),
        (0, None, "a hall"),
    ];
    assert_eq!(outline, expected.map(|(depth, marker, text)| (depth, marker, text.to_owned())));
    let Content::TableRow { is_first: false, cells } = &blocks[6].content else { panic!("{:?}", blocks[6]) };
    assert_eq!(cells[0].0[0].style.link.as_deref(), Some("a.md#b"));
}

#[test]
fn a_search_lists_a_matching_heading_first_and_only_blocks_with_every_word() {
    let words = search::words_of("Worst  ATTACK");
    let matches = search::find(&words);
    assert!(Some(matches[0].place) == Place::of_link("balance.md#the-worst-attack", None));
    for found in &matches {
        let text = found.place.page.blocks()[found.place.block].plain().to_lowercase();
        assert!(text.contains("worst") && text.contains("attack"), "{text}");
    }
    assert!(search::find(&search::words_of("Зал ÷ qqq")).is_empty());
}
