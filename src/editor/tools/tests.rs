use std::collections::BTreeSet;

use super::*;
use crate::editor::ink::palette;
use crate::grid::tests::every_grid;
use crate::grid::{Grid, Layout, Wrap};
use crate::map::Class;
use crate::rules::Rules;
use crate::siege::Plan;
use crate::survey::networks;

const L1: usize = 1;

struct Desk {
    tools: Toolbox,
    document: Document,
}

impl Desk {
    fn new(grid: Grid) -> Self {
        Self {
            tools: Toolbox::default(),
            document: Document::new(Map::new(grid, &Rules::built_in()), Plan::default()),
        }
    }

    fn hold(&mut self, tool: Tool, ink: Ink) {
        self.tools.choose(self.document.map(), L1, ink);
        self.tools.set_tool(tool);
    }

    fn hex(&self, at: (u32, u32)) -> Hex {
        self.document.map().grid().hex(at.into())
    }

    fn point(&mut self, pointer: Pointer) {
        self.tools.handle(&mut self.document, L1, pointer);
    }

    fn drag(&mut self, way: &[(u32, u32)]) {
        self.point(Pointer::Press { hex: self.hex(way[0]), shift: false });
        way.iter().for_each(|at| self.point(Pointer::Drag(self.hex(*at))));
        self.point(Pointer::Release);
    }

    fn hollows(&self) -> BTreeSet<Coord> {
        let map = self.document.shown();
        map.grid().coords().filter(|at| map.hex(L1, *at).hollow).collect()
    }

    fn steps(&mut self) -> usize {
        std::iter::from_fn(|| self.document.undo()).count()
    }
}

fn state(id: &str) -> Ink {
    Ink::Value(Plane::State, id.into())
}

#[test]
fn a_fast_drag_gives_a_connected_line_and_one_step() {
    for layout in Layout::ALL {
        let mut desk = Desk::new(Grid::new(40, 40, layout, Wrap::None).unwrap());
        desk.drag(&[(2, 3), (33, 28)]);
        let length = desk.document.map().grid().distance((2, 3).into(), (33, 28).into()) as usize + 1;
        assert_eq!(networks(desk.document.map(), L1), [length]);
        assert_eq!(desk.steps(), 1);
    }
}

#[test]
fn a_wide_brush_covers_all_within_its_radius_of_its_way_across_seams_too() {
    for grid in every_grid(12, 10) {
        let mut thin = Desk::new(grid);
        thin.drag(&[(0, 1), (6, 4), (6, 9)]);
        let mut wide = Desk::new(grid);
        wide.tools.radius = 2;
        wide.drag(&[(0, 1), (6, 4), (6, 9)]);
        let way = thin.hollows();
        let expected = grid.coords().filter(|at| way.iter().any(|centre| grid.distance(*at, *centre) <= 2));
        assert_eq!(wide.hollows(), expected.collect(), "{grid:?}");
    }
}

#[test]
fn fill_follows_a_corridor_in_each_direction_and_stops_at_rock() {
    for (layout, step) in
        Layout::ALL.into_iter().flat_map(|layout| Hex::NEIGHBORS_COORDS.map(|step| (layout, step)))
    {
        let grid = Grid::new(16, 16, layout, Wrap::None).unwrap();
        let mut desk = Desk::new(grid);
        let end = grid.coord(desk.hex((8, 8)) + step * 5).unwrap();
        desk.drag(&[(8, 8), end.into()]);
        desk.drag(&[(0, 0)]);
        desk.hold(Tool::Fill, state("rubble"));
        desk.drag(&[end.into()]);
        assert_eq!(desk.hollows(), [Coord::new(0, 0)].into());
        assert_eq!(grid.coords().filter(|at| desk.document.map().hex(L1, *at).undermined).count(), 7);
    }
}

#[test]
fn a_line_keeps_only_its_last_shape_and_shift_draws_from_the_last_stroke() {
    let row = |columns: std::ops::RangeInclusive<u32>| columns.map(|column| Coord::new(column, 4)).collect();
    let mut desk = Desk::new(Grid::default());
    desk.hold(Tool::Line, state("raw_cavern"));
    desk.drag(&[(2, 4), (9, 20), (6, 4)]);
    assert_eq!(desk.hollows(), row(2..=6));
    desk.tools.set_tool(Tool::Brush);
    desk.point(Pointer::Press { hex: desk.hex((11, 4)), shift: true });
    desk.point(Pointer::Release);
    assert_eq!(desk.hollows(), row(2..=11));
}

#[test]
fn a_cancelled_or_idle_stroke_leaves_no_step() {
    let mut desk = Desk::new(Grid::default());
    desk.point(Pointer::Press { hex: desk.hex((3, 3)), shift: false });
    assert_eq!(desk.hollows().len(), 1);
    desk.tools.cancel(&mut desk.document);
    desk.point(Pointer::Drag(desk.hex((5, 3))));
    desk.point(Pointer::Release);
    desk.hold(Tool::Brush, state("solid_rock"));
    desk.drag(&[(1, 1), (9, 9)]);
    assert_eq!((desk.hollows().len(), desk.document.is_modified(), desk.steps()), (0, false, 0));
}

#[test]
fn a_shaft_lands_where_it_is_let_go_hollows_its_ends_and_is_erased_from_either() {
    for (upwards, upper, lower) in [(false, "l1", 2), (true, "surface", 1)] {
        let mut desk = Desk::new(Grid::default());
        desk.hold(Tool::Brush, Ink::Object(Class::Connection, "mine_shaft".into()));
        desk.tools.placing.upwards = upwards;
        desk.drag(&[(3, 3), (4, 3)]);
        let map = desk.document.map();
        let placed: Vec<_> = map.objects.iter().map(|it| (it.layer.as_str(), it.at)).collect();
        assert_eq!(placed, [(upper, Coord::new(4, 3))]);
        assert!(map.hex(lower, Coord::new(4, 3)).hollow);
        (desk.tools.tool, desk.tools.erases) = (Tool::Eraser, Erases::Objects);
        desk.drag(&[(4, 3)]);
        assert_eq!((desk.document.map().objects.iter().count(), desk.hollows().len()), (0, 1));
    }
}

#[test]
fn the_picker_finds_every_ink_of_every_layer() {
    let rules = Rules::built_in();
    let map = Map::with_layers(Grid::default(), &rules, rules.layers.iter().map(|layer| &layer.id));
    for layer in 0..map.layers().len() {
        let bare_floor = Ink::Value(Plane::Terrain, "cavern".into());
        for ink in
            palette(&map, layer).into_iter().flat_map(|shelf| shelf.inks).filter(|ink| *ink != bare_floor)
        {
            let (specimen, layer, at) = ink.specimen(&map, layer);
            assert!(Ink::found_at(&specimen, layer, at).contains(&ink), "{ink:?} on layer {layer}");
        }
    }
}

#[test]
fn picking_again_takes_the_next_thing() {
    let (mut desk, ore) = (Desk::new(Grid::default()), Ink::Value(Plane::Resource, "gold_ore".into()));
    desk.hold(Tool::Brush, ore.clone());
    desk.drag(&[(3, 3), (4, 3)]);
    let picks = [(); 4].map(|()| {
        desk.point(Pointer::Pick(desk.hex((3, 3))));
        desk.tools.ink(desk.document.map(), L1)
    });
    assert_eq!(
        picks,
        [ore.clone(), Ink::Value(Plane::Terrain, "deep_ore_vein".into()), state("solid_rock"), ore]
    );
}
