//! The functions of the Tools menu's commands, and the command of each tool.

use super::command_info::{CommandInfo, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::editor::actions::navigation;
use crate::editor::tools::Tool;
use crate::editor::tools::common::settings::MAX_RADIUS;
use crate::editor::tools::common::tool_info::ToolGroup;
use crate::grid::Symmetry;

pub(super) const SYMMETRIES: [Symmetry; 7] = [
    Symmetry::Off,
    Symmetry::LeftRight,
    Symmetry::TopBottom,
    Symmetry::BothMirrors,
    Symmetry::HalfTurn,
    Symmetry::ThreeWay,
    Symmetry::SixWay,
];

pub(super) fn tool(tool: Tool) -> CommandInfo {
    let info = tool.info();
    let group = match info.group {
        ToolGroup::Painting => group::PAINTING_TOOLS,
        ToolGroup::Caves | ToolGroup::Inspecting => group::CAVE_TOOLS,
        ToolGroup::Selecting => group::SELECTING_TOOLS,
    };
    let run = move |editor: &mut Editor| {
        if let Some(panel) = editor.tools.activate(tool) {
            navigation::show_panel(editor, panel);
        }
    };
    command(group, info.label, run)
        .keys(info.keys)
        .help(info.help)
        .on_if(move |editor| editor.tools.tool() == tool)
}

pub(super) fn symmetry(symmetry: Symmetry) -> CommandInfo {
    const FOR_TWO: &str = "Draw each stroke twice, once in each half of the map, for two players.";
    let (label, help) = match symmetry {
        Symmetry::Off => ("No symmetry", "Draw each stroke once."),
        Symmetry::LeftRight => ("Mirror left and right", FOR_TWO),
        Symmetry::TopBottom => ("Mirror top and bottom", FOR_TWO),
        Symmetry::BothMirrors => (
            "Both mirrors",
            "Draw each stroke four times, once in each quarter of the map, for four players.",
        ),
        Symmetry::HalfTurn => ("Half turn", FOR_TWO),
        Symmetry::ThreeWay => (
            "Three ways",
            "Draw each stroke three times, rotated by 120° round the centre, for three players.",
        ),
        Symmetry::SixWay => {
            ("Six ways", "Draw each stroke six times, rotated by 60° round the centre, for six players.")
        }
    };
    command(group::SYMMETRY, label, move |editor| editor.tools.settings.symmetry = symmetry)
        .help(help)
        .on_if(move |editor| editor.tools.settings.symmetry == symmetry)
}

pub(super) fn smaller_brush(editor: &mut Editor) {
    editor.tools.settings.radius = editor.tools.settings.radius.saturating_sub(1);
}

pub(super) fn larger_brush(editor: &mut Editor) {
    editor.tools.settings.radius = (editor.tools.settings.radius + 1).min(MAX_RADIUS);
}
