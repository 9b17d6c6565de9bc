//! Results to stdout and diagnostics to stderr, coloured only on a terminal.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;

use crate::diagnostic::Diagnostic;

/// A reader that has gone away is no reason to stop, so failed writes are ignored.
#[derive(Debug, Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    /// Text for people, which `--quiet` holds back. It may carry ANSI styles.
    pub fn say(self, text: impl Display) {
        if !self.quiet {
            self.result(text);
        }
    }

    /// What was asked for, such as JSON or a list of faults.
    pub fn result(self, text: impl Display) {
        let _ = writeln!(anstream::stdout(), "{text}");
    }

    pub fn warn(self, warning: &Diagnostic) {
        let style = AnsiColor::Yellow.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {warning}");
    }

    pub fn error(self, error: &Diagnostic) {
        let style = AnsiColor::Red.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error}");
    }
}
