//! Shapes the lines of a text that is not wrapped.

use resvg::usvg::{self, LengthAdjust, TextChunk, TextSpan};

use super::{Lettering, Typefaces, marks};
use crate::frame::{Glyph, GlyphRun};
use crate::geometry::{Mm, Point};
use crate::text::markdown::Emphasis;
use crate::text::{ShapedGlyph, TextStyle, is_accent};

pub struct ShapedText<'t> {
    pub letterings: Vec<Lettering<'t>>,
    pub lines: Vec<Line<'t>>,
    /// See [`super::SetText::words`].
    pub words: Vec<(&'t TextSpan, String)>,
}

/// A chunk of the text, or what lies between two line breaks in it.
pub struct Line<'t> {
    pub chunk: &'t TextChunk,
    /// The mark that broke the chunk before this line.
    pub after_break: Option<char>,
    /// The index of its first character among all those of the text, and of that character's lettering.
    pub first_character: usize,
    pub first_lettering: usize,
    /// They run from left to right.
    pub clusters: Vec<Cluster>,
}

/// A letter with its accents, or a ligature.
pub struct Cluster {
    /// There is more than one only if an accent comes from another font.
    pub runs: Vec<GlyphRun>,
    pub source: Source,
    pub width: Mm,
    /// The space that follows it.
    pub spacing: Mm,
    /// How much wider than in its font it is drawn.
    pub stretch: f64,
}

/// Where a character comes from, by indices into the whole text.
#[derive(Clone, Copy)]
pub struct Source {
    pub character: usize,
    pub lettering: usize,
    span: usize,
    style: TextStyle,
}

/// The words of a line as they print, with the source of each byte.
#[derive(Default)]
struct Words {
    text: String,
    sources: Vec<Source>,
}

impl Words {
    fn push(&mut self, character: char, lettering: &Lettering, [index, lettering_index, span]: [usize; 3]) {
        let is_shrunk = lettering.push_cased(&mut self.text, character);
        let style = match self.sources.last() {
            Some(letter) if is_accent(character) => letter.style,
            _ => lettering.text_style(is_shrunk),
        };
        self.sources
            .resize(self.text.len(), Source { character: index, lettering: lettering_index, span, style });
    }
}

impl<'t> ShapedText<'t> {
    pub fn new(typefaces: &Typefaces, text: &'t usvg::Text, set_aside: &[String]) -> Self {
        let mut shaped = Self { letterings: Vec::new(), lines: Vec::new(), words: Vec::new() };
        let mut emphasis = Emphasis::default();
        let mut index = 0;
        for chunk in text.chunks() {
            let mut words = Words::default();
            shaped.start_line(chunk, None, index, shaped.letterings.len());
            for style in chunk.spans() {
                let span = shaped.letterings.len();
                shaped.letterings.push(Lettering::new(typefaces, text, style, emphasis));
                for character in chunk.text()[style.start()..style.end()].chars() {
                    let current = shaped.letterings.len() - 1;
                    if let Some(switch) = marks::EMPHASES.iter().position(|mark| *mark == character) {
                        *emphasis.switches()[switch] ^= true;
                        shaped.letterings.push(Lettering::new(typefaces, text, style, emphasis));
                    } else if matches!(character, marks::DRAWN_BREAK | marks::CELL_BREAK) {
                        shaped.finish_line(typefaces, std::mem::take(&mut words));
                        shaped.start_line(chunk, Some(character), index, current);
                    } else if let Some(word) = marks::word_index(character).and_then(|at| set_aside.get(at)) {
                        for letter in word.chars() {
                            words.push(letter, &shaped.letterings[current], [index, current, span]);
                        }
                    } else if !marks::ALL.contains(&character) {
                        words.push(character, &shaped.letterings[current], [index, current, span]);
                    }
                    index += 1;
                }
            }
            shaped.finish_line(typefaces, words);
        }
        shaped.fit_to_lengths();
        shaped
    }

    fn start_line(
        &mut self,
        chunk: &'t TextChunk,
        after_break: Option<char>,
        first_character: usize,
        first_lettering: usize,
    ) {
        self.lines.push(Line { chunk, after_break, first_character, first_lettering, clusters: Vec::new() });
    }

