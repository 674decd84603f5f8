//! Numbers and names, as messages put them.

/// Says that `name` is not among those `known`, and which of them is nearest.
pub(crate) fn no_such<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED: usize = 12;
    let (known, wanted): (Vec<_>, _) = (known.into_iter().collect(), name.to_lowercase());
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&wanted, &other.to_lowercase());
    let nearest = known.iter().rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let nearest = nearest.map(|nearest| format!("; the nearest is {nearest:?}")).unwrap_or_default();
    let all = (2..=MAX_LISTED).contains(&known.len()).then(|| format!(" (of {})", known.join(", ")));
    format!("there is no {what} {name:?}{nearest}{}", all.unwrap_or_default())
}

/// "1 hex", "2 hexes".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "LavaTubes" as "Lava tubes".
pub(crate) fn spaced(name: &str) -> String {
    let word = |(place, letter): (usize, char)| {
        if place > 0 && letter.is_uppercase() { format!(" {}", letter.to_lowercase()) } else { letter.into() }
    };
    name.char_indices().map(word).collect()
}

/// "5,000,000".
pub(crate) fn thousands(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

/// "1 turn", "4 to 6 turns".
pub(crate) fn turns((least, most): (u32, u32)) -> String {
    if most > least { format!("{least} to {most} turns") } else { counted(least as usize, "turn", "turns") }
}

/// A chance as a percentage, with a decimal only where it has one.
pub(crate) fn percent(chance: f64) -> String {
    format!("{}%", (chance * 1000.0).round() / 10.0)
}
