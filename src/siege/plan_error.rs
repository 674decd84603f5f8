//! Why a plan's file cannot be read, or why a part of a plan does not fit its map.

use std::path::PathBuf;

use crate::grid::OutsideMap;
use crate::map::{BadField, ClauseError, MAX_TURNS, UnknownLayer};
use crate::rules::SettingError;
use crate::text::{BracketError, UnknownName, counted, thousands};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlanError {
    #[error("this is a map, not a siege plan")]
    IsAMap,
    #[error("a plan needs the field `{0}`")]
    MissingField(&'static str),
    #[error("`runs` must be from 1 to {}", thousands(*max as usize))]
    RunsOutOfRange { max: u64 },
    #[error("there is no map at {}", .0.display())]
    MissingMap(PathBuf),
    #[error("the plan needs the mod {}, which is missing", .0.display())]
    MissingMod(PathBuf),
    #[error("the name of a mod must end in .mod.ron or .doline")]
    NotAModName,
    #[error("a step's `{field}` may be at most {max}, not {value}")]
    FieldOverLimit { field: &'static str, max: u32, value: u32 },
    #[error("a step may fire at most {max} shots, not {value}")]
    TooManyShots { max: u32, value: u32 },
    #[error("a step's radius may be at most {max}, not {value}")]
    RadiusTooLarge { max: u32, value: u32 },
    #[error("there is no such step: the plan has {}", counted(*step_count, "step", "steps"))]
    NoSuchStep { step_count: usize },
    #[error(transparent)]
    Setting(SettingError),
    #[error("a rule must be set to a finite number")]
    NotANumber,
    #[error("a chance must be from 0 to 1")]
    ChanceOutOfRange,
    #[error("a mean must be a number of 0 or more")]
    MeanOutOfRange,
    #[error("the expectation needs a bound; give `under`, `over` or both")]
    MissingBounds,
    #[error("({column}, {row}, {length}) is not a column, a row and a length that fit a map")]
    InvalidSpan { column: u32, row: u32, length: u32 },
    #[error("`turns` must be from 1 to {}", thousands(MAX_TURNS as usize))]
    TurnsOutOfRange,
    #[error("a plan has `steps`, or else `turns` and `orders`, but not both")]
    StepsInTimedPlan,
    #[error("a plan with `{0}` needs `turns`, the greatest number of turns that it may run")]
    NeedsTurns(&'static str),
    #[error("this expectation is about turns or winners, which only a timed plan has")]
    NotTimed,
    #[error(
        "a timed plan has no steps; expect that an order is done, as in By(turn: 10, that: Done(unit: \"sapper\", order: 1))"
    )]
    NoStepsInTimedPlan,
    #[error("there is no such turn: the plan has {}", counted(*turns as usize, "turn", "turns"))]
    NoSuchTurn { turns: u32 },
    #[error("{slip}; write it like {example}")]
    Brackets { slip: BracketError, example: String },
    #[error(transparent)]
    Clause(#[from] ClauseError),
    #[error(transparent)]
    OutsideMap(#[from] OutsideMap),
    #[error(transparent)]
    UnknownLayer(#[from] UnknownLayer),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
}

/// An error in one field of a step or an expectation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FieldError {
    /// The field is named as it is in a plan's file.
    pub field: &'static str,
    pub error: PlanError,
}

impl FieldError {
    pub(super) fn new(field: &'static str, error: impl Into<PlanError>) -> Self {
        Self { field, error: error.into() }
    }
}

impl From<BadField> for FieldError {
    fn from(BadField { field, error }: BadField) -> Self {
        Self::new(field, error)
    }
}

/// Keeps only the error of a look-up, and names the field that it is about.
pub(super) fn check_field<T>(
    field: &'static str,
    result: Result<T, impl Into<PlanError>>,
) -> Result<(), FieldError> {
    result.map(drop).map_err(|error| FieldError::new(field, error))
}
