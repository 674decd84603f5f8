//! Reading, checking and writing recipes, and the reference page that is generated from their parameters.

use super::*;
use crate::rules::Realm;

#[test]
fn the_frozen_recipes_open_whole_and_make_playable_worlds() {
    let rules = Rules::built_in();
    let first = Recipe::parse(include_str!("../../../tests/frozen/format-1.recipe.ron"), &rules).unwrap();
    assert_eq!(first.layers.iter().map(|layer| layer.passes.len()).collect::<Vec<_>>(), [5, 7, 8, 7]);
    assert!(
        matches!(&first.layers[3].passes[2], Pass::Caverns(pass) if (pass.scale, pass.roughness) == (12.0, 0.25))
    );
    let second = Recipe::parse(include_str!("../../../tests/frozen/format-2.recipe.ron"), &rules).unwrap();
    let kinds =
        |passes: Vec<Pass>| passes.iter().map(RecipeItem::kind).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(kinds(second.layers.iter().flat_map(|layer| layer.passes.clone()).collect()).len(), 27);
    assert_eq!((second.fields.len(), &second.pins[..]), (7, &[3, 11][..]));
    for recipe in [first, second] {
        assert_playable(&world(Grid::default(), &recipe, 1), &recipe.name);
    }
}

#[cfg(feature = "scripts")]
#[test]
fn the_frozen_recipe_of_format_3_opens_whole_and_gives_its_golden_world() {
    let rules = Rules::built_in();
    let recipe = Recipe::parse(include_str!("../../../tests/frozen/format-3.recipe.ron"), &rules).unwrap();
    assert_eq!(Recipe::parse(&recipe.clone().text(), &rules).unwrap(), recipe);
    assert_eq!(recipe.fields.iter().filter(|field| !field.is_noise_kind()).count(), 10);
    let map = world(Grid::default(), &recipe, 1);
    assert_playable(&map, &recipe.name);
    let hash = Dice::new(0).named(&String::from_utf8(bytes(&map)).unwrap()).bits() as u32;
    assert_eq!(hash, 1_137_297_950, "a stored recipe must give the same world for good");
}

