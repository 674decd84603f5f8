//! The longest frame while 10,000 selected units are edited, with the table of objects open.
//!
//! The window is driven only by the pointer and the keys, and each edit is checked by what the window then shows.

use std::fmt::Write;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};

use crate::frame_times::{Window, open};
use crate::support::{Bench, Result, Target, heading};

/// The units fill a square with this side, in the middle of the map.
const ARMY_SIDE: u32 = 100;
const MAP_SIDE: u32 = 160;
const ROUNDS: usize = 3;

const MOD: &str = r#"(format: 4, enums: [(id: "temper", values: ["calm", "grumpy"])],
    fields: [(id: "temper", on: ["units"], kind: Enum, enum: "temper"), (id: "ammunition", on: ["cannon"], kind: Integer)])"#;

fn map_text() -> Result<String> {
    let mut text = format!(
        r#"(format: 2, mods: ["army.mod.ron"], width: {MAP_SIDE}, height: {MAP_SIDE}, layout: "odd-r", wrap: "none",
        players: [(id: "reds"), (id: "blues")], layers: [(id: "surface"), (id: "l1")], units: ["#
    );
    let margin = (MAP_SIDE - ARMY_SIDE) / 2;
    for number in 0..ARMY_SIDE * ARMY_SIDE {
        let kind = ["warrior", "scout", "cannon"][number as usize % 3];
        let at = (margin + number % ARMY_SIDE, margin + number / ARMY_SIDE);
        write!(text, r#"(id: "u{number}", kind: "{kind}", owner: "reds", layer: "surface", at: {at:?}, "#)?;
        writeln!(text, r#"properties: {{"squad": "{}"}}),"#, number / 50)?;
    }
    Ok(text + "])")
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl<App: eframe::App> Window<App> {
    fn click(&mut self, label: &str) -> Result<Vec<f64>> {
        let place = self.find(label)?.center();
        let mut times = vec![self.frame([Event::PointerMoved(place)]), self.frame([button(place, true)])];
        times.push(self.frame([button(place, false)]));
        times.extend(self.rest());
        Ok(times)
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> Vec<f64> {
        const STEPS: u8 = 30;
        let mut times = vec![self.frame([Event::PointerMoved(from)]), self.frame([button(from, true)])];
        for step in 1..=STEPS {
            times.push(self.frame([Event::PointerMoved(from.lerp(to, f32::from(step) / f32::from(STEPS)))]));
        }
        times.push(self.frame([button(to, false)]));
        times.extend(self.rest());
        times
    }

    /// Undoes the last step, whose name must begin with `verb`.
    fn undo(&mut self, verb: &str) -> Result<Vec<f64>> {
        let times = self.press(Modifiers::COMMAND, Key::Z);
        self.find(&format!("Undone: {verb} 10000 units"))?;
        Ok(times)
    }

    /// Each piece of work with the times of its frames. The map is left as it was.
    fn edit_army(&mut self, pane: Rect) -> Result<Vec<(&'static str, Vec<f64>)>> {
        let mut work = Vec::new();
        let corners = pane.shrink(8.0);
        self.press(Modifiers::NONE, Key::Escape);
        work.push(("select by a marquee", self.drag(corners.min, corners.max)));
        self.find("10000 listed, 10000 selected")?;
        work.push(("change the owner", [self.click("Its owner")?, self.click("Blues")?].concat()));
        work.push(("undo that", self.undo("Change the owner of")?));
        work.push(("set a field", [self.click("Temper")?, self.click("Grumpy")?].concat()));
        self.undo("Change the temper of")?;
        work.push(("drag", self.drag(pane.center(), pane.center() + vec2(0.1, 0.1) * pane.height())));
        self.undo("Move")?;
        work.push(("move by an arrow key", self.press(Modifiers::NONE, Key::ArrowDown)));
        self.undo("Move")?;
        work.push(("duplicate", self.press(Modifiers::COMMAND, Key::D)));
        self.undo("Duplicate")?;
        work.push(("copy", [vec![self.frame([Event::Copy])], self.rest()].concat()));
        self.find("Copied 10000 units")?;
        work.push(("delete", self.press(Modifiers::NONE, Key::Delete)));
        self.find("0 listed")?;
        work.push(("undo the deletion", self.undo("Delete")?));
        Ok(work)
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let path = bench.path("army.map.ron");
    std::fs::write(&path, map_text()?)?;
    std::fs::write(bench.path("army.mod.ron"), MOD)?;
    let mut window = open(&path)?;
    window.rest();
    window.press(Modifiers::NONE, Key::O);
    window.press(Modifiers::NONE, Key::F3);
    window.press(Modifiers::COMMAND, Key::Slash);
    let pane = window.find("Map pane")?;
    // The first round draws the art and the letters, and is left out.
    window.edit_army(pane)?;
    let rounds = (0..ROUNDS).map(|_| window.edit_army(pane)).collect::<Result<Vec<_>>>()?;

    heading(&["with 10,000 units selected", "mean ms", "longest frame, ms"]);
    let mut slowest = 0.0_f64;
    for (index, (name, _)) in rounds[0].iter().enumerate() {
        let times: Vec<_> = rounds.iter().flat_map(|round| round[index].1.iter().copied()).collect();
        let longest = times.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {:.1} | {longest:.1} |", times.iter().sum::<f64>() / times.len() as f64);
        slowest = slowest.max(longest);
    }
    bench.check_target(
        "the longest frame, editing 10,000 selected objects",
        slowest,
        " ms",
        Target::AtMost(16.0),
    );
    Ok(())
}
