//! Notes what goes wrong while text is set, and tells of it afterwards: characters that the fonts lack, fonts
//! that may not be embedded, and text that had too little room.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{MutexGuard, PoisonError};

use super::Fonts;
use crate::diagnostic::{Diagnostic, quoted};
use crate::frame::Font;
use crate::geometry::Mm;

/// The most characters that one warning lists.
const MOST_LISTED: usize = 12;

/// A character that a font was asked for, and does not have or leaves blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingGlyph {
    /// The user's font lacks it, so a built-in font stood in.
    InCustomFont(char),
    /// No font has it, so a box stood in.
    InEveryFont(char),
    /// The font draws it in colour, and only outlines can be printed.
    Coloured(char),
}

#[derive(Default)]
pub struct Notes {
    missing: BTreeSet<MissingGlyph>,
    /// The files of the fonts that may not be embedded, and so are drawn as outlines.
    outlined: BTreeSet<PathBuf>,
    /// Each text that was shrunk below the reading size, with the least size at which it was set.
    small: BTreeMap<String, Mm>,
    /// Each text that was cut short, with the number of its characters that fit.
    cut: BTreeMap<String, usize>,
}

impl Fonts {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the characters that the fonts have lacked so far.
    pub fn missing_glyphs(&self) -> Vec<MissingGlyph> {
        self.notes().missing.iter().copied().collect()
    }

    pub(super) fn note_missing(&self, glyph: MissingGlyph) {
        self.notes().missing.insert(glyph);
    }

    pub fn note_small(&self, text: &str, size: Mm) {
        let mut notes = self.notes();
        let least = notes.small.entry(text.to_owned()).or_insert(size);
        *least = size.min(*least);
    }

    pub(super) fn note_cut(&self, text: &str, fitting: usize) {
        let mut notes = self.notes();
        let fewest = notes.cut.entry(text.to_owned()).or_insert(fitting);
        *fewest = fitting.min(*fewest);
    }

    /// Notes that text was set in `font`, in case it is the system's or its licence forbids embedding it.
    pub(super) fn note_use(&self, font: &Font) {
        let Some(file) = font.file() else { return };
        if font.is_system() {
            self.system().fonts.note_use(&file.to_string_lossy());
        }
        if !font.may_be_embedded() {
            self.notes().outlined.insert(file.into());
        }
    }

    /// The misprints among the characters of `words`, which must have been shaped.
    pub fn misprints_in(&self, words: &str) -> Vec<Diagnostic> {
        let missing = &self.notes().missing;
        if missing.is_empty() {
            return Vec::new();
        }
        let kinds = |character| [MissingGlyph::InEveryFont(character), MissingGlyph::Coloured(character)];
        let found: BTreeSet<_> =
            words.chars().flat_map(kinds).filter(|glyph| missing.contains(glyph)).collect();
        // The cards that lack a character then share one error.
        found.into_iter().take(MOST_LISTED).flat_map(|glyph| missing_glyph_warnings([glyph])).collect()
    }

    /// Returns the warnings so far. Call it after all text has been set.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = missing_glyph_warnings(self.missing_glyphs());
        let notes = self.notes();
        for file in &notes.outlined {
            let message = "this font's licence bits forbid embedding a part of it, so a PDF has its outlines";
            let hint =
                "it prints the same, but cannot be copied or searched. See that its licence allows this use";
            warnings.push(Diagnostic::new(message).in_file(file).hint(hint));
        }
        for (text, size) in &notes.small {
            let message = format!(
                "{} fits its place only at {:.1} pt, which is hard to read",
                quoted(text),
                size.to_pt()
            );
            warnings.push(Diagnostic::new(message).hint("shorten it, or print at a larger size"));
        }
        for (text, fitting) in &notes.cut {
            let message = format!("{} is too long for its place, and would be cut short", quoted(text));
            let hint =
                format!("shorten it: even in the smallest type, only about {fitting} characters fit there");
            warnings.push(Diagnostic::new(message).hint(hint).misprint());
        }
        warnings
    }
}

fn missing_glyph_warnings(glyphs: impl IntoIterator<Item = MissingGlyph>) -> Vec<Diagnostic> {
    let mut replaced = Vec::new();
    let mut boxed = Vec::new();
    let mut coloured = Vec::new();
    for glyph in glyphs {
        match glyph {
            MissingGlyph::InCustomFont(character) => replaced.push(character),
            MissingGlyph::InEveryFont(character) => boxed.push(character),
            MissingGlyph::Coloured(character) => coloured.push(character),
        }
    }
    boxed.retain(|character| !coloured.contains(character));
    let mut warnings = Vec::new();
    if !replaced.is_empty() {
        let list = list_characters(&replaced);
        warnings.push(Diagnostic::new(format!(
            "the kit's font has no glyph for {list}: a built-in font stands in"
        )));
    }
    if !boxed.is_empty() {
        let message = format!("no font has a glyph for {}", list_characters(&boxed));
        let hint = "install a font that has it, or list one in the kit file: fonts = [\"name.ttf\"]. \
                    An emoji needs a font of plain outlines, such as Noto Emoji";
        warnings.push(Diagnostic::new(message).hint(hint).misprint());
    }
    if !coloured.is_empty() {
        let message =
            format!("a colour font draws {}, and its colours cannot be printed", list_characters(&coloured));
        let hint = "use a font of plain outlines, or a picture";
        warnings.push(Diagnostic::new(message).hint(hint).misprint());
    }
    warnings
}

fn list_characters(characters: &[char]) -> String {
    let name = |character: &char| format!("{character:?} (U+{:04X})", u32::from(*character));
    let mut names: Vec<_> = characters.iter().take(MOST_LISTED).map(name).collect();
    if characters.len() > MOST_LISTED {
        names.push(format!("{} more", characters.len() - MOST_LISTED));
    }
    names.join(", ")
}
