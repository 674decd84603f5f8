//! The real window, under an X server of its own: its start, its memory, and what it does when idle.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use doline::bench::HeadlessEditor;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

use crate::support::{Bench, DOLINE, Result, Target, figure, median, project};

pub const EMPTY: &str = "child-empty";
pub const STROKES: &str = "child-strokes";

/// A child process that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // The process may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn status(process: u32, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).ok_or("no such field")?;
    Ok(line.trim_matches(|letter: char| !letter.is_ascii_digit()).parse()?)
}

fn megabytes(process: u32, field: &str) -> Result<f64> {
    Ok(status(process, field)? * 1024e-6)
}

/// How often the window's thread wakes in so many seconds. Any frame wakes it.
fn wakings(process: u32, seconds: u64) -> Result<f64> {
    let count =
        || -> Result<_> { Ok(status(process, "voluntary_ctxt")? + status(process, "nonvoluntary_ctxt")?) };
    let before = count()?;
    sleep(Duration::from_secs(seconds));
    Ok(count()? - before)
}

/// Waits until the window is idle, for at most a minute.
fn settle(process: u32) -> Result<()> {
    for _ in 0..30 {
        if wakings(process, 2)? == 0.0 {
            break;
        }
    }
    Ok(())
}

struct Screen {
    name: String,
    connection: RustConnection,
    _server: Running,
}

impl Screen {
    fn start() -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]);
        let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let number =
            BufReader::new(server.0.stdout.take().ok_or("no pipe")?).lines().next().ok_or("no display")??;
        let name = format!(":{number}");
        let (connection, screen) = x11rb::connect(Some(&name))?;
        let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        connection.change_window_attributes(connection.setup().roots[screen].root, &listen)?.check()?;
        Ok(Self { name, connection, _server: server })
    }

    /// Starts a program, and also returns the milliseconds until its window shows. eframe shows a window once the first
    /// frame is drawn.
    fn open(&self, command: &mut Command) -> Result<(f64, Running)> {
        let start = Instant::now();
        let mut child = Running(command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").spawn()?);
        while !matches!(self.connection.poll_for_event()?, Some(Event::MapNotify(_))) {
            if child.0.try_wait()?.is_some() {
                return Err("the window did not open".into());
            }
            sleep(Duration::from_micros(500));
        }
        Ok((start.elapsed().as_secs_f64() * 1000.0, child))
    }
}

pub fn empty() -> Result<()> {
    struct Empty;

    impl eframe::App for Empty {
        fn ui(&mut self, _: &mut egui::Ui, _: &mut eframe::Frame) {}
    }

    let viewport = egui::ViewportBuilder::default().with_inner_size([1440.0, 900.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    Ok(eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(Empty))))?)
}

/// Prints the megabytes that a thousand strokes add, each of radius 2 and 60 hexes long.
pub fn strokes(map: &Path) -> Result<()> {
    let mut editor = HeadlessEditor::open(map).ok_or("no world")?;
    for command in ["Go to L1", "Larger brush", "Larger brush"] {
        editor.command(command);
    }
    let before = megabytes(std::process::id(), "VmRSS")?;
    for stroke in 0..1000 {
        let [column, row] = [stroke % 40 * 100, stroke / 40 * 160];
        editor.drag([column, row], [column + 40, row + 40]);
    }
    assert_eq!(editor.undo_steps(), 1000);
    println!("{}", megabytes(std::process::id(), "VmRSS")? - before);
    Ok(())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    const TRIES: usize = 11;
    let Ok(screen) = Screen::start().inspect_err(|error| println!("Xvfb did not start: {error}")) else {
        return Ok(());
    };
    let this = std::env::current_exe()?;
    let example = project("maps/ironhold.siege.ron");
    let once = |_| {
        Ok([
            screen.open(bench.command(&this).arg(EMPTY))?.0,
            screen.open(bench.command(DOLINE).arg(&example))?.0,
        ])
    };
    let tries = (0..TRIES).map(once).collect::<Result<Vec<_>>>()?;
    let [empty, ours] = [0, 1].map(|side| median(tries.iter().map(|times| times[side])));
    println!("To the first frame: {} ms, and {} ms for an empty window.", figure(ours), figure(empty));

    let (_, editor) = screen.open(bench.command(DOLINE).arg(&example))?;
    settle(editor.0.id())?;
    println!("With the example it holds {} MB.", figure(megabytes(editor.0.id(), "VmRSS")?));
    bench.check_target(
        "an idle window's wakings in 10 s",
        wakings(editor.0.id(), 10)?,
        "",
        Target::AtMost(0.0),
    );
    drop(editor);

    let world = bench.world(4096)?;
    let (time, editor) = screen.open(bench.command(DOLINE).arg(&world))?;
    settle(editor.0.id())?;
    let [peak, held] = [megabytes(editor.0.id(), "VmHWM")?, megabytes(editor.0.id(), "VmRSS")?];
    println!("4096² shows after {} ms, and it then holds {} MB.", figure(time), figure(held));
    bench.check_target("peak memory of the window on 4096²", peak, " MB", Target::AtMost(700.0));
    drop(editor);

    let added =
        String::from_utf8(bench.command(&this).args([STROKES, &world]).output()?.stdout)?.trim().parse()?;
    bench.check_target("1,000 strokes of undo", added, " MB", Target::AtMost(50.0));
    Ok(())
}
