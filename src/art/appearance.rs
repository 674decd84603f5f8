//! What the ruleset's looks come to for one kind of hex, before its neighbours are known.

use super::line_tiles::Line;
use super::pictures::Picture;
use crate::colour::Colour;
use crate::id::PlayerId;
use crate::map::{HexKind, Layer, Map, Plane};
use crate::rules::{Look, Shape};

const UNKNOWN_COLOUR: Colour = Colour([0xb0, 0x6a, 0xa8]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pool {
    pub colour: Colour,
    pub core: Colour,
    pub glows: bool,
}

/// Something drawn over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Picture(Picture, Colour),
    /// It joins those neighbours that have the same mark.
    Line(Line, Colour),
}

#[derive(Debug, Default)]
pub(super) struct Appearance {
    /// `None` for rock. Of two grounds that meet, the greater overlaps the other.
    pub ground: Option<(bool, Colour)>,
    pub sea: bool,
    pub pool: Option<Pool>,
    pub pit: bool,
    pub marks: Vec<Mark>,
    pub owner: Option<Colour>,
    /// Its colour from far away.
    pub plain: Colour,
    /// How it shows through from above.
    pub ghost: Option<Picture>,
}

impl Appearance {
    pub fn of(hex: &HexKind, has_city: bool, layer: &Layer, map: &Map, viewer: Option<&PlayerId>) -> Self {
        let rules = map.rules();
        let unknown =
            Look { pictures: vec!["unknown".into()], colour: Some(UNKNOWN_COLOUR), ..Look::default() };
        let looks = |plane: Plane| -> Vec<&Look> {
            let is_hidden = |id: &str| plane == Plane::Extras && map.hides_extra_from(viewer, hex, id);
            let members = hex.content[plane].members().filter(|id| !is_hidden(id));
            members.map(|id| plane.entry(rules, id).map_or(&unknown, |entry| entry.look)).collect()
        };
        let rock = layer.is_underground() && hex.state.is_some() && !hex.undermined && !hex.void;
        let mut this = Self {
            sea: hex.water && !layer.is_underground(),
            plain: if rock { layer.kind.look.colour.unwrap_or_default() } else { layer.kind.ground },
            ..Self::default()
        };
        let mut ground = layer.kind.ground;
        // A biome grows only on a floor that has nothing else on it.
        let bare = hex.hollow && hex.content[Plane::Terrain] == layer.kind.terrain;
        let state = looks(Plane::State);
        let dressed = state.iter().any(|look| look.colour.is_some());
        let biome = if bare && !dressed { looks(Plane::Biome) } else { Vec::new() };
        let terrain = if bare && (dressed || !biome.is_empty()) { Vec::new() } else { looks(Plane::Terrain) };
        let resource = looks(Plane::Resource);
        let ore = resource.first().and_then(|look| look.colour);
        let (covers, mut extras): (Vec<_>, Vec<_>) =
            looks(Plane::Extras).into_iter().partition(|look| look.shape == Shape::Cover);
        if has_city {
            let implied = rules.extras.iter().filter(|extra| extra.in_cities && !hex.has_extra(&extra.id));
            extras.extend(implied.map(|extra| &extra.look));
        }
        extras.sort_by_key(|look| look.shape.height());
        let (paving, damage): (Vec<_>, Vec<_>) =
            state.into_iter().partition(|look| look.colour.is_some() || rock);

        for look in [paving, covers, biome, terrain, damage, extras, resource].into_iter().flatten() {
            let colour = look.colour.unwrap_or(Colour::WHITE);
            let mut tint = Colour::WHITE;
            match look.shape {
                Shape::Flat if look.pictures.is_empty() && look.colour == ore => {}
                Shape::Cover => {}
                Shape::Flat => {
                    ground = look.colour.unwrap_or(ground);
                    this.plain = look.accent.or(look.colour).unwrap_or(this.plain);
                }
                Shape::Pool | Shape::Glowing => {
                    let core = look.accent.unwrap_or(colour);
                    this.pool = Some(Pool { colour, core, glows: look.shape == Shape::Glowing });
                    this.plain = colour.towards(core, 35);
                }
                Shape::Pit => (this.pit, this.plain) = (true, colour),
                Shape::Stream => this.add_line(Line::Stream, colour, 60),
                Shape::Road => this.add_line(Line::Road, colour, 25),
                Shape::Rail => this.add_line(Line::Rail, colour, 25),
                Shape::Vein => {
                    tint = ore.unwrap_or(colour);
                    this.add_line(Line::Vein, tint, 55);
                }
            }
            this.marks
                .extend(look.pictures.iter().map(|name| Mark::Picture(Picture::named(name, rules), tint)));
            this.ghost = this.ghost.or(Picture::find(&look.ghost, rules));
        }
        this.ground = (!rock).then_some((!this.sea, ground));
        let owner = &hex.owner;
        this.owner = (!owner.is_none()).then(|| map.owner_colour(owner));
        this.plain = this.owner.map_or(this.plain, |owner| this.plain.towards(owner, 25));
        this
    }

    /// From far away, the line is `percent` of the hex's colour.
    fn add_line(&mut self, line: Line, colour: Colour, percent: i32) {
        self.marks.push(Mark::Line(line, colour));
        self.plain = self.plain.towards(colour, percent);
    }
}
