//! Calls the function of each panel, and keeps what the panels hold from frame to frame, such as textures and searches.

use egui::{Id, Rect, ScrollArea, Ui, UiBuilder, Vec2};

use crate::editor::{EditorContext, Panel, Workspace};
use crate::ui::dock::balance::{AttackPage, RulesPage, SweepPage};
use crate::ui::dock::siege_lab::{self, EventLog, OddsPage, PlanSteps, TechCheckboxes};
use crate::ui::dock::{
    console, cross_section, generator_controls, map_changes, object_table, problem_list, stamp_library,
    start_fairness, turns, undo_history,
};
use crate::ui::panels::{self, LayerList, Minimap, Palette, RulesetPanel, recipe};
use crate::ui::render::ArtCache;
use crate::ui::views::Panes;

#[derive(Default)]
pub(super) struct PanelContents {
    layers: LayerList,
    palette: Palette,
    ruleset: RulesetPanel,
    minimap: Minimap,
    recipe_thumbnails: recipe::ThumbnailTextures,
    steps: PlanSteps,
    techs: TechCheckboxes,
    events: EventLog,
    odds: OddsPage,
    rules: RulesPage,
    sweep: SweepPage,
    attack: AttackPage,
    stamps: stamp_library::StampCards,
    console: console::Console,
}

impl PanelContents {
    /// Shows a panel in `body`. Its ids do not depend on its place, so it keeps its scrolling when it is moved.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        panes: &mut Panes,
        panel: Panel,
        body: Rect,
    ) {
        let mut ui = ui.new_child(UiBuilder::new().scope_id(Id::unique(("panel", panel))).max_rect(body));
        ui.shrink_clip_rect(body.expand(3.0));
        let size = Vec2::from(panel.info().min_size).max(body.size());
        if size == body.size() {
            self.call(&mut ui, editor, art, panes, panel);
            return;
        }
        let scroll = ScrollArea::new([size.x > body.width(), size.y > body.height()]);
        scroll.auto_shrink(false).min_scrolled_height(0.0).show(&mut ui, |ui| {
            let (_, rect) = ui.allocate_space(size);
            self.call(&mut ui.new_child(UiBuilder::new().max_rect(rect)), editor, art, panes, panel);
        });
    }

    fn call(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        panes: &mut Panes,
        panel: Panel,
    ) {
        match panel {
            Panel::Layers => self.layers.show(ui, editor, art),
            Panel::Palette => self.palette.show(ui, editor, art),
            Panel::Inspector => self.inspector(ui, editor, art, panes),
            Panel::Ruleset => self.ruleset.show(ui, editor, art),
            Panel::Minimap => self.minimap.show(ui, editor, art),
            Panel::Controls => generator_controls::show(ui, editor),
            Panel::Passes => recipe::pass_and_field_list(ui, editor, &mut self.recipe_thumbnails),
            Panel::Plan => siege_lab::plan_page(ui, editor, &mut self.steps),
            Panel::Techs => self.techs.show(ui, editor),
            Panel::Rules => self.rules.show(ui, editor),
            Panel::Sweep => self.sweep.show(ui, editor),
            Panel::Attack => self.attack.show(ui, editor),
            Panel::Events => self.events.show(ui, editor),
            Panel::Turns => turns::chart(ui, editor),
            Panel::Playtest => turns::playtest_page(ui, editor),
            Panel::Scenario => turns::scenario_panel(ui, editor),
            Panel::Aftermath => siege_lab::aftermath_page(ui, editor),
            Panel::Odds => self.odds.show(ui, editor),
            Panel::Compare => siege_lab::comparison_page(ui, editor, &mut self.techs),
            Panel::Risk => siege_lab::risk_page(ui, editor),
            Panel::WaysIn => siege_lab::ways_in_page(ui, editor),
            Panel::Tests => siege_lab::expectations_page(ui, editor),
            Panel::Problems => problem_list::show(ui, editor),
            Panel::Objects => object_table::show(ui, editor),
            Panel::Stamps => self.stamps.show(ui, editor, art),
            Panel::Section => panes.hover_in_panel = cross_section::show(ui, editor, art),
            Panel::Fairness => start_fairness::show(ui, editor),
            Panel::History => undo_history::show(ui, editor),
            Panel::Changes => map_changes::show(ui, editor),
            Panel::Console => self.console.show(ui, editor),
        }
    }

    /// In the Generate workspace, the inspector also has the chosen part's parameters and the figures of the world.
    fn inspector(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache, panes: &Panes) {
        let tab = editor.tab();
        let generator = tab.generator.as_ref().filter(|_| tab.workspace() == Workspace::Generate);
        if generator.is_some_and(|generator| generator.chosen().is_some()) {
            recipe::part_parameters(ui, editor, &mut self.recipe_thumbnails);
        } else if generator.is_some() && panes.hover().is_none() && !tab.shows_map() {
            recipe::world_figures(ui, editor);
        } else {
            panels::inspector(ui, editor, art, panes.inspected(tab));
        }
    }

    pub fn forget_textures(&mut self) {
        self.minimap.forget_textures();
    }
}
