//! Shapes text in one font.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};

use crate::frame::{Font, Glyph};

/// A glyph in its font. Those of one cluster start at one byte of the text, and only the last has any length.
#[derive(Debug, Clone, PartialEq)]
pub struct Letter {
    pub font: Font,
    pub glyph: Glyph,
}

impl Letter {
    pub fn byte(&self) -> usize {
        self.glyph.text.start as usize
    }

    /// What it stands for of `text`, from which it was shaped.
    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.byte()..self.glyph.text.end as usize]
    }
}

/// What a font is asked to do beyond the usual.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Features {
    /// Without them, text copied from a PDF is spelled as it was written.
    pub ligatures: bool,
    pub lining_figures: bool,
    pub small_capitals: bool,
}

/// Text of one script and one direction.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub script: Script,
    pub direction: Direction,
    pub language: Option<&'a Language>,
}

/// One font, with its shaping plans made once.
pub struct Shaper {
    pub font: Font,
    pub features: Features,
    /// Extra space on each side of a hyphen, in ems.
    hyphen_bearing: f32,
    plans: RwLock<Vec<Arc<ShapePlan>>>,
}

impl Shaper {
    pub fn new(font: Font, features: Features) -> Self {
        Self { font, features, hyphen_bearing: 0.0, plans: RwLock::default() }
    }

    pub fn with_hyphen_bearing(self, hyphen_bearing: f32) -> Self {
        Self { hyphen_bearing, ..self }
    }

    /// In the order of reading, each with no length yet. `None` if a character would not show.
    pub fn shape(&self, passage: Passage, part: Range<usize>) -> Option<Vec<Letter>> {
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
        let options = ShapeOptions::new().plan(Some(&plan)).features(&features);
        harfrust::shape(&ShaperFont::new(self.font.tables()), &mut buffer, options).ok()?;
        if passage.direction == Direction::RightToLeft {
            buffer.reverse_clusters();
        }

        let ems = |units: i32| (f64::from(units) / self.font.units_per_em()) as f32;
        let mut letters = Vec::with_capacity(buffer.len());
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let rest = &passage.text[info.cluster as usize..];
            let bearing = if rest.starts_with('-') { self.hyphen_bearing } else { 0.0 };
            // An option's `--` must not read as a dash.
            let is_parted = rest.starts_with("--") && !self.features.ligatures;
            let glyph = Glyph {
                id: u16::try_from(info.glyph_id).ok().filter(|id| *id != 0)?,
                advance: ems(position.x_advance) + bearing + if is_parted { 0.1 - bearing } else { bearing },
                offset: (ems(position.x_offset) + bearing, -ems(position.y_offset)),
                text: info.cluster..info.cluster,
            };
            letters.push(Letter { font: self.font.clone(), glyph });
        }
        let mut clusters = letters.chunk_by(|a, b| a.byte() == b.byte());
        let has_blank = self.font.is_own() && clusters.any(|cluster| self.is_blank(passage.text, cluster));
        (!has_blank).then_some(letters)
    }

    /// A ligature may rightly leave a cluster empty, but then the character has ink when it stands alone.
    fn is_blank(&self, text: &str, cluster: &[Letter]) -> bool {
        let first = text[cluster[0].byte()..].chars().next().unwrap_or(' ');
        !(first.is_whitespace() || first.is_control())
            && cluster.iter().all(|letter| self.font.ink(letter.glyph.id).is_none())
            && self.font.glyph(first).and_then(|id| self.font.ink(id)).is_none()
    }

    fn plain_equivalent(&self, character: char) -> char {
        match character {
            '\u{2010}' | '\u{2011}' if self.font.glyph('\u{2010}').is_none() => '-',
            '\u{1680}' | '\u{2028}' | '\u{2029}' => ' ',
            _ if character.is_control() => ' ',
            _ => character,
        }
    }

    fn features_for(&self, script: Script) -> Vec<Feature> {
        let Features { ligatures, lining_figures, small_capitals } = self.features;
        // Other scripts cannot be spelled without theirs.
        let is_unjoined = !ligatures && [Script::LATIN, Script::CYRILLIC, Script::GREEK].contains(&script);
        let all = [
            (is_unjoined, b"liga", 0),
            (is_unjoined, b"calt", 0),
            (lining_figures, b"lnum", 1),
            (small_capitals, b"smcp", 1),
        ];
        let wanted = all.into_iter().filter(|(is_wanted, ..)| *is_wanted);
        wanted.map(|(_, tag, value)| Feature::new(Tag::new(tag), value, ..)).collect()
    }

    fn plan(
        &self,
        Passage { script, direction, language, .. }: Passage,
        features: &[Feature],
    ) -> Arc<ShapePlan> {
        let is_it = |plan: &&Arc<ShapePlan>| (plan.script(), plan.direction()) == (Some(script), direction);
        if let Some(known) = self.plans.read().unwrap_or_else(PoisonError::into_inner).iter().find(is_it) {
            return known.clone();
        }
        let plan = Arc::new(ShapePlan::new(self.font.tables(), direction, Some(script), language, features));
        self.plans.write().unwrap_or_else(PoisonError::into_inner).push(plan.clone());
        plan
    }
}
