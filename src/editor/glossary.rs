//! The one table of the terms of the window and the manual, and finding them in a text.
//!
//! Help → Glossary and `docs/glossary.md` list the whole table. The window also marks the less familiar terms where
//! they appear, and explains them in a tooltip.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Term {
    /// The ways in which the term is written, in lower-case ASCII. The first is its name.
    spellings: &'static [&'static str],
    /// A meaning gives no number, since a mod can change them all.
    pub meaning: &'static str,
    /// Whether the window marks the term where it appears.
    is_marked: bool,
}

const fn term(spellings: &'static [&'static str], meaning: &'static str) -> Term {
    Term { spellings, meaning, is_marked: true }
}

/// A term that only the glossary explains, because the word is everywhere ("hex") or often has another sense ("run").
const fn unmarked(spellings: &'static [&'static str], meaning: &'static str) -> Term {
    Term { spellings, meaning, is_marked: false }
}

/// The terms are in alphabetical order.
pub(crate) const GLOSSARY: &[Term] = &[
    unmarked(
        &["action"],
        "One kind of thing that can be done in a siege, such as firing, digging or marching.",
    ),
    unmarked(
        &["advice"],
        "Doline’s list of the techs and the changes to the caves that would save the most columns.",
    ),
    unmarked(&["aftermath"], "What a run has destroyed, sunk, cut off and opened."),
    term(
        &["beat", "beats"],
        "The events of a run that happen together: one shot, one other action, or one wave of a cascade.",
    ),
    term(
        &["biome", "biomes"],
        "The kind of life in a cave. The biome gives the cave its colour and its plants.",
    ),
    term(
        &["breach", "breaches", "breached"],
        "A hole from the surface into the caves, where the top floor has fallen. Any player may use a breach as a way in.",
    ),
    unmarked(&["briefing"], "The text of a scenario that the players read before the first turn."),
    term(
        &["cascade", "cascades"],
        "The spread of a collapse. A column that falls may pull down each neighbour that is hollow on the same floor.",
    ),
    unmarked(
        &["case"],
        "One combination of values in a sweep. In conformance testing, a case is one map and plan with their expected log.",
    ),
    term(
        &["column", "columns"],
        "One hex through all layers, from the surface down. A shot harms a whole column.",
    ),
    unmarked(
        &["command"],
        "Anything in the menus of the window, or one job of the command line, such as generate or render.",
    ),
    unmarked(
        &["condition"],
        "A test in a scenario or a timed plan, such as “the king lives” or “the gate has fallen”.",
    ),
    unmarked(&["conformance"], "Checking that a game’s own code rolls the same hits and cascades as Doline."),
    term(
        &["connection", "connections"],
        "A way from a hex to the same hex on the next layer down, such as a mine shaft.",
    ),
    unmarked(
        &["crack"],
        "The first stage of damage. Every hollow floor of the column cracks, which hurts the units and buildings there.",
    ),
    term(&["critical"], "A hit that brings the whole column down at once."),
    term(
        &["dampening"],
        "A factor from the keeper’s techs that makes a hit less likely. Dampening does not slow a cascade.",
    ),
    unmarked(
        &["dice"],
        "The random numbers of a run or a world. The dice come from a seed, so they can be thrown again exactly.",
    ),
    unmarked(&["dock"], "A place for panels at the left, the right or the bottom of the window."),
    term(&["doline", "dolines"], "A funnel in the surface, where a stream sinks into the caves."),
    unmarked(&["effect"], "What a trigger does, such as bringing new units or showing a message."),
    unmarked(
        &["enum"],
        "A named list of words, such as calm, grumpy and berserk, from which a field or a plane takes its value.",
    ),
    unmarked(
        &["expectation"],
        "A statement in a siege plan about its result, such as “the king lives”. Expectations make a plan a test.",
    ),
    unmarked(
        &["extra"],
        "Something that lies on a hex in addition to its terrain, such as a river, a road, a plant or a trap.",
    ),
    unmarked(&["fairness"], "A comparison of what each player has within reach of their start."),
    unmarked(&["fallen"], "Said of a column that has had a full collapse."),
    unmarked(
        &["field"],
        "A property that a mod declares, with a type, a range and a default. For the fields of a recipe, see noise field.",
    ),
    unmarked(
        &["figure"],
        "A number that describes a generated world, such as its share of land. Seeds can be filtered by their figures.",
    ),
    unmarked(
        &["filter"],
        "A limit that keeps the painting tools on, or off, the hexes that have a chosen terrain, state or other ink.",
    ),
    term(&["floor", "floors"], "An underground layer that can collapse, such as L1."),
    unmarked(
        &["formula"],
        "An expression in a recipe that gives a number for every hex, such as the distance to lava.",
    ),
    term(
        &["full collapse"],
        "The last stage of damage. Every undermined floor of the column turns to void, and a cascade starts.",
    ),
    unmarked(
        &["hex"],
        "One six-sided cell of a layer. Its place is two numbers, counted across and down from the top left of the map.",
    ),
    unmarked(
        &["hit"],
        "A shot that does damage. Each hit takes a column one stage further: crack, partial collapse, full collapse.",
    ),
    unmarked(&["hold"], "A dwarven city together with its halls underground."),
    term(
        &["hollow", "hollows"],
        "An underground hex with room to stand in. Solid rock, rubble and void are not hollow.",
    ),
    unmarked(
        &["id"],
        "The name by which files, plans and scripts refer to a thing, such as raw_cavern or great_hall.",
    ),
    unmarked(
        &["ink"],
        "Whatever is chosen in the palette for a tool to paint or place, such as a terrain, an ore or a unit.",
    ),
    unmarked(
        &["inspector"],
        "The panel that shows the selected object, and every layer of the hex under the pointer.",
    ),
    unmarked(&["job"], "An order that takes turns of work, such as digging or building."),
    term(
        &["keeper", "keepers"],
        "The owner of a column’s highest undermined floor. The keeper’s techs protect the whole column.",
    ),
    unmarked(&["lair"], "A generated den with loot, and with beasts that belong to no player."),
    unmarked(
        &["layer"],
        "One sheet of hexes, such as the surface or L1. A map is a stack of layers of the same size.",
    ),
    unmarked(
        &["layout"],
        "The way that a map’s hexes are arranged: with pointy or flat tops, and with the odd or the even lines shifted.",
    ),
    unmarked(
        &["link"],
        "A field whose value is a hex, a path, or a reference to an object, a region or a player.",
    ),
    term(&["load-bearing"], "Said of a column whose fall brings down many others."),
    unmarked(&["mask"], "A formula that says on which hexes a pass may work."),
    term(
        &["milestone", "milestones"],
        "A named condition in a timed plan. The odds give the chance that the milestone has come by each turn.",
    ),
    unmarked(
        &["mod"],
        "A text file that adds to the ruleset or changes it. A mod can bring pictures, recipes, stamps and scripts.",
    ),
    term(&["network", "networks"], "Hollow hexes of one layer that are joined to each other."),
    term(
        &["noise field", "noise fields"],
        "A named value for every hex, such as height or warmth, which the passes of a recipe can read.",
    ),
    unmarked(
        &["object"],
        "Something that stands on a hex: a unit, a city, a building, a connection, a start or a label.",
    ),
    term(&["objective", "objectives"], "A condition in a map’s scenario by which a side wins or loses."),
    unmarked(&["odds"], "What usually happens when a siege plan is played, measured over many runs."),
    unmarked(
        &["order"],
        "One instruction to a unit or a city in a timed plan, such as to march, dig or fire.",
    ),
    unmarked(&["overlay"], "Colours laid over the map to show one thing, such as who owns each hex."),
    unmarked(
        &["pack"],
        "One .doline file that holds a mod, a recipe, a map or a siege plan, with every file that it needs.",
    ),
    unmarked(
        &["palette"],
        "The panel that lists everything that can be painted or placed on the current layer.",
    ),
    unmarked(&["pane"], "One view in the middle of the window, such as the map or the preview beside it."),
    unmarked(
        &["panel"],
        "A part of the window that has a tab and can be moved, such as the palette or the odds.",
    ),
    term(
        &["partial collapse"],
        "The second stage of damage. One hollow floor of the column turns to rubble.",
    ),
    term(&["pass", "passes"], "One stage in generating a layer, such as making its rivers or its ore."),
    unmarked(&["phase"], "One part of a turn, such as moving, fighting or firing."),
    unmarked(
        &["pin"],
        "To keep a seed in the gallery, or to keep a siege’s result as the expectations of its plan.",
    ),
    term(
        &["plane", "planes"],
        "One of the values that every hex has, such as its terrain or its owner. A mod can add planes, such as danger.",
    ),
    unmarked(
        &["playtest"],
        "Many runs of a timed plan, which give each side’s chance of winning the scenario.",
    ),
    unmarked(&["power"], "The factor by which a weapon multiplies its chance of a hit."),
    unmarked(
        &["preview"],
        "The pane that shows a generated world or a siege. The preview is a copy, so the map itself does not change.",
    ),
    unmarked(&["problem"], "A fault that Doline finds in a map, such as a shaft that ends in rock."),
    unmarked(
        &["property"],
        "A key with a value that you add to a map, a layer, a player, a region or an object, for your own game to read.",
    ),
    term(&["ravine", "ravines"], "A breach that is one floor deep. A ravine can be filled."),
    term(
        &["recipe", "recipes"],
        "The instructions from which a world is generated. The same recipe and seed always give the same world.",
    ),
    term(
        &["region", "regions"],
        "A named hex or area, which moves with the map. A siege plan can aim at a region.",
    ),
    unmarked(&["resource"], "An ore underground, or a special on the surface."),
    term(&["resurgence", "resurgences"], "A spring on the surface, where a cave’s river comes out again."),
    unmarked(&["risk"], "For each column, how many columns fall on average when that column does."),
    unmarked(
        &["roll"],
        "One random number that decides one thing, such as whether a shot hits. A roll succeeds if it is below the chance.",
    ),
    unmarked(
        &["ron file"],
        "A file in Rusty Object Notation (RON), the text format of maps, plans, recipes and mods. RON is like JSON, with comments.",
    ),
    unmarked(
        &["rubble"],
        "What is left of a floor after a partial collapse. Rubble blocks the way, but can be cleared.",
    ),
    unmarked(
        &["ruleset"],
        "All the terrains, units, buildings, techs and numbers that a map uses: the built-in ones, changed by the map’s mods.",
    ),
    unmarked(&["run"], "One playing of a siege plan, on one set of dice."),
    unmarked(
        &["scenario"],
        "The part of a map that says how a game on it is won: the briefing, the objectives and the triggers.",
    ),
    unmarked(&["script"], "A small program in Luau, a dialect of Lua, that reads or changes a map."),
    unmarked(&["seam"], "The line where two opposite edges of a wrapping map are joined."),
    unmarked(
        &["seed"],
        "The number from which all the dice of a run or a world are made. The same seed always gives the same result.",
    ),
    unmarked(
        &["setting"],
        "A number of the ruleset that one siege plan changes. In a recipe, a setting is a value for the whole world.",
    ),
    term(&["shoring"], "A factor from the keeper’s techs that makes both hits and cascades less likely."),
    unmarked(&["side"], "A team of allied players, or one player who has no team."),
    unmarked(
        &["siege lab"],
        "The panels of the Siege workspace, and the matching commands, which play and study a siege plan.",
    ),
    unmarked(
        &["siege plan"],
        "What a siege plays: a list of steps, or the orders of a timed plan, with the seed and the techs.",
    ),
    term(
        &["sinkhole", "sinkholes"],
        "A breach that is more than one floor deep. A sinkhole cannot be filled.",
    ),
    unmarked(&["special"], "A resource on the surface, such as wheat or fish."),
    term(&["splash"], "The harm that a shot may do to the columns around its target."),
    unmarked(&["spring"], "The place where an underground river comes out of the rock."),
    unmarked(
        &["stack"],
        "Several units on one hex. In a picture, a stack is all the layers drawn one above another.",
    ),
    unmarked(
        &["stamp"],
        "A piece of a map that can be turned, flipped and put down again, by hand or by a recipe.",
    ),
    term(
        &["standard error", "standard errors"],
        "How far a mean over many runs is likely to be from the true mean. More runs make the standard error smaller.",
    ),
    unmarked(&["start"], "The object that marks where a player begins the game."),
    unmarked(
        &["state"],
        "What has become of the rock in an underground hex, such as solid rock, raw cavern, cracked or void.",
    ),
    unmarked(
        &["step"],
        "One action in a siege plan that has no turns, such as “fire a catapult at this hex”.",
    ),
    unmarked(
        &["stock"],
        "The food, production, trade, gold and stone that a player can spend in a timed plan.",
    ),
    term(&["sump", "sumps"], "The place where an underground river leaves its layer, and falls to the next."),
    term(&["sunk"], "Said of the surface above a floor that has turned to void."),
    unmarked(
        &["support"],
        "A factor that a mod can give to a pier or another thing, which makes both hits and cascades less likely there.",
    ),
    unmarked(&["surface"], "The layer of land and sea, which every map has."),
    unmarked(
        &["sweep"],
        "The odds of a siege plan for every combination of some values, such as every weapon against every tech.",
    ),
    unmarked(
        &["symmetry"],
        "A mirror or a turn by which every stroke is repeated, so that each player gets the same ground.",
    ),
    unmarked(
        &["tech"],
        "A technology that a player knows. Some techs allow digging, and others protect caves from a siege.",
    ),
    unmarked(&["terrain"], "The kind of ground on a hex, such as hills on the surface or a lava tube below."),
    unmarked(
        &["ticket"],
        "A pack that holds one run of a siege, and opens paused at a chosen beat. A ticket is made to go with a bug report.",
    ),
    term(
        &["timed plan", "timed plans"],
        "A siege plan in which each unit and city has its own orders, and all act at once, turn by turn.",
    ),
    term(
        &["trigger", "triggers"],
        "A rule in a map’s scenario: when the trigger’s condition holds, its effects take place.",
    ),
    term(
        &["undermined"],
        "Said of a floor that is hollow or rubble. Only a column with an undermined floor can be harmed.",
    ),
    unmarked(&["validator"], "A script that looks for problems of your own choosing in a map."),
    term(&["void"], "What is left of a floor after a full collapse. Nothing can be built in a void again."),
    unmarked(&["volley"], "Several shots in a row from one weapon at one column."),
    unmarked(
        &["wave"],
        "One round of a cascade. The columns that fall in one wave pull on their neighbours in the next.",
    ),
    unmarked(
        &["way in"],
        "A route by which an attacker can reach a city, such as a tunnel, a shaft or a breach.",
    ),
    unmarked(&["weak point"], "The column at which each shot costs a city the most."),
    unmarked(&["workspace"], "One of the three arrangements of the window: Paint, Generate and Siege."),
    unmarked(&["world"], "A map that the generator has made from a recipe and a seed."),
    unmarked(
        &["wrap"],
        "To join opposite edges of a map, so that a unit that leaves on one side comes back on the other.",
    ),
    unmarked(&["yield"], "The food, production, trade and gold that a hex gives in each turn."),
];

