//! The one table of the terms that a newcomer cannot be expected to know, and finding them in a text.
//!
//! The window marks these terms where they appear, and explains them in a tooltip. Help → Glossary and
//! `docs/glossary.md` are made from the same table. A word that mostly has another sense, such as "run", is no term.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Term {
    /// The ways in which the term is written, in lower-case ASCII. The first is its name.
    spellings: &'static [&'static str],
    /// A meaning gives no number, since a mod can change them all.
    pub meaning: &'static str,
}

const fn term(spellings: &'static [&'static str], meaning: &'static str) -> Term {
    Term { spellings, meaning }
}

/// The terms are in alphabetical order.
pub(crate) const GLOSSARY: &[Term] = &[
    term(&["biome", "biomes"], "The kind of life in a cave, which gives it its colour and its plants."),
    term(
        &["breach", "breaches", "breached"],
        "A hole from the surface into the caves, where the top floor has fallen. Anyone may use it.",
    ),
    term(
        &["cascade", "cascades"],
        "The spread of a collapse. A column that falls may pull down each neighbour that is hollow on the same floor.",
    ),
    term(
        &["column", "columns"],
        "One hex through all layers, from the surface down. Shots harm whole columns.",
    ),
    term(
        &["connection", "connections"],
        "A way from a hex to the same hex on the next layer down, such as a mine shaft.",
    ),
    term(&["critical"], "A hit that brings the whole column down at once."),
    term(&["dampening"], "The keeper’s techs that make a hit less likely. They do not slow a cascade."),
    term(&["doline", "dolines"], "A funnel in the surface, where a stream sinks into the caves."),
    term(&["floor", "floors"], "An underground layer that can collapse, such as L1."),
    term(
        &["full collapse"],
        "The last of three stages of damage. Every undermined floor of the column turns to void, and a cascade starts.",
    ),
    term(
        &["hollow", "hollows"],
        "An underground hex with room to stand in. Solid rock, rubble and void are not hollow.",
    ),
    term(
        &["keeper", "keepers"],
        "The owner of a column’s highest undermined floor. The keeper’s techs protect the whole column.",
    ),
    term(&["load-bearing"], "A column whose fall brings down many others."),
    term(&["milestone", "milestones"], "A condition whose first turn the odds of a timed plan count."),
    term(&["network", "networks"], "Hollow hexes of one layer that are joined to each other."),
    term(
        &["noise field", "noise fields"],
        "A named value for every hex, such as height or warmth, which a recipe’s passes can read.",
    ),
    term(&["objective", "objectives"], "A condition in a map’s scenario by which a side wins or loses."),
    term(
        &["partial collapse"],
        "The second of three stages of damage. One hollow floor of the column turns to rubble.",
    ),
    term(&["pass", "passes"], "One stage in the making of a layer, such as its rivers or its ore."),
    term(&["plane", "planes"], "One of the values that every hex has, such as its terrain or its owner."),
    term(&["ravine", "ravines"], "A breach that is one floor deep. It can be filled."),
    term(
        &["recipe", "recipes"],
        "What a world is generated from. The same recipe and seed give the same world.",
    ),
    term(
        &["region", "regions"],
        "A named hex or area, which moves with the map. A siege plan can aim at one.",
    ),
    term(&["resurgence", "resurgences"], "A spring on the surface, where a cave’s river comes out again."),
    term(&["shoring"], "The keeper’s techs that make both hits and cascades less likely."),
    term(&["sinkhole", "sinkholes"], "A breach that is more than one floor deep. It cannot be filled."),
    term(&["splash"], "The harm that a shot may do to the columns round its target."),
    term(&["sump", "sumps"], "Where an underground river leaves its layer, and falls to the next."),
    term(&["sunk"], "The surface above a floor that has turned to void."),
    term(
        &["timed plan", "timed plans"],
        "A plan in which each unit and city has its own orders, and all act at once, turn by turn.",
    ),
    term(
        &["trigger", "triggers"],
        "A rule in a map’s scenario: when its condition holds, its effects take place.",
    ),
    term(&["undermined"], "A floor that is hollow or rubble. Only a column with such a floor can be harmed."),
    term(&["void"], "What is left of a floor after a full collapse. Nothing can be built there again."),
];

impl Term {
    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }

    /// Finds the first place in `text` where each term stands as whole words, in any case. The ranges count bytes.
    pub fn find_in(text: &str) -> Vec<(Range<usize>, &'static Self)> {
        let mut found: Vec<(Range<usize>, &Self)> = Vec::new();
        let mut is_in_word = false;
        for (start, letter) in text.char_indices() {
            let starts_word = !is_in_word && letter.is_ascii_alphabetic();
            is_in_word = is_part_of_word(letter);
            if !starts_word {
                continue;
            }
            for term in GLOSSARY {
                if let Some(length) = term.length_at_start_of(&text[start..])
                    && found.iter().all(|(_, other)| other.name() != term.name())
                {
                    found.push((start..start + length, term));
                }
            }
        }
        found
    }

    fn length_at_start_of(&self, text: &str) -> Option<usize> {
        self.spellings.iter().find_map(|spelling| {
            let (start, rest) = text.split_at_checked(spelling.len())?;
            (start.eq_ignore_ascii_case(spelling) && !rest.starts_with(is_part_of_word))
                .then_some(spelling.len())
        })
    }
}

/// An id such as `stone_column` is one word.
fn is_part_of_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_found_once_as_whole_words_in_any_case() {
        let text = "Зал: 3 COLUMNS avoid a stone_column; the keeper’s column is load-bearing, éfloor";
        let found = Term::find_in(text).into_iter().map(|(range, term)| (&text[range], term.name()));
        let expected = [("COLUMNS", "column"), ("keeper", "keeper"), ("load-bearing", "load-bearing")];
        assert_eq!(Vec::from_iter(found), expected);
    }

    #[test]
    fn the_manual_has_the_glossary_of_the_table() {
        assert!(GLOSSARY.is_sorted_by_key(Term::name));
        let mut page = "# Glossary\n\nIn the editor, these terms have a dotted line under them. Point at one for its meaning, \
            or open Help → Glossary.\n[Rules](rules.md) has the numbers.\n\n| term | meaning |\n| --- | --- |\n"
            .to_owned();
        for term in GLOSSARY {
            page += &format!("| {} | {} |\n", term.name(), term.meaning);
        }
        crate::text::assert_generated("docs/glossary.md", &page);
    }
}
