//! Searching a map's objects, regions, players, properties and hexes.
//!
//! A thing is found if it has every word of the search, in any letter case. A property reads as `key=value`. A hex is
//! found by the starts of words, so that "ore" finds no forest. A search takes time in proportion to the map, and
//! memory in proportion to the number of results that is asked for.

use std::sync::Arc;

use crate::error::Result;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{
    Cell, CustomPlane, HexKind, Holder, Layer, LayerIndex, Map, Object, Plane, PlaneValue, Properties, Region,
};
use crate::progress::Progress;
use crate::text::counted;

/// A result's title and details are each cut to this many letters.
const MAX_LETTERS: usize = 200;

/// What a result stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FoundItem {
    Object(Arc<Object>),
    Region(Id),
    Hex,
    Player,
    /// A property of the map, or of the result's layer.
    Property,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub item: FoundItem,
    pub title: String,
    /// The owner, the properties that were found, and the like.
    pub details: String,
    /// The id of the result's layer. It is `none` for a thing that is on all layers, or on no layer.
    pub layer: Id,
    pub at: Option<Coord>,
}

#[derive(Debug, Default)]
pub(crate) struct SearchResults {
    /// The best results: the hex at the coordinates, then things that were found by name, then other things, and last hexes.
    pub found: Vec<Found>,
    /// The number of results, with those that are not listed.
    pub total: usize,
}

impl Found {
    /// What sort of thing was found, such as "Unit" or "Hex".
    pub fn sort(&self) -> &'static str {
        match &self.item {
            FoundItem::Object(object) => object.class.name(),
            FoundItem::Region(_) => "Region",
            FoundItem::Hex => "Hex",
            FoundItem::Player => "Player",
            FoundItem::Property => "Property",
        }
    }

    /// Describes where the result is, as in "L1 (4, 7)".
    pub fn place(&self, map: &Map) -> String {
        let layer = map.layer_index(&self.layer).map(|layer| map.layer(layer).kind.name.clone());
        layer.into_iter().chain(self.at.map(|at| at.to_string())).collect::<Vec<_>>().join(" ")
    }
}

/// Finds what has every word of `text`, and lists the best `max` results.
pub(crate) fn search(map: &Map, text: &str, max: usize, progress: &Progress) -> Result<SearchResults> {
    let words: Vec<_> = text.to_lowercase().split_whitespace().map(str::to_owned).collect();
    if words.is_empty() {
        return Ok(SearchResults::default());
    }
    let mut search = Search { map, words, max, named: Vec::new(), others: Vec::new(), total: 0 };
    if let Some(at) = Coord::parse(text).ok().filter(|at| map.grid().contains(*at)) {
        search.add_column(at);
    }
    for region in &map.metadata().regions {
        progress.check_cancelled()?;
        search.try_region(region);
    }
    for object in map.objects.iter().filter(|object| !object.class.is_mark()) {
        progress.check_cancelled()?;
        search.try_object(object);
    }
    search.try_players_and_properties();
    for layer in map.layer_indices() {
        search.try_hexes(layer, progress)?;
        for (id, plane) in map.layer(layer).custom_planes.iter() {
            search.try_custom_plane(map.layer(layer), id, plane, progress)?;
        }
    }
    let found = search.named.into_iter().chain(search.others).take(max).collect();
    Ok(SearchResults { found, total: search.total })
}

struct Search<'a> {
    map: &'a Map,
    /// The words are in lower case.
    words: Vec<String>,
    max: usize,
    /// The results that have every word in their title. The next list has the other results, and each list stops at
    /// `max`.
    named: Vec<Found>,
    others: Vec<Found>,
    total: usize,
}

