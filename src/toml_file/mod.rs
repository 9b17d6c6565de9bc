//! Reads kit, config, printer and vendor files. They share this reader, so that all forgive the same slips.

mod entry;
mod keys;

use toml::de::DeTable;

pub use self::entry::Entry;
pub use self::keys::Schema;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};

pub const FORMAT: u8 = 1;
const BACKSLASH_HINT: &str = "write a path with /, or put text that holds \\ between single quotes: '…'";

/// Replaces unusual spaces by plain ones, if the file does not parse with them. Text that is copied from a
/// web page often has non-breaking spaces.
pub fn with_plain_spaces(source: Source) -> Source {
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if source.text.contains(is_odd_space) && DeTable::parse(&source.text).is_err() {
        return Source { text: source.text.replace(is_odd_space, " "), ..source };
    }
    source
}

/// An error points at its place in `source`, and has a hint if the slip is a common one.
pub fn parse(source: &Source) -> Result<DeTable<'_>> {
    DeTable::parse(&source.text).map(toml::Spanned::into_inner).map_err(|error| {
        let mut found = source.error(error.span().unwrap_or(0..0), error.message());
        let line = found.place.as_ref().map_or("", |place| &place.line_text);
        found.hint = syntax_hint(error.message(), line).map(str::to_owned);
        found
    })
}

/// A hint for the slips that pasting, word processors and Windows paths cause.
fn syntax_hint(message: &str, line: &str) -> Option<&'static str> {
    if message.starts_with("duplicate key") {
        // The file that `init` writes has every heading already, so a pasted example repeats one.
        Some("this is further up the file too: make your change there, and delete this line")
    } else if line.contains(['“', '”', '„', '‘', '’']) || line.contains("= «") {
        Some("put text between straight quotes: \"…\"")
    } else if line.contains('\\') {
        Some(BACKSLASH_HINT)
    } else if line.contains('\u{A0}') {
        Some("this line holds a non-breaking space: type a plain one")
    } else {
        None
    }
}

/// The entries of a file that has no error in its keys or its `format`.
pub struct Entries<'a> {
    pub source: &'a Source,
    pub all: Vec<Entry<'a>>,
}

impl Schema<'_> {
    /// Every known entry of `document`, which was parsed from `source`. All else is reported as an error.
    /// A file of a newer format gets only the error that it is newer, since its keys may well be right.
    pub fn entries<'a>(
        &self,
        source: &Source,
        document: &'a DeTable<'a>,
        diagnostics: &Diagnostics,
    ) -> Vec<Entry<'a>> {
        let is_format = |name: &str| name.eq_ignore_ascii_case("format");
        let format = document.iter().find(|(name, _)| is_format(name.get_ref()));
        if let Some(entry) = format.map(|(_, value)| Entry { key: "format", value }) {
            match entry.number() {
                Some(newer) if newer > FORMAT.into() => {
                    let message = format!("this file has format {newer}, and needs a newer trikit");
                    let hint = format!("trikit {} reads format {FORMAT}", env!("CARGO_PKG_VERSION"));
                    diagnostics.error_at(source, entry.span(), Diagnostic::new(message).hint(hint));
                    return Vec::new();
                }
                number if number == Some(FORMAT.into()) => {}
                _ => {
                    let message = format!("unknown format: `format` needs to be {FORMAT}");
                    let hint = format!("write format = {FORMAT}");
                    diagnostics.error_at(source, entry.span(), Diagnostic::new(message).hint(hint));
                }
            }
        }
        self.collect(source, document, diagnostics)
    }

    /// Parses a short file, and hands its entries to `understand`. Only the first error is reported.
    pub fn read<T>(&self, source: Source, understand: impl FnOnce(&Entries) -> Result<T>) -> Result<T> {
        self.read_short(source, true, understand)
    }

    /// Like [`Self::read`], for a kind of file that states no version and may have another use for `format`.
    pub fn read_unversioned<T>(
        &self,
        source: Source,
        understand: impl FnOnce(&Entries) -> Result<T>,
    ) -> Result<T> {
        self.read_short(source, false, understand)
    }

    fn read_short<T>(
        &self,
        source: Source,
        is_versioned: bool,
        understand: impl FnOnce(&Entries) -> Result<T>,
    ) -> Result<T> {
        let source = &with_plain_spaces(source);
        let document = parse(source)?;
        let diagnostics = &Diagnostics::default();
        let all = if is_versioned {
            self.entries(source, &document, diagnostics)
        } else {
            self.collect(source, &document, diagnostics)
        };
        if let Some(first) = diagnostics.errors().into_iter().next() {
            return Err(first);
        }
        understand(&Entries { source, all })
    }
}

impl<'a> Entries<'a> {
    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.all.iter().copied().find(|entry| entry.key == key)
    }

    /// The value of `key`, if it is there. An error points at that value.
    pub fn read<T>(&self, key: &str, understand: impl FnOnce(Entry<'a>) -> Result<T>) -> Result<Option<T>> {
        let read =
            |entry: Entry<'a>| understand(entry).map_err(|error| self.source.locate(entry.span(), error));
        self.get(key).map(read).transpose()
    }
}