#[test]
fn a_recipe_is_written_in_format_3_only_if_it_needs_that() {
    for (entries, format) in [
        (
            r#"fields: [Perlin(id: "a"), Ridged(id: "b", of: "a")], layers: [(id: "l1", passes: [Caverns(mask: "")])]"#,
            2,
        ),
        (r#"fields: [Ridged(id: "b", of: "a"), Perlin(id: "a")], layers: []"#, 3),
        (r#"fields: [Ring(id: "a")], layers: []"#, 3),
        (r#"layers: [(id: "l1", passes: [Caverns(weight: "x")])]"#, 3),
        (r#"layers: [(id: "l1", passes: [Paint()])]"#, 3),
    ] {
        assert!(parsed(entries).text().contains(&format!("format: {format},")), "{entries}");
    }
}

#[test]
fn a_saved_recipe_is_read_back_the_same_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Пещеры.recipe.ron");
    assert_eq!(Recipe::built_in().count(), 7);
    for (_, mut recipe) in Recipe::built_in() {
        recipe.name = "a \"b\"\n  \\ Some(c) // d".into();
        recipe.pins = vec![u64::MAX];
        recipe.save(&path).unwrap();
        assert_eq!(Recipe::load(&path, &Rules::built_in()).unwrap(), recipe);
        let recorded = Recipe::parse(&recipe.record(&Rules::built_in()), &Rules::built_in()).unwrap();
        recipe.pins.clear();
        assert_eq!(recorded, recipe);
    }
}

#[test]
fn a_faulty_recipe_is_refused_at_its_line() {
    let on_l1 = |pass: &str| format!("layers: [(id: \"l1\", passes: [{pass}])]");
    let fields = |fields: &str| format!("layers: [], fields: [Perlin(id: \"a\"), {fields}]");
    for (text, cause) in [
        ("settings: (openness: 2), layers: []".into(), "openness is 2"),
        ("settings: (ore: NaN), layers: []".into(), "ore is NaN"),
        ("settings: (symmetry: \"halfturn\"), layers: []".into(), "the nearest is \"half_turn\""),
        ("layers: [(id: \"l9\", passes: [])]".into(), "no layer \"l9\""),
        ("layers: [(id: \"surface\", passes: [Caverns()])]".into(), "pass for underground"),
        (on_l1("Caverns(scale: 0)"), "scale is 0"),
        (on_l1("Caverns(field: \"halls\")"), "no field \"halls\""),
        (on_l1("Caverns(size: 3)"), "size"),
        (on_l1("Cavern()"), "Caverns"),
        (on_l1("Ore(ores: [\"iron\"])"), "the nearest is \"iron_ore\""),
        (fields("Ridged(id: \"b\", of: \"b\")"), "in a circle: b → b"),
        (fields("Simplex(id: \"A\")"), "given twice"),
        (fields("Simplex()"), "`id` must be given"),
        (
            fields(
                "Fractal(id: \"b\", of: \"a\", octaves: 8), Fractal(id: \"c\", of: \"b\", octaves: 8), Ridged(id: \"d\", of: \"c\")",
            ),
            "built of 65",
        ),
    ] {
        let error = Recipe::parse(&format!("(format: 2,\n{text})"), &Rules::built_in()).unwrap_err();
        assert!(error.cause.to_string().contains(cause) && error.position.unwrap().line == 2, "{error}");
    }
}

fn is_weight_of_pass(parameter: &Parameter<'_>) -> bool {
    parameter.name == "weight" && matches!(parameter.value, Value::Formula(_))
}

/// The table of parameters for the reference page. Those that every item has are left out.
fn parameter_table(parameters: &[Parameter<'_>]) -> String {
    let mut rows = String::new();
    for parameter in parameters.iter().filter(|parameter| {
        !["roll", "chance", "id", "mask"].contains(&parameter.name) && !is_weight_of_pass(parameter)
    }) {
        let values = match &parameter.value {
            Value::Number(_, range) => format!("{} to {}", range.start(), range.end()),
            Value::Whole(_, range) => format!("{} to {}", range.start(), range.end()),
            Value::One(_, IdKind::Words(words)) => words.join(", "),
            Value::Flag(_)
            | Value::Name(_)
            | Value::One(..)
            | Value::Optional(..)
            | Value::List(..)
            | Value::Table(_)
            | Value::Word(_)
            | Value::Text(_)
            | Value::Formula(_)
            | Value::File(..)
            | Value::Files(..)
            | Value::Properties(_)
            | Value::ScriptValues(_) => String::new(),
        };
        rows +=
            &format!("| `{}` | `{}` | {values} | {} |\n", parameter.name, parameter.text(), parameter.help);
    }
    if rows.is_empty() {
        return rows;
    }
    format!("\n| name | default | values | meaning |\n| --- | --- | --- | --- |\n{rows}")
}

/// The words of the reference page that describe no single value.
const INTRODUCTION: &str = r#"# Recipe reference

A [recipe](recipes.md) is the file that tells Doline how to generate a world. This page lists every value that you can write in one.
Read [Recipes](recipes.md) first, which builds a small recipe from start to end.

To use an entry, write its name and the values that you want to change. For example, `Ore(ores: ["gold_ore"], density: 3)` is the
[Ore](#ore) pass with two values changed. A value that you leave out has its default.

| word | meaning on this page |
| --- | --- |
| share | a fraction from 0 to 1, so 0.3 is 30% |
| cave area | the number of hexes of a layer that are hollow, and not rock |
| terrain | the ground of a hex, such as `hills` or `cave_lake` |
| extra | a thing that lies on the terrain, such as a road, a spring or a plant |
| formula | an [expression](recipes.md#formulas) in quotes that gives a number for each hex. Its **set** is the hexes where that number is above 0 |
| `"none"`, `""`, `[]` | no id, no formula or text, and an empty list |

`doline rules` prints the ids of all terrains, extras, units and other things.
"#;

const ABOUT_SETTINGS: &str = "
## Settings

Settings apply to the whole world. Write them as `settings: (land: 0.7, water: 0.8)`.
";

const ABOUT_LAYERS: &str = r#"
## Layers

These values apply to one underground layer. Write them beside its id, as `(id: "l2", openness: 1.5, passes: [Caverns()])`.
"#;

const ABOUT_FORMULAS: &str = "
## Formulas

A formula can use these words. Put a layer's id before a word of the second table to read that layer, as in `surface.high`.
";

const ABOUT_FIELDS: &str = r#"
## Fields

A field gives each hex a number, which passes and formulas can read. List fields under `fields`, as `Perlin(id: "bumps", scale: 8)`.
Every field needs an `id`, which is its name. Change its `roll`, a whole number, to give that field new random numbers.
"#;

const ABOUT_PASSES: &str = r#"
## Passes

A pass is one stage in the making of a layer. List passes under a layer's `passes`; the order on this page is one that works.
The settings `water`, `lava`, `ore`, `entrances`, `pockets` and `lairs` scale the passes that make those things. A `density` is the
number that you get when that setting is 0.5.

Every pass also takes these four values.

| name | default | meaning |
| --- | --- | --- |
| `mask` | `""` | A formula for the hexes that the pass may change. If it is empty, the pass works everywhere |
| `weight` | `""` | A formula whose high values make the pass [more likely](recipes.md#masks-and-weights) to work on a hex |
| `chance` | `1` | The share of seeds for which the pass runs |
| `roll` | `0` | Change this whole number to give only this pass new random numbers |
"#;

#[test]
fn the_manual_lists_every_setting_field_and_pass() {
    let mut page = INTRODUCTION.to_owned();
    page += ABOUT_SETTINGS;
    page += &parameter_table(&Recipe::default().settings.parameters());
    page += ABOUT_LAYERS;
    page += &parameter_table(&LayerRecipe::new(Id::NONE, Vec::new()).parameters());
    page += ABOUT_FORMULAS;
    for (title, phrases) in vocabulary(None) {
        page += &format!("\n| {} | meaning |\n| --- | --- |\n", title.to_lowercase());
        for phrase in phrases {
            page += &format!("| `{}` | {} |\n", phrase.text, phrase.help);
        }
    }
    page += ABOUT_FIELDS;
    for mut field in Field::all() {
        page += &format!("\n### {}\n\n{}.\n", field.kind(), field.description());
        page += &parameter_table(&field.parameters());
    }
    page += ABOUT_PASSES;
    for mut pass in Pass::all() {
        let layers = match (pass.suits(Realm::Surface), pass.suits(Realm::Underground)) {
            (true, true) => "This pass works on any layer",
            (true, false) => "This pass is for the surface",
            (false, _) => "This pass is for underground layers",
        };
        page += &format!("\n### {}\n\n{}. {layers}.\n", pass.kind(), pass.description());
        page += &parameter_table(&pass.parameters());
    }
    crate::text::assert_generated("docs/recipe-reference.md", &page);
}
