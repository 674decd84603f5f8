//! Progress bars on standard error, which show only where that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

/// Makes a bar for `count` things, which is hidden if there is only one.
pub(super) fn counting(count: u64, things: &str) -> ProgressBar {
    let bar = if count > 1 { ProgressBar::new(count) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"));
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar
}

/// Does `work`, with a bar that follows the progress that it reports.
pub(super) fn following<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const PAUSE: Duration = Duration::from_millis(100);
    let progress = &Progress::default();
    let (is_working, has_ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = counting(100, "%");
            while has_ended.recv_timeout(PAUSE) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                bar.set_position((100.0 * progress.fraction()) as u64);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(is_working);
        result
    })
}
