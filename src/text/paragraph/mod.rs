//! Sets a paragraph: shapes its spans, chooses where its lines break, and draws the lines.

mod breaking;
mod breakpoints;
mod drawing;
mod justifying;
mod shaping;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use self::breaking::{Breaker, Goal};
use self::breakpoints::Break;
pub use self::breakpoints::Hyphenation;
pub use self::drawing::Line;
use self::justifying::justify;
use self::shaping::{ShapedText, TextUnit, UnitGlyph};
use super::markdown::{Content, Dialect, Reader};
use super::{Align, Fonts, ShapedGlyph, TextStyle, append};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};

/// The usual distance between baselines, in ems.
const LEADING: f64 = 1.3;

#[derive(Debug, Clone)]
pub enum Span {
    /// Text in one style. A line feed in it starts a new line.
    Text(String, TextStyle),
    /// A small drawing, which is centred on the capitals, and the text that stands for it when it is copied.
    Symbol(Arc<Frame>, String, TextStyle),
}

#[derive(Debug, Clone)]
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// The distance from one baseline to the next.
    pub leading: Mm,
    pub align: Align,
}

/// How lines are filled. By default they are ragged, and words stay whole.
#[derive(Debug, Clone, Copy, Default)]
pub struct LineOptions {
    pub justified: bool,
    pub hyphenation: Option<Hyphenation>,
}

impl Paragraph {
    /// Makes a paragraph of text in one style, ragged right.
    pub fn plain(text: &str, style: TextStyle) -> Self {
        Self {
            spans: vec![Span::Text(text.to_owned(), style)],
            leading: style.size * LEADING,
            align: Align::Left,
        }
    }

