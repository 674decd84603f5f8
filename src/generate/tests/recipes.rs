use super::*;
use crate::map::LayerIndex;
use crate::map::standard_layers::L1;

#[test]
fn the_frozen_recipes_open_whole_and_make_playable_worlds() {
    let rules = Rules::built_in();
    let first = Recipe::parse(include_str!("../../../tests/frozen/format-1.recipe.ron"), &rules).unwrap();
    assert_eq!(first.layers.iter().map(|layer| layer.passes.len()).collect::<Vec<_>>(), [5, 7, 8, 7]);
    assert!(
        matches!(&first.layers[3].passes[2], Pass::Caverns(it) if (it.scale, it.roughness) == (12.0, 0.25))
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

#[test]
fn a_saved_recipe_is_read_back_the_same_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Пещеры.recipe.ron");
    assert_eq!(Recipe::built_in().count(), 7);
    for (_, mut recipe) in Recipe::built_in() {
        (recipe.name, recipe.pins) = ("a \"b\"\n  \\ Some(c) // d".into(), vec![u64::MAX]);
        recipe.save(&path).unwrap();
        assert_eq!(Recipe::load(&path, &Rules::built_in()).unwrap(), recipe);
        let recorded = Recipe::parse(&recipe.record(), &Rules::built_in()).unwrap();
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
        (on_l1("Caverns(field: \"halls\")"), "no earlier field \"halls\""),
        (on_l1("Caverns(size: 3)"), "size"),
        (on_l1("Cavern()"), "Caverns"),
        (on_l1("Ore(ores: [\"iron\"])"), "the nearest is \"iron_ore\""),
        (fields("Ridged(id: \"b\", of: \"b\")"), "no earlier field \"b\""),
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

/// Any passes in any order, with their values at either end of what is allowed.
#[test]
fn no_recipe_that_passes_its_checks_panics_or_leaves_a_cave_cut_off() {
    let rules = Rules::built_in();
    let grids: Vec<_> = every_grid(40, 30).chain(every_grid(2, 6).step_by(5)).collect();
    (0..std::env::var("SEEDS").map_or(200, |seeds| seeds.parse().unwrap())).into_par_iter().for_each(
        |seed: u64| {
            let (dice, mut recipe) = (Dice::new(seed), Recipe::default());
            Field::all().into_iter().for_each(|field| recipe.add_field(field));
            let fields = recipe.field_ids();
            let scramble = |parameters: Vec<Parameter<'_>>, realm, dice: Dice| {
                for Parameter { name, value, .. } in parameters
                    .into_iter()
                    .filter(|it| !["chance", "id", "of", "with", "kind"].contains(&it.name))
                {
                    let (dice, context) = (
                        dice.named(name),
                        ParameterContext { rules: &rules, realm, fields: &fields, all_fields: &fields },
                    );
                    let any = |among: IdKind, number| {
                        Some(among.choices(context))
                            .map(|all| all[dice.with(number).below(all.len())].clone())
                            .unwrap()
                    };
                    match value {
                        Value::Number(value, range) => {
                            *value = [*range.start(), *value, *value, *range.end()][dice.below(4)]
                        }
                        Value::Whole(value, range) => {
                            *value = [*range.start(), *value, *value, *range.end()][dice.below(4)]
                        }
                        Value::Flag(flag) => *flag = dice.below(2) == 1,
                        Value::One(id, among) | Value::Optional(id, among) if dice.below(3) == 0 => {
                            *id = any(among, 0)
                        }
                        Value::List(ids, among) => {
                            *ids = (0..dice.below(3) as u64).map(|it| any(among, it)).collect()
                        }
                        Value::Table(rows) => {
                            *rows = (0..dice.below(4) as u64)
                                .map(|row| (0..row).map(|it| any(IdKind::Climates, row + it)).collect())
                                .collect()
                        }
                        _ => {}
                    }
                }
            };
            scramble(recipe.settings.parameters(), crate::rules::Realm::Surface, dice);
            (0..).zip(&mut recipe.fields).for_each(|(number, field)| {
                scramble(field.parameters(), crate::rules::Realm::Surface, dice.with(number))
            });
            for kind in rules.layers.iter().filter(|kind| kind.standard) {
                let (dice, all) = (dice.named(kind.id.as_str()), Pass::all_for(kind.realm));
                let mut passes: Vec<_> =
                    (0..8).map(|number| all[dice.with(number).below(all.len())].clone()).collect();
                (100..)
                    .zip(&mut passes)
                    .for_each(|(number, pass)| scramble(pass.parameters(), kind.realm, dice.with(number)));
                passes.extend(all.last().filter(|last| last.kind() == "Links").cloned());
                recipe.layers.push(LayerRecipe::new(kind.id.clone(), passes));
            }
            let map = world(grids[seed as usize % grids.len()], &recipe, seed);
            let problems = crate::survey::problems(&map, &Progress::default()).unwrap();
            let is_linked = |layer: LayerIndex| {
                !places_of(&map, Class::Connection, layer.above().unwrap_or(layer)).is_empty()
            };
            let faults = problems.iter().filter(|it| {
                it.intended.is_none() && ["blocked_connection", "unreachable"].contains(&it.validator.id)
            });
            let fault = faults.into_iter().find(|it| L1.through(it.layer).all(is_linked));
            assert_eq!(
                fault.map(|it| (&it.message, it.layer, it.hexes[0])),
                None,
                "seed {seed}: {}",
                recipe.record()
            );
        },
    );
}

#[test]
fn the_manual_lists_every_setting_field_and_pass() {
    let rows = |parameters: Vec<Parameter<'_>>| {
        let shown = parameters.into_iter().filter(|it| !["roll", "chance", "id"].contains(&it.name));
        let row = |it: Parameter<'_>| {
            let range = match &it.value {
                Value::Number(_, range) => format!("{} to {}", range.start(), range.end()),
                Value::Whole(_, range) => format!("{} to {}", range.start(), range.end()),
                Value::One(_, IdKind::Words(words)) => words.join(", "),
                _ => String::new(),
            };
            format!("| `{}` | `{}` | {range} | {} |\n", it.name, it.text(), it.help)
        };
        let rows: String = shown.map(row).collect();
        if rows.is_empty() {
            rows
        } else {
            format!("\n| name | default | values | meaning |\n| --- | --- | --- | --- |\n{rows}")
        }
    };
    let mut page = "# Recipe reference\n\nEvery value that a [recipe](recipes.md) can hold. One that is left out has its default.\n".to_owned();
    page += &format!("\n## Settings\n{}", rows(Recipe::default().settings.parameters()));
    page +=
        &format!("\n## Layers\n{}\n## Fields\n", rows(LayerRecipe::new(Id::NONE, Vec::new()).parameters()));
    Field::all().iter_mut().for_each(|it| {
        page += &format!("\n### {}\n\n{}.\n{}", it.kind(), it.description(), rows(it.parameters()))
    });
    page += "\n## Passes\n\nThey are listed in an order that works.\n";
    for mut pass in Pass::all() {
        let home = match [crate::rules::Realm::Surface, crate::rules::Realm::Underground]
            .map(|realm| pass.suits(realm))
        {
            [true, true] => "Any layer",
            [true, false] => "Surface",
            _ => "Underground",
        };
        page +=
            &format!("\n### {}\n\n{home}. {}.\n{}", pass.kind(), pass.description(), rows(pass.parameters()));
    }
    crate::text::assert_generated("docs/recipe-reference.md", &page);
}
