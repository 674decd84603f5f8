//! The tools, and what kind each is. `tools` does their work.

pub(crate) mod caves;
pub(crate) mod common;
pub(crate) mod losses;
pub(crate) mod toolbox;
pub(crate) mod working;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Scatter,
    Line,
    Shape,
    Fill,
    Eraser,
    Picker,
    Transform,
    Network,
    Path,
    Shaft,
    Stamp,
    Rectangle,
    Lasso,
    Wand,
    Same,
    WholeNetwork,
    Objects,
    Section,
}

impl Tool {
    /// Whether it puts the palette's ink down.
    pub fn is_inked(self) -> bool {
        matches!(self, Self::Brush | Self::Scatter | Self::Line | Self::Shape | Self::Fill | Self::Path)
    }

    pub fn selects(self) -> bool {
        matches!(self, Self::Rectangle | Self::Lasso | Self::Wand | Self::Same | Self::WholeNetwork)
    }

    /// Whether it changes hexes, and so heeds locks, the selection and the filter.
    pub fn paints(self) -> bool {
        !self.selects() && !matches!(self, Self::Picker | Self::Objects | Self::Section)
    }

    /// Whether its result depends on dice that can be rolled again.
    pub fn is_random(self) -> bool {
        matches!(self, Self::Network | Self::Path | Self::Scatter)
    }

    /// Whether it shows its result under the pointer, before any click.
    pub fn previews(self) -> bool {
        matches!(self, Self::Network | Self::Shaft | Self::Stamp)
    }
}
