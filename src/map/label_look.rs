//! How a label is lettered: its style, size, colour, angle and curve.

use std::ops::RangeInclusive;

use crate::colour::Colour;
use crate::id::Id;
use crate::text::UnknownName;

/// What a label names. The style gives it its letters, its usual size and colour, and its rank among other labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum LabelStyle {
    #[default]
    Plain,
    Sea,
    Range,
    Realm,
    City,
    Note,
}

impl LabelStyle {
    pub const ALL: [Self; 6] = [Self::Plain, Self::Sea, Self::Range, Self::Realm, Self::City, Self::Note];

    /// The style's name in files and scripts.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Sea => "sea",
            Self::Range => "range",
            Self::Realm => "realm",
            Self::City => "city",
            Self::Note => "note",
        }
    }

    pub fn parse(id: &Id) -> Result<Self, UnknownName> {
        let found = Self::ALL.into_iter().find(|style| *id == style.id());
        found.ok_or_else(|| UnknownName::new("style", id.as_str(), Self::ALL.map(Self::id)))
    }

    fn colour(self) -> Colour {
        Colour(match self {
            Self::Plain => [0xf4, 0xef, 0xe4],
            Self::Sea => [0xd2, 0xee, 0xfa],
            Self::Range => [0xfa, 0xee, 0xd4],
            Self::Realm => [0xff, 0xdf, 0x94],
            Self::City => [0xff, 0xff, 0xff],
            Self::Note => [0x3a, 0x2c, 0x1e],
        })
    }
}

/// The look of a label. Every object has a look, but only a label's may differ from the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LabelLook {
    pub style: LabelStyle,
    /// The size, in percent of the style's usual size.
    pub size: i16,
    /// The colour of the letters, or `None` for the style's own colour.
    pub colour: Option<Colour>,
    /// The rotation, in degrees clockwise.
    pub angle: i16,
    /// The degrees through which the text bends from end to end. A positive curve is an arch, and a negative one a bowl.
    pub curve: i16,
}

impl Default for LabelLook {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl LabelLook {
    pub const PLAIN: Self = Self { style: LabelStyle::Plain, size: 100, colour: None, angle: 0, curve: 0 };
    pub const SIZES: RangeInclusive<i16> = 25..=400;
    /// The range of the angle and of the curve.
    pub const DEGREES: RangeInclusive<i16> = -180..=180;

    pub fn shown_colour(self) -> Colour {
        self.colour.unwrap_or(self.style.colour())
    }

    /// The name and the text of each value that differs from a plain label's.
    pub fn differences(self) -> impl Iterator<Item = (&'static str, String)> {
        let number = |value: i16, plain: i16| (value != plain).then(|| value.to_string());
        let values = [
            ("style", (self.style != LabelStyle::Plain).then(|| self.style.id().to_owned())),
            ("size", number(self.size, Self::PLAIN.size)),
            ("colour", self.colour.map(String::from)),
            ("angle", number(self.angle, 0)),
            ("curve", number(self.curve, 0)),
        ];
        values.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    pub fn with(self, change: LookChange) -> Self {
        let within = |value: i16, range: RangeInclusive<i16>| value.clamp(*range.start(), *range.end());
        match change {
            LookChange::Style(style) => Self { style, ..self },
            LookChange::Size(size) => Self { size: within(size, Self::SIZES), ..self },
            LookChange::Colour(colour) => Self { colour, ..self },
            LookChange::Angle(angle) => Self { angle: within(angle, Self::DEGREES), ..self },
            LookChange::Curve(curve) => Self { curve: within(curve, Self::DEGREES), ..self },
        }
    }
}

/// A new value for one part of a [`LabelLook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookChange {
    Style(LabelStyle),
    Size(i16),
    Colour(Option<Colour>),
    Angle(i16),
    Curve(i16),
}

impl LookChange {
    /// The name of the part that changes.
    pub fn part(self) -> &'static str {
        match self {
            Self::Style(_) => "style",
            Self::Size(_) => "size",
            Self::Colour(_) => "colour",
            Self::Angle(_) => "angle",
            Self::Curve(_) => "curve",
        }
    }
}
