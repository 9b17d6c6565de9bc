//! Errors and warnings, each of which says what is wrong, where, and what to do about it.

mod sink;
mod source;
mod visible;

use std::fmt;
use std::path::{Path, PathBuf};

pub use self::sink::Diagnostics;
pub use self::source::{Source, quoted};
pub use self::visible::{NOT_IN_XML, printable, steers_a_terminal, visible};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// One problem, told to the user as an error or a warning.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub message: String,
    pub hint: Option<String>,
    pub file: Option<PathBuf>,
    pub place: Option<Box<Place>>,
    /// See [`Self::misprint`].
    pub is_misprint: bool,
}

/// A stretch of one line of a text file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    /// The number of the line, counted from 1.
    pub line: usize,
    /// The first character of the stretch, counted from 1.
    pub column: usize,
    /// The number of characters in the stretch.
    pub length: usize,
    /// The text of the line. Of a long line, only the part around the place is kept.
    pub line_text: String,
}

/// What starts a further line of a hint, such as a command to copy.
pub const NEXT_LINE: &str = "\n    ";
/// How many characters of a line are shown before a place, and from it on.
const CONTEXT: usize = 60;

impl Place {
    /// The place of a byte range of `source`, cut short at the end of its first line.
    pub fn of(source: &str, span: std::ops::Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let end = source.floor_char_boundary(span.end.clamp(start, line_end));
        let column = source[line_start..start].chars().count() + 1;
        let shown_from =
            source[line_start..start].char_indices().nth_back(CONTEXT - 1).map_or(0, |(at, _)| at);
        let shown = source[line_start + shown_from..line_end].trim_end();
        Self {
            line: source[..line_start].bytes().filter(|byte| *byte == b'\n').count() + 1,
            column,
            length: source[start..end].chars().count().max(1),
            line_text: shown.chars().take(2 * CONTEXT).collect(),
        }
    }

    /// This place without its text, if that may hold a full path. Editors leave such paths in drawings.
    fn shareable(&self) -> Self {
        let is_path = |word: &str| !word.starts_with("http") && word.split(['/', '\\']).count() > 2;
        let has_path = self.line_text.split(['"', '\'', '(', '<', '>']).any(is_path);
        Self { line_text: if has_path { String::new() } else { self.line_text.clone() }, ..*self }
    }

    /// The line, and the marks that underline the place.
    fn excerpt(&self) -> (String, String) {
        let text = self.line_text.replace(steers_a_terminal, " ");
        let marks = " ".repeat((self.column - 1).min(CONTEXT)) + &"^".repeat(self.length.min(CONTEXT));
        (text, marks)
    }
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, file: None, place: None, is_misprint: false }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Marks a warning about something that can be printed, but not as it was designed. A build refuses
    /// every misprint as an error, unless it is a draft.
    pub fn misprint(mut self) -> Self {
        self.is_misprint = true;
        self
    }

    /// Names the file, unless a more specific one is named already.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    /// Moves this error's file and line into its message, so that it can point at the place that names the
    /// file instead. `named` is the file to blame if the error has none.
    pub fn while_using(self, named: &Path) -> Self {
        let file = self.file.as_deref().unwrap_or(named).display();
        let line = self.place.map(|place| format!(", line {}", place.line)).unwrap_or_default();
        Self {
            message: format!("cannot use `{file}`{line}: {}", self.message),
            file: None,
            place: None,
            ..self
        }
    }

    /// This diagnostic as a file of the build may hold it. Such files are sent to others, so a path that
    /// would show the folders round the user's own is cut down to its last name.
    pub fn shareable(&self) -> Self {
        let cut_quoted_paths = |text: &str| {
            let cut =
                |(index, part)| if index % 2 == 1 { shareable(Path::new(part)) } else { Path::new(part) };
            let parts = text.split('`').enumerate().map(cut);
            Vec::from_iter(parts.map(Path::to_string_lossy)).join("`")
        };
        Self {
            message: cut_quoted_paths(&self.message),
            hint: self.hint.as_deref().map(cut_quoted_paths),
            file: self.file.as_deref().map(|file| shareable(file).to_owned()),
            place: self.place.as_deref().map(|place| place.shareable().into()),
            ..self.clone()
        }
    }

    /// An unknown `what` (a paper, a key, …), with the nearest known name and the full list.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let list = known.join(", ");
        let hint = match nearest(name, known) {
            Some(guess) => format!("did you mean `{guess}`? The choices are {list}"),
            None => format!("the choices are {list}"),
        };
        Self::new(format!("unknown {what} `{name}`")).hint(hint)
    }
}

