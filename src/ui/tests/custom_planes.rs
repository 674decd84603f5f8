//! A designer adds a mod with planes, paints them, and is refused a value out of range.

use super::*;
use crate::map::plane_value;

#[test]
fn a_mods_plane_is_painted_from_the_palette_and_a_wrong_value_is_refused() {
    let faults = &mut std::collections::BTreeSet::new();
    let mut user = User::underground();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-4-planes.mod.ron");
    user.command("add a mod").choose_file(&file);
    let elevation = |user: &User, at: (u32, u32)| {
        user.map().custom_value(user.tab().layer(), &"elevation".into(), at.into())
    };

    user.choose_ink("no elevation").type_in("Value", "120").dab((5, 5));
    assert_eq!(elevation(&user, (5, 5)), plane_value("120"));
    assert_eq!(user.tab().shown_plane(), Some(&"elevation".into()));
    assert!(user.hover(MAP, (5, 5)).reads("Elevation\u{a0}120"));

    user.type_in("Value", "9001");
    assert!(user.reads("but must be a whole number from -500 to 9000"));
    user.audit(faults).dab((6, 5));
    assert_eq!(elevation(&user, (6, 5)), plane_value("120"));
    assert!(faults.is_empty(), "{faults:#?}");
}
