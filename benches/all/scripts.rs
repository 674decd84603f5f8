//! How long a script takes to visit every hex of a layer, beside making that world.

use crate::support::{Bench, Result, Target, heading, percentile, timed};

const SIDE: u32 = 1024;
const RUNS: u64 = 5;

/// Each script has a name, and says whether it is held to the target.
const SCRIPTS: [(&str, bool, &str); 3] = [
    (
        "get every hex",
        true,
        "local caverns = 0
         for row = 0, map.height - 1 do for column = 0, map.width - 1 do
             if map:get('l1', 'state', column, row) == 'raw_cavern' then caverns += 1 end
         end end
         assert(caverns > 0)",
    ),
    (
        "get and set every hex",
        true,
        "for row = 0, map.height - 1 do for column = 0, map.width - 1 do
             local is_rock = map:get('l1', 'state', column, row) == 'solid_rock'
             map:set('l1', 'state', column, row, if is_rock then 'raw_cavern' else 'solid_rock')
         end end",
    ),
    (
        "the same with sets",
        false,
        "local rock = map:find('l1', 'state', 'solid_rock')
         map:fill('l1', 'state', area - rock, 'solid_rock')
         map:fill('l1', 'state', rock, 'raw_cavern')",
    ),
];

fn median(work: impl Fn() -> bool) -> f64 {
    percentile((0..RUNS).map(|_| timed(|| assert!(work())).0), 50)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let generate = doline::bench::generator("classic_caverns", &[], [SIDE; 2]).ok_or("no such recipe")?;
    let run_script = doline::bench::script_runner(SIDE).ok_or("the world was not made")?;
    let generating = median(|| generate(1));
    heading(&["on 1024×1024", "median ms", "share of generating"]);
    println!("| generate `classic_caverns` | {generating:.0} | |");
    for (name, has_target, text) in SCRIPTS {
        let time = median(|| run_script(text));
        println!("| {name} | {time:.0} | {:.2} |", time / generating);
        if has_target {
            let name = format!("a script, to {name}, over the time of `classic_caverns`");
            bench.check_target(&name, time / generating, "×", Target::AtMost(1.0));
        }
    }
    Ok(())
}
