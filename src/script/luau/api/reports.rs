//! `report.error` and `report.warning`, by which a script says what is wrong with a map.

use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};

use super::sets::{coords_of, set_or_hex};
use crate::id::Id;
use crate::script::limits::MAX_FINDINGS;
use crate::script::luau::arguments::{self, optional};
use crate::script::luau::host::Host;
use crate::script::{Finding, ScriptError};
use crate::survey::Severity;

type ReportArguments = (Value, Value, Value, Value);

fn report(
    lua: &Lua,
    host: &Host,
    severity: Severity,
    (message, layer, first, second): ReportArguments,
) -> Result<()> {
    if host.output.borrow().findings.len() == MAX_FINDINGS {
        let (holder, items) = ("a script", "findings; report a whole set of hexes as one");
        return Err(host.budget.end(ScriptError::TooMany { holder, max: MAX_FINDINGS, items }));
    }
    let message = arguments::text(&message, "the message")?;
    let hexes = optional(&first, |first| coords_of(host, &set_or_hex(host, first, &second)?))?;
    let is_placed = hexes.is_some() || !layer.is_nil();
    let layer = if is_placed { host.layer_id(host.layer(&layer)?) } else { Id::NONE };
    let hexes = hexes.unwrap_or_default();
    host.budget.keep(lua, message.len() + size_of_val(&*hexes))?;
    host.output.borrow_mut().findings.push(Finding { severity, message, layer, hexes });
    Ok(())
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, table: &Table) -> Result<()> {
    for severity in [Severity::Error, Severity::Warning] {
        host.define(lua, table, severity.id(), move |lua, host, arguments| {
            report(lua, host, severity, arguments)
        })?;
    }
    Ok(())
}
