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
    Layers => panel("Layers", "The layers of the map, from the top down.");
    Palette => panel("Palette", "All that can be painted or placed on this layer.");
    Inspector => panel("Inspector", "The chosen object or pass, and the column under the pointer.");
    Ruleset => panel("Ruleset", "Add or change terrains, units, fields, planes and all else that a mod can.").keys(&["Ctrl+Shift+M"]).min_size(200.0, 320.0);
    Minimap => panel("Minimap", "The whole layer in small. Click it to look there.");
    Controls => panel("Controls", "The recipe, the seed and the sliders.").in_generate();
    Passes => panel("Passes", "The passes that make this layer, and the recipe’s noise fields.").in_generate();
    Plan => panel("Plan", "What happens, step by step?").keys(&["Shift+F1"]).in_siege().min_size(230.0, 150.0);
    Techs => panel("Techs", "Give players techs for this siege only.").in_siege();
    Rules => panel("Rules", "Change numbers of the ruleset for this siege only.").in_siege().min_size(200.0, 0.0);
    Events => panel("Events", "Every shot, roll and fall of this run.").in_siege().min_size(300.0, 0.0);
    Turns => panel("Turns", "Who does what on each turn of a timed plan?").in_siege().min_size(420.0, 0.0).starts_closed();
    Playtest => panel("Playtest", "Who wins, how often, and when?").keys(&["Shift+F8"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Aftermath => panel("Aftermath", "What is lost, cut off and opened?").keys(&["Shift+F2"]).in_siege().min_size(520.0, 0.0);
    Odds => panel("Odds", "What usually happens?").keys(&["Shift+F3"]).in_siege().min_size(400.0, 0.0);
    Compare => panel("Compare", "What does this change do?").keys(&["Shift+F4"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Sweep => panel("Sweep", "How do the odds change with a rule, a weapon, a tech or the world?").keys(&["Shift+F9"]).in_siege().min_size(560.0, 0.0).starts_closed();
    Attack => panel("Attack", "Which shots would cost the most?").keys(&["Shift+F11"]).in_siege().min_size(520.0, 0.0).starts_closed();
    Risk => panel("Risk", "Where is the map weak, and what would help?").keys(&["Shift+F5"]).in_siege().min_size(230.0, 0.0).starts_closed();
    WaysIn => panel("Ways in", "How can a city be entered?").keys(&["Shift+F6"]).in_siege().min_size(440.0, 0.0).starts_closed();
    Tests => panel("Tests", "Does it still hold?").keys(&["Shift+F7"]).in_siege().min_size(760.0, 0.0).starts_closed();
    Problems => panel("Problems", "What is wrong with the map, each with a fix.").keys(&["F2"]).min_size(640.0, 0.0);
    Scenario => panel("Scenario", "The map’s briefing, objectives and triggers.").min_size(240.0, 0.0);
    Objects => panel("Objects", "Every city, unit, connection, label and region.").keys(&["F3"]).min_size(880.0, 0.0);
    Stamps => panel("Stamps", "Pieces of map to put down, built in and your own.").keys(&["F4"]);
    Section => panel("Section", "All layers along a line, seen from the side.").keys(&["F5"]).min_size(200.0, 80.0);
    Fairness => panel("Fairness", "What each start has within reach.").keys(&["F6"]).min_size(760.0, 0.0);
    History => panel("History", "Every undo step. Click one to go there.").keys(&["F7"]);
    Changes => panel("Changes", "What differs from another file.").keys(&["F8"]).min_size(480.0, 0.0).starts_closed();
    Console => panel("Console", "Try a line of Luau on the map, and read what scripts print.").keys(&["F12"]).starts_closed();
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