impl Term {
    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }

    /// Finds the first place in `text` where each marked term stands as whole words, in any case. The ranges count bytes.
    pub fn find_in(text: &str) -> Vec<(Range<usize>, &'static Self)> {
        let mut found: Vec<(Range<usize>, &Self)> = Vec::new();
        let mut is_in_word = false;
        for (start, letter) in text.char_indices() {
            let starts_word = !is_in_word && letter.is_ascii_alphabetic();
            is_in_word = is_part_of_word(letter);
            if !starts_word {
                continue;
            }
            for term in GLOSSARY.iter().filter(|term| term.is_marked) {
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
    fn a_common_word_is_in_the_glossary_but_is_not_marked() {
        assert!(GLOSSARY.iter().any(|term| term.name() == "run"));
        assert!(Term::find_in("Run the script on this layer").is_empty());
    }

    #[test]
    fn the_manual_has_the_glossary_of_the_table() {
        assert!(GLOSSARY.is_sorted_by_key(Term::name));
        let mut page = "# Glossary\n\nThis page has the terms of the whole manual. In the window, the less familiar \
            terms have a dotted line under them: point at one to read its meaning.\n\
            [Rules](rules.md) has the numbers behind the terms of a siege.\n\n| term | meaning |\n| --- | --- |\n"
            .to_owned();
        for term in GLOSSARY {
            page += &format!("| {} | {} |\n", term.name(), term.meaning);
        }
        crate::text::assert_generated("docs/glossary.md", &page);
    }
}
