//! Results to stdout and diagnostics to stderr, coloured only on a terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use anstyle::AnsiColor;

use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Console {
    pub quiet: bool,
    /// Why a result could not be written.
    failure: OnceLock<io::Error>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, ..Self::default() }
    }

    /// Text for people, which `--quiet` holds back. It may carry ANSI styles.
    pub fn say(&self, text: impl Display) {
        if !self.quiet {
            self.result(text);
        }
    }

    /// What was asked for, such as JSON or a list of faults.
    pub fn result(&self, text: impl Display) {
        self.note(writeln!(anstream::stdout(), "{text}"));
    }

    /// Remembers a failed write to stdout. A reader that has gone away has all that it wanted.
    pub fn note(&self, written: io::Result<()>) {
        if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            let _ = self.failure.set(error);
        }
    }

    pub fn failure(&self) -> Option<Diagnostic> {
        let failed = |error| Diagnostic::new(format!("cannot write to standard output: {error}"));
        self.failure.get().map(|error| failed(error).hint("free some space, or send it somewhere else"))
    }

    pub fn warn(&self, warning: &Diagnostic) {
        let style = AnsiColor::Yellow.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {warning}");
    }

    pub fn error(&self, error: &Diagnostic) {
        let style = AnsiColor::Red.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error}");
    }
}

/// `1 page`, `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