    /// Makes a paragraph of a phrase of the wording. What stands between `**stars**` gets the `strong` style.
    pub fn from_phrase(phrase: &str, style: TextStyle, strong: TextStyle) -> Self {
        let mut spans = Vec::new();
        for inline in Reader::new(phrase, Dialect::Phrase).inlines() {
            if let Content::Text(text) = inline.content {
                spans.push(Span::Text(text.into_string(), if inline.emphasis.bold { strong } else { style }));
            }
        }
        Self { spans, leading: style.size * LEADING, align: Align::Left }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Draws the whole paragraph as one frame, `width` wide and one leading tall for each line.
    pub fn set(&self, fonts: &Fonts, width: Mm) -> Frame {
        let lines = self.lines(fonts, width, LineOptions::default());
        let mut frame = Frame::new(Size::new(width, self.leading * lines.len() as f64));
        for (index, line) in lines.into_iter().enumerate() {
            append(&mut frame, line.frame, Point::new(Mm::ZERO, self.leading * index as f64));
        }
        frame
    }

    /// Breaks the paragraph into lines that are as even as possible. A word wider than `width` is broken too.
    pub fn lines(&self, fonts: &Fonts, width: Mm, setting: LineOptions) -> Vec<Line> {
        let goal = match (setting.justified, self.align) {
            (true, _) => Goal::Justified,
            (false, Align::Centre) => Goal::Balanced,
            (false, _) => Goal::Ragged,
        };
        self.break_into_lines(fonts, width, &[], setting, goal)
    }

    /// Breaks the paragraph as a drawing program does, by filling each line with as many words as fit.
    ///
    /// The first lines have the widths in `narrower`. One of them that has no room for the next word stays empty.
    pub fn first_fit_lines(&self, fonts: &Fonts, width: Mm, narrower: &[Mm], justified: bool) -> Vec<Line> {
        self.break_into_lines(
            fonts,
            width,
            narrower,
            LineOptions { justified, hyphenation: None },
            Goal::FirstFit,
        )
    }

    fn break_into_lines(
        &self,
        fonts: &Fonts,
        width: Mm,
        narrower: &[Mm],
        setting: LineOptions,
        goal: Goal,
    ) -> Vec<Line> {
        let shaped = ShapedText::new(&self.spans, fonts);
        let units = shaped.units(&self.spans);
        let hyphens: Vec<_> =
            self.spans.iter().map(|span| fonts.word("-", span.style().face, false)).collect();
        let hyphen_after = |unit: &TextUnit| hyphen(unit, hyphens[unit.span], self.spans[unit.span].style());
        let hyphen_width = |unit: &TextUnit| hyphen_after(unit).map_or(Mm::ZERO, |hyphen| hyphen.width);
        let breaks = possible_breaks(&shaped, setting.hyphenation, goal);
        let chosen_lines = Breaker::new(&units, width).choose(breaks, &hyphen_width, goal, narrower);

        // Right-to-left text is flush right. A single line is not, since it may label something on its left.
        let is_mirrored =
            shaped.directions.starts_on_the_right() && goal != Goal::FirstFit && chosen_lines.len() > 1;
        let align = if is_mirrored && self.align == Align::Left { Align::Right } else { self.align };
        let baseline = (self.leading + self.cap_height(fonts)) / 2.0;

        let mut lines = Vec::with_capacity(chosen_lines.len());
        for chosen in chosen_lines {
            let width = narrower.get(lines.len()).copied().unwrap_or(width);
            let broken_at = units.get(chosen.units.end).filter(|_| chosen.ending == Break::Anywhere);
            let too_long_word = broken_at.map(|unit| word_at(&shaped.text, unit.byte).to_owned());
            let mut units = units[chosen.units.clone()].to_vec();
            if chosen.ending == Break::Syllable
                && let Some(hyphen) = units.last().and_then(hyphen_after)
            {
                units.push(hyphen);
            }
            shaped.directions.reorder(&mut units, |unit| unit.byte);
            let gained = if setting.justified { justify(&mut units, &chosen, width, goal) } else { Mm::ZERO };
            let left = (width - chosen.width - gained) * align.share();
            let mut line = Line {
                frame: Frame::new(Size::new(width, self.leading)),
                ends_inside_word: !matches!(chosen.ending, Break::Forced | Break::Space | Break::Tie),
                ends_paragraph: chosen.ending == Break::Forced,
                too_long_word,
                spans: Vec::new(),
            };
            line.draw(&units, &self.spans, Point::new(left, baseline));
            lines.push(line);
        }
        lines
    }

    /// Returns the range from the least width that breaks no word to the width at which no line wraps.
    pub fn widths(&self, fonts: &Fonts) -> Range<Mm> {
        let shaped = ShapedText::new(&self.spans, fonts);
        let units = shaped.units(&self.spans);
        let breaker = Breaker::new(&units, Mm::ZERO);
        let breaks = possible_breaks(&shaped, None, Goal::Ragged);
        let breaks_up_to = |worst| breaks.iter().copied().filter(|(_, kind)| *kind <= worst).collect();
        breaker.widest_line(breaks_up_to(Break::Space))..breaker.widest_line(breaks_up_to(Break::Forced))
    }

    /// Returns the height of the tallest capitals of any span. Each line centres capitals of this height.
    pub fn cap_height(&self, fonts: &Fonts) -> Mm {
        let heights = self.spans.iter().map(|span| fonts.cap_height(span.style()));
        heights.fold(Mm::ZERO, Mm::max)
    }
}

impl Span {
    fn style(&self) -> TextStyle {
        let (Self::Text(_, style) | Self::Symbol(_, _, style)) = self;
        *style
    }
}

/// The word round a byte of `text`, or as much of it as a message can show.
fn word_at(text: &str, byte: usize) -> &str {
    const MOST_BYTES: usize = 100;
    let near =
        text.floor_char_boundary(byte.saturating_sub(MOST_BYTES))..text.ceil_char_boundary(byte + MOST_BYTES);
    let before = text[near.start..byte].rsplit(char::is_whitespace).next().unwrap_or_default();
    let after = text[byte..near.end].split(char::is_whitespace).next().unwrap_or_default();
    &text[byte - before.len()..byte + after.len()]
}

/// Returns every byte offset at which a line may end.
fn possible_breaks(shaped: &ShapedText, hyphenation: Option<Hyphenation>, goal: Goal) -> Vec<(usize, Break)> {
    let mut breaks = match goal {
        Goal::FirstFit => breakpoints::at_any_space(&shaped.text),
        _ => breakpoints::between_words(&shaped.text),
    };
    if let Some(language) = hyphenation {
        let offsets = breakpoints::between_syllables(&shaped.text, language);
        // A word in which the writer has typed a break breaks only there.
        let word_start = |at: usize| shaped.text[..at].rfind(char::is_whitespace);
        let typed = BTreeSet::from_iter(shaped.typed_breaks.iter().map(|(at, _)| word_start(*at)));
        let is_free = |at: &usize| typed.is_empty() || !typed.contains(&word_start(*at));
        breaks.extend(offsets.into_iter().filter(is_free).map(|at| (at, Break::Syllable)));
    }
    breaks.extend(&shaped.typed_breaks);
    breaks
}

/// Makes the hyphen that follows `unit` at the end of a line. `shaped` is a hyphen in that unit's face.
fn hyphen<'a>(unit: &TextUnit, shaped: &'a [ShapedGlyph], style: TextStyle) -> Option<TextUnit<'a>> {
    let ShapedGlyph { font, glyph } = shaped.first()?;
    Some(TextUnit {
        span: unit.span,
        byte: unit.byte,
        width: style.size * f64::from(glyph.advance),
        is_space: false,
        is_wide: false,
        glyph: Some(UnitGlyph { font, glyph, text: "-" }),
    })
}

#[cfg(test)]
mod tests;
