//! Works out how the words of one span are shaped and adorned, whether they are wrapped or not.

use kurbo::Shape as _;
use resvg::usvg::{
    self, AlignmentBaseline, BaselineShift, DominantBaseline, TextDecorationStyle, TextSpan, WritingMode,
};
use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::metrics::Metrics;

use super::settings::{Case, LineHeight, Settings};
use super::typefaces::{Typeface, Typefaces};
use super::{LinePaint, Piece, TextPiece, spans};
use crate::frame::{Color, GlyphRun, Stroke};
use crate::geometry::{Mm, Point, Rect, Transform};
use crate::text::markdown::Emphasis;
use crate::text::{Face, Features, TextStyle, is_accent};

/// The slant that fontconfig gives to a font that has no italic.
const SLANT: Transform = Transform::new([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]);
/// How many ems a stem gains in a font that has no bold.
const THICKENING: f64 = 0.035;
/// The size of small capitals in a font that has none, as in a browser.
const SMALL_CAPITALS: f64 = 0.7;
/// The size of a superscript or a subscript, and how many ems each lies off the line, as in Inkscape.
const SCRIPT_SIZE: f64 = 0.65;
const SUPERSCRIPT_RISE: f64 = 0.4;
const SUBSCRIPT_DROP: f64 = 0.2;

/// A span's style, with what a cell adds to it. Its lengths are in the text's own units.
#[derive(Clone)]
pub struct Lettering<'t> {
    pub style: &'t TextSpan,
    pub(super) settings: Settings,
    emphasis: Emphasis,
    typeface: Typeface,
    face: Face,
    /// The share of its size at which a text is set so that it fits.
    scale: f64,
    /// How far its baseline lies below that of its line, before `scale`.
    drop: Mm,
    /// Whether capitals at a smaller size stand in for the small letters, and for the capitals too.
    shrinks_small_letters: bool,
    shrinks_capitals: bool,
}

/// How far a line reaches from its baseline.
#[derive(Clone, Copy)]
pub struct Extent {
    pub above: Mm,
    pub below: Mm,
}

#[derive(Clone, Copy)]
pub struct Alignment {
    /// The share of a line's spare width that lies to its left: 0, 0.5 or 1.
    pub share: f64,
    pub is_justified: bool,
}

fn font_size(span: &TextSpan) -> Mm {
    Mm(span.font_size().get().into())
}

impl<'t> Lettering<'t> {
    /// `style` is one of the spans of `text`.
    pub fn new(
        typefaces: &Typefaces,
        text: &usvg::Text,
        style: &'t TextSpan,
        mut emphasis: Emphasis,
    ) -> Self {
        let settings = Settings::of(style.font());
        let typeface = typefaces.typeface(style, emphasis);
        let mut features = Vec::new();
        if style.letter_spacing() != 0.0 {
            features.extend([(*b"liga", 0), (*b"clig", 0)]);
        }
        if !style.apply_kerning() {
            features.push((*b"kern", 0));
        }
        if text.writing_mode() == WritingMode::TopToBottom {
            features.push((*b"vert", 1));
        }
        features.extend(&settings.features);
        // Where the font lacks a feature, it is imitated. A fallback font must then not apply it as well.
        let mut is_imitated = |tag: &[u8; 4]| {
            let is_on = features.iter().rfind(|(known, _)| known == tag).is_some_and(|(_, value)| *value > 0);
            let is_imitated = is_on && !typeface.font.has_feature(tag);
            features.retain(|(known, _)| !is_imitated || known != tag);
            is_imitated
        };
        emphasis.superscript |= is_imitated(b"sups");
        emphasis.subscript |= is_imitated(b"subs");
        let shrinks_small_letters = is_imitated(b"smcp");
        let shrinks_capitals = is_imitated(b"c2sc");
        let features = Features { ligatures: true, settings: features };
        let face = typefaces.fonts.designed(typeface.font.clone(), typeface.weight.into(), features);
        let mut lettering = Self {
            style,
            settings,
            emphasis,
            typeface,
            face,
            scale: 1.0,
            drop: Mm::ZERO,
            shrinks_small_letters,
            shrinks_capitals,
        };
        lettering.drop = lettering.baseline_drop(text.writing_mode()) - lettering.baseline_rise(text);
        lettering
    }

    pub fn scaled(&self, scale: f64) -> Self {
        Self { scale, ..self.clone() }
    }

    pub fn text_align(&self) -> Option<Alignment> {
        self.settings.text_align.map(|word| self.alignment(word))
    }

