//! Starting the tour, and moving it on as the user does what it says.

use super::{navigation, opening};
use crate::editor::Editor;
use crate::editor::examples::Example;
use crate::editor::tools::toolbox::Toolbox;
use crate::editor::tour::{Tour, TourStage};
use crate::id::Id;
use crate::rules::SURFACE;
use crate::siege::Plan;

pub(crate) fn begin_tour(editor: &mut Editor) {
    // The plan keeps the example's own dice, with which the first volley brings the roof down.
    let plan = Example::TUTORIAL.plans().first().map(|(_, plan)| plan.with_steps(Vec::new()));
    editor.dialogs.clear();
    opening::open_example(
        editor,
        Example::TUTORIAL,
        Plan { description: String::new(), ..plan.unwrap_or_default() },
    );
    editor.tools = Toolbox::new(editor.jobs.clone());
    editor.tools.settings.radius = 1;
    editor.tour = Some(Tour { tab: editor.tab().id, stage: TourStage::Descend });
}

pub(crate) fn advance_tour(editor: &mut Editor) {
    /// The margin round the target when the tour shows it, in hex radii.
    const MARGIN: f32 = 9.0;
    while editor.tour().is_some_and(|stage| stage.is_done(editor.tab())) {
        editor.tour = editor.tour.and_then(Tour::next);
        if editor.tour() == Some(TourStage::Fire) {
            let tab = editor.tab_mut();
            let map = tab.document.map();
            tab.camera
                .fit_points(TourStage::Fire.hexes(map, true).iter().map(|at| map.grid().centre(*at)), MARGIN);
        }
        editor.jobs.wake()();
    }
}

/// Goes on without waiting for the user to do what the stage says.
pub(crate) fn skip_stage(editor: &mut Editor) {
    editor.tour = editor.tour.and_then(Tour::next);
    if editor.tour() == Some(TourStage::PlaceUnit) {
        let surface = Id::new(SURFACE);
        navigation::select_layer(editor, &surface);
        editor.tab_mut().camera.fit();
    }
}
