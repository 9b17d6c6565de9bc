//! Puts accents on their letters, where a font does not.

use skrifa::MetadataProvider;
use skrifa::instance::Size;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use super::shaper::Letter;
use crate::geometry::Mm;

/// In ems, between a letter and its accent.
const GAP: Mm = Mm(0.06);
/// The combining classes of a horn, of marks at a corner, and of those that span two letters.
const OFF_CENTRE: [u8; 5] = [216, 228, 232, 233, 234];

/// Whether it is a mark that may go on a letter of any alphabet.
pub fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{487}' | '\u{1DC0}'..='\u{1DFF}')
}

/// `cluster` is the glyphs of `text`: a letter, and perhaps accents from its own font or another.
pub fn seat(cluster: &mut [Letter], text: &str) {
    let [base, accents @ ..] = cluster else { return };
    let is_centred = |it| is_accent(it) && !OFF_CENTRE.contains(&canonical_combining_class(it));
    if accents.is_empty() || text.nfd().nth(1).is_none() || !text.nfd().skip(1).all(is_centred) {
        return;
    }
    let is_loose =
        |accent: &Letter, base: &Letter| accent.font != base.font || accent.glyph.offset == (0.0, 0.0);
    let is_above = |it| canonical_combining_class(it) == 230;
    if text.nfd().any(is_above) && accents.iter().all(|accent| is_loose(accent, base)) {
        drop_dot(base);
    }
    let Some(ink) = base.font.ink(base.glyph.id) else { return };
    let ink = ink.moved(Mm(base.glyph.offset.0.into()), Mm(base.glyph.offset.1.into()));
    let angle = base.font.face().metrics(Size::unscaled(), base.font.location()).italic_angle;
    let mut top = ink.y;
    let mut bottom = ink.bottom();
    let mut pen = Mm(base.glyph.advance.into());
    for accent in accents {
        let Some(own) = accent.font.ink(accent.glyph.id) else { continue };
        // A font may anchor the stress of ї as that of і, among its dots.
        let is_buried = text.starts_with(['ї', 'Ї', 'ё', 'Ё'])
            && own.centre().y < Mm::ZERO
            && own.bottom() + Mm(accent.glyph.offset.1.into()) > top + GAP;
        if is_buried || is_loose(accent, base) {
            let down = match own {
                _ if own.y < Mm(-0.45) && own.bottom() < Mm(-0.35) => top - GAP - own.bottom(),
                _ if own.y > Mm(0.02) => bottom + GAP - own.y,
                // It touches its letter, or strikes it through.
                _ => Mm::ZERO,
            };
            let lean = (own.centre().y + down - ink.centre().y) * f64::from(angle).to_radians().tan();
            let across = ink.centre().x + lean - own.centre().x - pen;
            accent.glyph.offset = (across.0 as f32, down.0 as f32);
            accent.glyph.advance = 0.0;
        }
        let placed = own.moved(Mm::ZERO, Mm(accent.glyph.offset.1.into()));
        top = top.min(placed.y);
        bottom = bottom.max(placed.bottom());
        pen += Mm(accent.glyph.advance.into());
    }
}

/// An accent takes the place of the dot of an i or a j.
fn drop_dot(Letter { font, glyph }: &mut Letter) {
    let pairs = [('i', 'ı'), ('і', 'ı'), ('j', 'ȷ'), ('ј', 'ȷ')];
    let pair = pairs.into_iter().find(|(dotted, _)| font.glyph(*dotted) == Some(glyph.id));
    let dotless = pair.and_then(|(_, dotless)| font.glyph(dotless)).filter(|id| font.ink(*id).is_some());
    glyph.id = dotless.unwrap_or(glyph.id);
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
