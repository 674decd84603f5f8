//! The wording that many messages share: counts, numbers, percentages and unknown names.

/// A name that is not among the known ones. The message offers the nearest, and lists them all if they are few.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} {name:?}{}", self.suggestions())]
pub(crate) struct UnknownName {
    /// The kind of thing that was looked for, such as "terrain".
    pub what: String,
    pub name: String,
    nearest: Option<String>,
    /// All the known names, or none if there are too few or too many to list.
    listed: Vec<String>,
}

impl UnknownName {
    pub fn new<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MAX_LISTED: usize = 12;
        let mut known: Vec<_> = known.into_iter().collect();
        let wanted = name.to_lowercase();
        let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&wanted, &other.to_lowercase());
        let nearest =
            known.iter().copied().rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
        if !(2..=MAX_LISTED).contains(&known.len()) {
            known.clear();
        }
        Self {
            what: what.to_owned(),
            name: name.to_owned(),
            nearest: nearest.map(String::from),
            listed: known.into_iter().map(String::from).collect(),
        }
    }

    fn suggestions(&self) -> String {
        let Some(nearest) = &self.nearest else { return String::new() };
        if self.listed.is_empty() {
            format!("; the nearest is {nearest:?}")
        } else {
            format!("; the nearest is {nearest:?} (of {})", self.listed.join(", "))
        }
    }
}

/// A count with its noun, such as "1 hex" or "2 hexes".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Turns a name in camel case into words: "LavaTubes" gives "Lava tubes".
pub(crate) fn spaced(name: &str) -> String {
    let word = |(place, letter): (usize, char)| {
        if place > 0 && letter.is_uppercase() { format!(" {}", letter.to_lowercase()) } else { letter.into() }
    };
    name.char_indices().map(word).collect()
}

/// A number with commas between its thousands, such as "5,000,000".
pub(crate) fn thousands(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

/// A range of turns, such as "1 turn" or "4 to 6 turns".
pub(crate) fn turns((least, most): (u32, u32)) -> String {
    if most > least { format!("{least} to {most} turns") } else { counted(least as usize, "turn", "turns") }
}

/// A chance as a percentage, with a decimal only where it has one.
pub(crate) fn percent(chance: f64) -> String {
    format!("{}%", (chance * 1000.0).round() / 10.0)
}
