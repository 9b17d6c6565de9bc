//! Puts accents on their letters where the font does not, or where they come from different fonts.
//!
//! Lengths here are in ems, though they have the type [`Mm`]. The baseline is at zero, and y grows downwards.

use skrifa::MetadataProvider;
use skrifa::instance::Size;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use super::shaper::ShapedGlyph;
use crate::geometry::{Mm, Rect};

/// The space between a letter and its accent.
const GAP: Mm = Mm(0.06);
/// Unicode's combining classes for a horn, for marks at a corner, and for marks that span two letters.
const OFF_CENTRE: [u8; 5] = [216, 228, 232, 233, 234];
/// Unicode's combining class for marks above a letter.
const ABOVE: u8 = 230;

/// Whether a character is a combining mark that may go on a letter of any alphabet.
pub fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{487}' | '\u{1DC0}'..='\u{1DFF}')
}

/// Centres the accents of a letter above or below it. `cluster` holds the glyphs of `text`, the letter first.
pub fn place_accents(cluster: &mut [ShapedGlyph], text: &str) {
    let [base, accents @ ..] = cluster else { return };
    let marks = || text.nfd().skip(1);
    if accents.is_empty() || marks().next().is_none() || !marks().all(is_centred_accent) {
        return;
    }
    let has_mark_above = text.nfd().any(|character| canonical_combining_class(character) == ABOVE);
    if has_mark_above && accents.iter().all(|accent| is_unplaced(accent, base)) {
        drop_dot(base);
    }
    let Some(base_ink) = base.font.ink(base.glyph.id) else { return };
    let base_ink = base_ink.moved(Mm(base.glyph.offset.0.into()), Mm(base.glyph.offset.1.into()));
    let italic_angle = base.font.face().metrics(Size::unscaled(), base.font.location()).italic_angle;
    let slant = f64::from(italic_angle).to_radians().tan();

    // Several accents stack outwards from the letter.
    let mut top = base_ink.y;
    let mut bottom = base_ink.bottom();
    let mut pen = Mm(base.glyph.advance.into());
    for accent in accents {
        let Some(ink) = accent.font.ink(accent.glyph.id) else { continue };
        // A font may put the stress mark of ї where it would be on і, which is among the dots.
        let is_among_dots = text.starts_with(['ї', 'Ї', 'ё', 'Ё'])
            && ink.centre().y < Mm::ZERO
            && ink.bottom() + Mm(accent.glyph.offset.1.into()) > top + GAP;
        if is_among_dots || is_unplaced(accent, base) {
            let down = shift_to_clear(ink, top, bottom);
            let lean = (ink.centre().y + down - base_ink.centre().y) * slant;
            let across = base_ink.centre().x + lean - ink.centre().x - pen;
            accent.glyph.offset = (across.0 as f32, down.0 as f32);
            accent.glyph.advance = 0.0;
        }
        let placed = ink.moved(Mm::ZERO, Mm(accent.glyph.offset.1.into()));
        top = top.min(placed.y);
        bottom = bottom.max(placed.bottom());
        pen += Mm(accent.glyph.advance.into());
    }
}

fn is_centred_accent(character: char) -> bool {
    is_accent(character) && !OFF_CENTRE.contains(&canonical_combining_class(character))
}

/// Whether shaping left an accent where it was drawn, instead of anchoring it to its letter.
fn is_unplaced(accent: &ShapedGlyph, base: &ShapedGlyph) -> bool {
    accent.font != base.font || accent.glyph.offset == (0.0, 0.0)
}

/// Returns how far down an accent must move to lie just above `top` or just below `bottom`. Where the font
/// drew its `ink` shows which of the two it is meant for.
fn shift_to_clear(ink: Rect, top: Mm, bottom: Mm) -> Mm {
    if ink.y < Mm(-0.45) && ink.bottom() < Mm(-0.35) {
        top - GAP - ink.bottom()
    } else if ink.y > Mm(0.02) {
        bottom + GAP - ink.y
    } else {
        // Such an accent is meant to touch its letter, or to strike it through.
        Mm::ZERO
    }
}

/// Swaps a Latin or Cyrillic i or j for its dotless form, so that an accent can take the place of the dot.
fn drop_dot(ShapedGlyph { font, glyph }: &mut ShapedGlyph) {
    let pairs = [('i', 'ı'), ('і', 'ı'), ('j', 'ȷ'), ('ј', 'ȷ')];
    if let Some((_, dotless)) = pairs.into_iter().find(|(dotted, _)| font.glyph(*dotted) == Some(glyph.id))
        && let Some(id) = font.glyph(dotless)
        && font.ink(id).is_some()
    {
        glyph.id = id;
    }
}

#[cfg(test)]
mod tests {
    use crate::frame::{Color, GlyphRun};
    use crate::geometry::Mm;
    use crate::text::{Face, Fonts, TextStyle};

    #[test]
    fn the_stress_of_every_cyrillic_vowel_is_over_it_in_every_face() {
        let fonts = Fonts::new(None);
        for face in [Face::Sans, Face::SansBold, Face::Serif, Face::SerifBold, Face::SerifItalic] {
            for vowel in "аеёиоуыэюяєіїАЕЁИОУЫЭЮЯЄІЇ".chars() {
                let line =
                    fonts.line(&format!("{vowel}\u{301}"), TextStyle::new(face, Mm(1.0), Color::WHITE));
                let inks: Vec<_> = line.runs.iter().flat_map(GlyphRun::inks).collect();
                // A font may have one glyph for both.
                let [.., letter, mark] = inks[..] else { continue };
                let across = mark.centre().x - letter.centre().x;
                let gap = letter.y - mark.bottom();
                assert!(
                    across.abs() < Mm(0.25) && gap > Mm(-0.06) && gap < Mm(0.15),
                    "{vowel} {face:?}: {across}, {gap}"
                );
            }
        }
        assert_eq!(fonts.missing_glyphs(), []);
    }
}
