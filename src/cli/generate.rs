//! `doline generate`

use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::exchange;
use crate::generate::{Recipe, generate};
use crate::grid::{Grid, Layout, Wrap};
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::{Rules, SURFACE};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in recipe, or a .recipe.ron
    #[arg(long, value_name = "NAME|FILE", default_value = Recipe::DEFAULT)]
    recipe: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_name = "WxH", default_value = "96x64", value_parser = size)]
    size: (u32, u32),
    /// odd-r, even-r, odd-q or even-q
    #[arg(long, default_value = "odd-r", value_parser = Layout::parse)]
    layout: Layout,
    /// none, x, y or xy
    #[arg(long, default_value = "none", value_parser = Wrap::parse)]
    wrap: Wrap,
    /// Keep this map's surface, and make the caves beneath it
    #[arg(long, value_name = "MAP", conflicts_with_all = ["size", "layout", "wrap"])]
    under: Option<PathBuf>,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    sides.ok_or_else(|| "write the width and height like 96x64".into())
}

impl Options {
    pub(super) fn run(self, rules: &Arc<Rules>) -> Result<()> {
        exchange::check_name_for_saving(&self.output)?;
        let recipe = Recipe::load(&self.recipe, rules)?;
        let (base, recipe) = match &self.under {
            Some(path) => (super::open(path, rules)?, recipe.without(SURFACE)),
            None => {
                let grid = Grid::new(self.size.0, self.size.1, self.layout, self.wrap).map_err(Error::new)?;
                (Map::new(grid, rules), recipe)
            }
        };
        exchange::save(&generate(&base, &recipe, self.seed, &Progress::default())?, &self.output)
    }
}
