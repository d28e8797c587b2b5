//! Signs of progress on standard error. They are drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A clock that moves shows that one long step has not hung.
const TICK: Duration = Duration::from_millis(250);

/// Counts up to `total` of these things, until it is dropped.
pub fn bar(total: usize, unit: &str) -> ProgressBar {
    let template = format!("{{spinner}} {{bar:30}} {unit} {{human_pos}} of {{human_len}}, {{eta}} left {{msg}}");
    ticking(ProgressBar::new(total as u64), &template)
}

/// For work of unknown length.
pub fn during<T>(words: &'static str, work: impl FnOnce() -> T) -> T {
    let _shown = ticking(ProgressBar::no_length().with_message(words), "{spinner} {msg}, {elapsed}");
    work()
}

fn ticking(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("our templates are valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(TICK);
    bar
}
