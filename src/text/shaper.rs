//! Shapes text in one font: picks its glyphs, and places them.

use std::ops::Range;

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};

use crate::frame::{Font, Glyph};
use crate::hash::Cache;

/// A shaped glyph, with its font.
///
/// Several glyphs may together stand for some text, such as a letter with an accent. They form a cluster.
/// Their text ranges all start at the same byte, and only that of the last glyph is not empty.
#[derive(Debug, Clone, PartialEq)]
pub struct ShapedGlyph {
    pub font: Font,
    pub glyph: Glyph,
}

impl ShapedGlyph {
    pub fn byte(&self) -> usize {
        self.glyph.text.start as usize
    }

    /// Returns the part of `text` that the glyph stands for. `text` must be what it was shaped from.
    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.byte()..self.glyph.text.end as usize]
    }
}

/// The optional OpenType features that a font is asked for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// Ligatures are off by default, so that text copied from a PDF is spelled as it was written.
    pub ligatures: bool,
    /// Any others, each by its tag and with its value. If one is set twice, the later counts.
    pub settings: Vec<([u8; 4], u32)>,
}

/// A text, with the script, direction and language in which to shape it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub script: Script,
    pub direction: Direction,
    pub language: Option<&'a Language>,
}

/// One font, with a cache of its shaping plans.
pub struct Shaper {
    pub font: Font,
    pub features: Features,
    /// Extra space on each side of a hyphen, in ems.
    hyphen_bearing: f32,
    plans: Cache<(Script, Direction), ShapePlan>,
}

impl Shaper {
    pub fn new(font: Font, features: Features) -> Self {
        Self { font, features, hyphen_bearing: 0.0, plans: Cache::default() }
    }

    pub fn with_hyphen_bearing(self, hyphen_bearing: f32) -> Self {
        Self { hyphen_bearing, ..self }
    }

    /// Shapes the bytes `part` of a passage, and returns the glyphs in reading order. Their text ranges are
    /// still empty. Returns `None` if the font lacks a character, or has a blank glyph for it.
    pub fn shape(&self, passage: Passage, part: Range<usize>) -> Option<Vec<ShapedGlyph>> {
        let mut buffer = Buffer::new();
        for (at, character) in passage.text[part.clone()].char_indices() {
            buffer.push(self.plain_equivalent(character).into(), (part.start + at) as u32);
        }
        buffer.set_content_type(Some(harfrust::ContentType::Unicode));
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(passage.direction);
        buffer.set_script(Some(passage.script));
        buffer.set_language(passage.language.cloned());
        let features = self.features_for(passage.script);
        let plan = self.plan(passage, &features);
        let options = ShapeOptions::new().plan(Some(plan)).features(&features);
        harfrust::shape(&ShaperFont::new(self.font.tables()), &mut buffer, options).ok()?;
        if passage.direction == Direction::RightToLeft {
            buffer.reverse_clusters();
        }

        let ems = |units: i32| (f64::from(units) / self.font.units_per_em()) as f32;
        let mut letters = Vec::with_capacity(buffer.len());
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let rest = &passage.text[info.cluster as usize..];
            let bearing = if rest.starts_with('-') { self.hyphen_bearing } else { 0.0 };
            // A gap keeps the `--` of a command-line flag from reading as one dash.
            let needs_gap = rest.starts_with("--") && !self.features.ligatures;
            let right_bearing = if needs_gap { 0.1 - bearing } else { bearing };
            // Glyph 0 is what a font gives for a character that it lacks.
            let id = u16::try_from(info.glyph_id).ok().filter(|id| *id != 0)?;
            let glyph = Glyph {
                id,
                advance: ems(position.x_advance) + bearing + right_bearing,
                offset: (ems(position.x_offset) + bearing, -ems(position.y_offset)),
                text: info.cluster..info.cluster,
            };
            letters.push(ShapedGlyph { font: self.font.clone(), glyph });
        }
        let mut clusters = letters.chunk_by(|a, b| a.byte() == b.byte());
        let has_blank = self.font.is_own() && clusters.any(|cluster| self.is_blank(passage.text, cluster));
        if has_blank { None } else { Some(letters) }
    }

    /// Whether a character that should be visible has no ink. A ligature may rightly leave a cluster empty,
    /// so the character must also have no ink when it stands alone.
    fn is_blank(&self, text: &str, cluster: &[ShapedGlyph]) -> bool {
        let first = text[cluster[0].byte()..].chars().next().unwrap_or(' ');
        !(first.is_whitespace() || first.is_control())
            && cluster.iter().all(|letter| self.font.ink(letter.glyph.id).is_none())
            && self.font.glyph(first).and_then(|id| self.font.ink(id)).is_none()
    }

    /// Replaces a character that fonts often lack with a common one that looks the same.
    fn plain_equivalent(&self, character: char) -> char {
        match character {
            '\u{2010}' | '\u{2011}' if self.font.glyph('\u{2010}').is_none() => '-',
            '\u{1680}' | '\u{2028}' | '\u{2029}' => ' ',
            _ if character.is_control() => ' ',
            _ => character,
        }
    }

    fn features_for(&self, script: Script) -> Vec<Feature> {
        let turn_off = |tag| Feature::new(Tag::new(tag), 0, ..);
        let mut features = Vec::new();
        // Other scripts cannot be spelled without their ligatures.
        if !self.features.ligatures && [Script::LATIN, Script::CYRILLIC, Script::GREEK].contains(&script) {
            features.extend([turn_off(b"liga"), turn_off(b"calt")]);
        }
        features.extend(
            self.features.settings.iter().map(|(tag, value)| Feature::new(Tag::new(tag), *value, ..)),
        );
        features
    }

    fn plan(&self, passage: Passage, features: &[Feature]) -> &ShapePlan {
        let Passage { script, direction, language, .. } = passage;
        let make = || ShapePlan::new(self.font.tables(), direction, Some(script), language, features);
        self.plans.get_ref((script, direction), make)
    }
}
