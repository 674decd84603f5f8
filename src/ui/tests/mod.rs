//! Tests that drive the whole app as a user does: by labels, keys and the pointer.

mod custom_planes;
mod designers_day;
mod designers_harder_day;
mod fields;
mod generator_notes;
mod import_and_export;
mod input_devices;
mod manual;
mod many_objects;
mod modders_day;
mod newcomer;
mod paint_siege_and_reopen;
mod palette_and_terms;
mod panel_layout;
mod pointer_keys_and_dialogs;
mod random_input;
mod recipe_controls;
mod regions_and_search;
mod ruleset_forms;
#[cfg(feature = "scripts")]
mod scripts;
mod shader_against_painter;
mod siege_playback;
mod snapshots;
mod testers_day;
mod testers_harder_day;
mod view_3d;

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::wgpu;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};

use super::App;
use super::render::Viewport;
use crate::editor::{Editor, Panel, Tab};
use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::Rules;

const MAP: &str = "Map pane";
const PREVIEW: &str = "Preview pane";
/// How long a test waits for the window before it fails. It is generous, since the machine may be loaded.
const MAX_WAIT: Duration = Duration::from_secs(300);
const MAX_PAUSE: Duration = Duration::from_millis(50);

/// Whether a test may go on. What is absent skips it, except in CI.
fn available(what: &str, present: bool) -> bool {
    if !present {
        assert!(std::env::var_os("CI").is_none(), "CI needs {what}");
        eprintln!("skipped: this test needs {what}");
    }
    present
}

fn has_graphics() -> bool {
    let instance = wgpu::Instance::default();
    available(
        "a graphics driver",
        !pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())).is_empty(),
    )
}

