//! Shows the progress of long work as a bar, if stderr is a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::cli::Console;
use crate::press::progress::Progress;

pub struct Bar {
    bar: ProgressBar,
    quiet: bool,
    /// Work with fewer steps than this gets no bar, since it is over before one could be read.
    fewest_steps: usize,
}

impl Bar {
    pub fn new(console: &Console, work: &'static str, fewest_steps: usize) -> Self {
        let bar = ProgressBar::hidden().with_message(work).with_finish(ProgressFinish::AndClear);
        Self { bar, quiet: console.is_quiet(), fewest_steps }
    }
}

impl Progress for Bar {
    fn start(&self, steps: usize) {
        if steps < self.fewest_steps || self.quiet {
            return;
        }
        let style = ProgressStyle::with_template("{msg} [{bar:32}] {pos}/{len}");
        self.bar.set_style(style.expect("the template is sound").progress_chars("=> "));
        self.bar.set_length(steps as u64);
        // This target draws nothing unless stderr is a terminal.
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.tick();
    }

    fn advance(&self) {
        self.bar.inc(1);
    }
}
