//! The layers that have a command and a digit key of their own: the standard layers of the built-in ruleset.
//!
//! Mods do not change this list, because key bindings are stored once for all maps.

use std::sync::LazyLock;

use crate::id::Id;
use crate::rules::{Realm, Rules};

const DIGIT_KEYS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

pub(crate) struct LayerShortcut {
    pub layer: Id,
    pub layer_name: String,
    pub realm: Realm,
    /// The label of the command that goes to the layer.
    pub label: String,
    pub key: &'static str,
}

/// The shortcuts from the top layer down.
pub(crate) fn layer_shortcuts() -> &'static [LayerShortcut] {
    static SHORTCUTS: LazyLock<Vec<LayerShortcut>> = LazyLock::new(|| {
        let Ok(rules) = Rules::load(&[]) else { return Vec::new() };
        let mut shortcuts = Vec::new();
        for (layer, key) in rules.layers.iter().filter(|layer| layer.standard).zip(DIGIT_KEYS) {
            let place = if layer.realm == Realm::Surface { "the surface" } else { &layer.name };
            shortcuts.push(LayerShortcut {
                layer: layer.id.clone(),
                layer_name: layer.name.clone(),
                realm: layer.realm,
                label: format!("Go to {place}"),
                key,
            });
        }
        shortcuts
    });
    &SHORTCUTS
}

/// The shortcut of the top layer of a realm.
pub(crate) fn shortcut_to(realm: Realm) -> Option<&'static LayerShortcut> {
    layer_shortcuts().iter().find(|shortcut| shortcut.realm == realm)
}
