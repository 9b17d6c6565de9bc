//! Results to stdout and diagnostics to stderr, coloured only on a terminal.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::AnsiColor;

use crate::diagnostic::{Diagnostic, Diagnostics, steers_a_terminal, visible};

/// `{style}` turns it on, and `{style:#}` off. It is written as a NUL and a digit, for the console
/// to turn into an escape code, since it lets none through that comes with the text.
#[derive(Debug, Clone, Copy)]
pub enum Style {
    Bold,
    Faint,
    Red,
    Yellow,
    Green,
}

const STYLES: [anstyle::Style; 5] = [
    anstyle::Style::new().bold(),
    anstyle::Style::new().dimmed(),
    AnsiColor::Red.on_default().bold(),
    AnsiColor::Yellow.on_default().bold(),
    AnsiColor::Green.on_default().bold(),
];

impl Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\0{}", if f.alternate() { STYLES.len() } else { *self as usize })
    }
}

/// With its styles as escape codes, and every other control code but tabs and line ends shown as text.
fn for_terminal(text: impl Display) -> String {
    let text = text.to_string();
    let mut shown = String::new();
    let mut signs = text.chars().peekable();
    while let Some(sign) = signs.next() {
        let digit =
            signs.next_if(|next| sign == '\0' && next.is_ascii_digit()).and_then(|it| it.to_digit(10));
        match (sign, digit.map(|digit| STYLES.get(digit as usize))) {
            (_, Some(Some(style))) => shown += &style.to_string(),
            (_, Some(None)) => shown += &anstyle::Reset.to_string(),
            ('\n' | '\t', _) => shown.push(sign),
            _ if steers_a_terminal(sign) => shown += &visible(&sign.to_string()),
            _ => shown.push(sign),
        }
    }
    shown
}

#[derive(Default)]
pub struct Console {
    quiet: AtomicBool,
    /// Why a result could not be written.
    failure: OnceLock<io::Error>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet: quiet.into(), ..Self::default() }
    }

    pub fn set_quiet(&self, quiet: bool) {
        self.quiet.store(quiet, Ordering::Relaxed);
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet.load(Ordering::Relaxed)
    }

    /// Text for people, which `--quiet` holds back. It may carry [`Style`]s.
    pub fn say(&self, text: impl Display) {
        if !self.is_quiet() {
            self.result(text);
        }
    }

    /// What was asked for, such as JSON or a list of faults.
    pub fn result(&self, text: impl Display) {
        self.note(writeln!(anstream::stdout(), "{}", for_terminal(text)));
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

    /// Prints the warnings, and then the errors.
    pub fn report(&self, diagnostics: &Diagnostics) {
        for warning in diagnostics.warnings() {
            self.warn(&warning);
        }
        for error in diagnostics.errors() {
            self.error(&error);
        }
    }

    pub fn warn(&self, warning: &Diagnostic) {
        self.complain(format_args!("{0}warning:{0:#} {warning}", Style::Yellow));
    }

    pub fn error(&self, error: &Diagnostic) {
        self.complain(format_args!("{0}error:{0:#} {error}", Style::Red));
    }

    /// Text for stderr.
    pub fn complain(&self, text: impl Display) {
        let _ = writeln!(anstream::stderr(), "{}", for_terminal(text));
    }
}

/// `1 page`, `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
