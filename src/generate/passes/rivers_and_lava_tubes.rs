//! The `Rivers` and `LavaTubes` passes, which lay channels at random, with no regard to the other layers.

use crate::generate::channels::ChannelBuilder;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::{LavaTubes, Rivers};
use crate::id::Id;
use crate::map::Plane;

pub(super) fn lava_tubes(context: &mut PassContext<'_>, pass: &LavaTubes) -> Outcome {
    let mut builder = ChannelBuilder::new(context, &pass.terrain);
    let starts = context.site_picker(&Id::NONE, |site| context.is_free_rock(site));
    let wanted = context.wanted_count(pass.density, context.settings.lava);
    let mut made = 0;
    for number in 0..wanted as u64 {
        let dice = context.dice.with(number);
        let Some(tube) = builder.find_main_channel(context, &starts, pass.length, dice) else { continue };
        builder.lay(context, &tube);
        made += 1;
        builder.add_braids(context, &tube, pass.braids, dice);
    }
    builder.finish(context, [made, wanted], ["tube", "tubes"])
}

pub(super) fn rivers(context: &mut PassContext<'_>, pass: &Rivers) -> Outcome {
    let mut builder = ChannelBuilder::new(context, &pass.terrain);
    let starts = context.site_picker(&Id::NONE, |site| context.is_free_rock(site));
    let mut springs = Vec::new();
    let mut sumps = Vec::new();
    let wanted = context.wanted_count(pass.density, context.settings.water);
    for number in 0..wanted as u64 {
        let dice = context.dice.with(number);
        let Some(river) = builder.find_main_channel(context, &starts, pass.length, dice) else { continue };
        builder.lay(context, &river);
        springs.push(river[0]);
        sumps.push(river[river.len() - 1]);
        for number in 0..pass.tributaries {
            let dice = dice.named("tributary").with(number.into());
            if let Some(tributary) = builder.find_tributary(context, &river, dice) {
                builder.lay(context, &tributary);
                springs.push(tributary[0]);
            }
        }
    }
    context.paint(&springs, Plane::Extras, &pass.source);
    context.paint(&sumps, Plane::Extras, &pass.sink);
    builder.finish(context, [sumps.len(), wanted], ["river", "rivers"])
}
