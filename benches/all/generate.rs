//! How long a world takes, beside Freeciv's own generator.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{Bench, Result, Target, heading, percentile, timed};

const LARGE: [u32; 2] = [512, 1000];
const RECIPES: [&str; 7] =
    ["caverns", "df_caverns", "tournament", "karst", "lost_kingdom", "volcanic", "great_halls"];

/// The median and the longest time for the seeds from 1 to `seeds`, in milliseconds.
fn time(recipe: &str, size: [u32; 2], seeds: u64) -> [f64; 2] {
    let generate = doline::bench::generator(recipe, size).expect("no such recipe");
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

pub fn run(bench: &mut Bench) -> Result<()> {
    heading(&["recipe", "96×64, median / longest ms", "512×1000, median ms", "time for 16 times the hexes"]);
    let times = RECIPES.map(|recipe| {
        let [preview, longest] = time(recipe, [96, 64], 51);
        let [[small, _], [large, _]] = [time(recipe, LARGE.map(|side| side / 4), 7), time(recipe, LARGE, 7)];
        println!("| `{recipe}` | {preview:.1} / {longest:.1} | {large:.0} | {:.1} |", large / small);
        [preview, large, large / small]
    });
    let worst = |column: usize| times.iter().map(|row| row[column]).fold(0.0, f64::max);
    bench.check_target("the slowest recipe's preview, 96×64", worst(0), " ms", Target::AtMost(16.7));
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
    let generate = doline::bench::generator(RECIPES[0], LARGE).ok_or("no such recipe")?;
    let gain = crate::siege::gain_of_two(7, || assert!(generate(1)))?;
    bench.check_target("generate, two cores faster than one", gain, "×", Target::AtLeast(1.7));
    Ok(())
}
