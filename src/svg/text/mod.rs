//! Sets the text of a drawing.
//!
//! usvg resolves each span's style, but trikit shapes and places the letters, in the same way for wrapped and
//! unwrapped text. Where usvg or resvg must know the real letters, as for a gradient, a filter or a clip, the
//! text is replaced by its outlines and the drawing is resolved again.

mod layout;
mod lettering;
pub mod marks;
mod outlines;
mod painting;
mod resolving;
mod settings;
mod shaping;
mod typefaces;

use resvg::usvg::{self, TextDecorationStyle, TextSpan};

pub use self::layout::lay_out;
pub use self::lettering::{Alignment, Extent, Lettering};
pub use self::resolving::{Resolver, Survey, options};
pub use self::typefaces::Typefaces;
use super::Art;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::GlyphRun;
use crate::geometry::{Path, Rect, Transform};

/// Lays out a text that holds a [`marks::PROBE`]. It is also told where the text lies, if that is on the page.
pub type Typesetter<'a> = dyn for<'t> Fn(&'t usvg::Text, Option<Transform>) -> Result<SetText<'t>> + 'a;

/// A text that has been laid out, in its own units.
#[derive(Default)]
pub struct SetText<'t> {
    pub pieces: Vec<TextPiece<'t>>,
    /// The words of each span, as they were shaped.
    pub words: Vec<(&'t TextSpan, String)>,
    /// Whether letters are left out because their path is too short.
    pub is_off_path: bool,
}

pub struct TextPiece<'t> {
    /// The span that it belongs to, and whose paints it has.
    pub style: &'t TextSpan,
    pub piece: Piece<'t>,
}

pub enum Piece<'t> {
    /// The run starts at the origin, and its colour means nothing.
    Run {
        run: GlyphRun,
        to_text: Transform,
    },
    /// An underline or the like.
    Shape {
        path: Path,
        paint: LinePaint<'t>,
    },
    Icon {
        art: Art,
        place: Rect,
    },
}

#[derive(Clone, Copy)]
pub enum LinePaint<'t> {
    OfLetters,
    Own(&'t TextDecorationStyle),
    /// The colour is `0xRRGGBB`.
    Flat(u32),
}

impl TextPiece<'_> {
    fn outline(&self) -> Path {
        match &self.piece {
            Piece::Run { run, to_text } => *to_text * run.outlines(),
            Piece::Shape { path, .. } => path.clone(),
            Piece::Icon { .. } => Path::new(),
        }
    }
}

impl SetText<'_> {
    /// The fonts and the characters that it lacks.
    pub fn misprints(&self, typefaces: &Typefaces, drawing: &Source) -> Vec<Diagnostic> {
        let mut misprints = Vec::new();
        for (style, words) in
            self.words.iter().filter(|(style, words)| style.is_visible() && !words.trim().is_empty())
        {
            misprints.extend(typefaces.missing_family(style, drawing));
            misprints
                .extend(typefaces.fonts.misprints_in(words).into_iter().map(|it| it.in_file(&drawing.path)));
        }
        misprints
    }

    /// Its words, for a message.
    pub fn text(&self) -> String {
        let all: String = self.words.iter().map(|(_, words)| words.as_str()).collect();
        Vec::from_iter(all.split_whitespace()).join(" ")
    }

    /// The box round all that it paints.
    pub fn ink(&self) -> Option<Rect> {
        self.bounds(|run, to_text| run.inks().map(|ink| ink.transformed(to_text)).reduce(Rect::union))
    }

    /// A box that holds all that it paints, with room to spare.
    pub fn loose_bounds(&self) -> Option<Rect> {
        self.bounds(|run, to_text| Some(run.loose_bounds().transformed(to_text)))
    }

    fn bounds(&self, of_run: fn(&GlyphRun, Transform) -> Option<Rect>) -> Option<Rect> {
        let of_piece = |piece: &TextPiece| match &piece.piece {
            Piece::Run { run, to_text } => of_run(run, *to_text),
            Piece::Shape { path, .. } => Some(path.control_box().into()),
            Piece::Icon { place, .. } => Some(*place),
        };
        self.pieces.iter().filter_map(of_piece).reduce(Rect::union)
    }
}

/// Each span of a text, with its words.
pub fn spans(text: &usvg::Text) -> impl Iterator<Item = (&str, &TextSpan)> {
    let chunks = text.chunks().iter();
    chunks.flat_map(|chunk| chunk.spans().iter().map(|span| (&chunk.text()[span.start()..span.end()], span)))
}

fn is_probe(text: &usvg::Text) -> bool {
    text.chunks().iter().any(|chunk| chunk.text().contains(marks::PROBE))
}

fn has_flat_paints(span: &TextSpan) -> bool {
    let lines = span.decoration();
    let lines = [lines.underline(), lines.overline(), lines.line_through()].into_iter().flatten();
    lines.map(|line| (line.fill(), line.stroke())).chain([(span.fill(), span.stroke())]).all(
        |(fill, stroke)| {
            let paints = [fill.map(usvg::Fill::paint), stroke.map(usvg::Stroke::paint)];
            paints.into_iter().flatten().all(|paint| matches!(paint, usvg::Paint::Color(_)))
        },
    )
}
