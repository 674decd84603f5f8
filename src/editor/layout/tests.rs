//! No edit and no stored text can lose a panel, show one twice or leave an empty group.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::model::{Dock, LayoutEdit, MIN_GROUP_LENGTH, PanelLayout, Place, Side, TabGroup, group_lengths};
use super::{Layouts, standard};
use crate::editor::panel::Panel;
use crate::editor::preferences::Preferences;
use crate::editor::workspaces::Workspace;
use crate::grid::tests::seeded;

fn panels() -> impl Strategy<Value = Panel> {
    select(Panel::ALL)
}

fn sides() -> impl Strategy<Value = Side> {
    select(&Side::ALL[..])
}

fn places() -> impl Strategy<Value = Place> {
    prop_oneof![
        panels().prop_map(Place::TabBefore),
        panels().prop_map(Place::TabWith),
        panels().prop_map(Place::GroupBefore),
        panels().prop_map(Place::GroupAfter),
        sides().prop_map(Place::Dock),
    ]
}

fn edits() -> impl Strategy<Value = LayoutEdit> {
    prop_oneof![
        1 => panels().prop_map(LayoutEdit::Show),
        1 => panels().prop_map(LayoutEdit::Close),
        4 => (panels(), places()).prop_map(|(panel, place)| LayoutEdit::Move(panel, place)),
        1 => (sides(), any::<bool>()).prop_map(|(side, is_folded)| LayoutEdit::SetFolded(side, is_folded)),
        1 => (sides(), any::<u16>()).prop_map(|(side, size)| LayoutEdit::ResizeDock(side, size)),
        1 => (sides(), vec(any::<u16>(), 1..4)).prop_map(|(side, lengths)| LayoutEdit::ResizeGroups(side, lengths)),
    ]
}

fn groups() -> impl Strategy<Value = Vec<TabGroup>> {
    let group = (vec(panels(), 0..6), 0..8_usize, proptest::option::of(0..2000_u16));
    vec(group.prop_map(|(tabs, front, length)| TabGroup { tabs, front, length }), 0..5)
}

fn docks() -> impl Strategy<Value = Dock> {
    (any::<u16>(), any::<bool>(), groups()).prop_map(|(size, is_folded, groups)| Dock {
        size,
        is_folded,
        groups,
    })
}

fn assert_sound(layout: &PanelLayout, workspace: Workspace) {
    let mut placed = Vec::new();
    for side in Side::ALL {
        assert!(side.size_range().contains(&layout.dock(side).size));
        for group in &layout.dock(side).groups {
            assert!(group.front < group.tabs.len());
            placed.extend(&group.tabs);
        }
    }
    placed.sort();
    let mut offered = Panel::ALL.to_vec();
    offered.retain(|panel| standard::workspace_of(*panel).is_none_or(|only| only == workspace));
    assert_eq!(offered, placed);

    let open = Side::ALL.into_iter().flat_map(|side| layout.open_groups(side)).flat_map(|group| group.tabs);
    let mut open_or_closed: Vec<_> = open.chain(layout.closed().iter().copied()).collect();
    open_or_closed.sort();
    assert_eq!(offered, open_or_closed);
}

fn tabs(layout: &PanelLayout, side: Side) -> Vec<Vec<Panel>> {
    layout.open_groups(side).into_iter().map(|group| group.tabs).collect()
}

