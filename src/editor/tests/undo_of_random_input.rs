//! After any input, undoing everything and redoing everything gives the same map, byte for byte.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use super::prelude::*;
use crate::file::parse_map;
use crate::grid::tests::seeded;
use crate::map::rules_with_planes;
use crate::progress::Progress;
use crate::survey;

const INPUTS_PER_GRID: usize = 1000;

/// A hex of the map, whatever size that has by now, and a step from it that may lead off the map.
#[derive(Clone, Debug)]
struct Place {
    hex: Index,
    step: [i32; 2],
}

impl Place {
    fn coord(&self, grid: Grid) -> Coord {
        grid.coord_of_index(self.hex.index(grid.area()))
    }

    fn hex(&self, grid: Grid) -> Hex {
        grid.hex(self.coord(grid)) + Hex::from_array(self.step)
    }
}

/// One thing that the user does. Each `Index` chooses among what the editor offers at that moment.
#[derive(Clone, Debug)]
enum Action {
    Release,
    Press(Place, HeldKeys),
    Drag(Place),
    Hover(Place),
    Pick(Place),
    ChooseInk(Index),
    AddLayer(Index),
    SetPlayerCount(usize),
    Reshape(Reshape),
    FilterOut(Option<Index>),
    NameRegion,
    ClickPreview(Place),
    FixProblem(Index),
    ToggleIntended(Index),
    UnlockAndShowLayers,
    Run(Command),
}

#[derive(Clone, Debug)]
struct Input {
    action: Action,
    /// Advice changes nothing, and is worked out again after every change. Dropping it keeps the test quick.
    drops_advice: bool,
    /// Now and then the next input comes before the jobs have ended.
    waits_for_jobs: bool,
}

fn places() -> impl Strategy<Value = Place> {
    (any::<Index>(), [-1..=1, -1..=1]).prop_map(|(hex, step)| Place { hex, step })
}

fn held_keys() -> impl Strategy<Value = HeldKeys> {
    (prop::bool::weighted(0.25), prop::bool::weighted(1.0 / 6.0))
        .prop_map(|(shift, control)| HeldKeys { shift, control })
}

fn reshapes() -> impl Strategy<Value = Reshape> {
    (prop::array::uniform4(-1..=2), 0..=2, select(Wrap::ALL.to_vec())).prop_map(|(margins, shift, wrap)| {
        Reshape { margins, shift: [shift, -1], wrap, continues_edge: true }
    })
}

/// The commands of the menus, except for those that leave the map or its history.
fn commands() -> impl Strategy<Value = Command> {
    let left_out = [Command::Close, Command::Quit, Command::Tour, Command::Workspace(Workspace::Generate)];
    let commands =
        Command::menu_items().map(|item| item.command).filter(|command| !left_out.contains(command));
    select(commands.collect::<Vec<_>>())
}

fn rare_actions() -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => Just(Action::NameRegion),
        3 => any::<Index>().prop_map(Action::AddLayer),
        3 => (0..=3_usize).prop_map(Action::SetPlayerCount),
        3 => reshapes().prop_map(Action::Reshape),
        3 => prop::option::weighted(1.0 / 3.0, any::<Index>()).prop_map(Action::FilterOut),
        3 => places().prop_map(Action::ClickPreview),
        4 => any::<Index>().prop_map(Action::FixProblem),
        2 => any::<Index>().prop_map(Action::ToggleIntended),
    ]
}

/// A failing input shrinks towards the first action here, which changes nothing by itself.
fn actions() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => Just(Action::Release),
        8 => (places(), held_keys()).prop_map(|(place, held)| Action::Press(place, held)),
        8 => places().prop_map(Action::Drag),
        1 => places().prop_map(Action::Hover),
        1 => places().prop_map(Action::Pick),
        2 => any::<Index>().prop_map(Action::ChooseInk),
        2 => Just(Action::UnlockAndShowLayers),
        2 => rare_actions().boxed(),
        20 => commands().prop_map(Action::Run),
    ]
}

fn inputs() -> impl Strategy<Value = Input> {
    (actions(), any::<bool>(), prop::bool::weighted(0.75))
        .prop_map(|(action, drops_advice, waits_for_jobs)| Input { action, drops_advice, waits_for_jobs })
}

fn ink_of_palette(editor: &Editor, index: Index) -> Ink {
    let sections = palette(editor.map(), editor.tab().layer());
    let inks: Vec<_> = sections.into_iter().flat_map(|section| section.inks).collect();
    index.get(&inks).clone()
}

