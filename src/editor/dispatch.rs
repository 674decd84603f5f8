//! What each command does, and when it cannot.

use std::hash::{BuildHasher, RandomState};

use super::generator::Generator;
use super::tools::LARGEST_RADIUS;
use super::{Command, Dialog, Editor, NewMap, Purpose, Workspace};
use crate::grid::Point;
use crate::id::Id;
use crate::siege::Plan;
use crate::text::counted;

const ZOOM_STEP: f32 = 1.4;

impl Editor {
    /// Why `command` cannot run now, if it cannot.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        use super::Workspace;
        use Command::*;
        let tab = self.tab();
        let (document, timeline) = (&tab.document, tab.siege.timeline());
        let map = document.map();
        let unless = |possible: bool, reason| (!possible).then_some(reason);
        let has_steps = || {
            unless(!document.plan().steps.is_empty(), "The plan is empty: click the siege preview to fire")
        };
        let playable = || {
            unless(tab.workspace == Workspace::Siege, "This is for the Siege workspace").or_else(has_steps)
        };
        match command {
            Undo => unless(
                document.history().next_undo().is_some() || self.tools.is_busy(),
                "There is nothing to undo",
            ),
            Redo => unless(document.history().next_redo().is_some(), "There is nothing to redo"),
            Cancel => unless(self.tools.is_busy(), "No stroke is under way"),
            NextTab => unless(self.tabs.len() > 1, "Only one map is open"),
            Layer(id) => unless(map.layer_index(&id.into()).is_some(), "The map has no such layer"),
            LayerUp => unless(tab.layer() > 0, "This is the top layer"),
            LayerDown => unless(tab.layer() + 1 < map.layers().len(), "This is the lowest layer"),
            RemoveLayer => unless(tab.layer() != map.surface(), "Every map has a surface"),
            SavePlan | ClearPlan => has_steps(),
            Play => playable(),
            Compare => unless(tab.workspace == Workspace::Generate, "This is for the Generate workspace"),
            Rewind | StepBack => playable().or(unless(timeline.beat() > 0, "This is the start")),
            StepForward | SkipToEnd => {
                playable().or(unless(timeline.beat() < timeline.last_beat(), "This is the end"))
            }
            NewSeed | Apply if tab.workspace == Workspace::Paint => Some("This is for Generate and Siege"),
            Apply if tab.workspace == Workspace::Siege => has_steps()
                .or(unless(tab.siege.is_current(document), "The siege is still being worked out"))
                .or(unless(timeline.beat() > 0, "Nothing has happened yet at this point")),
            Apply => unless(
                tab.generator.as_ref().is_some_and(|generator| generator.current_world(map).is_some()),
                "The world is not ready",
            ),
            _ => None,
        }
    }

    /// Whether a command that switches or chooses something is in force. `None` for the others.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Tool(tool) => self.tools.tool() == tool,
            Command::Workspace(workspace) => self.tab().workspace == workspace,
            Command::Compare => self.tab().compares,
            Command::Grid => self.preferences.grid,
            Command::ShowAbove => self.preferences.shows_above,
            Command::ShowBelow => self.preferences.shows_below,
            Command::LightTheme => self.preferences.light_theme,
            _ => return None,
        })
    }

    pub fn run(&mut self, command: Command) {
        use Command::*;
        if !command.spares_gesture() {
            self.end_gesture();
        }
        if let Some(obstacle) = self.obstacle(command) {
            return if command != Cancel {
                self.tell(obstacle)
            };
        }
        self.notice = None;
        let tab = &mut self.tabs[self.current];
        let (id, beat) = (tab.id, tab.siege.timeline().beat());
        match command {
            New => self.dialogs.push(Dialog::NewMap(NewMap::default())),
            Open => self.ask_for_file(Purpose::Open),
            Save => self.save(id, false),
            SaveAs => self.ask_for_file(Purpose::SaveMap { tab: id, then_close: false }),
            SavePlan => self.ask_for_plan_file(),
            ExportPicture => self.ask_for_file(Purpose::Picture { tab: id }),
            Close => self.close(id),
            Quit => self.quit(),
            Undo | Redo => self.travel(command == Undo),
            Cancel => self.tools.cancel(&mut tab.document),
            Tool(tool) => self.tools.set_tool(tool),
            SmallerBrush => self.tools.radius = self.tools.radius.saturating_sub(1),
            LargerBrush => self.tools.radius = (self.tools.radius + 1).min(LARGEST_RADIUS),
            Command::Workspace(workspace) => self.enter(workspace),
            ZoomIn => tab.camera.zoom(ZOOM_STEP, Point::ZERO),
            ZoomOut => tab.camera.zoom(1.0 / ZOOM_STEP, Point::ZERO),
            ResetZoom => tab.camera.reset_zoom(),
            Fit => tab.camera.fit(),
            Grid => self.change_preferences(|it| it.grid ^= true),
            ShowAbove => self.change_preferences(|it| it.shows_above ^= true),
            ShowBelow => self.change_preferences(|it| it.shows_below ^= true),
            LightTheme => self.change_preferences(|it| it.light_theme ^= true),
            NextTab => self.select_tab((self.current + 1) % self.tabs.len()),
            Layer(layer) => tab.layer = layer.into(),
            LayerUp => self.select_layer(self.tab().layer() - 1),
            LayerDown => self.select_layer(self.tab().layer() + 1),
            RemoveLayer => self.remove_layer(),
            Players => self.dialogs.push(Dialog::Players(tab.document.map().about().players.clone())),
            Rewind => tab.siege.seek(0),
            StepBack => tab.siege.seek(beat - 1),
            Play => tab.siege.play_or_pause(),
            StepForward => tab.siege.seek(beat + 1),
            SkipToEnd => tab.siege.seek(usize::MAX),
            NewSeed => self.roll_seed(),
            ClearPlan => tab.document.edit_plan("Clear the plan", |plan| plan.steps.clear()),
            Compare => tab.compares ^= true,
            Apply => self.apply_preview(),
            Welcome => self.dialogs.push(Dialog::Welcome),
            Keys => self.dialogs.push(Dialog::Keys),
        }
    }

    fn travel(&mut self, back: bool) {
        let tab = self.tab_mut();
        if let Some(edit) = if back { tab.document.undo() } else { tab.document.redo() } {
            tab.flash_changes(&edit);
            self.tell(format!("{}: {}", if back { "Undone" } else { "Redone" }, edit.name));
        }
    }

    pub(super) fn enter(&mut self, workspace: Workspace) {
        let tab = self.tab_mut();
        if workspace == Workspace::Generate && tab.generator.is_none() {
            match Generator::new(tab.document.map()) {
                Ok(generator) => tab.generator = Some(generator),
                Err(error) => return self.fail("The generator cannot start", error),
            }
        }
        if workspace == tab.workspace {
            return;
        }
        (tab.workspace, tab.preview_layer) = (workspace, None);
        let Some(generator) = &mut tab.generator else { return };
        generator.rest();
        // With the surface kept, what is new is out of sight from up there.
        if workspace == Workspace::Generate
            && generator.order.keeps_surface
            && tab.layer() == tab.document.map().surface()
        {
            let map = tab.document.map();
            tab.layer = map.layers()[map.floors().next().unwrap_or(tab.layer())].id().clone();
        }
    }

    fn roll_seed(&mut self) {
        let seed = RandomState::new().hash_one(0) % 1_000_000;
        let tab = self.tab_mut();
        match (tab.workspace, &mut tab.generator) {
            (Workspace::Generate, Some(generator)) => generator.order.seed = seed,
            _ => tab.document.edit_plan("Roll a new seed", |plan| plan.seed = seed),
        }
    }

    fn apply_preview(&mut self) {
        let tab = self.tab_mut();
        let plan = tab.document.plan().clone();
        if tab.workspace == Workspace::Siege {
            // The map now holds what the steps did, and must not suffer them twice.
            let (map, toll) = (tab.siege.timeline().map().clone(), tab.siege.timeline().toll());
            tab.document.apply("Apply the siege", map, Plan { steps: Vec::new(), ..plan });
            self.tell(format!("Applied to the map: {toll}"));
        } else if let Some(world) = tab.generator.as_ref().and_then(|it| it.current_world(tab.document.map()))
        {
            tab.document.apply("Generate", world.clone(), plan);
            tab.layer = tab.previewed_layer().clone();
            self.enter(Workspace::Paint);
            self.tell("The new world is on the map; Undo takes it back");
        }
    }

    pub fn add_layer(&mut self, id: &Id) {
        self.end_gesture();
        let (tab, mut retargeted) = (self.tab_mut(), 0);
        tab.document.edit("Add a layer", |map| {
            let layer = map.add_layer(id);
            retargeted = map.objects.iter().filter(|object| map.touches(object, layer)).count();
        });
        tab.layer = id.clone();
        if retargeted > 0 {
            self.warn(format!(
                "The new layer is now the lower end of {}",
                counted(retargeted, "connection", "connections")
            ));
        }
    }

    fn remove_layer(&mut self) {
        let tab = self.tab_mut();
        let (layer, map) = (tab.layer(), tab.document.map());
        let name = map.layers()[layer].kind.name.clone();
        let lost = map.objects.iter().filter(|object| map.touches(object, layer)).count();
        tab.layer = map.layers()[if layer > 0 { layer - 1 } else { 1 }].id().clone();
        tab.document.edit(&format!("Remove {name}"), |map| map.remove_layer(layer));
        self.warn(format!(
            "Removed {name}, with {} on it; Undo brings it back",
            counted(lost, "object or connection", "objects and connections")
        ));
    }
}
