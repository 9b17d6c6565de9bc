//! What is wrong with a user's pictures and fonts, which shows only once sizes and words are known.

use crate::art::{Artwork, CardLayout};
use crate::diagnostic::Diagnostic;
use crate::frame::Image;
use crate::geometry::Size;
use crate::plan::{Piece, Plan};
use crate::text::Lack;

const LOWEST_DPI: f64 = 200.0;

/// To be asked after all text has been set.
pub fn about_artwork(art: &Artwork, plan: &Plan) -> Vec<Diagnostic> {
    let (style, card) = (&art.kit.style, CardLayout::new(plan.settings.card));
    let mut pictures = Vec::new();
    if plan.builds(Piece::Cards) {
        pictures.push((&style.back_art, card.back_art().size()));
        pictures.extend(style.suits.iter().map(|suit| (&suit.art, card.suit_art().size())));
    }
    if plan.builds(Piece::Field) {
        pictures.push((&style.field_art, art.field_art_size(plan.settings.field)));
    }
    let mut warnings: Vec<_> =
        pictures.into_iter().filter_map(|(image, size)| coarse(image.as_deref()?, size)).collect();
    warnings.dedup();
    warnings.extend(lacking_glyphs(&art.fonts.lacking()));
    warnings
}

/// A picture covers its place, so its coarser axis sets the resolution.
fn coarse(image: &Image, printed: Size) -> Option<Diagnostic> {
    let (columns, rows) = image.dimensions();
    let inches = [printed.width, printed.height].map(|side| side.to_inches());
    let dpi = (f64::from(columns) / inches[0]).min(f64::from(rows) / inches[1]).floor();
    let [width, height] = inches.map(|side| (side * LOWEST_DPI).ceil());
    let message =
        format!("this picture has only {dpi} dpi at its printed size of {printed} mm, and will look soft");
    let hint =
        format!("for {LOWEST_DPI} dpi it needs {width} × {height} pixels, and it has {columns} × {rows}");
    (dpi < LOWEST_DPI).then(|| Diagnostic::new(message).in_file(image.path()).hint(hint))
}

fn lacking_glyphs(lacks: &[Lack]) -> impl Iterator<Item = Diagnostic> {
    let (mut replaced, mut missing) = (Vec::new(), Vec::new());
    for lack in lacks {
        match *lack {
            Lack::InCustomFont(character) => replaced.push(character),
            Lack::InEveryFont(character) => missing.push(character),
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
