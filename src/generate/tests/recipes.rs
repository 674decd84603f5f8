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
        (fields("Simplex()"), "needs an `id`"),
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

#[test]
fn the_manual_lists_every_setting_field_and_pass() {
    let mut page = "# Recipe reference\n\nEvery value that a [recipe](recipes.md) can hold. One that is left out has its default.\n".to_owned();
    page += "\n## Settings\n";
    page += &parameter_table(&Recipe::default().settings.parameters());
    page += "\n## Layers\n";
    page += &parameter_table(&LayerRecipe::new(Id::NONE, Vec::new()).parameters());
    page += "\n## Formulas\n";
    for (title, phrases) in vocabulary(None) {
        page += &format!("\n| {} | meaning |\n| --- | --- |\n", title.to_lowercase());
        for phrase in phrases {
            page += &format!("| `{}` | {} |\n", phrase.text, phrase.help);
        }
    }
    page += "\n## Fields\n";
    for mut field in Field::all() {
        page += &format!("\n### {}\n\n{}.\n", field.kind(), field.description());
        page += &parameter_table(&field.parameters());
    }
    page += "\n## Passes\n\nThey are listed in an order that works. Each also has a `mask`, a `weight`, a `chance` and a `roll`.\n";
    for mut pass in Pass::all() {
        let layers = match (pass.suits(Realm::Surface), pass.suits(Realm::Underground)) {
            (true, true) => "Any layer",
            (true, false) => "Surface",
            (false, _) => "Underground",
        };
        page += &format!("\n### {}\n\n{layers}. {}.\n", pass.kind(), pass.description());
        page += &parameter_table(&pass.parameters());
    }
    crate::text::assert_generated("docs/recipe-reference.md", &page);
}
