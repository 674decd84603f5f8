//! Tests of the bar that plays a siege, and of its keys.

use super::*;
use crate::editor::Playback;

fn playback(user: &User) -> &Playback {
    &user.tab().siege.preview.playback
}

#[test]
fn a_siege_is_scrubbed_into_mid_air_where_the_window_rests_and_is_played_back_from_there() {
    let mut user = User::new();
    user.click("Ironhold").set("Speed", 4.0).chord(Modifiers::COMMAND, Key::Period);
    assert_eq!(playback(&user).speed(), 8.0);

    let last_beat = user.tab().siege.timeline().last_beat();
    let time = playback(&user).motion().span_of(last_beat - 2).start + 0.1;
    user.0.get_by_role_and_label(Role::Slider, "Timeline").set_value_accesskit(f64::from(time));
    user.wait_for_last_frame();
    assert_eq!(user.tab().siege.timeline().beat(), last_beat - 2);
    assert!(!user.tab().siege.preview.playback.frame().slabs.is_empty());

    user.command("reduce motion");
    assert!(
        user.editor().preferences().reduces_motion && user.tab().siege.preview.playback.frame().is_empty()
    );
    assert_eq!(user.tab().siege.timeline().beat(), last_beat - 2);
    assert!(user.click("Play backwards").reads("0 columns fallen"));
}
