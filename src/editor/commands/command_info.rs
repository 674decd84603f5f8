//! What a row of the table of commands says about its command.

use super::menu_groups::MenuGroup;
use crate::editor::Editor;

type Run = Box<dyn Fn(&mut Editor)>;
type Query<T> = Box<dyn Fn(&Editor) -> T>;

/// What becomes of a gesture, such as a brush stroke, when a command runs.
#[derive(Clone, Copy)]
pub(crate) enum GestureRule {
    /// The gesture is committed first.
    Ends,
    Continues,
    /// The command deals with a gesture that is under way. It waits for one that is being committed.
    ContinuesIfUnderWay,
}

pub(crate) struct CommandInfo {
    pub group: MenuGroup,
    pub label: &'static str,
    pub run: Run,
    pub help: &'static str,
    /// The default keys. Menus show the first. `Ctrl` stands for Cmd on macOS.
    pub keys: &'static [&'static str],
    pub disabled_reason: Query<Option<&'static str>>,
    pub is_silent_when_disabled: bool,
    pub is_on: Option<Query<bool>>,
    pub repeats: bool,
    pub gesture: GestureRule,
}

/// Starts a row. The command has no keys, is never disabled, and ends the gesture, unless the row says otherwise.
pub(crate) fn command(
    group: MenuGroup,
    label: &'static str,
    run: impl Fn(&mut Editor) + 'static,
) -> CommandInfo {
    CommandInfo {
        group,
        label,
        run: Box::new(run),
        help: "",
        keys: &[],
        disabled_reason: Box::new(|_| None),
        is_silent_when_disabled: false,
        is_on: None,
        repeats: false,
        gesture: GestureRule::Ends,
    }
}

impl CommandInfo {
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    /// The command is disabled whenever `reason` gives a reason, which the user is shown.
    pub fn disabled_if(self, reason: impl Fn(&Editor) -> Option<&'static str> + 'static) -> Self {
        Self { disabled_reason: Box::new(reason), ..self }
    }

    /// Pressing the command's key while it is disabled shows no message.
    pub fn silent_when_disabled(self) -> Self {
        Self { is_silent_when_disabled: true, ..self }
    }

    /// The command switches or chooses something, and menus tick it while `is_on` holds.
    pub fn on_if(self, is_on: impl Fn(&Editor) -> bool + 'static) -> Self {
        Self { is_on: Some(Box::new(is_on)), ..self }
    }

    /// Holding the command's key repeats it.
    pub fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn gesture(self, gesture: GestureRule) -> Self {
        Self { gesture, ..self }
    }
}
