//! The commands of the 3D view.

use super::command_info::{CommandInfo, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::solid::{Angles, Cutaway};

/// How far one press of a key turns the view, in degrees.
const TURN: f32 = 15.0;
const TILT: f32 = 7.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewPreset {
    Top,
    ThreeQuarter,
    Side,
}

impl ViewPreset {
    pub const ALL: [Self; 3] = [Self::Top, Self::ThreeQuarter, Self::Side];
}

pub(super) fn is_flat(editor: &Editor) -> Option<&'static str> {
    (!editor.tab().shows_3d()).then_some("This works only in the 3D view")
}

pub(super) fn toggle(editor: &mut Editor) {
    let tab = editor.tab_mut();
    let is_on = !tab.shows_3d();
    tab.view.in_3d.map = is_on;
    tab.view.in_3d.preview = is_on;
}

pub(super) fn preset(preset: ViewPreset) -> CommandInfo {
    let (label, help, angles) = match preset {
        ViewPreset::Top => ("Look from above", "Look straight down, with north at the top.", Angles::TOP),
        ViewPreset::ThreeQuarter => {
            ("Look from three quarters", "Look down at a slant, from the south.", Angles::THREE_QUARTER)
        }
        ViewPreset::Side => {
            ("Look from the side", "Look at the layers edge on, from the south.", Angles::SIDE)
        }
    };
    command(group::LOOKING_IN_3D, label, move |editor| editor.tab_mut().camera.angles = angles)
        .help(help)
        .disabled_if(is_flat)
        .on_if(move |editor| editor.tab().camera.angles == angles)
}

pub(super) fn orbit(right: i8, up: i8) -> CommandInfo {
    let (label, keys) = match (right, up) {
        (..0, _) => ("Orbit left", &["Alt+Left"]),
        (1.., _) => ("Orbit right", &["Alt+Right"]),
        (0, 1..) => ("Orbit up", &["Alt+Up"]),
        (0, ..=0) => ("Orbit down", &["Alt+Down"]),
    };
    let run = move |editor: &mut Editor| {
        editor.tab_mut().camera.orbit(-TURN * f32::from(right), TILT * f32::from(up));
    };
    command(group::LOOKING_IN_3D, label, run)
        .keys(keys)
        .help(
            "Move the camera a little way round the map. To orbit freely, Alt+drag or drag outside the map.",
        )
        .disabled_if(is_flat)
        .repeats()
}

/// Gives the function of a command that widens the gap between the layers by a number of hex radii.
pub(super) fn widen_gap(by: f32) -> impl Fn(&mut Editor) {
    move |editor| {
        let cutaway = editor.tab_mut().cutaway_mut();
        cutaway.gap = (cutaway.gap + by).clamp(0.0, Cutaway::MAX_GAP);
    }
}
