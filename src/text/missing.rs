//! What to tell of characters that the fonts lack.

use super::{Fonts, MissingGlyph};
use crate::diagnostic::Diagnostic;

impl Fonts {
    /// To be asked after all text has been set.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> + use<> {
        let (mut replaced, mut missing) = (Vec::new(), Vec::new());
        for glyph in self.missing_glyphs() {
            match glyph {
                MissingGlyph::InCustomFont(character) => replaced.push(character),
                MissingGlyph::InEveryFont(character) => missing.push(character),
            }
        }
        let warning = |characters: Vec<char>, font: &str, outcome: &str| {
            const SHOWN: usize = 12;
            let named = characters.iter().take(SHOWN).map(|it| format!("{it:?} (U+{:04X})", u32::from(*it)));
            let more = (characters.len() > SHOWN).then(|| format!("{} more", characters.len() - SHOWN));
            let list = named.chain(more).collect::<Vec<_>>().join(", ");
            (!characters.is_empty()).then(|| Diagnostic::new(format!("{font} glyph for {list}: {outcome}")))
        };
        let replaced = warning(replaced, "the kit's font has no", "a built-in font stands in");
        replaced.into_iter().chain(warning(missing, "no font has a", "the printed text goes without"))
    }
}
