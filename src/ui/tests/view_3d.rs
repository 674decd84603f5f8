//! The 3D view: what is picked in it, its tools and controls, and its shader against the rasteriser.

use image::RgbaImage;

use super::*;
use crate::colour::Colour;
use crate::editor::{Command, Document, PaneContent, ViewPreset};
use crate::exchange::picture::Poster;
use crate::grid::{Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Paint, Player};
use crate::progress::Progress;
use crate::siege::Plan;
use crate::solid::Angles;

/// Each hex of a test map belongs to the player with one of these colours, and no two neighbours to the same.
const COLOURS: [[u8; 3]; 6] =
    [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [255, 0, 255], [0, 255, 255]];

fn colour_number(at: Coord) -> usize {
    (at.column % 3 + 3 * (at.row % 2)) as usize
}

fn many_coloured_map(layout: Layout, wrap: Wrap) -> Map {
    let grid = Grid::new(18, 16, layout, wrap).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    for (number, colour) in COLOURS.into_iter().enumerate() {
        let id = format!("p{number}");
        map.metadata_mut().players.push(Player {
            id: id.as_str().into(),
            colour: Some(Colour(colour)),
            ..Player::default()
        });
        map.paint(
            TOP,
            grid.coords().filter(|at| colour_number(*at) == number),
            &Paint::put(Plane::Owner, id.as_str()),
        );
    }
    for (terrain, rows) in [("mountains", 3..7), ("hills", 9..11)] {
        map.paint(
            TOP,
            grid.coords().filter(|at| rows.contains(&at.row) && at.column % 9 < 6),
            &Paint::put(Plane::Terrain, terrain),
        );
    }
    map
}

impl User {
    fn run(&mut self, command: Command) -> &mut Self {
        self.0.state_mut().editor.run(command);
        self.wait()
    }

    fn open(&mut self, map: Map) -> &mut Self {
        self.0.state_mut().editor.add_tab(Document::new(map, Plan::default()));
        self.wait()
    }

    fn viewport_3d(&self) -> Viewport {
        let model = self.tab().model(PaneContent::Map, self.map(), self.tab().layer());
        Viewport::framed(self.pane(MAP), self.tab().camera, self.map().grid(), model)
    }

    fn photograph(&mut self) -> RgbaImage {
        self.0.remove_cursor();
        self.wait_for_last_frame().0.render().unwrap()
    }

    fn drag_in_3d(&mut self, from: (u32, u32), to: (u32, u32)) -> &mut Self {
        let viewport = self.viewport_3d();
        let model = viewport.model.as_ref().unwrap();
        // Each place is level with the top of the rock, where a narrow passage has its opening.
        let [from, to] = [from, to].map(|at| {
            let place = viewport.grid.centre(at.into()).extend(model.span(model.current)[1]);
            let position = viewport.camera.projection(model).project(place) * viewport.camera.radius;
            viewport.rect.center() + vec2(position.x, position.y)
        });
        self.drag_between(from, to)
    }
}

/// The colour that a pixel and the four next to it plainly have, if there is one.
fn plain_colour(picture: &RgbaImage, [x, y]: [u32; 2]) -> Option<usize> {
    let number = |(x, y): (u32, u32)| {
        let pixel = picture.get_pixel(x, y).0;
        COLOURS
            .iter()
            .position(|colour| colour.iter().zip(pixel).all(|(pure, drawn)| pure.abs_diff(drawn) < 70))
    };
    let numbers = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(number);
    numbers[0].filter(|_| numbers.iter().all(|number| *number == numbers[0]))
}

