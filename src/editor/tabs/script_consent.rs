//! Which scripts the window may run by itself, and what it asks the user about the others.
//!
//! A mod's scripts run once the user has allowed that mod. A recipe's script runs if an allowed mod has the same text,
//! if it came from a recipe's file that the user opened, or if the user has allowed it in this tab. A generated map
//! records its recipe's scripts, so their names prove nothing, and only their texts are compared.

use std::path::PathBuf;

use super::tab::Tab;
use crate::editor::allowed_scripts::AllowedScripts;
use crate::editor::workspaces::Workspace;
use crate::rules::Mod;
use crate::script::Script;

/// What the user is asked to allow.
pub(crate) enum ScriptQuestion<'a> {
    /// `holds_up_preview` says that the recipe needs one of the mod's scripts.
    Mod { asking: &'a Mod, holds_up_preview: bool },
    /// These scripts of the recipe are in no mod.
    Recipe(&'a [Script]),
}

fn has_script(applied: &Mod, script: &Script) -> bool {
    applied.scripts.iter().any(|file| file.text == script.text)
}

impl Tab {
    fn mods(&self) -> &[Mod] {
        &self.document.map().rules().mods
    }

    /// The files of the map's mods whose scripts may run.
    pub fn allowed_mods(&self, allowed: &AllowedScripts) -> Vec<PathBuf> {
        let paths = self.mods().iter().map(|applied| &applied.path);
        paths.filter(|path| allowed.has_mod(path)).cloned().collect()
    }

    fn recipe_scripts(&self) -> Vec<Script> {
        let rules = self.document.map().rules();
        self.generator.as_ref().map(|generator| generator.spec.recipe.scripts(rules)).unwrap_or_default()
    }

    /// Notes which of the recipe's scripts may not run.
    pub(super) fn find_awaited_scripts(&mut self, allowed_mods: &[PathBuf]) {
        let mut scripts =
            if self.workspace == Workspace::Generate { self.recipe_scripts() } else { Vec::new() };
        scripts.retain(|script| {
            let mut allowed = self.mods().iter().filter(|applied| allowed_mods.contains(&applied.path));
            !self.scripts.allowed_texts.contains(&script.text)
                && !allowed.any(|applied| has_script(applied, script))
        });
        self.scripts.awaited = scripts;
    }

    /// Lets this tab's recipe run `scripts`. Those that a mod has still wait for that mod to be allowed.
    pub fn allow_recipe_scripts(&mut self, scripts: Vec<Script>) {
        for script in scripts {
            if !self.mods().iter().any(|applied| has_script(applied, &script)) {
                self.scripts.allowed_texts.insert(script.text);
            }
        }
    }

    /// Allows the scripts of the recipe as it was just read from a file that the user opened.
    pub fn allow_scripts_of_recipe_file(&mut self) {
        let Some(generator) = self.generator.as_ref().filter(|generator| generator.file().is_some()) else {
            return;
        };
        self.allow_recipe_scripts(generator.source.recipe.scripts(self.document.map().rules()));
    }

    /// The next thing to ask the user, if there is any.
    pub fn script_question(&self, allowed: &AllowedScripts) -> Option<ScriptQuestion<'_>> {
        let awaited = &self.scripts.awaited;
        for asking in self.mods() {
            let holds_up_preview = awaited.iter().any(|script| has_script(asking, script));
            let is_open = holds_up_preview || !self.scripts.postponed_mods.contains(&asking.path);
            if is_open && !asking.scripts.is_empty() && !allowed.has_mod(&asking.path) {
                return Some(ScriptQuestion::Mod { asking, holds_up_preview });
            }
        }
        (!awaited.is_empty()).then_some(ScriptQuestion::Recipe(awaited))
    }
}
