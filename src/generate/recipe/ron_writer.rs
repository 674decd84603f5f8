//! Writes a recipe as RON, with one pass on each line.
//!
//! A map stores this text, so any change to it changes the bytes of generated maps.

use std::path::Path;

use super::parameter::quoted;
use super::{FORMAT, Parameter, Recipe, RecipeFileError, RecipeItem};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::text::{self, Comments, Restored};

/// Every value is written, so that the text means the same if a default changes. Only a `roll`, a `chance` or a `field`
/// that has no effect is left out.
fn parameter_list(parameters: &[Parameter<'_>]) -> String {
    let mut entries = Vec::new();
    for parameter in parameters {
        let text = parameter.text();
        if !matches!((parameter.name, text.as_str()), ("roll", "0") | ("chance", "1") | ("field", "\"none\""))
        {
            entries.push(format!("{}: {text}", parameter.name));
        }
    }
    entries.join(", ")
}

fn item_line(item: &mut impl RecipeItem, indent: usize) -> String {
    format!("{:indent$}{}({}),", "", item.kind(), parameter_list(&item.parameters()))
}

impl Recipe {
    fn lines(mut self) -> Vec<String> {
        let mut lines =
            vec!["(".into(), format!("    format: {FORMAT},"), format!("    name: {},", quoted(&self.name))];
        if !self.description.is_empty() {
            lines.push(format!("    description: {},", quoted(&self.description)));
        }
        if !self.pins.is_empty() {
            lines.push(format!("    pins: {:?},", self.pins));
        }
        lines.extend([
            format!("    settings: ({}),", parameter_list(&self.settings.parameters())),
            "    fields: [".into(),
        ]);
        lines.extend(self.fields.iter_mut().map(|field| item_line(field, 8)));
        lines.extend(["    ],".into(), "    layers: [".into()]);
        for layer in &mut self.layers {
            let id = quoted(layer.id.as_str());
            let kept = if layer.kept { "kept: true, " } else { "" };
            lines
                .push(format!("        (id: {id}, {kept}{}, passes: [", parameter_list(&layer.parameters())));
            lines.extend(layer.passes.iter_mut().map(|pass| item_line(pass, 12)));
            lines.push("        ]),".into());
        }
        lines.extend(["    ],".into(), ")".into()]);
        lines
    }

    /// Adds the recipe to `outputs`, with the comments of the file that it came from, or else of the file that it
    /// replaces. Returns a note on any comments that had to be left out.
    ///
    /// Which layers one map keeps is no part of the file, so `kept` is written only where the old file had it.
    pub fn write(&self, path: &Path, source: Option<&Path>, outputs: &mut Outputs) -> Result<Option<String>> {
        if !path.to_string_lossy().to_lowercase().ends_with(Self::EXTENSION) {
            return Err(Error::new(RecipeFileError::WrongExtension).in_file(path));
        }
        let old_text =
            text::read_short(source.filter(|source| source.is_file()).unwrap_or(path)).unwrap_or_default();
        let old = Self::parse_unchecked(&old_text).unwrap_or_default();
        let new_text = self.clone().keeping(|id| old.keeps(id) && self.keeps(id)).text();
        let Restored { text, loss } = Comments::of(&old_text).restore(new_text);
        outputs.add(path, FileKind::Recipe, |out| out.write_all(text.as_bytes()))?;
        Ok(loss)
    }

    #[cfg(test)]
    pub fn save(&self, path: &Path) -> Result<()> {
        Outputs::write_own(|outputs| self.write(path, None, outputs)).map(drop)
    }

    /// The text of the whole recipe, with its pins and the layers that it keeps.
    pub fn text(self) -> String {
        self.lines().join("\n") + "\n"
    }

    /// The recipe on one line and without its pins, as a map stores it.
    pub(in crate::generate) fn record(&self) -> String {
        let lines = Self { pins: Vec::new(), ..self.clone() }.lines();
        lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(" ")
    }
}
