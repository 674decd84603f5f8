//! Requests that run scripts, and that answer whether scripts may run.

use std::path::PathBuf;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::scripts;
use crate::editor::tabs::scripts::ScriptForm;
use crate::id::Id;
use crate::script::Script;

pub(crate) enum ScriptRequest {
    /// Shows the form of the mod's script that has this name.
    OpenModScript(Id),
    Run(Box<ScriptForm>),
    RunConsoleEntry(String),
    ClearConsole,
    /// The console has given the keyboard to its field.
    ConsoleFocused,
    /// Takes in the result of the script that has ended.
    Finish,
    /// Allows the scripts of the mod in this file, or takes that back.
    AllowMod {
        path: PathBuf,
        is_allowed: bool,
    },
    /// Puts away the question about a mod, for as long as the tab is open.
    PostponeMod(PathBuf),
    AllowRecipeScripts(Vec<Script>),
}

impl ScriptRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::Run(_) | Self::RunConsoleEntry(_) | Self::Finish => Timing::AfterGesture,
            Self::OpenModScript(_)
            | Self::ClearConsole
            | Self::ConsoleFocused
            | Self::AllowMod { .. }
            | Self::PostponeMod(_)
            | Self::AllowRecipeScripts(_) => Timing::InOrder,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::OpenModScript(name) => scripts::open_mod_script(editor, &name),
            Self::Run(form) => scripts::run_form(editor, *form),
            Self::RunConsoleEntry(text) => scripts::run_console_entry(editor, &text),
            Self::ClearConsole => editor.tab_mut().scripts.console.clear(),
            Self::ConsoleFocused => editor.tab_mut().scripts.console_wants_keyboard = false,
            Self::Finish => scripts::finish(editor),
            Self::AllowMod { path, is_allowed } => {
                editor
                    .preferences
                    .change(|preferences| preferences.mods_with_allowed_scripts.set(&path, is_allowed));
                // The user has just answered, so the banner does not ask again.
                editor.tab_mut().scripts.postponed_mods.insert(path);
            }
            Self::PostponeMod(path) => {
                editor.tab_mut().scripts.postponed_mods.insert(path);
            }
            Self::AllowRecipeScripts(scripts) => editor.tab_mut().allow_recipe_scripts(scripts),
        }
    }
}
