//! How long a world takes, beside Freeciv's own generator.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{Bench, Result, Target, heading, percentile, timed};

const LARGE: [u32; 2] = [512, 1000];
const RECIPES: [&str; 7] =
    ["caverns", "df_caverns", "tournament", "karst", "lost_kingdom", "volcanic", "great_halls"];

/// The median and the longest time for the seeds from 1 to `seeds`, in milliseconds.
fn time(recipe: &str, mods: &[PathBuf], size: [u32; 2], seeds: u64) -> [f64; 2] {
    let generate = doline::bench::generator(recipe, mods, size).expect("no such recipe");
    let times = (1..=seeds).map(|seed| timed(|| assert!(generate(seed))).0).collect::<Vec<_>>();
    [50, 100].map(|percent| percentile(times.iter().copied(), percent))
}

/// The milliseconds that Freeciv's server takes to make a map, measured between two lines of its output.
fn freeciv([width, height]: [u32; 2]) -> Option<f64> {
    let folder = tempfile::tempdir().ok()?;
    let settings = format!(
        "set topology HEX|ISO\nset mapsize XYSIZE\nset xsize {width}\nset ysize {height}\nset generator FRACTAL\n\
         set mapseed 1\nset gameseed 1\nset minplayers 0\nset aifill 4\nset autosaves \"\"\nset timeout -1\nstart\n"
    );
    std::fs::write(folder.path().join("start.serv"), settings).ok()?;
    let port = std::net::TcpListener::bind("127.0.0.1:0").ok()?.local_addr().ok()?.port().to_string();
    let mut command = Command::new("freeciv-server");
    command.args(["--bind", "127.0.0.1", "--Announce", "none", "--port", &port, "--read", "start.serv"]);
    command.current_dir(&folder).env_clear().env("HOME", folder.path()).env("USER", "bench");
    command.env("PATH", "/usr/games:/usr/local/bin:/usr/bin").stdin(Stdio::piped()).stdout(Stdio::piped());
    // The server refuses to run as root.
    #[cfg(unix)]
    if std::os::unix::fs::chown(&folder, Some(65_534), None).is_ok() {
        std::os::unix::process::CommandExt::uid(&mut command, 65_534);
    }
    let mut server = command.spawn().ok()?;
    let mut lines = BufReader::new(server.stdout.take()?).lines().map_while(std::io::Result::ok);
    let start = lines
        .find(|line| line.contains(&format!("Creating a map of size {width} x {height}")))
        .map(|_| Instant::now());
    let taken = lines.find(|line| line.contains("has been adjusted")).and(start).map(|start| start.elapsed());
    // The server may have ended already.
    let _ = server.kill();
    let _ = server.wait();
    Some(taken?.as_secs_f64() * 1000.0)
}

/// A recipe that spends its time on masks and distances alone.
const MASKS: &str = r#"(format: 3, fields: [
    Points(id: "towns", count: 20), Line(id: "fault", width: 3), Ring(id: "ring", radius: 30, relative: true),
    Blur(id: "near", of: "distance(towns or fault) < 9", radius: 40), Distance(id: "walk", to: "towns", walking: true),
], layers: [(id: "surface", passes: [
    Paint(terrain: "lake", mask: "grow(ring, 2) and x > 0.3"),
    Paint(terrain: "hills", mask: "passable and rank(near) > 0.7 and walk % 7 < 3"),
    Place(unit: "scout", density: 1, spacing: 5, farthest: "water"),
])])"#;

fn general_passes(bench: &mut Bench) -> Result<()> {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/mods/sundered-deep");
    let recipe = example.join("sundered-deep.recipe.ron");
    let [sundered, longest] =
        time(&recipe.to_string_lossy(), &[example.join("sundered-deep.mod.ron")], [96, 64], 51);
    let [caverns, _] = time(RECIPES[0], &[], [96, 64], 51);
    println!(
        "\nThe Sundered Deep at 96×64 takes {sundered:.1} ms, and at most {longest:.1}; `caverns` takes {caverns:.1}."
    );
    bench.check_target(
        "The Sundered Deep's preview, over that of caverns",
        sundered / caverns,
        "×",
        Target::AtMost(3.0),
    );

    let folder = tempfile::tempdir()?;
    let masks = folder.path().join("masks.recipe.ron");
    std::fs::write(&masks, MASKS)?;
    let [small, large] = [256, 1024].map(|side| time(&masks.to_string_lossy(), &[], [side; 2], 7)[0]);
    println!("Masks and distances take {small:.1} ms at 256×256, and {large:.0} ms at 1024×1024.");
    bench.check_target(
        "masks and distances, time for 16 times the hexes",
        large / small,
        "×",
        Target::AtMost(24.0),
    );
    Ok(())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    heading(&["recipe", "96×64, median / longest ms", "512×1000, median ms", "time for 16 times the hexes"]);
    let times = RECIPES.map(|recipe| {
        let [preview, longest] = time(recipe, &[], [96, 64], 51);
        let [[small, _], [large, _]] =
            [time(recipe, &[], LARGE.map(|side| side / 4), 7), time(recipe, &[], LARGE, 7)];
        println!("| `{recipe}` | {preview:.1} / {longest:.1} | {large:.0} | {:.1} |", large / small);
        [preview, large, large / small]
    });
    let worst = |column: usize| times.iter().map(|row| row[column]).fold(0.0, f64::max);
    bench.check_target("the slowest recipe's preview, 96×64", worst(0), " ms", Target::AtMost(33.3));
    bench.check_target("generate, time for 16 times the hexes", worst(2), "×", Target::AtMost(24.0));
    match freeciv(LARGE) {
        Some(peer) => {
            println!("\nfreeciv-server makes one layer in {peer:.0} ms.");
            bench.check_target(
                "generate 512×1000, faster than freeciv-server",
                peer / times[0][1],
                "×",
                Target::AtLeast(40.0),
            );
        }
        None => println!("\nfreeciv-server did not run, so there is no ratio"),
    }
    let generate = doline::bench::generator(RECIPES[0], &[], LARGE).ok_or("no such recipe")?;
    let gain = crate::siege::gain_of_two(7, || assert!(generate(1)))?;
    bench.check_target("generate, two cores faster than one", gain, "×", Target::AtLeast(1.7));
    general_passes(bench)
}
