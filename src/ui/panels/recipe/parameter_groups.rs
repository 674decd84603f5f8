//! Folds a pass's parameters into groups, so that a pass with many shows only those that it uses.
//!
//! A group starts open if the pass has changed any of its values, or if it holds what the pass is for.

use egui::{CollapsingHeader, Ui};

use crate::generate::{Parameter, Pass, RecipeItem};

struct Group {
    title: &'static str,
    help: &'static str,
    /// The names of its parameters, in the order in which they are shown.
    names: &'static [&'static str],
    /// The kinds of pass for which the group always starts open.
    open_for: &'static [&'static str],
}

const WHERE: Group = Group {
    title: "Where",
    help: "Formulas that choose the hexes where this pass works",
    names: &["mask", "weight", "along", "over", "great_halls", "nearest", "farthest", "highest"],
    open_for: &["Paint"],
};

const OF_GENERAL_PASSES: [Group; 8] = [
    Group {
        title: "Things",
        help: "The stamp and the objects that this pass places",
        names: &["stamp", "turn", "unit", "building", "connection", "city", "label", "properties"],
        open_for: &["Place"],
    },
    Group {
        title: "How many",
        help: "How many this pass places, and how far apart",
        names: &["count", "density", "per", "spacing"],
        open_for: &["Place"],
    },
    Group {
        title: "Planes",
        help: "What this pass paints on its hexes",
        names: &["state", "terrain", "resource", "biome", "extras", "erase", "radius"],
        open_for: &["Paint", "Path"],
    },
    Group {
        title: "A mod’s plane",
        help: "The number or id that this pass paints on a plane that a mod adds",
        names: &["plane", "value", "choice"],
        open_for: &[],
    },
    WHERE,
    Group {
        title: "Owner and region",
        help: "The player who owns the result, and the region that names it",
        names: &["owner", "region"],
        open_for: &[],
    },
    Group {
        title: "Given to the script",
        help: "The layers, fields and stamps that the script may use",
        names: &["reads", "fields", "stamps"],
        open_for: &[],
    },
    Group {
        title: "More",
        help: "Further settings, such as other layers, when the pass runs, and its chance of running",
        names: &["through", "protects", "joined", "symmetric", "late", "chance", "roll"],
        open_for: &[],
    },
];

/// Calls `control` for each parameter that is in no group, and then for those of each open group.
pub(super) fn grouped_parameters(
    ui: &mut Ui,
    pass: &mut Pass,
    mut control: impl FnMut(&mut Ui, Parameter<'_>),
) {
    let kind = pass.kind();
    let groups: &[Group] = if pass.is_general() { &OF_GENERAL_PASSES } else { &[WHERE] };
    let mut default = Pass::all().into_iter().find(|default| default.kind() == kind);
    let defaults: Vec<_> =
        default.iter_mut().flat_map(RecipeItem::parameters).map(|default| default.text()).collect();

    let mut members: Vec<_> = groups.iter().map(|_| Vec::new()).collect();
    for (parameter, default) in pass.parameters().into_iter().zip(defaults) {
        match groups.iter().position(|group| group.names.contains(&parameter.name)) {
            Some(group) => members[group].push((parameter.text() != default, parameter)),
            None => control(ui, parameter),
        }
    }
    for (group, mut members) in groups.iter().zip(members).filter(|(_, members)| !members.is_empty()) {
        members.sort_by_key(|(_, parameter)| group.names.iter().position(|name| *name == parameter.name));
        let starts_open = group.open_for.contains(&kind) || members.iter().any(|(is_changed, _)| *is_changed);
        let shown = CollapsingHeader::new(group.title).default_open(starts_open).show_unindented(ui, |ui| {
            for (_, parameter) in members {
                control(ui, parameter);
            }
        });
        shown.header_response.on_hover_text(group.help);
    }
}
