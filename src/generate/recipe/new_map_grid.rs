//! The size, the layout and the wrap that a recipe asks for. They apply where a new map is made for the recipe. A map
//! that exists already keeps its own.

use super::Recipe;
use crate::grid::{Grid, GridError, Layout, ParseError, Wrap};

#[derive(Debug, thiserror::Error)]
pub(crate) enum NewGridError {
    #[error(transparent)]
    Layout(ParseError),
    #[error(transparent)]
    Wrap(ParseError),
    #[error(transparent)]
    Impossible(GridError),
}

impl Recipe {
    pub(super) fn states_grid(&self) -> bool {
        self.width.is_some() || self.height.is_some() || self.layout.is_some() || self.wrap.is_some()
    }

    /// The grid for a new map. What the recipe leaves open is as in `usual`.
    pub fn grid_or(&self, usual: Grid) -> Result<Grid, NewGridError> {
        let layout = self.layout.as_deref().map(Layout::parse).transpose().map_err(NewGridError::Layout)?;
        let wrap = self.wrap.as_deref().map(Wrap::parse).transpose().map_err(NewGridError::Wrap)?;
        let (width, height) = (self.width.unwrap_or(usual.width()), self.height.unwrap_or(usual.height()));
        Grid::new(width, height, layout.unwrap_or(usual.layout()), wrap.unwrap_or(usual.wrap()))
            .map_err(NewGridError::Impossible)
    }
}