fn one_line(text: &str) -> String {
    text.chars().take(MAX_LETTERS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Whether `text` has `word`. A word such as `turns=30` takes the whole key and the whole number, and so finds neither
/// `returns=30` nor `turns=300`.
fn has_word(text: &str, word: &str) -> bool {
    let Some((wanted_key, wanted)) = word.split_once('=') else { return text.contains(word) };
    text.match_indices('=').any(|(place, _)| {
        let (before, value) = (&text[..place], &text[place + 1..]);
        let key = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let is_number = wanted.parse::<f64>().is_ok() && value.parse::<f64>().is_ok();
        let has_value =
            if is_number { value.parse::<f64>() == wanted.parse() } else { value.contains(wanted) };
        (wanted_key.is_empty() || key == wanted_key) && has_value
    })
}

impl Search<'_> {
    fn has_words(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.words.iter().all(|word| text.contains(word))
    }

    /// Adds `found` if the words are in its title, its details, its `properties` or the further `names`. The properties that have
    /// any of the words join its details.
    fn try_thing(&mut self, mut found: Found, names: &[&str], properties: &Properties) {
        let pairs: Vec<_> = properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let layer = if found.layer.is_none() { "" } else { found.layer.as_str() };
        let own = [found.title.as_str(), &found.details, found.sort(), layer];
        let texts: Vec<_> = own
            .iter()
            .chain(names)
            .map(|text| text.to_lowercase())
            .chain(pairs.iter().map(|pair| pair.to_lowercase()))
            .collect();
        if !self.words.iter().all(|word| texts.iter().any(|text| has_word(text, word))) {
            return;
        }
        let has_a_word = |pair: &String| self.words.iter().any(|word| has_word(&pair.to_lowercase(), word));
        let details = Some(found.details).filter(|details| !details.is_empty());
        found.details = one_line(
            &details.into_iter().chain(pairs.into_iter().filter(has_a_word)).collect::<Vec<_>>().join(", "),
        );
        let list = if self.has_words(&found.title) { &mut self.named } else { &mut self.others };
        if list.len() < self.max {
            list.push(Found { title: one_line(&found.title), ..found });
        }
        self.total += 1;
    }

    fn try_region(&mut self, region: &Region) {
        let found = Found {
            item: FoundItem::Region(region.id.clone()),
            title: region.title(),
            details: counted(region.hexes.len(), "hex", "hexes"),
            layer: region.layer.clone(),
            at: region.hexes.first().copied(),
        };
        self.try_thing(
            found,
            &[region.id.as_str()],
            &Holder::Region.with_defaults(self.map.rules(), &region.properties),
        );
    }

    fn try_object(&mut self, object: &Arc<Object>) {
        let rules = self.map.rules();
        let found = Found {
            item: FoundItem::Object(Arc::clone(object)),
            title: object.title(rules),
            details: if object.owner.is_none() { String::new() } else { self.map.owner_title(&object.owner) },
            layer: object.layer.clone(),
            at: Some(object.at),
        };
        let ids = [&object.id, &object.kind, &*object.owner].into_iter().filter(|id| !id.is_none());
        let kind_name = object.class.entry(rules, &object.kind).map(|entry| entry.name);
        self.try_thing(
            found,
            &ids.map(Id::as_str).chain(kind_name).collect::<Vec<_>>(),
            &object.holder().with_defaults(rules, &object.properties),
        );
    }

    fn try_players_and_properties(&mut self) {
        let map = self.map;
        let placeless = |item, title, layer: &Id| Found {
            item,
            title,
            details: String::new(),
            layer: layer.clone(),
            at: None,
        };
        for player in &map.metadata().players {
            let found = placeless(FoundItem::Player, player.title(), &Id::NONE);
            self.try_thing(
                found,
                &[player.id.as_str()],
                &Holder::Player.with_defaults(map.rules(), &player.properties),
            );
        }
        let of_layers =
            map.layers().iter().map(|layer| (Holder::Layer, layer.id().clone(), &*layer.properties));
        for (holder, layer, properties) in
            [(Holder::Map, Id::NONE, &map.metadata().properties)].into_iter().chain(of_layers)
        {
            for (key, value) in holder.with_defaults(map.rules(), properties).iter() {
                let found = placeless(FoundItem::Property, format!("{key}={value}"), &layer);
                self.try_thing(found, &[], &Properties::new());
            }
        }
    }

    /// Adds the hex at `at`, on no layer in particular.
    fn add_column(&mut self, at: Coord) {
        let map = self.map;
        let grounds: Vec<_> = map.layer_indices().map(|layer| map.ground_name(layer, at)).collect();
        let details = one_line(&grounds.join(", "));
        self.named.push(Found {
            item: FoundItem::Hex,
            title: format!("Column {at}"),
            details,
            layer: Id::NONE,
            at: Some(at),
        });
        self.total += 1;
    }

    fn try_hexes(&mut self, index: LayerIndex, progress: &Progress) -> Result<()> {
        let map = self.map;
        let layer = map.layer(index);
        // For each kind of hex: `None` until the kind has been examined, and then `Some` of its title if it matches the
        // search.
        let mut titles: Vec<Option<Option<String>>> = vec![None; map.kinds().len()];
        let mut cells = vec![Cell::default(); map.grid().width() as usize];
        for row in 0..map.grid().height() {
            progress.check_cancelled()?;
            layer.read_row(row, &mut cells);
            for (column, cell) in (0..).zip(&cells) {
                let title =
                    titles[cell.index()].get_or_insert_with(|| self.title_if_found(map.kind(*cell), layer));
                if let Some(title) = title {
                    self.add_hex(layer, Coord::new(column, row), || title.clone());
                }
            }
        }
        Ok(())
    }

    fn add_hex(&mut self, layer: &Layer, at: Coord, title: impl FnOnce() -> String) {
        self.total += 1;
        if self.others.len() < self.max {
            let layer = layer.id().clone();
            let details = String::new();
            self.others.push(Found { item: FoundItem::Hex, title: title(), details, layer, at: Some(at) });
        }
    }

    /// Finds hexes by a plane that a mod adds. A number is found only whole, and with the name of its plane.
    fn try_custom_plane(
        &mut self,
        layer: &Layer,
        id: &Id,
        plane: &CustomPlane,
        progress: &Progress,
    ) -> Result<()> {
        let name = self.map.custom_plane_name(id);
        let of_plane = format!("{name} {id}").to_lowercase();
        let of_layer = words_of_layer(layer);
        let mut names_plane = false;
        let mut value_words = Vec::new();
        for word in self.words.iter().flat_map(|word| word.split('=')).filter(|word| !word.is_empty()) {
            if starts_a_word(&of_plane, word) {
                names_plane = true;
            } else if !starts_a_word(&of_layer, word) {
                value_words.push(word.to_owned());
            }
        }
        let has_value_words = |id: &Id| value_words.iter().all(|word| starts_a_word(id.as_str(), word));
        if !names_plane && (value_words.is_empty() || !plane.words().iter().any(has_value_words)) {
            return Ok(());
        }
        let numbers: Vec<Option<f64>> = value_words.iter().map(|word| word.parse().ok()).collect();
        let is_found = |value: &PlaneValue| match value {
            PlaneValue::Word(id) => has_value_words(id),
            PlaneValue::Number(own) => names_plane && numbers.iter().all(|number| *number == Some(own.get())),
        };
        for row in 0..self.map.grid().height() {
            progress.check_cancelled()?;
            for (column, code) in (0..).zip(plane.row(row)) {
                if let Some(value) = plane.decode(code).filter(is_found) {
                    let title = || one_line(&format!("{name} {}", value.title()));
                    self.add_hex(layer, Coord::new(column, row), title);
                }
            }
        }
        Ok(())
    }

    /// Gives the names of all that a kind of hex holds, if the kind matches every word of the search. A word may match
    /// the layer's name, but at least one must match the hex itself.
    fn title_if_found(&self, kind: &HexKind, layer: &Layer) -> Option<String> {
        let mut names = Vec::new();
        let mut text = String::new();
        for plane in Plane::ALL {
            for id in kind.content[plane].members() {
                let name = match plane {
                    Plane::Owner => format!("held by {}", self.map.owner_title(&id.into())),
                    Plane::Discovered => format!("found by {}", self.map.owner_title(&id.into())),
                    Plane::Origin => id.to_owned(),
                    Plane::State | Plane::Terrain | Plane::Biome | Plane::Resource | Plane::Extras => {
                        plane.name(self.map.rules(), id)
                    }
                };
                text += &format!("{name} {id} ").to_lowercase();
                names.push(name);
            }
        }
        let of_layer = words_of_layer(layer);
        let is_found = self.words.iter().any(|word| starts_a_word(&text, word))
            && self.words.iter().all(|word| starts_a_word(&text, word) || starts_a_word(&of_layer, word));
        is_found.then(|| one_line(&names.join(", ")))
    }
}

fn words_of_layer(layer: &Layer) -> String {
    format!("hex {} {}", layer.id(), layer.kind.name).to_lowercase()
}

fn starts_a_word(text: &str, start: &str) -> bool {
    text.match_indices(start)
        .any(|(index, _)| !text[..index].ends_with(|letter: char| letter.is_ascii_alphanumeric()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::rules::Rules;

    #[test]
    fn a_key_is_a_whole_word_anywhere_in_a_text() {
        for (text, is_found) in
            [("b=c", true), ("a b=c", true), ("x=1 b=c", true), ("ab=c", false), ("b=d", false)]
        {
            assert_eq!(has_word(text, "b=c"), is_found, "{text}");
        }
    }

    #[test]
    fn the_default_of_a_field_of_the_map_or_of_a_layer_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.mod.ron");
        let fields = r#"(id: "turns", kind: Integer, on: ["map"], default: 30), (id: "fog", kind: Integer, on: ["layers"], default: 2)"#;
        std::fs::write(&file, format!("(format: 4, fields: [{fields}])")).unwrap();
        let map = Map::new(Grid::default(), &Rules::load(&[file]).unwrap());
        let count = |text| search(&map, text, 10, &Progress::default()).unwrap().total;
        assert_eq!([count("turns=30"), count("fog=2"), count("turns=3")], [1, map.layers().len(), 0]);
    }
}
