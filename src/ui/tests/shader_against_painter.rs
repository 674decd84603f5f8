//! The shader, against the painter that makes PNGs.

use super::*;
use crate::art::{Scene, ShowThrough, TileCache, swatch};
use crate::editor::{Command, Document};
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Grid, Layout, Wrap};
use crate::map::standard_layers::L1;
use crate::siege::Plan;

/// Opens a world that stays the same in every release, so that a test knows what is in its hexes.
fn on_world(grid: Grid) -> User {
    on_world_of(Recipe::load(Path::new("classic_caverns"), &Rules::built_in()).unwrap(), grid)
}

fn on_world_of(recipe: Recipe, grid: Grid) -> User {
    let (mut user, rules) = (User::with(Harness::builder().wgpu()), Rules::built_in());
    let world = WorldSpec::new(recipe, 1)
        .generate(&Map::new(grid, &rules), &crate::progress::Progress::default())
        .unwrap();
    user.press(Key::Escape).0.state_mut().editor.add_tab(Document::new(world, Plan::default()));
    user.wait().0.state_mut().editor.run(Command::Grid);
    user
}

/// The pane's pixels once all is uploaded, with the pointer and its marks out of the way.
fn photograph(user: &mut User) -> impl Fn(Pos2) -> [u8; 4] + use<> {
    user.0.state_mut().editor.tab_to_set_up().focus = Some(Coord::new(u32::MAX, 0));
    user.0.remove_cursor();
    user.wait_for_last_frame();
    let picture = user.0.render().unwrap();
    move |position| picture.get_pixel(position.x as u32, position.y as u32).0
}

/// Molten rock is drawn with plates of dark crust, which any one pixel may fall on.
fn reddest(user: &User, picture: impl Fn(Pos2) -> [u8; 4], at: (u32, u32)) -> [u8; 4] {
    let around = (0..6).map(|corner| egui::Vec2::angled(corner as f32) * 0.4 * user.tab().camera.radius);
    around.map(|offset| picture(user.position(MAP, at) + offset)).max().unwrap()
}

fn difference(one: &[u8], other: &[u8]) -> u32 {
    one.iter().zip(other).take(3).map(|(one, other)| u32::from(one.abs_diff(*other))).max().unwrap()
}

#[test]
fn the_shader_draws_what_the_painter_does_in_every_layout() {
    const SIDE: usize = 64;
    let mut recipe = Recipe::load(Path::new(Recipe::DEFAULT), &Rules::built_in()).unwrap();
    // Labels are drawn over the shader's picture, and are no part of a hex's.
    recipe.set("all.names.density", "0").unwrap();
    for layout in Layout::ALL.into_iter().filter(|_| has_graphics()) {
        let mut user = on_world_of(recipe.clone(), Grid::new(24, 20, layout, Wrap::None).unwrap());
        let mut art = TileCache::new(user.map());
        for key in [Key::Num1, Key::Num2] {
            let pixel = photograph(user.press(key).chord(Modifiers::COMMAND, Key::Num0));
            let (viewport, scene) =
                (user.viewport(MAP), Scene::new(user.map(), user.tab().layer(), ShowThrough::ALL));
            for at in
                viewport.grid.coords().filter(|at| viewport.rect.shrink(40.0).contains(viewport.centre(*at)))
            {
                let painted = swatch(&scene.stack(at, &mut art), &mut art, SIDE);
                // Means over the middle of the hex, since the two filter their tiles differently.
                let middle = || (12..52).flat_map(|y| (12..52).map(move |x| (x, y)));
                let mean = |colour: &dyn Fn(usize, usize) -> [u8; 4]| {
                    [0, 1, 2].map(|channel| {
                        (middle().map(|(x, y)| u32::from(colour(x, y)[channel])).sum::<u32>() / 1600) as u8
                    })
                };
                let drawn = mean(&|x, y| pixel(viewport.centre(at) + vec2(x as f32 - 31.5, y as f32 - 31.5)));
                let expected = mean(&|x, y| painted.as_chunks().0[y * SIDE + x]);
                assert!(difference(&drawn, &expected) <= 5, "{layout:?} {at}: {drawn:?}, not {expected:?}");
            }
        }
    }
}

