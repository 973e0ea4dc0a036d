//! Progress bars. They draw on standard error, and only when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn events(total: i64) -> ProgressBar {
    styled(
        ProgressBar::new(total.unsigned_abs()),
        "{wide_bar} {human_pos}/{human_len} events, {eta} left",
    )
}

pub fn bytes() -> ProgressBar {
    styled(ProgressBar::no_length(), "{spinner} {bytes} ({bytes_per_sec})")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
