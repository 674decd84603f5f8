//! Gives names and tokens their sizes and places. They are placed in the order of their rank, so minor ones are the
//! first to be left out.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lettering::Lettering;
use super::ranking::Landmark;
use crate::art::Scene;
use crate::colour::Colour;
use crate::grid::{Coord, Point};
use crate::map::{Class, LabelStyle, Object};

/// The colour of the edge of the disc under a token.
const TOKEN_GROUND: Colour = Colour([0x1c, 0x18, 0x1a]);
/// Notes are left out where a hex's radius is below this many points.
const MIN_NOTE_RADIUS: f32 = 6.0;

#[derive(Clone, Copy)]
struct Disc {
    centre: Point,
    radius: f32,
}

/// The room that has been taken, as discs that are filed under the squares which they touch.
struct TakenRoom {
    side: f32,
    squares: FxHashMap<(i32, i32), Vec<Disc>>,
}

impl TakenRoom {
    fn new(side: f32) -> Self {
        Self { side, squares: FxHashMap::default() }
    }

    fn squares_of(&self, disc: Disc) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [low, high] =
            [-disc.radius, disc.radius].map(|reach| ((disc.centre + reach) / self.side).floor());
        (low.y as i32..=high.y as i32).flat_map(move |y| (low.x as i32..=high.x as i32).map(move |x| (x, y)))
    }

    fn is_free(&self, disc: Disc) -> bool {
        let mut near = self.squares_of(disc).filter_map(|square| self.squares.get(&square)).flatten();
        near.all(|other| other.centre.distance_squared(disc.centre) >= (other.radius + disc.radius).powi(2))
    }

    fn take(&mut self, disc: Disc) {
        for square in self.squares_of(disc) {
            self.squares.entry(square).or_default().push(disc);
        }
    }
}

/// An object that is drawn larger than its hex would show it.
pub(crate) struct Token<'a> {
    pub landmark: &'a Landmark,
    pub centre: Point,
    /// The object is drawn as on a hex of this radius.
    pub art_radius: f32,
    /// The radius and the colour of the rim of a disc that lies under the object.
    disc: Option<(f32, Colour)>,
}

impl Token<'_> {
    /// The radius and the colour of each disc that is drawn under the object, from the bottom up.
    pub fn discs(&self) -> impl Iterator<Item = (f32, Colour)> {
        // A start's flag is in its owner's colour, which needs a pale ground.
        let ground = if self.landmark.object.class == Class::Start { Colour::WHITE } else { TOKEN_GROUND };
        self.disc.into_iter().flat_map(move |(radius, rim)| {
            [(1.08 * radius, TOKEN_GROUND), (radius, rim), (0.82 * radius, ground.towards(rim, 30))]
        })
    }
}

pub(crate) struct PlacedName<'a> {
    pub object: &'a Object,
    pub lettering: Arc<Lettering>,
    pub centre: Point,
    /// The size of the letters.
    pub size: f32,
    /// The rotation of the name, in radians clockwise.
    pub angle: f32,
}

/// How a layer lies in a pane or on a page. All lengths are in the units of that pane or page.
pub(crate) struct Placer<'a> {
    pub scene: &'a Scene<'a>,
    /// The radius of a hex.
    pub radius: f32,
    /// The length of one point of the window in these units, for the least size of text and for the least size of
    /// tokens.
    pub text_point: f32,
    pub token_point: f32,
    /// Whether the angles of labels are ignored. In 3D they would not follow the ground as the view turns.
    pub keeps_names_level: bool,
    pub centre_of: &'a dyn Fn(Coord) -> Point,
    /// Names are moved and shrunk to stay within these corners.
    pub bounds: Option<[Point; 2]>,
}

