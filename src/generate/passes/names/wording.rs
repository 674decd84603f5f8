//! Makes up names. A name is a stem of two syllables, in a phrase that says what kind of thing it names.

use crate::dice::Dice;
use crate::generate::causes::FeatureKind;
use crate::generate::recipe::pass_kinds::Names;

pub(super) struct Language<'a> {
    beginnings: Vec<&'a str>,
    endings: Vec<&'a str>,
}

impl<'a> Language<'a> {
    /// Reads the syllables of a `Names` pass. Returns `None` if the pass has no beginnings.
    pub fn of(pass: &'a Names) -> Option<Self> {
        let [beginnings, endings] =
            [&pass.beginnings, &pass.endings].map(|text| text.split_whitespace().collect::<Vec<_>>());
        (!beginnings.is_empty()).then_some(Self { beginnings, endings })
    }

    /// Makes a stem from a beginning and an ending. Rivers use every third ending, and other features use the rest, so
    /// that only a river's stem comes back on other layers.
    pub fn stem(&self, is_of_river: bool, dice: Dice) -> String {
        let beginning = self.beginnings[dice.named("beginning").below(self.beginnings.len())];
        let last_letter = beginning.chars().next_back();
        // An ending that echoes the last letter of the beginning gives names such as "Dundun".
        let suits = |(position, ending): &(usize, &&str)| {
            (position % 3 == 0) == is_of_river
                && ending.chars().next() != last_letter
                && ending.chars().next_back() != last_letter
        };
        let suitable: Vec<_> =
            self.endings.iter().enumerate().filter(suits).map(|(_, ending)| *ending).collect();
        let endings = if suitable.is_empty() { &self.endings } else { &suitable };
        let ending = endings.get(dice.named("ending").below(endings.len())).copied().unwrap_or_default();
        let mut letters = beginning.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(ending.chars()).collect()
    }
}

/// The whole name of a thing that lies `depth` layers under the surface.
pub(super) fn phrase(kind: FeatureKind, stem: &str, depth: usize, dice: Dice) -> String {
    const COURSES: [&str; 5] = ["River _", "Sunken _", "Deep _", "Nether _", "Last _"];
    let phrases: &[&str] = match kind {
        FeatureKind::Hold => &["_"],
        FeatureKind::Lair => &["_’s Den", "Lair of _", "_’s Pit"],
        FeatureKind::Volcano => &["Mount _"],
        FeatureKind::Town => &["Old _", "Lost _", "Fallen _", "Ruins of _"],
        FeatureKind::Sea => &["Sea of _"],
        FeatureKind::Watercourse => std::slice::from_ref(&COURSES[depth.min(COURSES.len() - 1)]),
        FeatureKind::Range => &["_ Mountains", "_ Range", "_ Peaks", "Heights of _"],
        FeatureKind::Hall => &["Hall of _", "_ Vault", "_ Hollow", "_ Cavern", "Great _"],
        FeatureKind::Lake => &["Lake _", "_ Mere", "_ Water"],
        FeatureKind::River => &["River _"],
    };
    phrases[dice.named("phrase").below(phrases.len())].replace('_', stem)
}

/// The id of a thing's region, before it gets its number.
pub(super) fn region_stem(kind: FeatureKind) -> &'static str {
    match kind {
        FeatureKind::Hold => "hold",
        FeatureKind::Lair => "lair",
        FeatureKind::Volcano => "volcano",
        FeatureKind::Town => "town",
        FeatureKind::Sea | FeatureKind::Lake => "lake",
        FeatureKind::Watercourse | FeatureKind::River => "river",
        FeatureKind::Range => "range",
        FeatureKind::Hall => "hall",
    }
}
