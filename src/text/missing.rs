//! What to tell of characters that the fonts lack, of fonts that may not be embedded, and of words cut short.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{MutexGuard, PoisonError};

use super::Fonts;
use crate::diagnostic::{Diagnostic, quoted};
use crate::frame::Font;

/// How many characters a warning names.
const SHOWN: usize = 12;

/// A character that a font was asked for, and does not have or leaves blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingGlyph {
    /// A built-in font stood in.
    InCustomFont(char),
    InEveryFont(char),
}

#[derive(Default)]
pub struct Notes {
    missing: BTreeSet<MissingGlyph>,
    outlined: BTreeSet<PathBuf>,
    /// With how many of its characters fit.
    cut: BTreeMap<String, usize>,
}

impl Fonts {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the fonts have lacked so far.
    pub fn missing_glyphs(&self) -> Vec<MissingGlyph> {
        self.notes().missing.iter().copied().collect()
    }

    pub fn note_missing(&self, glyph: MissingGlyph) {
        self.notes().missing.insert(glyph);
    }

    pub(super) fn note_cut(&self, text: &str, fitting: usize) {
        let cut = &mut self.notes().cut;
        cut.entry(text.to_owned()).and_modify(|known| *known = fitting.min(*known)).or_insert(fitting);
    }

    pub fn note_use(&self, font: &Font) {
        if let Some(file) = font.file().filter(|_| !font.may_be_embedded()) {
            self.notes().outlined.insert(file.into());
        }
    }

    /// To be asked after all text has been set.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut replaced = Vec::new();
        let mut missing = Vec::new();
        for glyph in self.missing_glyphs() {
            match glyph {
                MissingGlyph::InCustomFont(character) => replaced.push(character),
                MissingGlyph::InEveryFont(character) => missing.push(character),
            }
        }
        let has_colour = self.own().iter().any(Font::has_colour);
        let cause = has_colour
            .then(|| "a colour font's pictures are not printed: use one with plain outlines".into());
        let replaced = listed(&replaced).map(|list| {
            let message = format!("the kit's font has no glyph for {list}: a built-in font stands in");
            Diagnostic { hint: cause.clone(), ..Diagnostic::new(message) }
        });
        let missing = listed(&missing).map(|list| {
            let cure = || "name a font that has them in the kit file: fonts = [\"name.ttf\"]".into();
            let message = format!("no font has a glyph for {list}: a box stands in");
            Diagnostic { hint: Some(cause.unwrap_or_else(cure)), ..Diagnostic::new(message) }
        });
        let outlined = |file: &PathBuf| {
            Diagnostic::new(
                "this font's licence bits forbid embedding a part of it, so a PDF has its outlines",
            )
            .in_file(file)
            .hint(
                "it prints the same, but cannot be copied or searched. See that its licence allows this use",
            )
        };
        let cut = |(text, fitting): (&String, &usize)| {
            Diagnostic::new(format!("{} is too long for its place, and is cut short", quoted(text)))
                .hint(format!("at a size that can be read, about {fitting} characters fit there"))
        };
        let notes = self.notes();
        let others = notes.outlined.iter().map(outlined).chain(notes.cut.iter().map(cut));
        replaced.into_iter().chain(missing).chain(others).collect()
    }
}

fn listed(characters: &[char]) -> Option<String> {
    let named = characters.iter().take(SHOWN).map(|it| format!("{it:?} (U+{:04X})", u32::from(*it)));
    let more = (characters.len() > SHOWN).then(|| format!("{} more", characters.len() - SHOWN));
    (!characters.is_empty()).then(|| named.chain(more).collect::<Vec<_>>().join(", "))
}