struct User(Harness<'static, App>);

impl User {
    /// At the welcome dialog, in a window that draws no map.
    fn new() -> Self {
        Self::with(Harness::builder())
    }

    fn with(builder: HarnessBuilder<App>) -> Self {
        Self::at_home(builder, None)
    }

    fn at_home(builder: HarnessBuilder<App>, home: Option<&Path>) -> Self {
        let mut user =
            Self(builder.with_step_dt(0.08).with_max_steps(20).with_size(vec2(1280.0, 720.0)).build_eframe(
                |creation| {
                    let mut app = App::new(creation, Rules::built_in(), home.map(Path::to_owned), None);
                    app.dialogs.chooser.asks_system = false;
                    app
                },
            ));
        user.wait();
        user
    }

    /// On L1 of a blank map.
    fn underground() -> Self {
        let mut user = Self::new();
        user.press(Key::Escape).press(Key::Num2);
        user
    }

    fn editor(&self) -> &Editor {
        &self.0.state().editor
    }

    fn tab(&self) -> &Tab {
        self.editor().tab()
    }

    fn map(&self) -> &Map {
        self.tab().document.map()
    }

    /// Plays frames until `is_done`, and fails after [`MAX_WAIT`]. `what` names the thing awaited.
    #[track_caller]
    fn wait_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let started = Instant::now();
        loop {
            self.0.step();
            if is_done(self) {
                return self;
            }
            assert!(started.elapsed() < MAX_WAIT, "gave up waiting for {what} after {MAX_WAIT:?}");
            // Frames that only wait for a job would take the processor from it.
            if self.editor().is_working() && !self.editor().is_animating() {
                std::thread::sleep((started.elapsed() / 4).min(MAX_PAUSE));
            }
        }
    }

    /// Plays frames until the window is idle, with all its work done.
    #[track_caller]
    fn wait(&mut self) -> &mut Self {
        let mut idle_frames = 0;
        self.wait_until("the window's jobs, animations and drawing to end", |user| {
            let is_busy =
                user.editor().is_working() || user.editor().is_animating() || user.0.state().is_drawing();
            idle_frames = if is_busy { 0 } else { idle_frames + 1 };
            idle_frames == 3
        })
    }

    /// Plays frames until the window is idle and asks for no further frame.
    #[track_caller]
    fn wait_for_last_frame(&mut self) -> &mut Self {
        self.wait_until("the window to stop repainting", |user| user.wait().0.try_run().is_ok())
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.wait()
    }

    /// Of several controls with this label, the one in view that is drawn last: that in a dialog or a menu.
    fn click(&mut self, label: &str) -> &mut Self {
        let controls =
            self.0.get_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        let control = controls.max_by_key(|node| self.0.ctx.content_rect().contains(node.rect().center()));
        control.unwrap_or_else(|| panic!("no control is called {label}")).click();
        self.wait()
    }

    /// Of several controls with this label, the one that is drawn last, even if it is scrolled out of view.
    fn click_in_list(&mut self, label: &str) -> &mut Self {
        let is_control = |node: &egui_kittest::Node<'_>| node.accesskit_node().role() != Role::Label;
        self.0.get_all_by_label(label).rfind(is_control).unwrap().click_accesskit();
        self.wait()
    }

    /// Opens a panel that has no tab yet.
    fn open_panel(&mut self, title: &str) -> &mut Self {
        self.click("More panels").click(title)
    }

    fn type_in(&mut self, field: &str, text: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.wait().chord(Modifiers::COMMAND, Key::A).0.event(Event::Text(text.into()));
        self.wait().press(Key::Enter)
    }

    fn choose_ink(&mut self, name: &str) -> &mut Self {
        if !self.editor().shows(Panel::Palette) {
            self.click("Palette");
        }
        self.type_in("Search the palette", name)
    }

    fn choose_file(&mut self, path: &Path) -> &mut Self {
        self.type_in("File name", path.to_str().unwrap())
    }

    fn reads(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// In points, whatever the screen's scale.
    fn pane(&self, name: &str) -> Rect {
        self.0.get_by_label(name).rect()
    }

    fn viewport(&self, pane: &str) -> Viewport {
        Viewport::new(self.pane(pane), self.tab().camera, self.map().grid())
    }

    fn position(&self, pane: &str, at: (u32, u32)) -> Pos2 {
        let (viewport, at) = (self.viewport(pane), Coord::from(at));
        assert!(viewport.rect.contains(viewport.centre(at)), "{at} is out of view");
        viewport.centre(at)
    }

    fn hover(&mut self, pane: &str, at: (u32, u32)) -> &mut Self {
        self.0.hover_at(self.position(pane, at));
        self.wait()
    }

    fn button(&mut self, button: PointerButton, pressed: bool) -> &mut Self {
        let pos = self.0.ctx.pointer_latest_pos().unwrap();
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.wait()
    }

    fn drag(&mut self, pane: &str, from: (u32, u32), to: (u32, u32)) -> &mut Self {
        self.hover(pane, from)
            .button(PointerButton::Primary, true)
            .hover(pane, to)
            .button(PointerButton::Primary, false)
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.0.hover_at(from);
        self.wait().button(PointerButton::Primary, true).0.hover_at(to);
        self.wait().button(PointerButton::Primary, false)
    }

    fn command(&mut self, words: &str) -> &mut Self {
        self.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P).type_in("Command", words)
    }

    fn set(&mut self, label: &str, value: f64) -> &mut Self {
        self.0.get_by_role_and_label(Role::SpinButton, label).set_value_accesskit(value);
        self.wait()
    }

    fn dab(&mut self, at: (u32, u32)) -> &mut Self {
        self.drag(MAP, at, at)
    }

    fn count(&self, layer: usize, plane: Plane, id: &str) -> usize {
        self.map()
            .grid()
            .coords()
            .filter(|at| self.map().hex(LayerIndex::new(layer), *at).content[plane] == id)
            .count()
    }

    fn hollows(&self, layer: usize) -> Vec<Coord> {
        self.map().grid().coords().filter(|at| self.map().hex(LayerIndex::new(layer), *at).hollow).collect()
    }
}
