//! Counts a run's steps, and the memory that it keeps outside Luau.
//!
//! Once a limit is passed, every later step fails too, so `pcall` cannot carry a script past it.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mlua::Lua;

use crate::script::ScriptError;
use crate::script::limits::Limits;

pub(super) struct Budget {
    pub limits: Limits,
    steps_left: Cell<usize>,
    bytes_used: Cell<usize>,
    /// The watching thread sets this flag when the run is cancelled or out of time.
    must_stop: Arc<AtomicBool>,
    ending: OnceCell<ScriptError>,
}

impl Budget {
    pub fn new(limits: Limits, must_stop: Arc<AtomicBool>) -> Self {
        let steps_left = Cell::new(limits.steps);
        Self { limits, steps_left, bytes_used: Cell::new(0), must_stop, ending: OnceCell::new() }
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> mlua::Result<()> {
        let left = self.steps_left.get();
        if left < steps {
            return Err(self.end(ScriptError::OutOfSteps(self.limits.steps)));
        }
        if self.must_stop.load(Ordering::Relaxed) {
            return Err(self.end(ScriptError::OutOfTime(self.limits.time.as_secs())));
        }
        self.steps_left.set(left - steps);
        Ok(())
    }

    /// Ends the run for good. The first cause is the one that is reported.
    #[cold]
    pub fn end(&self, cause: ScriptError) -> mlua::Error {
        self.steps_left.set(0);
        self.ending.get_or_init(|| cause).clone().into()
    }

    pub fn out_of_memory(&self) -> mlua::Error {
        self.end(ScriptError::OutOfMemory(self.limits.bytes))
    }

    /// The limit that ended the run, if one did.
    pub fn ending(&self) -> Option<&ScriptError> {
        self.ending.get()
    }

    /// Counts memory that stays in use until the run ends.
    pub fn keep(&self, lua: &Lua, bytes: usize) -> mlua::Result<()> {
        let fits = || self.bytes_used.get().saturating_add(bytes) <= self.limits.bytes;
        if !fits() {
            // Luau does not know how large a set is, and so may not yet have freed the sets that are no longer used.
            lua.gc_collect()?;
        }
        if !fits() {
            return Err(self.out_of_memory());
        }
        self.bytes_used.set(self.bytes_used.get() + bytes);
        Ok(())
    }

    /// Counts memory that is in use until the result is dropped.
    pub fn reserve(self: &Rc<Self>, lua: &Lua, bytes: usize) -> mlua::Result<Reservation> {
        self.keep(lua, bytes)?;
        Ok(Reservation { budget: Rc::clone(self), bytes })
    }
}

/// Memory that counts against a budget for as long as this value lives.
pub(super) struct Reservation {
    budget: Rc<Budget>,
    bytes: usize,
}

impl Reservation {
    pub fn grow_to(&mut self, lua: &Lua, bytes: usize) -> mlua::Result<()> {
        if bytes > self.bytes {
            self.budget.keep(lua, bytes - self.bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.bytes_used.set(self.budget.bytes_used.get() - self.bytes);
    }
}