    /// The alignment that `text-anchor` gives if it `is_heeded`, and otherwise that at the start of a line.
    pub fn anchor(&self, is_heeded: bool) -> Alignment {
        self.alignment(self.settings.text_anchor.filter(|_| is_heeded).unwrap_or("start"))
    }

    fn alignment(&self, word: &str) -> Alignment {
        let share = match (word, self.settings.is_right_to_left) {
            ("center" | "middle", _) => 0.5,
            ("right", _) | ("end", false) | ("start" | "justify", true) => 1.0,
            _ => 0.0,
        };
        Alignment { share, is_justified: word == "justify" }
    }

    pub fn keeps_spaces(&self) -> bool {
        self.settings.keeps_spaces
    }

    pub(super) fn ascent(&self) -> f64 {
        self.typeface.ascent
    }

    fn metrics(&self) -> Metrics {
        let font = &self.typeface.font;
        font.face().metrics(Size::new(1.0), font.location())
    }

    fn x_height(&self) -> f64 {
        self.metrics().x_height.filter(|height| *height > 0.0).map_or(0.5, f64::from)
    }

    /// How far the alphabetic baseline lies below the one that the text stands on.
    fn baseline_drop(&self, mode: WritingMode) -> Mm {
        let ems = match self.style.dominant_baseline() {
            _ if mode == WritingMode::TopToBottom => self.ascent() - 0.5,
            _ if !matches!(
                self.style.alignment_baseline(),
                AlignmentBaseline::Auto | AlignmentBaseline::Baseline
            ) =>
            {
                self.aligned_drop()
            }
            DominantBaseline::TextBeforeEdge => self.ascent(),
            DominantBaseline::Hanging => self.ascent() * 0.8,
            DominantBaseline::Central => self.ascent() - 0.5,
            DominantBaseline::Middle | DominantBaseline::Mathematical => self.x_height() / 2.0,
            DominantBaseline::TextAfterEdge | DominantBaseline::Ideographic => self.ascent() - 1.0,
            _ => 0.0,
        };
        font_size(self.style) * ems
    }

    /// The drop in ems for `alignment-baseline`. Inkscape ignores that, so these are a browser's measures.
    fn aligned_drop(&self) -> f64 {
        let Metrics { ascent, descent, .. } = self.metrics();
        f64::from(match self.style.alignment_baseline() {
            AlignmentBaseline::BeforeEdge | AlignmentBaseline::TextBeforeEdge => ascent,
            AlignmentBaseline::Hanging => ascent * 0.8,
            AlignmentBaseline::Mathematical => ascent * 0.5,
            AlignmentBaseline::Central => (ascent + descent) / 2.0,
            AlignmentBaseline::Middle => return self.x_height() / 2.0,
            AlignmentBaseline::AfterEdge
            | AlignmentBaseline::TextAfterEdge
            | AlignmentBaseline::Ideographic => descent,
            _ => 0.0,
        })
    }

    fn baseline_rise(&self, text: &usvg::Text) -> Mm {
        let shifts = self.style.baseline_shift();
        let rise = |(outside, shift): (usize, &BaselineShift)| {
            // A shift is measured by the size of the words round it, which have only the outer shifts.
            let is_outer = |span: &&TextSpan| span.baseline_shift().len() < shifts.len() - outside;
            let size = || font_size(spans(text).map(|(_, span)| span).find(is_outer).unwrap_or(self.style));
            match shift {
                BaselineShift::Baseline => Mm::ZERO,
                BaselineShift::Superscript => size() * SUPERSCRIPT_RISE,
                BaselineShift::Subscript => -size() * SUBSCRIPT_DROP,
                BaselineShift::Number(rise) => Mm((*rise).into()),
            }
        };
        let of_cell = match self.emphasis {
            Emphasis { superscript: true, .. } => SUPERSCRIPT_RISE,
            Emphasis { subscript: true, .. } => -SUBSCRIPT_DROP,
            _ => 0.0,
        };
        shifts.iter().enumerate().map(rise).sum::<Mm>() + font_size(self.style) * of_cell
    }

    pub fn size(&self) -> Mm {
        let is_script = self.emphasis.superscript || self.emphasis.subscript;
        font_size(self.style) * self.scale * if is_script { SCRIPT_SIZE } else { 1.0 }
    }

    pub fn letter_spacing(&self) -> Mm {
        Mm(self.style.letter_spacing().into()) * self.scale
    }

    /// As in CSS, what the line height adds to the em is shared equally above and below.
    pub fn extent(&self) -> Extent {
        let size = font_size(self.style) * self.scale;
        let height = match self.settings.line_height {
            LineHeight::Ems(ems) => size * ems,
            LineHeight::Fixed(height) => height * self.scale,
        };
        let half_leading = (height - size) / 2.0;
        Extent {
            above: size * self.ascent() + half_leading,
            below: size * (1.0 - self.ascent()) + half_leading,
        }
    }