/// `path` if it stays within the working folder, and otherwise only its last name.
pub fn shareable(path: &Path) -> &Path {
    let leads_out = path.has_root() || path.starts_with("..");
    path.file_name().filter(|_| leads_out).map_or(path, Path::new)
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let best = similarities(name, candidates).max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|(similarity, _)| *similarity > 0.7).map(|(_, candidate)| candidate)
}

/// A hint with the few candidates that are most like `name`, for where there are too many to list.
pub fn nearest_names<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let mut ranked: Vec<_> = similarities(name, candidates).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.dedup();
    let names: Vec<String> = ranked.iter().take(3).map(|(_, name)| format!("`{name}`")).collect();
    if names.is_empty() {
        return "there are no names to choose from".into();
    }
    format!("the nearest names are {}", names.join(", "))
}

fn similarities<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (f64, &'a str)> {
    let short = |text: &str| text.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let name = short(name);
    candidates.into_iter().map(move |candidate| {
        // Jaro and Winkler's measure misses two letters that are swapped in a short name.
        let other = short(candidate);
        let by_edits = strsim::normalized_damerau_levenshtein(&name, &other);
        (strsim::jaro_winkler(&name, &other).max(by_edits), candidate)
    })
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_ref().map(|file| visible(&file.to_string_lossy())), &self.place) {
            (Some(file), Some(at)) => write!(f, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(at)) => write!(f, "line {}: ", at.line)?,
            (None, None) => {}
        }
        f.write_str(&visible(&self.message))?;
        if let Some(place) = self.place.as_ref().filter(|place| !place.line_text.is_empty()) {
            let (text, marks) = place.excerpt();
            write!(f, "\n    | {text}\n    | {marks}")?;
        }
        match &self.hint {
            Some(hint) => {
                write!(f, "\n  hint: {}", Vec::from_iter(hint.split(NEXT_LINE).map(visible)).join(NEXT_LINE))
            }
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_characters_not_bytes() {
        let source = "first\r\n1Ж 2Q\r\n";
        let start = source.find("2Q").unwrap();
        let error = Diagnostic::new("no such suit").in_file("a.txt").at(Place::of(source, start..start + 2));
        assert_eq!(error.to_string(), "a.txt:2:4: no such suit\n    | 1Ж 2Q\n    |    ^^");
    }

    #[test]
    fn a_long_line_is_kept_only_around_the_place() {
        let source = format!("{}Q{}", "Ж".repeat(500), "x".repeat(500));
        let place = Place::of(&source, 1000..1001);
        assert_eq!(place.column, 501);
        assert_eq!(
            place.excerpt(),
            (format!("{}Q{}", "Ж".repeat(60), "x".repeat(59)), format!("{:60}^", ""))
        );
    }

    #[test]
    fn a_shareable_diagnostic_names_no_folder_outside_the_working_one() {
        let error = Diagnostic::new("it is 1/2 as wide").in_file("/home/me/a.png").while_using(Path::new(""));
        let shared = error.in_file("../me/front.svg").hint("see `art/b.png`").shareable();
        assert_eq!(
            shared.to_string(),
            "front.svg: cannot use `a.png`: it is 1/2 as wide\n  hint: see `art/b.png`"
        );
    }

    #[test]
    fn a_shareable_diagnostic_quotes_no_line_with_a_path() {
        for (line, is_quoted) in [
            (r#"<image href="/home/me/a.png"/>"#, false),
            (r#"<g export-filename="C:\Users\Me Myself\a.png">"#, false),
            (r#"<svg xmlns="http://www.w3.org/2000/svg"><image href="art/a.png"/></svg>"#, true),
        ] {
            let shared = Diagnostic::new("wrong").at(Place::of(line, 0..1)).shareable().to_string();
            assert_eq!(shared.contains(line), is_quoted, "{shared}");
        }
    }

    #[test]
    fn an_unknown_name_gets_the_nearest_known_one() {
        let error = Diagnostic::unknown("paper", "Leter", ["a4", "letter", "legal"]);
        assert!(error.hint.unwrap().starts_with("did you mean `letter`?"));
    }
}
