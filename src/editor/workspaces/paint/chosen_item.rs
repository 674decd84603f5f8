//! The object or region that the inspector offers to edit.

use std::sync::Arc;

use crate::id::Id;
use crate::map::Object;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ChosenItem {
    Object(Arc<Object>),
    Region(Id),
}
