//! Help opens the manual at the right section, and the manual can be read, searched and closed beside the work.

use std::collections::BTreeSet;

use super::*;

impl User {
    /// Whether this heading of the manual is at the top of its column.
    fn is_reading(&self, heading: &str) -> bool {
        let top = self.pane("Close the manual").left_bottom();
        let left = self.pane("Back").left();
        self.0
            .query_all_by_role_and_label(Role::Label, heading)
            .any(|label| label.rect().left() > left && (top.y..top.y + 30.0).contains(&label.rect().top()))
    }

    fn press_f1_over(&mut self, control: &str) -> &mut Self {
        self.0.hover_at(self.pane(control).center());
        self.wait().press(Key::F1)
    }
}

#[test]
fn f1_explains_the_panel_the_workspace_the_tool_or_the_dialog() {
    let mut user = User::new();
    user.click("Ironhold").press(Key::End);
    assert!(user.press_f1_over("Rules").is_reading("Changing a rule"), "a tab that is not in front");
    assert!(user.press_f1_over("Shots in a volley").is_reading("Plan"));
    assert!(user.click("Generate").press_f1_over(PREVIEW).is_reading("Generating"));
    assert!(user.click("Paint").press(Key::O).press_f1_over(MAP).is_reading("Objects"));
    assert!(user.click("Menu of Palette").click("Help on Palette").is_reading("Painting"));

    assert!(user.command("resize, shift").press(Key::F1).is_reading("Resizing"));
    assert!(user.click("Back").is_reading("Painting"), "the manual works beside a dialog");
    assert_eq!(user.editor().dialogs.len(), 1);
}

#[test]
fn the_manual_is_searched_browsed_and_closed() {
    let (mut user, faults) = (User::underground(), &mut BTreeSet::new());
    let map = user.pane(MAP);
    assert!(user.command("manual").audit(faults).pane(MAP).right() < map.right() - 300.0);
    assert!(user.type_in("Search the manual", "worst attack").is_reading("The worst attack"));
    assert!(user.click("Back").audit(faults).reads(" → The worst attack"));

    assert!(user.click("Contents").audit(faults).click("Keys").is_reading("Keys"));
    assert!(user.click("Contents").click("Gestures").is_reading("Gestures"));
    assert!(user.click("Back").is_reading("Keys"));

    user.click("Contents").click("A guide for testers");
    user.0.get_all_by_role(Role::Link).next().unwrap().click();
    assert!(
        !user.wait().is_reading("A guide for testers")
            && user.click("Back").is_reading("A guide for testers")
    );
    assert_eq!(user.dab((3, 3)).hollows(1).len(), 1, "the map can be painted meanwhile");
    assert_eq!(user.click("Close the manual").wait_for_last_frame().pane(MAP), map);
    assert!(faults.is_empty(), "{faults:#?}");
}
