//! Runs a script in Luau.
//!
//! Each run has a virtual machine and a thread of its own, so nothing passes from one run to the next, and deep
//! recursion has a stack of a known size. The caller's thread watches the clock and the caller's [`Progress`].

mod api;
mod arguments;
mod budget;
mod failure;
mod host;
mod object_index;
mod planes;
mod properties;
mod rewriting;
mod sandbox;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use budget::Budget;
use failure::Failure;
use host::Host;

use super::{Inputs, Limits, Output, Script, ScriptError};
use crate::error::{Cancelled, Error, Result};
use crate::map::Map;
use crate::progress::Progress;

const STACK_BYTES: usize = 16 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(10);
/// How long a script that is out of time is given to say which line it is on.
const GRACE: Duration = Duration::from_secs(1);

fn spawn<T: Send + 'static>(
    script: &Script,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    let thread = std::thread::Builder::new().name("script".into()).stack_size(STACK_BYTES);
    thread.spawn(work).map_err(|error| Error::io(&script.file, "start the script", &error))
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub(super) fn check(script: &Script) -> Result<()> {
    let text = Arc::clone(&script.text);
    let compiled = join(spawn(script, move || sandbox::compile(&text))?);
    compiled.map(drop).map_err(|failure| script.error(failure.line, failure.cause))
}

/// Runs the script on this thread, and returns its output and the changed map.
fn run_here(script: &Script, map: Map, inputs: Inputs, budget: Budget) -> (Output, Result<Map, Failure>) {
    let host = Rc::new(Host::new(map, inputs, budget));
    let result = sandbox::execute(script, &host);
    (host.output.take(), result.map(|()| host.map().clone()))
}

pub(super) fn run(
    script: &Script,
    map: &mut Map,
    inputs: Inputs,
    limits: Limits,
    progress: &Progress,
) -> (Output, Result<()>) {
    match run_and_watch(script, map.clone(), inputs, limits, progress) {
        Ok((output, Ok(changed))) => {
            *map = changed;
            map.pack_custom_planes();
            (output, Ok(()))
        }
        Ok((output, Err(failure))) => (output, Err(script.error(failure.line, failure.cause))),
        Err(error) => (Output::default(), Err(error)),
    }
}

fn run_and_watch(
    script: &Script,
    map: Map,
    mut inputs: Inputs,
    limits: Limits,
    progress: &Progress,
) -> Result<(Output, Result<Map, Failure>)> {
    progress.check_cancelled()?;
    inputs.values = script.complete_values(&inputs.values).map_err(|cause| script.error(None, cause))?;
    let must_stop = Arc::new(AtomicBool::new(false));
    let budget = Budget::new(limits, Arc::clone(&must_stop));
    let (sender, receiver) = mpsc::channel();
    let own_script = script.clone();
    // Sending fails only if the run was given up, and then nobody wants its result.
    let thread = spawn(script, move || drop(sender.send(run_here(&own_script, map, inputs, budget))))?;
    let start = Instant::now();
    loop {
        match receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(finished) => return Ok(finished),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                // The thread ends without a result only by a panic, which joining passes on.
                join(thread);
                return Err(Cancelled.into());
            }
        }
        if progress.check_cancelled().is_err() {
            must_stop.store(true, Ordering::Relaxed);
            return Err(Cancelled.into());
        }
        if start.elapsed() > limits.time {
            must_stop.store(true, Ordering::Relaxed);
            // The script stops at its next step. If that is long in coming, the thread is left to end by itself.
            let out_of_time = || script.error(None, ScriptError::OutOfTime(limits.time.as_secs()));
            return receiver.recv_timeout(GRACE).map_err(|_| out_of_time());
        }
    }
}