    /// Appends `character` to `text` in the case in which it prints. Returns whether it is a capital that
    /// stands in for a small one.
    pub fn push_cased(&self, text: &mut String, character: char) -> bool {
        let starts_word = || {
            let mut before = text.chars().rev().take(4);
            let previous = before.find(|previous| !is_accent(*previous) && !"'’".contains(*previous));
            previous.is_none_or(|previous| !previous.is_alphanumeric())
        };
        let is_upper = match self.settings.case {
            Some(Case::Upper) => true,
            Some(Case::Lower) => false,
            Some(Case::Capitalized) if starts_word() => true,
            _ => character.is_uppercase(),
        };
        let has_case = character.is_lowercase() || character.is_uppercase();
        let is_shrunk = has_case && if is_upper { self.shrinks_capitals } else { self.shrinks_small_letters };
        if is_upper || is_shrunk {
            text.extend(character.to_uppercase());
        } else {
            text.extend(character.to_lowercase());
        }
        is_shrunk
    }

    /// The style to shape in. Its colour means nothing.
    pub fn text_style(&self, is_shrunk: bool) -> TextStyle {
        let size = self.size() * if is_shrunk { SMALL_CAPITALS } else { 1.0 };
        let word_spacing = Mm(self.style.word_spacing().into()) * self.scale;
        TextStyle {
            tracking: (self.letter_spacing() / size) as f32,
            word_spacing: (word_spacing / size) as f32,
            ..TextStyle::new(self.face, size, Color::WHITE)
        }
    }

    /// Adds a run with its underline and other lines. `to_text` leads to where it starts on its line.
    pub fn push_run(&self, pieces: &mut Vec<TextPiece<'t>>, run: GlyphRun, to_text: Transform) {
        if !self.style.is_visible() {
            return;
        }
        let to_text = to_text * Point::new(Mm::ZERO, self.drop * self.scale).translation();
        let glyphs_to_text = if self.typeface.is_slanted { to_text * SLANT } else { to_text };
        let run = GlyphRun { origin: Point::ORIGIN, ..run };
        let [underline, overline, line_through] = self.lines(run.width(), to_text);
        let thickening = self.typeface.is_thickened.then(|| {
            let edge = Stroke::new(Color::WHITE, run.size * THICKENING).rounded();
            let tolerance = run.size.0 / 1000.0;
            let path =
                kurbo::stroke(run.outlines(), &edge.to_kurbo(), &kurbo::StrokeOpts::default(), tolerance);
            Piece::Shape { path: glyphs_to_text * path, paint: LinePaint::OfLetters }
        });
        let glyphs = Some(Piece::Run { run, to_text: glyphs_to_text });
        let all = [underline, overline, thickening, glyphs, line_through].into_iter().flatten();
        pieces.extend(all.map(|piece| TextPiece { style: self.style, piece }));
    }

    /// The underline, the overline and the line through a run of this width.
    fn lines(&self, width: Mm, to_text: Transform) -> [Option<Piece<'t>>; 3] {
        let drawn = self.style.decoration();
        let paint = |drawn: Option<&'t TextDecorationStyle>, is_of_cell: bool| match drawn {
            Some(style) => Some(self.settings.line_color.map_or(LinePaint::Own(style), LinePaint::Flat)),
            None => is_of_cell.then_some(LinePaint::OfLetters),
        };
        // `top` gives the height of the line's upper edge, in ems.
        let line = |paint, top: &dyn Fn(&Metrics) -> f64| {
            let metrics = self.metrics();
            let thickness =
                metrics.underline.map(|line| line.thickness).filter(|it| *it > 0.0).unwrap_or(0.06);
            let line =
                Rect::new(Mm::ZERO, -self.size() * top(&metrics), width, self.size() * f64::from(thickness));
            Piece::Shape { path: to_text * kurbo::Rect::from(line).to_path(0.0), paint }
        };
        let under = |metrics: &Metrics| metrics.underline.map_or(-0.1, |line| line.offset.into());
        let through = |metrics: &Metrics| {
            metrics.strikeout.map(|line| line.offset.into()).filter(|it| *it > 0.0).unwrap_or(0.28)
        };
        [
            paint(drawn.underline(), self.emphasis.underlined).map(|paint| line(paint, &under)),
            paint(drawn.overline(), false).map(|paint| line(paint, &|_| self.ascent() - 0.05)),
            paint(drawn.line_through(), self.emphasis.struck).map(|paint| line(paint, &through)),
        ]
    }
}
