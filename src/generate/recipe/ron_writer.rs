//! A recipe as text, one pass to a line.

use std::path::Path;

use super::parameter::quoted;
use super::{FORMAT, Parameter, Recipe, RecipeItem};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::text::{self, Comments, Restored};

/// Every value is spelt out, so that the text means the same if a default changes; but not one that says nothing.
fn spelt(parameters: Vec<Parameter<'_>>) -> String {
    let pairs = parameters.iter().map(|parameter| (parameter.name, parameter.text()));
    let telling = pairs.filter(|(name, text)| {
        !matches!((*name, text.as_str()), ("roll", "0") | ("chance", "1") | ("field", "\"none\""))
    });
    telling.map(|(name, text)| format!("{name}: {text}")).collect::<Vec<_>>().join(", ")
}

fn line(step: &mut impl RecipeItem, indent: usize) -> String {
    format!("{:indent$}{}({}),", "", step.kind(), spelt(step.parameters()))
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
            format!("    settings: ({}),", spelt(self.settings.parameters())),
            "    fields: [".into(),
        ]);
        lines.extend(self.fields.iter_mut().map(|field| line(field, 8)));
        lines.extend(["    ],".into(), "    layers: [".into()]);
        for layer in &mut self.layers {
            let (id, kept) = (quoted(layer.id.as_str()), if layer.kept { "kept: true, " } else { "" });
            lines.push(format!("        (id: {id}, {kept}{}, passes: [", spelt(layer.parameters())));
            lines.extend(layer.passes.iter_mut().map(|pass| line(pass, 12)));
            lines.push("        ]),".into());
        }
        lines.extend(["    ],".into(), ")".into()]);
        lines
    }

    /// Adds the recipe to `outputs`, with the comments of the file that it came from, or else of the file that it
    /// replaces. Gives a note on any comments that had to be left out.
    ///
    /// Which layers one map keeps is no part of the file, so `kept` is written only where the old file had it.
    pub fn write(&self, path: &Path, source: Option<&Path>, outputs: &mut Outputs) -> Result<Option<String>> {
        if !path.to_string_lossy().to_lowercase().ends_with(Self::EXTENSION) {
            return Err(
                Error::message(format!("a recipe's name must end in {}", Self::EXTENSION)).in_file(path)
            );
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

    /// The whole recipe, with its pins and the layers that it keeps.
    pub fn text(self) -> String {
        self.lines().join("\n") + "\n"
    }

    /// On one line, as a map stores it.
    pub(in crate::generate) fn record(&self) -> String {
        let lines = Self { pins: Vec::new(), ..self.clone() }.lines();
        lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(" ")
    }
}