#[test]
fn the_hex_that_is_picked_is_the_one_that_is_drawn_in_every_layout_across_a_seam_and_at_any_scale() {
    const SCALE: f32 = 1.5;
    if !has_graphics() {
        return;
    }
    let mut user = User::with(Harness::builder().with_pixels_per_point(SCALE).wgpu());
    user.press(Key::Escape);
    for (layout, wrap) in Layout::ALL.into_iter().zip([Wrap::None, Wrap::X, Wrap::Both, Wrap::Y]) {
        user.open(many_coloured_map(layout, wrap));
        user.0.state_mut().editor.run(Command::Overlay(Some(crate::survey::Overlay::Ownership)));
        let tab = user.0.state_mut().editor.tab_to_set_up();
        // On a wrapping map, the first hex has the seams beside it.
        let middle = if wrap == Wrap::None { Coord::new(9, 8) } else { Coord::new(0, 0) };
        tab.camera.go_to_place(tab.document.map().grid().centre(middle), 17.0);
        tab.camera.angles = Angles { yaw: 310.0, pitch: 38.0 };
        let picture = user.run(Command::View3d).photograph();
        let viewport = user.viewport_3d();
        let area = viewport.rect.shrink(60.0) * SCALE;
        let mut picked = std::collections::BTreeSet::new();
        for y in (area.top() as u32..area.bottom() as u32).step_by(13) {
            for x in (area.left() as u32..area.right() as u32).step_by(13) {
                let Some(drawn) = plain_colour(&picture, [x, y]) else { continue };
                let (hex, other_layer) =
                    viewport.drawn_hex_at(Pos2::new(x as f32 + 0.5, y as f32 + 0.5) / SCALE).unwrap();
                let at = viewport.grid.coord(hex).unwrap();
                assert_eq!(
                    (colour_number(at), other_layer),
                    (drawn, None),
                    "{layout:?}: {at} at the pixel {x}, {y}"
                );
                picked.insert(at);
            }
        }
        assert!(picked.len() > 80, "{layout:?}: only {} hexes", picked.len());
        assert!(!wrap.x() || [0, 17].iter().all(|column| picked.iter().any(|at| at.column == *column)));
        assert!(!wrap.y() || [0, 15].iter().all(|row| picked.iter().any(|at| at.row == *row)));
    }
}

#[test]
fn tools_work_on_the_current_layer_in_3d_as_they_do_flat() {
    let [mut flat, mut solid] = [User::underground(), User::underground()];
    solid.click("Map in 3D");
    for (key, from, to) in [
        (Key::B, (20, 20), (26, 20)),
        (Key::L, (10, 30), (30, 36)),
        (Key::P, (40, 10), (46, 16)),
        (Key::E, (22, 20), (22, 20)),
        (Key::R, (8, 8), (14, 12)),
    ] {
        flat.press(key).drag(MAP, from, to);
        solid.press(key).drag_in_3d(from, to);
        assert!(solid.hollows(1) == flat.hollows(1), "{key:?}");
    }
    assert_eq!(solid.tab().document.selection().len(), 7 * 5);
    // A wide brush digs away the ground under the pointer.
    for user in [&mut flat, &mut solid] {
        user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::A)
            .press(Key::B)
            .press(Key::CloseBracket)
            .press(Key::CloseBracket);
    }
    flat.dab((50, 40));
    solid.drag_in_3d((50, 40), (50, 40));
    assert!(solid.hollows(1) == flat.hollows(1) && solid.hollows(1).len() > 30);
    assert_eq!(solid.tab().document.history().position(), flat.tab().document.history().position());
}

#[test]
fn a_click_on_another_layer_goes_there_and_paints_nothing() {
    let mut user = User::underground();
    user.run(Command::View3d).run(Command::PullApart).run(Command::PullApart);
    let below = Viewport::framed(
        user.pane(MAP),
        user.tab().camera,
        user.map().grid(),
        user.tab().model(PaneContent::Map, user.map(), L1),
    );
    let model = below.model.as_ref().unwrap();
    let front_of_l2 =
        below.camera.projection(model).project(model.top_of(L2, below.grid.hex(Coord::new(30, 46))));
    let position = below.rect.center() + vec2(front_of_l2.x, front_of_l2.y) * below.camera.radius;
    user.drag_between(position, position);
    assert_eq!(user.tab().layer(), L2);
    assert!(user.tab().document.history().next_undo().is_none());
}

#[test]
fn a_drag_beside_the_map_orbits_and_a_zoom_keeps_the_hex_under_the_pointer() {
    let mut user = User::underground();
    user.run(Command::View3d);
    let corner = user.pane(MAP).left_top() + vec2(12.0, 12.0);
    user.drag_between(corner, corner + vec2(100.0, 40.0));
    let angles = user.tab().camera.angles;
    assert!(angles.yaw != Angles::default().yaw && angles.pitch > Angles::default().pitch);
    assert!(user.hollows(1).is_empty());
    for preset in ViewPreset::ALL {
        user.run(Command::ViewPreset(preset)).run(Command::Fit);
        let at = Coord::new(20, 30);
        let position = user.viewport_3d().centre(at);
        user.0.hover_at(position);
        user.wait().0.event(Event::Zoom(3.0));
        let moved = user.wait().viewport_3d().centre(at).distance(position);
        assert!(moved < 0.5, "{preset:?}: the hex moved by {moved}");
    }
}

