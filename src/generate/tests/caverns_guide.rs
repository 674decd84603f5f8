//! Checks docs/caverns-guide.md against the ruleset, the art and the recipes.

use super::*;
use crate::map::{LayerIndex, Plane};

#[test]
fn each_thing_in_the_guide_is_in_the_ruleset_with_words_and_art_and_is_generated() {
    let rules = Rules::built_in();
    let page = include_str!("../../../docs/caverns-guide.md");
    let rows = page.lines().filter_map(|line| line.split(" | ").nth(1));
    let ids: Vec<_> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(ids.len() >= 60);
    let maps: Vec<_> = (1..=6).map(|seed| world(usual_grid(), &recipe("df_caverns"), seed)).collect();
    for id in ids {
        if let Some(layer) = rules.layers.find(id) {
            assert!(
                maps[0].layer_index(&layer.id).is_some()
                    && layer.look.colour.is_some()
                    && !layer.description.is_empty()
            );
            continue;
        }
        let entry =
            Plane::ALL.iter().find_map(|plane| plane.entry(&rules, id)).unwrap_or_else(|| panic!("no {id}"));
        // The art's own tests draw each picture that the ruleset names.
        assert!(
            !entry.description.is_empty() && (!entry.look.pictures.is_empty() || entry.look.colour.is_some()),
            "{id}"
        );
        assert!(
            maps.iter().any(|map| (1..8).any(|layer| !having(map, LayerIndex::new(layer), &[id]).is_empty())),
            "{id} is never generated"
        );
    }
}
