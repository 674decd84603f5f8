//! Recipes with any passes in any order, whose values are often at the ends of their ranges.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::rules::Realm;

/// These parameters keep their defaults, so that every pass runs and every field and connection is valid.
const UNCHANGED: [&str; 8] = ["chance", "id", "of", "with", "kind", "through", "reads", "value"];

/// No formula reads a lower layer, so that no recipe has a circle.
const FORMULAS: [&str; 8] =
    ["perlin", "line", "ring or points", "x", "hollow", "distance(starts) < 6", "walk(edge)", "above.water"];
const STAMPS: [&str; 4] = ["", "undercity", "grotto", "lost_vault"];

/// The random choices for one parameter. As they shrink, the parameter goes back to its default.
type Choices = [Index; 4];

fn any_choices() -> impl Strategy<Value = Vec<Choices>> {
    let most_parameters = Pass::all().iter_mut().map(|pass| pass.parameters().len()).max().unwrap();
    vec(any::<Choices>(), most_parameters)
}

fn change_parameters(parameters: Vec<Parameter<'_>>, choices: &[Choices], context: ParameterContext<'_>) {
    assert!(parameters.len() <= choices.len());
    let is_pass = parameters.iter().any(|parameter| parameter.name == "mask");
    for (parameter, [choice, id_choices @ ..]) in parameters.into_iter().zip(choices) {
        if UNCHANGED.contains(&parameter.name) {
            continue;
        }
        let id = |kind: IdKind, number: usize| id_choices[number].get(&kind.choices(context)).clone();
        match parameter.value {
            Value::Number(value, range) => {
                *value = *choice.get(&[*value, *value, *range.start(), *range.end()]);
            }
            Value::Whole(value, range) => {
                *value = *choice.get(&[*value, *value, *range.start(), *range.end()]);
            }
            Value::Flag(flag) => *flag = choice.index(2) == 1,
            Value::Formula(formula) if is_pass && choice.index(3) == 2 => {
                *formula = FormulaText::new(FORMULAS[id_choices[0].index(FORMULAS.len())]);
            }
            Value::File(name, NamedFileKind::Stamp) => *name = choice.get(&STAMPS).to_string(),
            Value::Name(_)
            | Value::Word(_)
            | Value::Text(_)
            | Value::Formula(_)
            | Value::File(..)
            | Value::Files(..)
            | Value::Properties(_)
            | Value::ScriptValues(_) => {}
            Value::One(value, kind) | Value::Optional(value, kind) => {
                if choice.index(3) == 2 && !kind.choices(context).is_empty() {
                    *value = id(kind, 0);
                }
            }
            Value::List(ids, kind) => *ids = (0..choice.index(3)).map(|number| id(kind, number)).collect(),
            Value::Table(rows) => {
                // The rows have 0, 1 and 2 entries.
                let row =
                    |length| (0..length).map(|column| id(IdKind::Climates, length - 1 + column)).collect();
                *rows = (0..choice.index(4)).map(row).collect();
            }
        }
    }
}

/// A recipe with one field of each kind, and random passes on each standard layer. Each cave layer ends with `Links`.
fn any_recipe() -> impl Strategy<Value = Recipe> {
    let rules = Rules::built_in();
    let layers: Vec<_> =
        rules.layers.iter().filter(|kind| kind.standard).map(|kind| (kind.id.clone(), kind.realm)).collect();
    let field_choices = vec(any_choices(), Field::all().len());
    let layer_choices = vec(vec((any::<Index>(), any_choices()), 0..=16), layers.len());
    (any_choices(), field_choices, layer_choices).prop_map(
        move |(setting_choices, field_choices, layer_choices)| {
            let mut recipe = recipe_with_every_field();
            let fields = recipe.field_ids();
            let context = |realm| ParameterContext { rules: &rules, realm, fields: &fields };
            change_parameters(recipe.settings.parameters(), &setting_choices, context(Realm::Surface));
            for (field, choices) in recipe.fields.iter_mut().zip(&field_choices) {
                change_parameters(field.parameters(), choices, context(Realm::Surface));
            }
            for ((id, realm), pass_choices) in layers.iter().zip(&layer_choices) {
                let kinds = Pass::all_for(*realm);
                let mut passes = Vec::new();
                for (kind, choices) in pass_choices {
                    let mut pass = kind.get(&kinds).clone();
                    change_parameters(pass.parameters(), choices, context(*realm));
                    passes.push(pass);
                }
                passes.extend(kinds.into_iter().filter(|pass| matches!(pass, Pass::Links(_))));
                recipe.layers.push(LayerRecipe::new(id.clone(), passes));
            }
            recipe
        },
    )
}

fn any_small_grid() -> impl Strategy<Value = Grid> {
    select(every_grid(40, 30).chain(every_grid(2, 6).step_by(5)).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn no_recipe_that_passes_its_checks_panics_or_leaves_a_cave_cut_off(
        recipe in any_recipe(),
        grid in any_small_grid(),
        seed in any::<u64>(),
    ) {
        let map = world(grid, &recipe, seed);
        let has_entrance = |layer: LayerIndex| {
            !places_of(&map, Class::Connection, layer.above().unwrap_or(layer)).is_empty()
        };
        for problem in crate::survey::problems(&map, &Progress::default()).unwrap() {
            let is_cut_off = ["blocked_connection", "unreachable"].contains(&problem.validator.id);
            // Nothing can be asked of a layer below one for which no entrance was possible.
            let is_excused = problem.intended.is_some() || !L1.through(problem.layer).all(has_entrance);
            prop_assert!(
                !is_cut_off || is_excused,
                "{} on {:?} at {}: {}",
                problem.message,
                problem.layer,
                problem.hexes[0],
                recipe.clone().text()
            );
        }
    }
}
