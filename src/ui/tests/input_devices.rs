//! Keyboards, trackpads, side-by-side panes, and a graphics device that goes away.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase};

use super::*;
use crate::editor::{Command, Scrolling};
use crate::map::standard_layers::TOP;

#[test]
fn the_keyboard_goes_from_a_new_property_to_its_value() {
    let mut user = User::new();
    user.press(Key::Escape).choose_ink("Warrior").dab((5, 5)).type_in("Name of a new property", "ammo");
    for (key, text) in [(Key::Num2, "2"), (Key::Num4, "4")] {
        user.0.event(Event::Text(text.into()));
        user.press(key);
    }
    assert_eq!(user.map().objects.at(Coord::new(5, 5))[0].properties["ammo"].as_integer(), Some(24));
    assert_eq!(user.tab().layer(), TOP);
}

#[test]
fn the_row_of_digits_chooses_layers_on_azerty() {
    let mut user = User::new();
    user.press(Key::Escape);
    let physical_key = Some(Key::Num4);
    user.0.event(Event::Key {
        key: Key::Quote,
        physical_key,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    assert_eq!(*user.wait().tab().layer_id(), "l3");
}

#[test]
fn a_preference_says_whether_scrolling_zooms_or_pans() {
    let mut user = User::underground();
    for (scrolling, unit, modifiers, zooms) in [
        (Scrolling::ByDevice, MouseWheelUnit::Line, Modifiers::NONE, true),
        (Scrolling::Pans, MouseWheelUnit::Line, Modifiers::NONE, false),
        (Scrolling::Pans, MouseWheelUnit::Line, Modifiers::COMMAND, true),
        (Scrolling::Zooms, MouseWheelUnit::Point, Modifiers::NONE, true),
    ] {
        user.0.state_mut().editor.run(Command::Scrolling(scrolling));
        let before = user.hover(MAP, (30, 24)).tab().camera;
        let (source, phase) = (MouseWheelSource::Unknown, TouchPhase::Move);
        user.0.event(Event::MouseWheel { unit, delta: vec2(0.0, 1.0), source, phase, modifiers });
        let after = user.wait().tab().camera;
        assert_eq!(after.radius > before.radius, zooms, "{scrolling:?}");
        assert!(zooms || after.centre.y < before.centre.y, "{scrolling:?}");
    }
}

#[test]
fn side_by_side_in_siege_shows_each_layer_of_the_map_and_of_the_preview() {
    let mut user = User::underground();
    user.dab((30, 24)).click("Siege").chord(Modifiers::COMMAND, Key::B);
    for layer in ["Surface", "L1", "L2", "L3"] {
        assert!(
            user.pane(&format!("{layer} pane")).right() <= user.pane(&format!("{layer} preview pane")).left()
        );
    }
    user.drag("L2 preview pane", (30, 24), (30, 24));
    assert_eq!((user.tab().document.plan().steps.len(), user.tab().previewed_layer().as_str()), (1, "l2"));
}

#[test]
fn a_step_that_does_not_fit_the_map_is_listed_and_can_be_removed() {
    let mut user = User::new();
    user.click("Ironhold")
        .0
        .state_mut()
        .editor
        .edit("Delete the regions", |map| map.metadata_mut().regions.clear());
    let steps = user.wait().press(Key::F2).tab().document.plan().steps.len();
    assert!(user.reads("Plan, step 1") && user.reads("there is no region \"hall_end\""));
    assert_eq!(user.click("Remove the step").tab().document.plan().steps.len(), steps - 1);
}

#[test]
fn a_lost_graphics_device_closes_the_window_and_keeps_the_work() {
    if !has_graphics() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    let gpu = egui_kittest::wgpu::create_render_state(
        egui_kittest::wgpu::default_wgpu_setup(),
        eframe::egui_wgpu::RendererOptions::default(),
    );
    let renderer = egui_kittest::wgpu::WgpuTestRenderer::from_render_state(gpu.clone());
    let mut user = User::at_home(Harness::builder().renderer(renderer), Some(home.path()));
    user.press(Key::Escape).press(Key::Num2).dab((5, 5)).dab((9, 9));
    gpu.device.destroy();
    let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    assert!(user.0.state().device_loss.cause().is_some());
    drop(user);

    let mut next = User::at_home(Harness::builder(), Some(home.path()));
    assert_eq!(next.click("Restore").hollows(1).len(), 2);
}
