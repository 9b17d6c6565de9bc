//! Notes what goes wrong while text is set, and warns of it afterwards: characters that the fonts lack, fonts
//! that may not be embedded, and text that was cut short.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{MutexGuard, PoisonError};

use super::Fonts;
use crate::diagnostic::{Diagnostic, quoted};
use crate::frame::Font;

/// The most characters that one warning lists.
const MOST_LISTED: usize = 12;

/// A character that a font was asked for, and does not have or leaves blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingGlyph {
    /// The user's font lacks it, so a built-in font stood in.
    InCustomFont(char),
    /// No font has it, so a box stood in.
    InEveryFont(char),
}

#[derive(Default)]
pub struct Notes {
    missing: BTreeSet<MissingGlyph>,
    /// The files of the fonts that may not be embedded, and so are drawn as outlines.
    outlined: BTreeSet<PathBuf>,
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

    pub fn note_missing(&self, glyph: MissingGlyph) {
        self.notes().missing.insert(glyph);
    }

    pub(super) fn note_cut(&self, text: &str, fitting: usize) {
        let mut notes = self.notes();
        let fewest = notes.cut.entry(text.to_owned()).or_insert(fitting);
        *fewest = fitting.min(*fewest);
    }

    /// Notes that text was set in `font`, in case its licence forbids embedding it.
    pub fn note_use(&self, font: &Font) {
        if let Some(file) = font.file()
            && !font.may_be_embedded()
        {
            self.notes().outlined.insert(file.into());
        }
    }

    /// Returns the warnings so far. Call it after all text has been set.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.missing_glyph_warnings();
        let notes = self.notes();
        for file in &notes.outlined {
            let message = "this font's licence bits forbid embedding a part of it, so a PDF has its outlines";
            let hint =
                "it prints the same, but cannot be copied or searched. See that its licence allows this use";
            warnings.push(Diagnostic::new(message).in_file(file).hint(hint));
        }
        for (text, fitting) in &notes.cut {
            let message = format!("{} is too long for its place, and is cut short", quoted(text));
            let hint = format!("at a size that can be read, about {fitting} characters fit there");
            warnings.push(Diagnostic::new(message).hint(hint));
        }
        warnings
    }

    fn missing_glyph_warnings(&self) -> Vec<Diagnostic> {
        const COLOUR_HINT: &str = "a colour font's pictures are not printed: use one with plain outlines";
        const FONT_HINT: &str = "name a font that has them in the kit file: fonts = [\"name.ttf\"]";
        let mut replaced = Vec::new();
        let mut boxed = Vec::new();
        for glyph in self.missing_glyphs() {
            match glyph {
                MissingGlyph::InCustomFont(character) => replaced.push(character),
                MissingGlyph::InEveryFont(character) => boxed.push(character),
            }
        }
        let has_colour_font = self.own().iter().any(Font::has_colour);
        let mut warnings = Vec::new();
        if !replaced.is_empty() {
            let list = list_characters(&replaced);
            let warning =
                Diagnostic::new(format!("the kit's font has no glyph for {list}: a built-in font stands in"));
            warnings.push(if has_colour_font { warning.hint(COLOUR_HINT) } else { warning });
        }
        if !boxed.is_empty() {
            let list = list_characters(&boxed);
            let warning = Diagnostic::new(format!("no font has a glyph for {list}: a box stands in"));
            warnings.push(warning.hint(if has_colour_font { COLOUR_HINT } else { FONT_HINT }));
        }
        warnings
    }
}

fn list_characters(characters: &[char]) -> String {
    let name = |character: &char| format!("{character:?} (U+{:04X})", u32::from(*character));
    let mut names: Vec<_> = characters.iter().take(MOST_LISTED).map(name).collect();
    if characters.len() > MOST_LISTED {
        names.push(format!("{} more", characters.len() - MOST_LISTED));
    }
    names.join(", ")
}