#[test]
fn the_cut_follows_the_line_of_the_cross_section_tool() {
    let mut user = User::underground();
    user.run(Command::View3d).press(Key::U).drag_in_3d((10, 10), (50, 30)).click("Slice the mountain open");
    let viewport = user.viewport_3d();
    assert!(viewport.sees(Coord::new(40, 15)) && !viewport.sees(Coord::new(20, 25)));
    for _ in 0..12 {
        user.chord(Modifiers::ALT, Key::ArrowLeft);
    }
    let from_behind = user.viewport_3d();
    assert!(!from_behind.sees(Coord::new(40, 15)) && from_behind.sees(Coord::new(20, 25)));
}

#[test]
fn the_shader_draws_a_collapse_as_the_rasteriser_does_and_then_rests() {
    if !has_graphics() {
        return;
    }
    let mut user = User::with(Harness::builder().wgpu());
    user.click("Deepdelve").press(Key::End).run(Command::Grid).run(Command::Compare);
    let playback = &mut user.0.state_mut().editor.tab_to_set_up().siege.preview.playback;
    let (motion, duration) = (playback.motion(), playback.motion().duration());
    let busiest = (0..50)
        .map(|step| duration * step as f32 / 50.0)
        .max_by_key(|time| motion.frame(*time).slabs.len())
        .unwrap();
    playback.scrub(busiest);
    let drawn = user.run(Command::View3d).photograph();
    snapshots::assert_snapshot(&drawn, "view_3d");

    let pane = user.pane(PREVIEW);
    let mut options = user.tab().picture_3d();
    options.height = Some(pane.height() as u32);
    let poster = Poster {
        width: Some(pane.width() as u32),
        layers: vec!["l1".into()],
        in_3d: Some(Box::new(options)),
        ..Poster::default()
    };
    let painted =
        poster.draw_3d(user.map(), user.tab().document.plan(), None, None, &Progress::default()).unwrap();
    // Squares of pixels are compared by their means, since the two smooth their edges differently.
    const SIDE: u32 = 6;
    let (mut compared, mut differing) = (0, 0);
    for top in (0..painted.height() - SIDE).step_by(SIDE as usize) {
        for left in (0..painted.width() - SIDE).step_by(SIDE as usize) {
            let square = || (0..SIDE * SIDE).map(|index| (left + index % SIDE, top + index / SIDE));
            let viewport = user.tab().model(PaneContent::Preview, user.tab().siege.timeline().map(), L1);
            let viewport = Viewport::framed(pane, user.tab().camera, user.map().grid(), viewport);
            let corners =
                [0.0, SIDE as f32].map(|step| pane.min + vec2(left as f32 + step, top as f32 + step));
            // The two have different skies.
            if corners.iter().any(|corner| viewport.drawn_hex_at(*corner).is_none()) {
                continue;
            }
            let green_painted: u32 =
                square().map(|(x, y)| u32::from(painted.pixel(x, y).unwrap().green())).sum();
            let green_drawn: u32 = square()
                .map(|(x, y)| u32::from(drawn.get_pixel(pane.left() as u32 + x, pane.top() as u32 + y).0[1]))
                .sum();
            compared += 1;
            differing += usize::from(green_painted.abs_diff(green_drawn) > 12 * SIDE * SIDE);
        }
    }
    // The window also draws names, marks and its controls over the picture.
    assert!(compared > 1000 && differing < compared / 10, "{differing} of {compared} squares differ");
}

#[test]
fn the_3d_view_is_exported_at_the_size_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cutaway.png");
    let mut user = User::new();
    user.click("First Cave").press(Key::End).run(Command::View3d).command("export a picture");
    user.set("Width in pixels", 400.0).set("Height in pixels", 300.0).click("Export…").choose_file(&path);
    let picture = image::open(&path).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (400, 300));
    let is_grass = |pixel: &&image::Rgb<u8>| pixel.0[1] > 130 && pixel.0[1] > pixel.0[2].saturating_add(30);
    assert!(picture.pixels().filter(is_grass).count() > 3000);
}
