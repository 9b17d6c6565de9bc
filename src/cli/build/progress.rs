//! The progress bar, which shows only on a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::cli::Console;
use crate::press::print::Progress;

pub struct Bar {
    bar: ProgressBar,
    quiet: bool,
}

impl Bar {
    pub fn new(console: &Console) -> Self {
        Self { bar: ProgressBar::hidden().with_finish(ProgressFinish::AndClear), quiet: console.is_quiet() }
    }
}

impl Progress for Bar {
    fn start(&self, files: usize) {
        if files == 0 || self.quiet {
            return;
        }
        let style = ProgressStyle::with_template("Drawing PNG files [{bar:32}] {pos}/{len}");
        self.bar.set_style(style.expect("the template is sound").progress_chars("=> "));
        self.bar.set_length(files as u64);
        // This target draws nothing unless stderr is a terminal.
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.tick();
    }

    fn advance(&self) {
        self.bar.inc(1);
    }
}
