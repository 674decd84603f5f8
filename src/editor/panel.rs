//! The one table of panels: the parts of the window that have a tab, and that the user can move.
//!
//! A panel is one row here, and one function that `ui/docking/contents.rs` calls. The row gives it its tab, its command
//! and its place at the bottom of the window. Preferences store the names of the variants, so none may be renamed.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The workspaces that offer a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanelScope {
    Everywhere,
    Generate,
    Siege,
}

#[derive(Clone, Copy)]
pub(crate) struct PanelInfo {
    pub title: &'static str,
    pub help: &'static str,
    /// The default keys of the command that shows the panel.
    pub keys: &'static [&'static str],
    pub scope: PanelScope,
    /// In less than this width and height, in points, the panel scrolls as a whole.
    pub min_size: [f32; 2],
    /// Whether the panel has no tab until it is first needed.
    pub starts_closed: bool,
}

fn panel(title: &'static str, help: &'static str) -> PanelInfo {
    PanelInfo {
        title,
        help,
        keys: &[],
        scope: PanelScope::Everywhere,
        min_size: [0.0; 2],
        starts_closed: false,
    }
}

impl PanelInfo {
    fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    fn in_generate(self) -> Self {
        Self { scope: PanelScope::Generate, ..self }
    }

    fn in_siege(self) -> Self {
        Self { scope: PanelScope::Siege, ..self }
    }

    fn min_size(self, width: f32, height: f32) -> Self {
        Self { min_size: [width, height], ..self }
    }

    fn starts_closed(self) -> Self {
        Self { starts_closed: true, ..self }
    }
}

macro_rules! panels {
    ($($name:ident => $info:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Panel {
            $($name,)*
        }

        impl Panel {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn info(self) -> PanelInfo {
                match self {
                    $(Self::$name => $info,)*
                }
            }
        }
    };
}

panels! {
    Layers => panel("Layers", "Choose, hide or lock the map’s layers, which are listed from the top down.");
    Palette => panel("Palette", "Choose the terrain, cave or object to paint on the current layer.");
    Inspector => panel("Inspector", "See every layer of the hex under the pointer, or edit the selected object or pass.");
    Ruleset => panel("Ruleset", "Add or change terrains, units, fields and planes. The changes are saved as a mod.").keys(&["Ctrl+Shift+M"]).min_size(200.0, 320.0);
    Minimap => panel("Minimap", "See the whole layer at once. Click a place on the minimap to move the view there.");
    Controls => panel("Controls", "Choose the recipe and the seed of the generated world, and tune it with sliders.").in_generate();
    Passes => panel("Passes", "Edit the passes that generate the current layer, and the recipe’s noise fields.").in_generate();
    Plan => panel("Plan", "Choose what a click on the preview does, and edit the siege plan’s steps or orders.").keys(&["Shift+F1"]).in_siege().min_size(230.0, 150.0);
    Techs => panel("Techs", "Give players technologies in this siege plan, without changing the map.").in_siege();
    Rules => panel("Rules", "Try other numbers for the rules in this siege plan, without changing the map.").in_siege().min_size(200.0, 0.0);
    Events => panel("Events", "Read the log of every shot, roll and collapse in the run that the preview shows.").in_siege().min_size(300.0, 0.0);
    Turns => panel("Turns", "See what each unit does on each turn of a timed plan.").in_siege().min_size(420.0, 0.0).starts_closed();
    Playtest => panel("Playtest", "Run a timed plan many times, to see how often each side wins.").keys(&["Shift+F8"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Aftermath => panel("Aftermath", "List what the siege has destroyed, cut off and opened.").keys(&["Shift+F2"]).in_siege().min_size(520.0, 0.0);
    Odds => panel("Odds", "Run the siege plan thousands of times, to see what it usually destroys.").keys(&["Shift+F3"]).in_siege().min_size(400.0, 0.0);
    Compare => panel("Compare", "Play the siege before and after a change, with the same dice.").keys(&["Shift+F4"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Sweep => panel("Sweep", "Chart the odds over a range of rules, weapons, techs or worlds.").keys(&["Shift+F9"]).in_siege().min_size(560.0, 0.0).starts_closed();
    Attack => panel("Attack", "Find the shots that would do the most harm to a city.").keys(&["Shift+F11"]).in_siege().min_size(520.0, 0.0).starts_closed();
    Risk => panel("Risk", "Find the map’s weakest columns, and get advice on defending them.").keys(&["Shift+F5"]).in_siege().min_size(230.0, 0.0).starts_closed();
    WaysIn => panel("Ways in", "Find an attacker’s quickest routes into a city.").keys(&["Shift+F6"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Tests => panel("Tests", "Record what the siege should do, and check that after every edit.").keys(&["Shift+F7"]).in_siege().min_size(810.0, 0.0).starts_closed();
    Problems => panel("Problems", "List the errors and warnings of the map and its siege plan, with fixes.").keys(&["F2"]).min_size(640.0, 0.0);
    Scenario => panel("Scenario", "Write the map’s briefing, objectives and triggers.").min_size(240.0, 0.0);
    Objects => panel("Objects", "Search and edit a table of all cities, units, labels and other objects.").keys(&["F3"]).min_size(880.0, 0.0);
    Stamps => panel("Stamps", "Choose a ready-made piece of map to place, or save your own.").keys(&["F4"]);
    Section => panel("Section", "See all layers from the side, cut along a line across the map.").keys(&["F5"]).min_size(200.0, 80.0);
    Fairness => panel("Fairness", "Compare what each player has within reach of their start.").keys(&["F6"]).min_size(760.0, 0.0);
    History => panel("History", "List every undo step, and return to any of them.").keys(&["F7"]);
    Changes => panel("Changes", "List the differences between this map and another file.").keys(&["F8"]).min_size(480.0, 0.0).starts_closed();
    Console => panel("Console", "Run a line of Luau script on the map, and read what scripts print.").keys(&["F12"]).starts_closed();
}

impl Panel {
    pub fn title(self) -> &'static str {
        self.info().title
    }

    /// Finds a panel by the name of its variant, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|panel| format!("{panel:?}").eq_ignore_ascii_case(name))
    }
}

/// A panel is stored as text, which a release that lacks the panel can pass over.
impl Serialize for Panel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{self:?}").to_lowercase())
    }
}

/// Reads a list of panels, and leaves out those that only another release has.
pub(super) fn known_panels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Panel>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    Ok(names.iter().filter_map(|name| Panel::named(name)).collect())
}
