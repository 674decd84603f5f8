//! How long a world takes, beside Freeciv's own generator. `docs/performance.md` describes the method.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const LARGE: [u32; 2] = [512, 1000];
const RECIPES: [&str; 7] =
    ["caverns", "df_caverns", "tournament", "karst", "lost_kingdom", "volcanic", "great_halls"];

/// Of seeds 1 to `seeds`, in milliseconds: the median and the longest.
fn time(recipe: &str, size: [u32; 2], seeds: u64) -> [f64; 2] {
    let generate = doline::bench::generator(recipe, size).expect("no such recipe");
    let once = |seed| {
        let start = Instant::now();
        assert!(generate(seed));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (1..=seeds).map(once).collect();
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() - 1]]
}

/// From the server's line that it is creating the map to its next, in milliseconds.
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
    // It refuses to run as root.
    #[cfg(unix)]
    if std::os::unix::fs::chown(&folder, Some(65_534), None).is_ok() {
        std::os::unix::process::CommandExt::uid(&mut command, 65_534);
    }
    let mut server = command.spawn().ok()?;
    let mut lines = BufReader::new(server.stdout.take()?).lines().map_while(Result::ok);
    let start = lines
        .find(|line| line.contains(&format!("Creating a map of size {width} x {height}")))
        .map(|_| Instant::now());
    let taken = lines.find(|line| line.contains("has been adjusted")).and(start).map(|start| start.elapsed());
    let _ = (server.kill(), server.wait());
    Some(taken?.as_secs_f64() * 1000.0)
}

fn main() {
    println!("| recipe | 96×64, median / longest ms | 512×1000, median ms | 16 times the hexes |");
    println!("| --- | --- | --- | --- |");
    let large = RECIPES.map(|recipe| {
        let [preview, longest] = time(recipe, [96, 64], 51);
        let [[small, _], [large, _]] = [time(recipe, LARGE.map(|side| side / 4), 7), time(recipe, LARGE, 7)];
        println!(
            "| `{recipe}` | {preview:.1} / {longest:.1} | {large:.0} | {:.1} times the time |",
            large / small
        );
        large
    });
    match freeciv(LARGE) {
        Some(peer) => println!(
            "\nfreeciv-server, one layer: {peer:.0} ms, which is {:.0} times `caverns`",
            peer / large[0]
        ),
        None => println!("\nfreeciv-server did not run, so there is no ratio"),
    }
}
