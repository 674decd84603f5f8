//! Random clicks, drags, keys and commands all over the window, with no wait for the work that they start.
//! Chance alone seldom finds some parts of the window, so a third of the turns are spent in one [`Area`] or another.
//! `MONKEY_TURNS` makes the run longer, and `MONKEY_SEED` another.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use egui_kittest::kittest::by;

use super::*;
use crate::dice::Dice;
use crate::editor::{Command, Dialog, Document, EXAMPLES, Example, TabId, TurnsRequest, Workspace};
use crate::file::{parse_map, write_map};
use crate::grid::{Grid, Layout, Wrap};
use crate::map::Class;
use crate::siege::Plan;
use crate::text::Syntax;

const LONGEST_ROUND: u64 = 1000;
const TEXTS: [&str; 14] = [
    "",
    "7",
    "-3",
    "0",
    "1e9",
    "NaN",
    "3, 4",
    "none",
    "\"\\$<b>",
    "Зал",
    "  ",
    "ore",
    "l2",
    "18446744073709551616",
];
const SCRIPT_LINES: [&str; 8] = [
    "#map:find(layer, 'hollow')",
    "map:fill(layer, 'terrain', area, 'lake')",
    "kept = map:disc(0, 0, 2)",
    "kept:grow(1) * area",
    "map:add_object({ class = 'unit', kind = 'warrior', layer = layer, column = 0, row = 0 })",
    "for _, it in map:objects({ class = 'city' }) do map:remove_object(it) end",
    "map:set_region('pit', area, { properties = { depth = { 1, 2 } } })",
    "map:add_layer('l2') error({})",
];
/// The monkey stays in an area for so many turns, and then roams for twice as many.
const VISIT_TURNS: u64 = 25;
const SIZES: [(u32, u32); 6] = [(40, 30), (1, 1), (2, 2), (34, 4), (12, 10), (66, 36)];

/// Of threads with no name, which are those of jobs. A job that panics only looks like one that failed.
static JOB_PANICS: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Area {
    View3d,
    RulesetForms,
    Console,
    Orders,
}

impl Area {
    const ALL: [Self; 4] = [Self::View3d, Self::RulesetForms, Self::Console, Self::Orders];

    fn of_turn(turn: u64) -> Option<Self> {
        let visit = (turn / VISIT_TURNS) as usize;
        visit.is_multiple_of(3).then_some(Self::ALL[visit / 3 % Self::ALL.len()])
    }

    /// Describes what input in this area changes. Input that leaves the description as it was has not reached the area.
    fn state(self, tab: &Tab) -> String {
        match self {
            Self::View3d => {
                format!(
                    "{:?}",
                    tab.shows_3d().then(|| (tab.camera.angles, tab.document.history().position()))
                )
            }
            Self::RulesetForms => format!("{:?}", tab.document.unsaved_mods()),
            Self::Console => format!("{:?}", tab.scripts.entries),
            Self::Orders => format!("{:?}", tab.document.plan().orders),
        }
    }
}

struct Monkey {
    user: User,
    /// Its preferences, and every file that it can choose.
    home: tempfile::TempDir,
    /// Each tab's map, as it was when it was last found sound.
    checked: BTreeMap<TabId, (Map, Plan)>,
    /// The area that the monkey is visiting, if any.
    area: Option<Area>,
}

fn open_example(editor: &mut Editor, is_timed: bool) {
    let suits = |example: &&Example| example.plans()[0].1.is_timed() == is_timed;
    let example = *EXAMPLES.iter().find(suits).unwrap();
    editor.open_example(example, Plan { runs: 50, ..example.plans().remove(0).1 });
}

