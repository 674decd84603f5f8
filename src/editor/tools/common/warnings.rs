//! Warnings about a finished gesture that several tools give.

use super::operation::Operation;
use crate::editor::document::draft::Draft;
use crate::map::Class;
use crate::survey::connection_end_blockage;

/// Says so if the filter has kept the gesture off some of its hexes, since a gap in a line is easily missed.
pub(crate) fn filter_warning(operation: &Operation, result: &Draft) -> Option<String> {
    let filter = operation.settings.filter.as_ref().filter(|_| result.was_filtered)?;
    Some(format!("The filter skipped some hexes: {}", filter.describe(&result.map)))
}

/// Names a connection on the gesture's hexes that has an end which nobody can stand on.
pub(crate) fn blocked_connection_warning(result: &Draft) -> Option<String> {
    let map = &result.map;
    // The user's own copy under a symmetry was drawn last, and is the one to name.
    for object in result.touched.iter().rev().flat_map(|at| map.objects.at(*at)) {
        if object.class == Class::Connection
            && let Some(upper) = map.layer_index(&object.layer)
            && let Some(cause) = connection_end_blockage(map, upper, object.at)
                .or_else(|| connection_end_blockage(map, upper.below(), object.at))
        {
            return Some(format!("The {} at {} is blocked: {cause}", object.title(map.rules()), object.at));
        }
    }
    None
}