impl Placer<'_> {
    /// The radius of the hex on which an object of this class is drawn, if the map's own hexes are too small.
    fn enlarged_radius(&self, class: Class) -> Option<f32> {
        // When the view is zoomed far out, tokens shrink a little, so that more of the map shows between them.
        let points = self.token_point * (0.75 + self.radius / self.token_point / 40.0).min(1.0);
        let least = points * if class == Class::Connection { 16.0 } else { 21.0 };
        (self.radius < 0.75 * least).then_some(least)
    }

    /// The room that a city takes, as a token or on its hex.
    fn city_disc(&self, at: Coord) -> Disc {
        let radius = 0.66 * self.enlarged_radius(Class::City).unwrap_or(self.radius);
        Disc { centre: (self.centre_of)(at), radius }
    }

    /// Whether an object lies in a breach that is large enough to be seen, and that its token would hide.
    fn is_sunken(&self, at: Coord) -> bool {
        let map = self.scene.map;
        self.radius >= 7.0 * self.token_point
            && self.scene.layer == map.surface()
            && map.top_floor().is_some_and(|floor| map.hex(floor, at).void)
    }

    /// Places at most `max` tokens, and gives them in the order in which they are drawn.
    pub fn tokens<'a>(&self, landmarks: &'a [Landmark], max: usize) -> Vec<Token<'a>> {
        let mut room = TakenRoom::new(48.0 * self.token_point);
        let mut cities = rustc_hash::FxHashSet::default();
        let mut tokens = Vec::new();
        // The smaller the hexes, the more room a minor token keeps round it, so that tokens never cover the map.
        let distance = (7.0 * self.token_point / self.radius).clamp(1.0, 4.5);
        for landmark in landmarks {
            let Object { at, class, ref owner, .. } = *landmark.object;
            let Some(art_radius) = self.enlarged_radius(class).filter(|_| !self.is_sunken(at)) else {
                continue;
            };
            let mut centre = (self.centre_of)(at);
            let (radius, disc) = match class {
                Class::City => {
                    let radius = self.city_disc(at).radius;
                    (radius, Some((radius, self.scene.map.owner_colour(owner))))
                }
                Class::Start => {
                    (0.5 * art_radius, Some((0.56 * art_radius, self.scene.map.owner_colour(owner))))
                }
                Class::Connection => (
                    0.5 * art_radius * distance.powf(1.3),
                    Some((0.56 * art_radius, Colour([0xe8, 0xdc, 0xc0]))),
                ),
                Class::Unit | Class::Building | Class::Label | Class::Intended | Class::Conflict => {
                    (0.36 * art_radius * distance.sqrt(), None)
                }
            };
            if class == Class::Unit && cities.contains(&at) {
                // A garrison stands at the edge of its city.
                centre += art_radius * Point::new(0.68, 0.1);
            } else if !room.is_free(Disc { centre, radius }) {
                continue;
            }
            if class == Class::City {
                cities.insert(at);
            }
            room.take(Disc { centre, radius });
            tokens.push(Token { landmark, centre, art_radius, disc });
            if tokens.len() == max {
                break;
            }
        }
        tokens.sort_by_key(|token| token.landmark.object.class);
        tokens
    }

    /// Where the number of a stack of units is written, if hexes are large enough to carry one.
    pub fn count_place(&self, landmark: &Landmark) -> Option<Point> {
        let offset = self.enlarged_radius(Class::Unit).map_or(0.5 * self.radius, |art| 0.42 * art);
        let is_shown = landmark.units > 1 && self.radius >= 7.0 * self.token_point;
        is_shown.then(|| (self.centre_of)(landmark.object.at) + offset * Point::new(1.0, -1.0))
    }

    /// The size of an object's letters. It follows the hexes, but never falls below what can be read.
    fn letter_size(&self, object: &Object) -> f32 {
        let style = if object.class == Class::City { LabelStyle::City } else { object.look.style };
        // Each style has a size in hex radii and a least size in points. The name of a spot, unlike that of an area, stops growing.
        let (radii, least, most) = match style {
            LabelStyle::Realm => (1.3, 14.0, f32::INFINITY),
            LabelStyle::Sea => (1.3, 14.0, f32::INFINITY),
            LabelStyle::Range => (1.05, 12.5, f32::INFINITY),
            LabelStyle::City => (0.7, 13.0, 22.0),
            LabelStyle::Plain => (0.6, 12.0, 18.0),
            LabelStyle::Note => (0.5, 11.0, 15.0),
        };
        let scale = f32::from(object.look.size) / 100.0;
        let usual = (radii * self.radius).min((most * self.text_point).max(radii * self.radius / 2.0));
        (usual * scale).max((least * scale.sqrt()).max(9.0) * self.text_point)
    }

    /// Moves and shrinks a name so that it lies within the bounds.
    fn keep_within_bounds(&self, name: &mut PlacedName<'_>) {
        let Some([low, high]) = self.bounds else { return };
        let turn = Point::from_angle(name.angle);
        let points = name.lettering.spine.iter().map(|point| turn.rotate(*point));
        let [before, after] = points.fold([Point::ZERO; 2], |[low, high], at| [low.min(at), high.max(at)]);
        let (before, after) = (before - 0.8, after + 0.8);
        name.size = name.size.min(((high - low) / (after - before)).min_element());
        name.centre = name.centre.min(high - after * name.size).max(low - before * name.size);
    }

    /// Places at most `max` names. `lettering_of` may give none for a name that is not ready.
    pub fn names<'a>(
        &self,
        landmarks: &'a [Landmark],
        max: usize,
        lettering_of: &mut dyn FnMut(&Object) -> Option<Arc<Lettering>>,
    ) -> Vec<PlacedName<'a>> {
        let mut room = TakenRoom::new((48.0 * self.text_point).max(self.radius));
        let mut wanted = Vec::new();
        for object in landmarks.iter().map(|landmark| &*landmark.object) {
            if object.class == Class::City {
                // A city whose token gives way to another's has no name either.
                let disc = self.city_disc(object.at);
                if !room.is_free(disc) {
                    continue;
                }
                room.take(disc);
            }
            if object.look.style != LabelStyle::Note || self.radius >= MIN_NOTE_RADIUS * self.token_point {
                wanted.push(object);
            }
        }
        // When the view is zoomed far out, names keep more room round them.
        let clearance = 0.52 * (4.0 * self.token_point / self.radius).clamp(1.0, 2.0);
        let mut placed = Vec::new();
        for object in wanted.into_iter().take(max) {
            let Some(lettering) = lettering_of(object) else { continue };
            let size = self.letter_size(object);
            let shifts = if object.class == Class::City {
                let beside = self.city_disc(object.at).radius + (lettering.bounds[1].y - 0.3) * size;
                vec![beside, -beside]
            } else {
                [0.0, -1.2, 1.2, -2.4, 2.4].map(|lines| lines * size).to_vec()
            };
            let angle = if self.keeps_names_level { 0.0 } else { f32::from(object.look.angle).to_radians() };
            let turn = Point::from_angle(angle);
            for shift in shifts {
                let centre = (self.centre_of)(object.at) + shift * turn.perp();
                let mut name = PlacedName { object, lettering: Arc::clone(&lettering), centre, size, angle };
                self.keep_within_bounds(&mut name);
                let (centre, size) = (name.centre, name.size);
                let discs = |radius: f32| {
                    let centres =
                        lettering.spine.iter().map(move |point| centre + size * turn.rotate(*point));
                    centres.map(move |centre| Disc { centre, radius: radius * size })
                };
                if discs(0.52).all(|disc| room.is_free(disc)) {
                    for disc in discs(clearance) {
                        room.take(disc);
                    }
                    placed.push(name);
                    break;
                }
            }
        }
        placed
    }
}
