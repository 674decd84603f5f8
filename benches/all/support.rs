//! Worlds to work on, clocks, and the table of bars.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const DOLINE: &str = env!("CARGO_BIN_EXE_doline");

pub enum Bar {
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
    /// It keeps its worlds from one run to the next.
    folder: PathBuf,
    bars: Vec<String>,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

/// To about three digits.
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
        Ok(Self { folder, bars: Vec::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// In the scratch folder, which is also its home.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("QT_QPA_PLATFORM", "offscreen");
        command.envs(["XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, &self.folder)));
        command
    }

    /// GNU `time` gives the peak of its memory. An exit status of 1 is a finding, and no failure.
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
        let name = format!("{side}.map.ron");
        if !self.path(&name).exists() {
            self.cost(DOLINE, &format!("generate --seed 1 --size {side}x{side} -o {name}"))?;
        }
        Ok(name)
    }

    pub fn hold(&mut self, work: &str, value: f64, unit: &str, bar: Bar) {
        let (holds, words, bar) = match bar {
            Bar::AtLeast(bar) => (value >= bar, "at least", bar),
            Bar::AtMost(bar) => (value <= bar, "at most", bar),
        };
        let verdict = if holds { "holds" } else { "**missed**" };
        self.bars.push(format!("| {work} | {}{unit} | {words} {bar}{unit} | {verdict} |", figure(value)));
    }

    pub fn print_bars(&self) {
        println!("\n## bars\n");
        heading(&["work", "measured", "bar", ""]);
        self.bars.iter().for_each(|row| println!("{row}"));
    }
}
