//! Writes a recipe as RON, with one pass on each line.
//!
//! A map stores this text, so any change to it changes the bytes of generated maps.

use std::path::Path;

use super::parameter::quoted;
use super::{FORMAT, Field, Parameter, Pass, Recipe, RecipeFileError, RecipeItem, format_5};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::rules::{Rules, relative_path};
use crate::text::{self, Comments, Restored};

/// The texts of a value that names nothing.
const EMPTY_VALUES: [&str; 5] = ["\"none\"", "\"\"", "[]", "{}", "false"];

/// Every value is written, so that the text means the same if a default changes. Only a `roll`, a `chance`, a `field`, a
/// `mask` or a `weight` that has no effect is left out, and the `unused` parameters.
fn parameter_list(parameters: &[Parameter<'_>], unused: &[&str]) -> String {
    let mut entries = Vec::new();
    for parameter in parameters.iter().filter(|parameter| !unused.contains(&parameter.name)) {
        let text = parameter.text();
        let has_no_effect = matches!(
            (parameter.name, text.as_str()),
            ("roll", "0") | ("chance", "1") | ("field", "\"none\"") | ("mask" | "weight", "\"\"")
        );
        if !has_no_effect {
            entries.push(format!("{}: {text}", parameter.name));
        }
    }
    entries.join(", ")
}

/// The parameters that are empty, in `item` and by default.
fn unused_parameters<T: RecipeItem>(item: &mut T) -> Vec<&'static str> {
    let Some(mut default) = T::all().into_iter().find(|default| default.kind() == item.kind()) else {
        return Vec::new();
    };
    let pairs = item.parameters().into_iter().zip(default.parameters());
    let is_unused = |(own, default): &(Parameter<'_>, Parameter<'_>)| {
        own.text() == default.text() && EMPTY_VALUES.contains(&own.text().as_str())
    };
    pairs.filter(is_unused).map(|(own, _)| own.name).collect()
}

/// The kinds that came with format 3 have many parameters, of which most are empty. `is_short` leaves those out.
fn item_line(item: &mut impl RecipeItem, indent: usize, is_short: bool) -> String {
    let mut unused = if is_short { unused_parameters(item) } else { Vec::new() };
    unused.extend(format_5::unused_parameters(item));
    format!("{:indent$}{}({}),", "", item.kind(), parameter_list(&item.parameters(), &unused))
}

impl Recipe {
    /// The oldest format, of those that are written, that can hold the recipe.
    fn format(&self) -> u32 {
        let ids = self.field_ids();
        let is_new_field = |(number, field): (usize, &Field)| {
            !field.is_noise_kind() || field.sources(&ids).iter().any(|source| ids[number..].contains(source))
        };
        let mut passes = self.layers.iter().flat_map(|layer| &layer.passes);
        let is_new = !self.mods.is_empty()
            || self.states_grid()
            || self.fields.iter().enumerate().any(is_new_field)
            || passes.any(|pass| pass.is_general() || pass.has_mask_or_weight());
        let has_properties = |pass: &Pass| matches!(pass, Pass::Place(place) if !place.properties.is_empty());
        let mut passes = self.layers.iter().flat_map(|layer| &layer.passes);
        if format_5::is_needed_by_settings(&self.settings)
            || self.fields.iter().any(format_5::is_needed_by)
            || passes.clone().any(format_5::is_needed_by)
        {
            FORMAT
        } else if passes.any(has_properties) || self.uses_custom_planes() {
            4
        } else if is_new {
            3
        } else {
            2
        }
    }

    fn uses_custom_planes(&self) -> bool {
        let ids = self.field_ids();
        let mut passes = self.layers.iter().flat_map(|layer| &layer.passes);
        let of_fields = self.fields.iter().flat_map(|field| field.expressions(&ids));
        let mut formulas = of_fields.chain(passes.clone().flat_map(|pass| pass.expressions(&ids)));
        formulas.any(|(_, formula)| formula.reads_custom_plane())
            || passes.any(|pass| pass.paints().is_some_and(|paints| !paints.plane.is_none()))
    }

    fn lines(mut self) -> Vec<String> {
        let mut lines = vec![
            "(".into(),
            format!("    format: {},", self.format()),
            format!("    name: {},", quoted(&self.name)),
        ];
        if !self.description.is_empty() {
            lines.push(format!("    description: {},", quoted(&self.description)));
        }
        if !self.pins.is_empty() {
            lines.push(format!("    pins: {:?},", self.pins));
        }
        if !self.mods.is_empty() {
            let paths: Vec<_> = self.mods.iter().map(|path| quoted(&text::stored_path(path))).collect();
            lines.push(format!("    mods: [{}],", paths.join(", ")));
        }
        lines.extend(self.width.map(|width| format!("    width: {width},")));
        lines.extend(self.height.map(|height| format!("    height: {height},")));
        lines.extend(self.layout.as_deref().map(|layout| format!("    layout: {},", quoted(layout))));
        lines.extend(self.wrap.as_deref().map(|wrap| format!("    wrap: {},", quoted(wrap))));
        let unused_settings = format_5::unused_settings(&self.settings);
        lines.extend([
            format!("    settings: ({}),", parameter_list(&self.settings.parameters(), &unused_settings)),
            "    fields: [".into(),
        ]);
        for field in &mut self.fields {
            let is_short = !field.is_noise_kind();
            lines.push(item_line(field, 8, is_short));
        }
        lines.extend(["    ],".into(), "    layers: [".into()]);
        for layer in &mut self.layers {
            let id = quoted(layer.id.as_str());
            let kept = if layer.kept { "kept: true, " } else { "" };
            lines.push(format!(
                "        (id: {id}, {kept}{}, passes: [",
                parameter_list(&layer.parameters(), &[])
            ));
            for pass in &mut layer.passes {
                let is_short = pass.is_general();
                lines.push(item_line(pass, 12, is_short));
            }
            lines.push("        ]),".into());
        }
        lines.push("    ],".into());
        let keys = self.keys_of_files();
        self.files.retain(|key, _| keys.contains(key));
        if !self.files.is_empty() {
            lines.push("    files: {".into());
            lines.extend(
                self.files.iter().map(|(name, text)| format!("        {}: {},", quoted(name), quoted(text))),
            );
            lines.push("    },".into());
        }
        lines.push(")".into());
        lines
    }

    /// Adds the recipe to `outputs`, with the comments of the file that it came from, or else of the file that it
    /// replaces. Returns a note on any comments that had to be left out.
    ///
    /// Which layers one map keeps is no part of the file, so `kept` is written only where the old file had it. A script,
    /// a stamp or a picture is written into the recipe unless the same file lies beside it.
    pub fn write(&self, path: &Path, source: Option<&Path>, outputs: &mut Outputs) -> Result<Option<String>> {
        if !path.to_string_lossy().to_lowercase().ends_with(Self::EXTENSION) {
            return Err(Error::new(RecipeFileError::WrongExtension).in_file(path));
        }
        let old_text =
            text::read_short(source.filter(|source| source.is_file()).unwrap_or(path)).unwrap_or_default();
        let old = Self::parse_unchecked(&old_text).unwrap_or_default();
        let mut stored = self.clone().keeping(|id| old.keeps(id) && self.keeps(id));
        stored.drop_files_found_in(path.parent().unwrap_or(Path::new("")));
        stored.mods = self.mods.iter().map(|named| relative_path(path, named)).collect();
        let new_text = stored.text();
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

    /// The recipe on one line, as a map stores it.
    pub(in crate::generate) fn record(&self, rules: &Rules) -> String {
        let lines = self.for_recording(rules).lines();
        lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(" ")
    }
}
