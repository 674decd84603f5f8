//! What the benchmarks share: worlds to work on, timers, and the table that compares results with their targets.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const DOLINE: &str = env!("CARGO_BIN_EXE_doline");

/// The value that a measurement should reach.
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// What a whole process cost.
#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

pub struct Bench {
    /// The scratch folder, which keeps its worlds from one run to the next.
    folder: PathBuf,
    target_rows: Vec<String>,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs `work`, and returns its time in milliseconds with its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values = values.into_iter().collect::<Vec<_>>();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

/// Formats a number with about three significant digits.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", [10.0, 100.0].iter().filter(|step| value < **step).count())
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

impl Bench {
    pub fn new() -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
        std::fs::create_dir_all(&folder)?;
        Ok(Self { folder, target_rows: Vec::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A command that runs in the scratch folder, and keeps its settings there.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("QT_QPA_PLATFORM", "offscreen");
        command.envs(["XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, &self.folder)));
        command
    }

    /// Runs a program under GNU `time`, which gives its peak memory. Doline's exit status 1 reports a finding, and so
    /// does not count as a failure.
    pub fn cost(&self, program: &str, line: &str) -> Result<Cost> {
        let mut command = self.command("time");
        command.args(["-q", "-f", "%M", program]).args(line.split(' ')).stdout(Stdio::null());
        let (milliseconds, output) = timed(|| command.output());
        let output = output.map_err(|error| format!("the benchmarks need GNU time: {error}"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() && (program != DOLINE || output.status.code() != Some(1)) {
            return Err(format!("{program} {line}: {errors}").into());
        }
        Ok(Cost {
            milliseconds,
            megabytes: errors.lines().last().unwrap_or_default().parse::<f64>()? * 1024e-6,
        })
    }

    /// The name of a square `caverns` world, which is made when it is first wanted.
    pub fn world(&self, side: u32) -> Result<String> {
        self.oblong_world(side, side)
    }

    pub fn oblong_world(&self, width: u32, height: u32) -> Result<String> {
        let name = format!("{width}x{height}.map.ron");
        if !self.path(&name).exists() {
            self.cost(
                DOLINE,
                &format!("generate --recipe classic_caverns --seed 1 --size {width}x{height} -o {name}"),
            )?;
        }
        Ok(name)
    }

    /// Adds a measurement to the table of targets.
    pub fn check_target(&mut self, work: &str, value: f64, unit: &str, target: Target) {
        let (holds, words, limit) = match target {
            Target::AtLeast(limit) => (value >= limit, "at least", limit),
            Target::AtMost(limit) => (value <= limit, "at most", limit),
        };
        let verdict = if holds { "holds" } else { "**missed**" };
        self.target_rows
            .push(format!("| {work} | {}{unit} | {words} {limit}{unit} | {verdict} |", figure(value)));
    }

    pub fn print_targets(&self) {
        println!("\n## bars\n");
        heading(&["work", "measured", "bar", ""]);
        for row in &self.target_rows {
            println!("{row}");
        }
    }
}