/// The tiles fill more than two banks of a stack's entries, and many pages of the atlas.
#[test]
fn the_shader_draws_each_of_thousands_of_pictures_in_its_own_hex() {
    const SIDE: u32 = 65;
    if !has_graphics() {
        return;
    }
    let colour =
        |at: Coord| [at.column as u8 * 3, at.row as u8 * 3, ((at.column * 7 + at.row * 3) % 16) as u8 * 16];
    let folder = tempfile::tempdir().unwrap();
    let sheet = image::RgbImage::from_fn(SIDE, SIDE, |x, y| colour(Coord::new(x, y)).into());
    sheet.save(folder.path().join("a.png")).unwrap();
    let terrain = |tile| format!(r#"(id: "t{tile}", realm: Surface, look: (pictures: ["a:{tile}"])),"#);
    let terrains: String = (0..SIDE * SIDE).map(terrain).collect();
    let sheet = r#"(id: "a", file: "a.png", tile_width: 1, pixel_art: true)"#;
    let mod_file = folder.path().join("a.mod.ron");
    std::fs::write(&mod_file, format!("(format: 3, sheets: [{sheet}], terrains: [{terrains}])")).unwrap();
    let grid = Grid::new(SIDE, SIDE, Layout::OddR, Wrap::None).unwrap();
    let mut map = Map::new(grid, &Rules::load(std::slice::from_ref(&mod_file)).unwrap());
    map.metadata_mut().mods = vec![mod_file];
    for at in grid.coords() {
        let paint = crate::map::Paint::put(Plane::Terrain, format!("t{}", grid.index(at)).as_str());
        map.paint(map.surface(), [at], &paint);
    }

    let mut user = User::with(Harness::builder().wgpu());
    user.press(Key::Escape).0.state_mut().editor.add_tab(Document::new(map, Plan::default()));
    user.wait().0.state_mut().editor.run(Command::Grid);
    let pixel = photograph(user.press(Key::Num1));
    let viewport = user.viewport(MAP);
    let is_in_view = |at: &Coord| viewport.rect.shrink(40.0).contains(viewport.centre(*at));
    let in_view: Vec<_> = grid.coords().filter(is_in_view).collect();
    assert!(in_view.len() > 3000, "{}", in_view.len());
    for at in in_view {
        assert!(difference(&pixel(viewport.centre(at)), &colour(at)) <= 1, "{at}");
    }
}

#[test]
fn edits_leave_the_same_pixels_as_drawing_afresh_near_and_far() {
    if !has_graphics() {
        return;
    }
    // Wider than the window of stacks, so that its slots are shared.
    let mut user = on_world(Grid::new(600, 70, Layout::OddR, Wrap::X).unwrap());
    for (zoomed_in, from, to) in
        [(false, (20, 10), (580, 60)), (true, (509, 30), (515, 34)), (true, (0, 31), (1, 33))]
    {
        user.press(Key::Num2).press(Key::CloseBracket);
        if zoomed_in {
            user.chord(Modifiers::COMMAND, Key::Num0)
                .0
                .state_mut()
                .editor
                .tab_to_set_up()
                .reveal(from.into());
        }
        let before = photograph(user.wait());
        let edited = photograph(user.choose_ink("lava tube").drag(MAP, from, to));
        let _ = photograph(user.press(Key::Num3));
        let afresh = photograph(user.press(Key::Num2));
        let pane = user.pane(MAP);
        let positions = (pane.top() as u32..pane.bottom() as u32).flat_map(|y| {
            (pane.left() as u32..pane.right() as u32).map(move |x| egui::pos2(x as f32, y as f32))
        });
        assert_eq!(positions.filter(|position| edited(*position) != afresh(*position)).count(), 0);
        let [red, _, blue, _] = reddest(&user, &edited, to);
        assert!(red > blue + 30 && difference(&before(user.position(MAP, to)), &[red, 0, blue]) > 30);
    }
}

#[test]
fn a_wrapping_map_goes_on_across_its_seam_with_its_selection() {
    if !has_graphics() {
        return;
    }
    let mut user = on_world(Grid::new(520, 40, Layout::OddR, Wrap::X).unwrap());
    user.press(Key::Num2)
        .chord(Modifiers::COMMAND, Key::Num0)
        .0
        .state_mut()
        .editor
        .tab_to_set_up()
        .reveal(Coord::new(0, 20));
    let pixel = photograph(user.wait().choose_ink("magma").drag(MAP, (517, 20), (2, 20)));
    let middle = |user: &User, column| user.position(MAP, (column, 20));
    // Magma's red is 247, and 233 where the sea shows through. No floor's is over 200.
    assert!([517, 518, 519, 0, 1, 2].iter().all(|column| reddest(&user, &pixel, (*column, 20))[0] > 220));
    assert_ne!(user.map().hex(L1, Coord::new(260, 20)).content[crate::map::Plane::Terrain], "magma");
    let selected = photograph(user.press(Key::R).drag(MAP, (519, 19), (0, 21)));
    let has_changed = [518, 519, 0, 1]
        .map(|column| difference(&pixel(middle(&user, column)), &selected(middle(&user, column))) > 10);
    assert_eq!(has_changed, [false, true, true, false]);
}
