//! All the changes that the window can ask of the editor.
//!
//! The window only reads the editor. To change anything it sends a request, and `queue` runs the requests in the order
//! that they were sent. A command is a request that has a place in the menus; the other requests carry values.
//!
//! Each request states its [`Timing`]. The queue ends a gesture for the requests that need it, so no other code does.
//! A request may run some frames after it was sent, so each checks that what it names is still there.

pub(crate) mod balance;
pub(crate) mod dialog;
pub(crate) mod field;
pub(crate) mod file;
pub(crate) mod file_outcome;
pub(crate) mod generate;
pub(crate) mod help;
pub(crate) mod map_edit;
pub(crate) mod objects;
pub(crate) mod plan_edit;
pub(crate) mod preference;
pub(crate) mod queue;
pub(crate) mod ruleset;
pub(crate) mod script;
pub(crate) mod siege;
pub(crate) mod tool;
pub(crate) mod turns;
pub(crate) mod view;

use balance::BalanceRequest;
use dialog::DialogRequest;
use field::FieldRequest;
use file::FileRequest;
use generate::GenerateRequest;
use help::HelpRequest;
use map_edit::MapEdit;
use objects::ObjectRequest;
use plan_edit::PlanEdit;
use preference::PreferenceRequest;
use ruleset::RulesetRequest;
use script::ScriptRequest;
use siege::SiegeRequest;
use tool::ToolRequest;
use turns::TurnsRequest;
use view::ViewRequest;

use super::Editor;
use super::commands::Command;
use super::files::outcome::FileOutcome;

/// When a request runs, in relation to the gesture that may be under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// The request runs at once, ahead of any that wait.
    Immediate,
    /// The request runs in its turn, and a gesture goes on through it.
    InOrder,
    /// The gesture is ended, and the request waits until the gesture's result is in the document.
    AfterGesture,
}

macro_rules! requests {
    ($($name:ident($type:ty),)*) => {
        pub(crate) enum Request {
            $($name($type),)*
        }

        $(impl From<$type> for Request {
            fn from(request: $type) -> Self {
                Self::$name(request)
            }
        })*

        impl Request {
            fn timing(&self, editor: &Editor) -> Timing {
                match self {
                    $(Self::$name(request) => request.timing(editor),)*
                }
            }

            fn run(self, editor: &mut Editor) {
                match self {
                    $(Self::$name(request) => request.run(editor),)*
                }
            }
        }
    };
}

requests! {
    Command(Command),
    Tool(ToolRequest),
    View(ViewRequest),
    Map(MapEdit),
    Field(FieldRequest),
    Objects(ObjectRequest),
    Plan(PlanEdit),
    Siege(SiegeRequest),
    Turns(TurnsRequest),
    Balance(BalanceRequest),
    Generate(GenerateRequest),
    Ruleset(RulesetRequest),
    Script(ScriptRequest),
    File(FileRequest),
    FileTaskEnded(FileOutcome),
    Dialog(DialogRequest),
    Help(HelpRequest),
    Preference(PreferenceRequest),
}

impl Command {
    fn timing(self, editor: &Editor) -> Timing {
        if self.ends_gesture(editor) { Timing::AfterGesture } else { Timing::InOrder }
    }
}