fn edit_problem(editor: &mut Editor, index: Index, change: fn(&survey::Problem, &mut Map)) {
    editor.commit_gesture();
    let problems = survey::problems(editor.map(), &Progress::default()).unwrap();
    if !problems.is_empty() {
        editor.edit("Fix", |map| change(index.get(&problems), map));
    }
}

fn act(editor: &mut Editor, action: Action) {
    let grid = editor.map().grid();
    match action {
        Action::Release => editor.point(PointerEvent::Release),
        Action::Press(place, held) => editor.point(PointerEvent::Press(place.hex(grid), held)),
        Action::Drag(place) => editor.point(PointerEvent::Drag(place.hex(grid))),
        Action::Hover(place) => editor.point(PointerEvent::Hover(Some(place.hex(grid)))),
        Action::Pick(place) => editor.point(PointerEvent::Pick(place.hex(grid))),
        Action::ChooseInk(index) => editor.choose_ink(ink_of_palette(editor, index)),
        Action::AddLayer(index) => {
            let layers = &editor.map().rules().layers;
            let id = layers[index.index(layers.len())].id.clone();
            editor.add_layer(&id);
        }
        Action::SetPlayerCount(count) => editor.add_players(&["a", "b", "c"][..count]),
        Action::Reshape(reshape) => editor.reshape(reshape),
        Action::FilterOut(index) => {
            let ink = index.map(|index| ink_of_palette(editor, index));
            editor.tools.settings.filter = ink.map(|ink| Filter { only_on: false, ink });
        }
        Action::NameRegion => editor.take_answer(TextPrompt::RegionName, "a place"),
        Action::ClickPreview(place) => editor.click_preview(place.coord(grid)),
        Action::FixProblem(index) => edit_problem(editor, index, survey::Problem::apply_fix),
        Action::ToggleIntended(index) => edit_problem(editor, index, survey::Problem::toggle_intended),
        Action::UnlockAndShowLayers => {
            let view = &mut editor.tab_mut().view;
            view.locked.clear();
            view.hidden.clear();
        }
        Action::Run(command) => editor.run(command),
    }
}

fn check_undo_and_redo(grid: Grid, inputs: Vec<Input>) -> TestCaseResult {
    let mut editor = Editor::new(rules_with_planes(), None, Arc::new(|| ()));
    editor.dialogs.clear();
    // The odds are worked out again after every change, and undo does not depend on how many runs they take.
    editor.add_tab(Document::new(Map::new(grid, editor.rules()), Plan { runs: 10, ..Plan::default() }));
    let first = editor.map_bytes();
    for input in inputs {
        act(&mut editor, input.action);
        editor.dialogs.clear();
        if input.drops_advice {
            editor.tab_mut().siege.lab.advice_target = None;
        }
        if input.waits_for_jobs {
            editor.settle();
        }
    }
    editor.commit_gesture();
    while editor.tab_mut().document.redo().is_some() {}
    let last = editor.map_bytes();
    // Input that leaves the map as it was proves nothing, so it does not count as a case.
    prop_assume!(first != last);

    let reopened = parse_map(std::str::from_utf8(&last).unwrap(), Syntax::Ron, editor.map().rules()).unwrap();
    prop_assert!(reopened == *editor.map(), "the map differs after saving and opening");
    while editor.tab_mut().document.undo().is_some() {}
    prop_assert!(editor.map_bytes() == first, "undoing all does not give the first map");
    while editor.tab_mut().document.redo().is_some() {}
    prop_assert!(editor.map_bytes() == last, "redoing all does not give the last map");
    Ok(())
}

#[test]
fn after_random_commands_undoing_all_and_redoing_all_gives_the_same_bytes() {
    for (seed, grid) in (0..).zip(every_grid(14, 12)) {
        let config = Config {
            rng_seed: RngSeed::Fixed(seed),
            max_global_rejects: 4,
            max_shrink_iters: 2 * INPUTS_PER_GRID as u32,
            max_shrink_time: 60_000,
            ..seeded(1)
        };
        let all_inputs = prop::collection::vec(inputs(), INPUTS_PER_GRID);
        if let Err(failure) =
            TestRunner::new(config).run(&all_inputs, |inputs| check_undo_and_redo(grid, inputs))
        {
            panic!("on {grid:?}: {failure}");
        }
    }
}
