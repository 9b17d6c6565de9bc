//! Prints results to stdout and diagnostics to stderr, in colour only on a terminal.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::AnsiColor;

use crate::diagnostic::{Diagnostic, Diagnostics, steers_a_terminal, visible};

/// A style of terminal text. In a format string, `{style}` turns it on and `{style:#}` turns it off.
///
/// It is written as a NUL and a digit, which the console turns into an escape code. Real escape codes would
/// not get through, because the console disarms any that a user's text holds.
#[derive(Debug, Clone, Copy)]
pub enum Style {
    Bold,
    Faint,
    Red,
    Yellow,
    Green,
}

/// In the order of the variants of [`Style`].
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

/// Turns each [`Style`] into an escape code, and spells out all other control codes but tabs and line ends.
fn for_terminal(text: impl Display) -> String {
    let text = text.to_string();
    let mut shown = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '\0'
            && let Some(digit) = characters.next_if(char::is_ascii_digit)
        {
            shown += &match STYLES.get(digit as usize - '0' as usize) {
                Some(style) => style.to_string(),
                None => anstyle::Reset.to_string(),
            };
        } else if steers_a_terminal(character) && !matches!(character, '\n' | '\t') {
            shown += &visible(&character.to_string());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[derive(Default)]
pub struct Console {
    quiet: AtomicBool,
    /// The first error in writing to stdout.
    write_error: OnceLock<io::Error>,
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

    /// Prints text for people, which `--quiet` holds back. It may carry [`Style`]s.
    pub fn say(&self, text: impl Display) {
        if !self.is_quiet() {
            self.result(text);
        }
    }

    /// Prints what was asked for, such as JSON or a list of faults, even under `--quiet`.
    pub fn result(&self, text: impl Display) {
        self.check_write(writeln!(anstream::stdout(), "{}", for_terminal(text)));
    }

    /// Remembers a failed write to stdout. A closed pipe is no error: its reader has all that it wanted.
    pub fn check_write(&self, written: io::Result<()>) {
        if let Err(error) = written
            && error.kind() != ErrorKind::BrokenPipe
        {
            let _ = self.write_error.set(error);
        }
    }

    pub fn write_error(&self) -> Option<Diagnostic> {
        let failed = |error| Diagnostic::new(format!("cannot write to standard output: {error}"));
        self.write_error.get().map(|error| failed(error).hint("free some space, or send it somewhere else"))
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
        self.print_to_stderr(format_args!("{0}warning:{0:#} {warning}", Style::Yellow));
    }

    pub fn error(&self, error: &Diagnostic) {
        self.print_to_stderr(format_args!("{0}error:{0:#} {error}", Style::Red));
    }

    pub fn print_to_stderr(&self, text: impl Display) {
        let _ = writeln!(anstream::stderr(), "{}", for_terminal(text));
    }
}

/// A count with its noun, such as `1 page` or `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
