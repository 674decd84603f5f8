//! A recipe and a seed make a world: an ordered list of passes for each layer.
//!
//! The same recipe, seed and [`VERSION`] give the same map on any machine, so passes use keyed dice, plain
//! arithmetic and no hash-map order.

mod carving;
mod caverns;
mod channels;
mod deposits;
mod field;
mod links;
mod recipe;
mod surface;
#[cfg(test)]
mod tests;
mod trail;
mod work;

pub(crate) use carving::{NetworkShape, cavern_network, winding_path};
pub(crate) use recipe::{Recipe, Settings};
use work::Work;

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::map::{Generated, Map};
use crate::progress::Progress;

/// Raise it whenever a recipe and seed give another map than they did.
const VERSION: u32 = 1;

/// `base`, with each layer of the recipe made anew. Its other layers stay, and caves are fitted to them.
pub(crate) fn generate(base: &Map, recipe: &Recipe, seed: u64, progress: &Progress) -> Result<Map> {
    recipe.check(base.rules()).map_err(|(_, cause)| Error::new(cause))?;
    let mut map = base.clone();
    for layer in &recipe.layers {
        map.add_layer(&layer.id);
    }
    let mut layers: Vec<_> =
        recipe.layers.iter().filter_map(|it| Some((map.layer_index(&it.id)?, &it.passes))).collect();
    layers.sort_by_key(|(layer, _)| *layer);
    layers.iter().for_each(|(layer, _)| map.clear_layer(*layer));

    let (world, total) = (Dice::new(seed), layers.iter().map(|(_, passes)| passes.len()).sum());
    let mut done = 0;
    for (layer, passes) in layers {
        for (number, pass) in passes.iter().enumerate() {
            progress.reach(done, total)?;
            // Counting only passes of its kind leaves its dice alone when other passes come and go.
            let earlier = passes[..number].iter().filter(|other| other.name() == pass.name()).count();
            let dice = world.named(map.layers()[layer].id().as_str()).named(pass.name()).with(earlier as u64);
            pass.run(&mut Work {
                grid: map.grid(),
                map: &mut map,
                layer,
                settings: &recipe.settings,
                world,
                dice,
            });
            done += 1;
        }
    }
    map.about_mut().generated = Some(Generated { version: VERSION, seed, recipe: recipe.text()? });
    Ok(map)
}