fn text_of(map: &Map) -> String {
    let mut bytes = Vec::new();
    write_map(map, Syntax::Ron, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn pick<T: Clone>(dice: Dice, all: &[T]) -> T {
    all[dice.below(all.len())].clone()
}

impl Monkey {
    fn new(round: u64, has_graphics: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen")).unwrap().flatten()
        {
            if file.path().is_file() {
                std::fs::copy(file.path(), home.path().join(file.file_name())).unwrap();
            }
        }
        // The files hold letters that the window takes from the system's fonts, which the harness lacks.
        let builder = Harness::builder().allow_missing_glyphs();
        let builder = if has_graphics { builder.wgpu() } else { builder };
        let (mut user, rules, dice) =
            (User::at_home(builder, Some(home.path())), Rules::built_in(), Dice::new(round));
        let ((width, height), layout) = (SIZES[round as usize % SIZES.len()], pick(dice, &Layout::ALL));
        let grid = Grid::new(width, height, layout, pick(dice.with(1), &Wrap::ALL)).or(Grid::new(
            width,
            height,
            layout,
            Wrap::None,
        ));
        let editor = &mut user.press(Key::Escape).0.state_mut().editor;
        open_example(editor, round % 3 == 1);
        editor.add_tab(Document::new(Map::new(grid.unwrap(), &rules), Plan::default()));
        editor.select_tab(dice.with(2).below(2));
        if round % 2 == 1 {
            editor.run(Command::View3d);
        }
        Self { user, home, checked: BTreeMap::new(), area: None }
    }

    /// Brings the area into view, whatever the earlier turns have done to the window.
    fn enter(&mut self, area: Area, dice: Dice) {
        let editor = &mut self.user.0.state_mut().editor;
        editor.dialogs.clear();
        match area {
            Area::View3d => {
                editor.run(Command::Workspace(Workspace::Paint));
                if !editor.tab().shows_3d() {
                    editor.run(Command::View3d);
                }
            }
            Area::RulesetForms => {
                editor.run(Command::Workspace(Workspace::Paint));
                if !editor.shows(Panel::Ruleset) {
                    editor.run(Command::of_panel(Panel::Ruleset));
                }
            }
            Area::Console => {
                // The console takes the keyboard when it is opened, so an open one is closed first.
                for _ in 0..=usize::from(editor.shows(Panel::Console)) {
                    editor.run(Command::of_panel(Panel::Console));
                }
            }
            Area::Orders => {
                let units = |editor: &Editor| {
                    let objects = editor.tab().document.map().objects.iter();
                    Vec::from_iter(objects.filter(|it| it.class == Class::Unit).map(|it| it.id.clone()))
                };
                if units(editor).is_empty() {
                    open_example(editor, true);
                }
                editor.request(TurnsRequest::SetTimed(true));
                editor.request(TurnsRequest::Choose(Some(pick(dice, &units(editor)))));
            }
        }
    }

    /// The part of the window that the area takes up, or else all of the window.
    fn bounds(&self) -> Rect {
        let screen = self.user.0.ctx.content_rect();
        let rect_of = |label| self.user.0.query_all_by_label(label).next().map(|node| node.rect());
        let bounds = match self.area {
            Some(Area::View3d) => rect_of(MAP),
            Some(Area::Orders) => rect_of(PREVIEW),
            // The panel lies under its tab, between the map and the window's edge.
            Some(Area::RulesetForms) => {
                rect_of(Panel::Ruleset.title()).zip(rect_of(MAP)).map(|(tab, map)| {
                    let beside_map = screen.with_min_y(tab.bottom());
                    if tab.center().x < map.left() {
                        beside_map.with_max_x(map.left())
                    } else {
                        beside_map.with_min_x(map.right())
                    }
                })
            }
            Some(Area::Console) | None => None,
        };
        bounds.filter(Rect::is_positive).unwrap_or(screen)
    }

    /// It stays in its own folder, makes no map so large that it takes all day, and never quits.
    fn restrain(&mut self, dice: Dice) {
        let editor = &mut self.user.0.state_mut().editor;
        editor.cancel_quitting_and_saving();
        editor
            .dialogs
            .retain(|dialog| !matches!(dialog, Dialog::NewMap(new) if new.width.max(new.height) > 70));
        editor.dialogs.retain(|dialog| !matches!(dialog, Dialog::Reshape(reshape) if reshape.margins.iter().any(|margin| *margin > 20)));
        let chooses = |dialog: &mut Dialog| matches!(dialog, Dialog::ChooseFile { .. });
        for dialog in Vec::from_iter(editor.dialogs.extract_if(.., chooses)) {
            let Dialog::ChooseFile { purpose, .. } = dialog else { continue };
            let mut files =
                Vec::from_iter(std::fs::read_dir(&self.home).unwrap().flatten().map(|file| file.path()));
            files.retain(|file| purpose.suits(file) && purpose.reads());
            files.push(self.home.path().join("new"));
            files.sort();
            editor.file_chosen(purpose, &pick(dice, &files), dice.with(1).below(2) == 0);
        }
        if editor.tab().document.map().grid().area() > 10_000 || editor.tabs().len() > 5 {
            editor.discard(editor.tab().id);
        }
    }

    /// Anywhere, or on some control.
    fn place(&self, dice: Dice) -> Pos2 {
        let has_dialog = !self.user.editor().dialogs.is_empty() || self.user.0.ctx.any_popup_open();
        let screen = if has_dialog { self.user.0.ctx.content_rect() } else { self.bounds() };
        let controls = self
            .user
            .0
            .query_all(by().predicate(|node| node.bounding_box().is_some() && !node.is_disabled()));
        let controls = controls.filter(|it| {
            !matches!(it.accesskit_node().role(), Role::Label | Role::TextRun | Role::GenericContainer)
        });
        let mut rects =
            Vec::from_iter(controls.map(|it| it.rect()).filter(|it| screen.contains(it.center())));
        // Dialogs and menus come last, and are all that can be clicked while they are open.
        rects.drain(..if has_dialog { rects.len().saturating_sub(25) } else { 0 });
        let rect = if rects.is_empty() || dice.below(5) < 2 { screen } else { pick(dice.with(1), &rects) };
        rect.lerp_inside([2, 3].map(|part| dice.with(part).roll() as f32))
    }

    fn events(&mut self, dice: Dice) -> Vec<Event> {
        let rarely = |part: u64, kinds: usize| Some(dice.with(part).below(10)).filter(|it| *it < kinds);
        let button = rarely(1, 2)
            .map_or(PointerButton::Primary, |it| [PointerButton::Secondary, PointerButton::Middle][it]);
        let modifiers = rarely(2, 2).map_or(Modifiers::NONE, |it| [Modifiers::SHIFT, Modifiers::COMMAND][it]);
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let key = |key| {
            [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            })
        };
        let (choice, place) = (dice.with(3), |part| self.place(dice.with(part)));
        let click_at = |at| vec![Event::PointerMoved(at), click(at, true), click(at, false)];
        let enter = |texts: &[&str]| {
            Vec::from_iter([Event::Text(pick(choice, texts).into())].into_iter().chain(key(Key::Enter)))
        };
        // A visit to an area has no commands, since most of them would lead out of it.
        match dice.below(if self.area.is_some() { 14 } else { 20 }) {
            0..7 if self.area == Some(Area::Console) => enter(&SCRIPT_LINES),
            0..5 if self.area == Some(Area::RulesetForms) => [click_at(place(4)), enter(&TEXTS)].concat(),
            0..7 => click_at(place(4)),
            7..11 => {
                let (from, to) = (place(4), place(5));
                // One drag in ten is not let go, so that whatever comes next lands in the middle of it.
                let events =
                    [Event::PointerMoved(from), click(from, true), Event::PointerMoved(to), click(to, false)];
                events[..4 - rarely(6, 1).iter().count()].to_vec()
            }
            11 => vec![Event::PointerMoved(place(4)), Event::Zoom(pick(choice, &[0.01, 0.5, 2.0, 100.0]))],
            12 => enter(&TEXTS),
            13 => key(pick(
                choice,
                &[Key::Escape, Key::Tab, Key::Enter, Key::Delete, Key::ArrowDown, Key::Space],
            ))
            .into(),
            14 => key(pick(choice, Key::ALL)).into(),
            15 if choice.below(4) == 0 => vec![Event::Paste(text_of(self.user.map()))],
            _ if self.user.editor().dialogs.is_empty() => {
                let command = pick(choice, &Vec::from_iter(Command::menu_items())).command;
                self.user.0.state_mut().editor.run(command);
                Vec::new()
            }
            _ => key(Key::Escape).into(),
        }
    }

    fn check(&mut self) {
        assert_eq!(JOB_PANICS.load(Ordering::Relaxed), 0, "a job has panicked");
        for tab in self.user.editor().tabs() {
            let (map, plan) = (tab.document.map(), tab.document.plan());
            assert!(
                tab.camera.centre.is_finite() && tab.camera.radius.is_finite() && tab.camera.radius > 0.0
            );
            assert!(tab.document.selection().iter().all(|at| map.grid().contains(at)));
            assert_eq!(tab.document.shown().grid(), map.grid());
            // The reader holds a map to all else: objects on it and on its layers, and no id twice.
            if self.checked.get(&tab.id).is_none_or(|old| !old.0.is_copy_of(map) || old.1 != *plan) {
                let text = text_of(map);
                let read = parse_map(&text, Syntax::Ron, map.rules()).unwrap();
                assert_eq!(Vec::from_iter(read.objects.iter()), Vec::from_iter(map.objects.iter()));
                assert_eq!(text_of(&read), text);
                assert!(Plan::parse(&plan.text("a.map.ron").unwrap()).unwrap() == *plan);
                self.checked.insert(tab.id, (map.clone(), plan.clone()));
            }
        }
    }

    /// Plays one turn. Gives the area that its input has reached, if it was meant for one.
    fn turn(&mut self, area: Option<Area>, dice: Dice) -> Option<Area> {
        let is_new = std::mem::replace(&mut self.area, area) != area;
        if let Some(area) = area.filter(|_| is_new || dice.named("return").below(3) == 0) {
            self.enter(area, dice.named("area"));
            self.user.0.step();
        }
        let state = |user: &User| area.map(|area| (user.tab().id, area.state(user.tab())));
        let before = state(&self.user);
        for event in self.events(dice).into_iter().map(Some).chain([None]) {
            self.restrain(dice.named("files"));
            self.user.0.input_mut().events.extend(event);
            self.user.0.step();
        }
        self.check();
        let (before, after) = before.zip(state(&self.user))?;
        area.filter(|_| before.0 == after.0 && before.1 != after.1)
    }

    /// Undoing all and redoing all gives the same bytes.
    fn check_history(&mut self) {
        let editor = &mut self.user.0.state_mut().editor;
        for tab in 0..editor.tabs().len() {
            editor.select_tab(tab);
            let (text, steps) =
                (text_of(editor.tab().document.map()), editor.tab().document.history().position().0);
            for command in [Command::Undo, Command::Redo] {
                for _ in 0..steps {
                    editor.run(command);
                }
            }
            assert!(text_of(editor.tab().document.map()) == text);
        }
    }
}

#[test]
fn no_random_input_panics_or_breaks_a_map() {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse::<u64>().unwrap());
    let (turns, seed, graphics) = (number("MONKEY_TURNS", 900), number("MONKEY_SEED", 0), has_graphics());
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        JOB_PANICS.fetch_add(std::thread::current().name().is_none().into(), Ordering::Relaxed);
        usual_hook(panic);
    }));
    let length = LONGEST_ROUND.min(turns.div_ceil(3));
    let mut reached = BTreeMap::from(Area::ALL.map(|area| (area, 0)));
    for round in seed..seed + turns.div_ceil(length) {
        println!("round {round}");
        let draws = graphics && round % 5 == 0;
        let mut monkey = Monkey::new(round, draws);
        for turn in 0..length {
            if let Some(area) = monkey.turn(Area::of_turn(turn), Dice::new(round).with(turn)) {
                *reached.entry(area).or_default() += 1;
            }
            if draws && turn % 100 == 99 {
                monkey.user.0.render().unwrap();
            }
        }
        monkey.check_history();
    }
    println!("turns that changed something in each area: {reached:?}");
    assert!(
        reached.values().all(|count| *count >= turns / 900 * 3),
        "an area was hardly reached: {reached:?}"
    );
}