fn load(text: &str) -> Preferences {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("preferences.ron"), text).unwrap();
    Preferences::load(home.path()).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn edits_keep_every_panel_once_and_the_result_is_read_back_as_it_was(
        workspace in select(&Workspace::ALL[..]),
        edits in vec(edits(), 1..30),
    ) {
        let mut preferences = Preferences::default();
        for edit in &edits {
            preferences.layouts.edit(workspace, edit);
            assert_sound(preferences.layouts.of(workspace), workspace);
        }
        prop_assert_eq!(&load(&crate::text::ron_line(&preferences).unwrap()), &preferences);
        preferences.layouts.reset(workspace);
        prop_assert_eq!(preferences.layouts, Layouts::default());
    }

    #[test]
    fn a_panel_that_is_closed_comes_back_where_it_was(edits in vec(edits(), 0..20), panel in panels()) {
        let workspace = standard::workspace_of(panel).unwrap_or_default();
        let mut layout = standard::layout(workspace).clone();
        for edit in edits.iter().chain([&LayoutEdit::Show(panel)]) {
            layout.apply(edit);
        }
        let before = layout.clone();
        prop_assert!(layout.shown().contains(&panel));
        layout.apply(&LayoutEdit::Close(panel));
        prop_assert!(!layout.shown().contains(&panel));
        layout.apply(&LayoutEdit::Show(panel));
        prop_assert_eq!(layout, before);
    }

    #[test]
    fn any_stored_layout_is_made_sound(
        workspace in select(&Workspace::ALL[..]),
        (left, right, bottom) in (docks(), docks(), docks()),
        closed in vec(panels(), 0..8),
    ) {
        let mut layout = PanelLayout { left, right, bottom, closed };
        layout.repair(standard::layout(workspace));
        assert_sound(&layout, workspace);
    }

    #[test]
    fn the_groups_fill_their_dock_and_none_is_squeezed_out(groups in groups(), total in 0.0..2000.0_f32) {
        prop_assume!(!groups.is_empty());
        let lengths = group_lengths(&groups, total);
        let least = f32::from(MIN_GROUP_LENGTH).min(total / groups.len() as f32);
        prop_assert!((lengths.iter().sum::<f32>() - total).abs() < 0.01);
        prop_assert!(lengths.iter().all(|length| *length > least - 0.01));
    }
}

#[test]
fn each_kind_of_place_puts_a_panel_where_it_says() {
    use Panel::{Inspector, Layers, Minimap, Palette};
    for (panel, place, expected) in [
        (Minimap, Place::TabBefore(Layers), vec![vec![Minimap, Layers], vec![Palette]]),
        (Minimap, Place::TabWith(Palette), vec![vec![Layers], vec![Palette, Minimap]]),
        (Minimap, Place::GroupBefore(Palette), vec![vec![Layers], vec![Minimap], vec![Palette]]),
        (Layers, Place::GroupAfter(Palette), vec![vec![Palette], vec![Layers]]),
        (Layers, Place::GroupBefore(Layers), vec![vec![Layers], vec![Palette]]),
        (Inspector, Place::Dock(Side::Left), vec![vec![Layers], vec![Palette], vec![Inspector]]),
    ] {
        let mut layout = standard::layout(Workspace::Paint).clone();
        layout.apply(&LayoutEdit::Move(panel, place));
        assert_eq!(tabs(&layout, Side::Left), expected, "{panel:?} to {place:?}");
        assert!(layout.shown().contains(&panel));
    }
}

#[test]
fn only_an_empty_dock_widens_for_a_wide_panel() {
    let standard = standard::layout(Workspace::Siege);
    let mut layout = standard.clone();
    layout.apply(&LayoutEdit::Move(Panel::Odds, Place::Dock(Side::Right)));
    layout.apply(&LayoutEdit::Move(Panel::Compare, Place::Dock(Side::Left)));
    assert!(f32::from(layout.dock(Side::Right).size) > Panel::Odds.info().min_size[0]);
    assert_eq!(layout.dock(Side::Left).size, standard.dock(Side::Left).size);
}

#[test]
fn the_preferences_of_a_release_with_fixed_panels_become_a_layout() {
    let old = "(light_theme: true, minimap: true, left_panel: true, right_panel: false, dock: Some(History), \
        shows_console: false, sizes: (window: (1500, 800), left: 300, right: 244, dock: 206, percent: 125))";
    let preferences = load(old);
    let layout = preferences.layouts.of(Workspace::Paint);
    assert_eq!(layout.shown(), [Panel::Layers, Panel::Palette, Panel::History]);
    assert_eq!((layout.dock(Side::Left).size, preferences.sizes.percent), (300, 125));
    assert!(preferences.light_theme);
    assert_eq!(load("(dock: Some(Workspace), sizes: (left: 252))").layouts, Layouts::default());
}

#[test]
fn a_panel_of_another_release_is_passed_over_and_a_missing_one_is_added() {
    let text =
        r#"(layouts: (paint: (right: (size: 300, groups: [(tabs: ["orders", "Palette"], front: 1)]))))"#;
    let preferences = load(text);
    let layout = preferences.layouts.of(Workspace::Paint);
    assert_sound(layout, Workspace::Paint);
    assert_eq!(
        tabs(layout, Side::Right),
        [vec![Panel::Palette], vec![Panel::Inspector, Panel::Ruleset, Panel::Minimap]]
    );
}
