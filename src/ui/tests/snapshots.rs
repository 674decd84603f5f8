//! Compares pictures of each workspace and of the main dialogs with their snapshots in `tests/snapshots`.
//!
//! The window is driven only by labels, keys and the pointer, and shows no time, path or system font. A failed
//! comparison leaves `NAME.new.png` and `NAME.diff.png` beside the snapshot; `UPDATE_SNAPSHOTS=1 cargo test snapshot`
//! accepts the new pictures. They were drawn by Mesa's software driver, and a GPU may differ by more than is allowed.

use egui_kittest::{SnapshotOptions, image_snapshot_options};
use image::RgbaImage;

use super::*;

/// The squared distance at which two colours differ. It lets versions of Mesa round a channel by two levels.
const COLOUR_TOLERANCE: f32 = 2.5;
/// This is fewer pixels than one changed letter has.
const MAX_DIFFERING_PIXELS: usize = 4;

/// Returns a user at the welcome dialog of a window that is really drawn, or `None` without a graphics driver.
fn user_with_graphics() -> Option<User> {
    has_graphics().then(|| User::with(Harness::builder().wgpu()))
}

/// Draws the whole window at rest, with no pointer over it.
fn screenshot(user: &mut User) -> RgbaImage {
    user.0.remove_cursor();
    user.wait_for_last_frame().0.render().unwrap()
}

#[track_caller]
pub(super) fn assert_snapshot(picture: &RgbaImage, name: &str) {
    let options = SnapshotOptions::new().threshold(COLOUR_TOLERANCE).max_failed_pixels(MAX_DIFFERING_PIXELS);
    image_snapshot_options(picture, name, &options);
}

#[track_caller]
fn assert_window_snapshot(user: &mut User, name: &str) {
    assert_snapshot(&screenshot(user), name);
}

#[track_caller]
fn assert_dialog_snapshot(user: &mut User, name: &str) {
    let window = screenshot(user);
    let area = user.0.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
    let area = area.expect("no dialog is open");
    let [left, top, width, height] =
        [area.left(), area.top(), area.width(), area.height()].map(|points| points as u32);
    assert_snapshot(&image::imageops::crop_imm(&window, left, top, width, height).to_image(), name);
}

#[test]
fn the_paint_workspace_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    user.click("Ironhold").click("Paint").command("fit the map").hover(MAP, (17, 13));
    assert_window_snapshot(&mut user, "workspace_paint");
}

#[test]
fn the_generate_workspace_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    user.click("New map…").set("Width", 32.0).set("Height", 24.0).click("Create");
    user.click("Generate").type_in("Seed", "12").press(Key::Num2);
    assert_window_snapshot(&mut user, "workspace_generate");
}

#[test]
fn the_siege_workspace_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    user.click("Ironhold").press(Key::End);
    assert_window_snapshot(&mut user, "workspace_siege");
}

#[test]
fn the_welcome_dialog_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    // The examples' cards are drawn in order, and each gets its map's description with its picture.
    user.wait_until("the last example's picture", |user| {
        let description = user.0.get_by_label("First Cave").accesskit_node().description();
        description.is_some_and(|text| text.starts_with("One catapult"))
    });
    assert_dialog_snapshot(&mut user, "dialog_welcome");
}

#[test]
fn the_new_map_dialog_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    assert_dialog_snapshot(user.click("New map…"), "dialog_new_map");
}

#[test]
fn the_dialogs_about_a_map_match_their_snapshots() {
    let Some(mut user) = user_with_graphics() else { return };
    user.click("Ironhold").press(Key::End).click("Paint");
    for (command, name) in [
        ("name and properties", "dialog_map_properties"),
        ("players", "dialog_players"),
        ("export a picture", "dialog_export_picture"),
    ] {
        assert_dialog_snapshot(user.command(command), name);
        user.click("Cancel");
    }
}

#[test]
fn the_keys_dialog_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    assert_dialog_snapshot(user.press(Key::Escape).chord(Modifiers::COMMAND, Key::K), "dialog_keys");
}

#[test]
fn the_command_palette_matches_its_snapshot() {
    let Some(mut user) = user_with_graphics() else { return };
    user.press(Key::Escape).chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    user.0.event(Event::Text("layer".into()));
    assert_dialog_snapshot(user.wait(), "dialog_command_palette");
}