    fn finish_line(&mut self, typefaces: &Typefaces, Words { text, sources }: Words) {
        let line = self.lines.last_mut().expect("a line has been started");
        // Spans that differ only in their paint are shaped together, so that their letters kern and join.
        let mut faces = Vec::new();
        let mut end = 0;
        for alike in sources.chunk_by(|a, b| a.style == b.style) {
            end += alike.len();
            faces.push((end, alike[0].style.face));
        }
        let is_right_to_left = self.letterings[line.first_lettering].settings.is_right_to_left;
        // As in a spreadsheet, a cell's first letter decides which way it runs.
        let is_fixed = is_right_to_left || !line.chunk.text().contains(marks::PROBE);
        let glyphs = typefaces.fonts.glyphs(&text, &faces, is_fixed.then_some(is_right_to_left));
        let clusters = glyphs.chunk_by(|a, b| a.byte() == b.byte());
        line.clusters =
            clusters.map(|glyphs| Cluster::new(glyphs, &text, sources[glyphs[0].byte()])).collect();

        let mut start = 0;
        for alike in sources.chunk_by(|a, b| a.lettering == b.lettering) {
            let words = &text[start..start + alike.len()];
            self.words.push((self.letterings[alike[0].lettering].style, words.to_owned()));
            start += alike.len();
        }
        if let Some((_, last)) = self.words.last_mut() {
            last.push('\n');
        }
    }

    /// Spreads or stretches the letters of each element that has a `textLength`.
    fn fit_to_lengths(&mut self) {
        let letterings = &self.letterings;
        let wanted = |Cluster { source, .. }: &Cluster| {
            let Lettering { style, settings, .. } = &letterings[source.lettering];
            style
                .text_length()
                .map(|length| (length, Some(source.span)))
                .or(settings.length.map(|length| (length, None)))
        };
        let mut clusters: Vec<_> = self.lines.iter_mut().flat_map(|line| &mut line.clusters).collect();
        for group in clusters.chunk_by_mut(|a, b| wanted(a) == wanted(b)) {
            let Some((length, _)) = wanted(group[0]).filter(|(length, _)| *length >= 0.0) else { continue };
            let length = Mm(length.into());
            let gaps = group.len() - 1;
            let natural = group.iter().map(|it| it.width + it.spacing).sum::<Mm>() - group[gaps].spacing;
            let Lettering { style, settings, .. } = &letterings[group[0].source.lettering];
            if settings.stretches_glyphs || style.length_adjust() == LengthAdjust::SpacingAndGlyphs {
                let stretch = if natural > Mm::ZERO { length / natural } else { 1.0 };
                for cluster in group {
                    cluster.stretch = stretch;
                    cluster.width = cluster.width * stretch;
                    cluster.spacing = cluster.spacing * stretch;
                }
            } else {
                for cluster in &mut group[..gaps] {
                    cluster.spacing += (length - natural) / gaps as f64;
                }
            }
        }
    }
}

impl Cluster {
    fn new(glyphs: &[ShapedGlyph], text: &str, source: Source) -> Self {
        let TextStyle { size, color, .. } = source.style;
        let mut cluster = Self { runs: Vec::new(), source, width: Mm::ZERO, spacing: Mm::ZERO, stretch: 1.0 };
        for in_font in glyphs.chunk_by(|a, b| a.font == b.font) {
            let origin = Point::new(cluster.width, Mm::ZERO);
            let font = in_font[0].font.clone();
            let mut run = GlyphRun { origin, font, size, color, text: String::new(), glyphs: Vec::new() };
            for letter in in_font {
                let start = run.text.len() as u32;
                run.text += letter.text(text);
                run.glyphs.push(Glyph { text: start..run.text.len() as u32, ..letter.glyph });
                cluster.spacing += size * f64::from(source.style.spacing_after(letter.text(text)));
            }
            cluster.width += run.width();
            cluster.runs.push(run);
        }
        cluster
    }
}
