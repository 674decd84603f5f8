//! The section of the manual that explains each workspace, tool, panel and dialog.
//!
//! A link is the name of a page in `docs`, with an optional heading. A test checks every link in this file.

use crate::editor::dialog::{Dialog, TextPrompt};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::panel::Panel;
use crate::editor::tabs::import_export_setup::ImportExportSetup;
use crate::editor::tools::Tool;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::clause_place::ClausePlace;

pub(crate) const FIRST_PAGE: &str = "start.md";

pub(super) fn of_workspace(workspace: Workspace, is_plan_timed: bool) -> &'static str {
    match workspace {
        Workspace::Paint => "editing.md",
        Workspace::Generate => "editing.md#generating",
        Workspace::Siege if is_plan_timed => "turns.md",
        Workspace::Siege => "siege-lab.md",
    }
}

pub(super) fn of_tool(tool: Tool) -> &'static str {
    match tool {
        Tool::Brush
        | Tool::Scatter
        | Tool::Line
        | Tool::Shape
        | Tool::Fill
        | Tool::Eraser
        | Tool::Picker
        | Tool::Transform => "editing.md#painting",
        Tool::Network | Tool::Path | Tool::Shaft => "editing.md#cave-tools",
        Tool::Stamp | Tool::Rectangle | Tool::Lasso | Tool::Wand | Tool::Same | Tool::WholeNetwork => {
            "editing.md#selections-and-stamps"
        }
        Tool::Objects => "editing.md#objects",
        Tool::Section => "editing.md#seeing-depth",
    }
}

pub(super) fn of_panel(panel: Panel, is_plan_timed: bool) -> &'static str {
    match panel {
        Panel::Layers | Panel::Section | Panel::Inspector | Panel::Minimap => "editing.md#seeing-depth",
        Panel::Palette => "editing.md#painting",
        Panel::Ruleset => "ruleset-panel.md",
        Panel::History => "editing.md#undoing",
        Panel::Controls => "editing.md#generating",
        Panel::Passes => "editing.md#tuning-one-layer",
        Panel::Plan if is_plan_timed => "turns.md#giving-orders",
        Panel::Plan | Panel::Techs => "siege-lab.md#plan",
        Panel::Rules => "balance.md#changing-a-rule",
        Panel::Events => "siege-lab.md#watching-a-siege",
        Panel::Turns => "turns.md#the-chart",
        Panel::Playtest => "scenarios.md#playtest",
        Panel::Aftermath => "siege-lab.md#aftermath",
        Panel::Odds if is_plan_timed => "turns.md#odds-by-turn",
        Panel::Odds => "siege-lab.md#odds",
        Panel::Compare => "siege-lab.md#compare",
        Panel::Sweep => "balance.md#sweeps",
        Panel::Attack => "balance.md#the-worst-attack",
        Panel::Risk => "siege-lab.md#risk-and-advice",
        Panel::WaysIn => "siege-lab.md#ways-in",
        Panel::Tests => "siege-lab.md#tests",
        Panel::Problems | Panel::Fairness => "editing.md#problems-and-fairness",
        Panel::Scenario => "scenarios.md",
        Panel::Objects => "editing.md#objects",
        Panel::Stamps => "editing.md#selections-and-stamps",
        Panel::Changes => "testers.md#see-what-changed",
        Panel::Console => "editing.md#scripts",
    }
}

pub(super) fn of_dialog(dialog: &Dialog) -> &'static str {
    match dialog {
        Dialog::Welcome => FIRST_PAGE,
        Dialog::Keys | Dialog::CommandSearch { .. } => "keys.md",
        Dialog::Glossary => "glossary.md",
        Dialog::Find(_) | Dialog::Prompt(TextPrompt::Hex, _) => "editing.md#finding-things",
        Dialog::Prompt(TextPrompt::StampName, _) | Dialog::DeleteStamp(_) => {
            "editing.md#selections-and-stamps"
        }
        Dialog::Prompt(TextPrompt::RegionName | TextPrompt::NewRegionName, _) => "editing.md#regions",
        Dialog::NewMap(_) | Dialog::Reshape(_) => "editing.md#resizing",
        Dialog::Properties(..) => "fields.md",
        Dialog::Mods => "mods.md",
        Dialog::RunScript(_) => "editing.md#scripts",
        Dialog::ImportExport(ImportExportSetup::Picture(..) | ImportExportSetup::Relief(..)) => {
            "exchange.md#pictures"
        }
        Dialog::ImportExport(ImportExportSetup::Picture3d(..)) => "3d.md#pictures-animations-and-gltf",
        Dialog::ImportExport(ImportExportSetup::Tiles(..)) => "exchange.md#tiled",
        Dialog::Notes => "exchange.md",
        Dialog::PlanStep(_) => "siege-lab.md#plan",
        Dialog::Clause(ClausePlace::Objective(_)) => "scenarios.md#objectives",
        Dialog::Clause(ClausePlace::Trigger(_)) => "scenarios.md#triggers",
        Dialog::Clause(ClausePlace::Order(..)) => "turns.md#orders",
        Dialog::Clause(ClausePlace::Milestone(_)) => "turns.md#odds-by-turn",
        Dialog::Players(_) => "scenarios.md#players",
        Dialog::ChooseFile { purpose, .. } => of_file_dialog(*purpose),
        Dialog::Overwrite { .. } => "files.md#what-may-be-replaced",
        Dialog::DiscardRecoveryCopies => "editing.md#after-a-crash",
        Dialog::Unsaved(_) | Dialog::Failure { .. } => "editing.md#files",
        Dialog::UnsavedRecipe(_) => "editing.md#generating",
    }
}

fn of_file_dialog(kind: FileDialogKind) -> &'static str {
    match kind {
        FileDialogKind::Open | FileDialogKind::SaveMap { .. } => "editing.md#files",
        FileDialogKind::Import | FileDialogKind::Export { .. } => "exchange.md",
        FileDialogKind::Relief | FileDialogKind::Picture { .. } => "exchange.md#pictures",
        FileDialogKind::CompareWith | FileDialogKind::MergeBase | FileDialogKind::MergeTheirs => {
            "exchange.md#git"
        }
        FileDialogKind::Trace => "editing.md#tracing-a-picture",
        FileDialogKind::Recipe | FileDialogKind::SaveRecipe { .. } | FileDialogKind::NamedFile { .. } => {
            "recipes.md"
        }
        FileDialogKind::Mod => "mods.md",
        FileDialogKind::EntryPicture => "ruleset-panel.md",
        FileDialogKind::Script => "editing.md#scripts",
        FileDialogKind::SavePlan { .. } => "files.md#siege-plans",
        FileDialogKind::Animation { .. } => "3d.md#pictures-animations-and-gltf",
        FileDialogKind::Sweep { .. } => "balance.md#sweeps",
        FileDialogKind::Log { .. } => "siege-lab.md#plan",
        FileDialogKind::Report { .. } | FileDialogKind::Ticket { .. } => "siege-lab.md#one-file-for-a-ticket",
        FileDialogKind::Rules { .. } => "engines.md#the-rules",
        FileDialogKind::Pack { .. } => "mods.md#packs",
    }
}
