//! Reads written PDFs with a renderer that trikit does not write with.
//!
//! Pages count from 1. Boxes are `[x, y, width, height]` in millimetres from the page's top left.

use std::path::Path;

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{DynamicImage, GenericImageView};
use kurbo::{Affine, BezPath, Point};

const MM_PER_POINT: f64 = 25.4 / 72.0;

pub struct Pdf {
    /// The file as the renderer parses it.
    drawn: hayro::hayro_syntax::Pdf,
    /// The file's dictionaries and streams.
    pub objects: lopdf::Document,
}

/// One painted glyph, whether or not a clip hides it.
#[derive(Debug, Clone)]
pub struct Letter {
    pub text: String,
    /// The left end of its baseline.
    pub at: Point,
    /// Where its advance ends.
    pub end: Point,
    /// The em, in millimetres.
    pub size: f64,
}

impl Letter {
    /// The direction of writing in whole degrees, clockwise.
    pub fn rotation(&self) -> i32 {
        ((self.end - self.at).atan2().to_degrees().round() as i32).rem_euclid(360)
    }
}

impl Pdf {
    pub fn open(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let objects = lopdf::Document::load_mem(&bytes).unwrap();
        Self { drawn: hayro::hayro_syntax::Pdf::new(bytes).unwrap(), objects }
    }

    /// Draws the same, whichever of its drawings the file shares between pages.
    pub fn without_forms(self) -> Self {
        let bytes = super::forms::inlined(self.objects.clone());
        Self { drawn: hayro::hayro_syntax::Pdf::new(bytes).unwrap(), ..self }
    }

    pub fn page_count(&self) -> usize {
        self.drawn.pages().len()
    }

    /// The width and height of a page, in millimetres.
    pub fn size(&self, page: usize) -> [f64; 2] {
        let media = self.drawn.pages()[page - 1].media_box();
        [media.width(), media.height()].map(|side| side * MM_PER_POINT)
    }

    /// A page's `MediaBox`, `BleedBox` or `TrimBox`, if it has the one that `name` says.
    pub fn page_box(&self, page: usize, name: &str) -> Option<[f64; 4]> {
        let page_object = self.objects.get_dictionary(self.objects.get_pages()[&(page as u32)]).unwrap();
        let edges = page_object.get(name.as_bytes()).ok()?.as_array().unwrap();
        let [left, bottom, right, top] =
            [0, 1, 2, 3].map(|at| f64::from(edges[at].as_float().unwrap()) * MM_PER_POINT);
        Some([left, self.size(page)[1] - top, right - left, top - bottom])
    }

    pub fn render(&self, page: usize, dpi: f64) -> Picture {
        let scale = (dpi / 72.0) as f32;
        let pixmap = hayro::render(
            &self.drawn.pages()[page - 1],
            &RenderCache::new(),
            &InterpreterSettings::default(),
            &RenderSettings { hinting: false, glyph_caching: false, ..Default::default() },
            &PixmapSettings {
                x_scale: scale,
                y_scale: scale,
                bg_color: hayro::vello_cpu::color::palette::css::WHITE,
            },
        );
        let width = pixmap.width().into();
        let height = pixmap.height().into();
        let rgba = image::RgbaImage::from_raw(width, height, pixmap.data_as_u8_slice().to_vec()).unwrap();
        Picture { pixels: DynamicImage::from(rgba).into_rgb8().into(), dpi }
    }

    /// The glyphs of a page, in the order of painting.
    pub fn letters(&self, page: usize) -> Vec<Letter> {
        let [width, height] = self.size(page);
        let page = &self.drawn.pages()[page - 1];
        let to_mm = Affine::scale(MM_PER_POINT) * page.initial_transform(true).to_kurbo();
        let cache = InterpreterCache::new();
        let bounds = kurbo::Rect::new(0.0, 0.0, width, height);
        let mut context = Context::new(to_mm, bounds, &cache, page.xref(), InterpreterSettings::default());
        let mut reader = LetterCollector(Vec::new());
        interpret_page(page, &mut context, &mut reader);
        reader.0
    }

    /// The text of a page, in the order of painting. A gap of over 0.16 em becomes a space, and a jump of over an
    /// em becomes a line break.
    pub fn text(&self, page: usize) -> String {
        let letters = self.letters(page);
        let mut text = String::new();
        for (index, letter) in letters.iter().enumerate() {
            if let Some(last) = index.checked_sub(1).map(|last| &letters[last]) {
                let gap = letter.at.distance(last.end) / last.size;
                let has_space = letter.text == " " || last.text == " ";
                text += if gap > 1.0 {
                    "\n"
                } else if gap > 0.16 && !has_space {
                    " "
                } else {
                    ""
                };
            }
            text += &letter.text;
        }
        text
    }
}

impl Pdf {
    /// The glyphs of a page but for those of its sheet's name, such as `rules:1`.
    pub fn letters_but_name(&self, page: usize) -> Vec<Letter> {
        let letters = self.letters(page);
        let is_name = |run: &[Letter]| is_sheet_name(&String::from_iter(run.iter().map(|it| &*it.text)));
        let runs = letters.chunk_by(|last, next| last.end.distance(next.at) < last.size);
        runs.filter(|run| !is_name(run)).flatten().cloned().collect()
    }

    /// The text of a page but for its sheet's name.
    pub fn text_but_name(&self, page: usize) -> String {
        Vec::from_iter(self.text(page).lines().filter(|line| !is_sheet_name(line))).join("\n")
    }

    /// The text of all pages, with one space between its words.
    pub fn words(&self) -> String {
        super::single_spaced(&Vec::from_iter((1..=self.page_count()).map(|page| self.text(page))).join(" "))
    }
}

fn is_sheet_name(text: &str) -> bool {
    text.split_once(':').is_some_and(|(piece, number)| {
        let is_piece = !piece.is_empty() && piece.chars().all(|it| it.is_ascii_lowercase() || it == '-');
        is_piece && number.parse::<usize>().is_ok()
    })
}

struct LetterCollector(Vec<Letter>);

impl<'a> Device<'a> for LetterCollector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let text = match glyph.as_unicode() {
                Some(BfString::Char(character)) => character.to_string(),
                Some(BfString::String(text)) => text,
                None => String::new(),
            };
            let advance = match &**glyph {
                hayro::hayro_interpret::font::Glyph::Outline(outline) => {
                    outline.advance_width().unwrap_or(0.0)
                }
                hayro::hayro_interpret::font::Glyph::Type3(_) => 0.0,
            };
            // Glyph space has a thousand units to the em.
            let on_page = |x: f64, y: f64| props.transform * glyph.transform() * Point::new(x, y);
            let at = on_page(0.0, 0.0);
            let end = on_page(advance.into(), 0.0);
            self.0.push(Letter { text, at, end, size: at.distance(on_page(0.0, 1000.0)) });
        }
    }
    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

/// RGB pixels of a known resolution. At 50.8, 101.6 or 254 dpi, millimetres fall on whole pixels.
#[derive(Clone)]
pub struct Picture {
    pub pixels: DynamicImage,
    pub dpi: f64,
}

impl Picture {
    pub fn open(path: impl AsRef<Path>, dpi: f64) -> Self {
        let path = path.as_ref();
        let pixels = image::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self { pixels: pixels.into_rgb8().into(), dpi }
    }

    fn to_pixels(&self, mm: f64) -> u32 {
        (mm * self.dpi / 25.4).round() as u32
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.as_bytes().chunks(self.pixels.width() as usize * 3)
    }

    /// The colour at a place in millimetres.
    pub fn color_at(&self, x: f64, y: f64) -> [u8; 3] {
        self.pixels.as_rgb8().unwrap().get_pixel(self.to_pixels(x), self.to_pixels(y)).0
    }

    pub fn crop(&self, area: [f64; 4]) -> Self {
        let [x, y, width, height] = area.map(|mm| self.to_pixels(mm));
        Self { pixels: self.pixels.crop_imm(x, y, width, height), dpi: self.dpi }
    }

    /// The picture turned clockwise by a multiple of 90°.
    pub fn turned(&self, degrees: i64) -> Self {
        let pixels = match degrees.rem_euclid(360) {
            0 => self.pixels.clone(),
            90 => self.pixels.rotate90(),
            180 => self.pixels.rotate180(),
            270 => self.pixels.rotate270(),
            other => panic!("{other}° is no quarter turn"),
        };
        Self { pixels, dpi: self.dpi }
    }

    /// The share of pixels in which a channel differs by more than antialiasing would explain. The pictures may
    /// differ in size by one pixel.
    pub fn difference(&self, other: &Self) -> f64 {
        let (width, height) = self.pixels.dimensions();
        let (other_width, other_height) = other.pixels.dimensions();
        assert!(
            width.abs_diff(other_width) <= 1 && height.abs_diff(other_height) <= 1,
            "sizes {width} × {height} and {other_width} × {other_height}"
        );
        let mut differing = 0;
        for (ours, theirs) in self.rows().zip(other.rows()).filter(|(ours, theirs)| ours != theirs) {
            for (a, b) in ours.as_chunks::<3>().0.iter().zip(theirs.as_chunks::<3>().0) {
                let apart = a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]));
                differing += u32::from(apart > 64);
            }
        }
        f64::from(differing) / f64::from(width * height)
    }

    /// The box round all pixels that are not white, or `None` if the picture is blank.
    pub fn ink_bounds(&self) -> Option<[f64; 4]> {
        let white = vec![u8::MAX; self.pixels.width() as usize * 3];
        let inked = self.rows().zip(0..).filter(|(row, _)| *row != white).filter_map(|(row, y)| {
            let is_ink = |level: &u8| *level < 250;
            let left = row.iter().position(is_ink)? / 3;
            let right = row.iter().rposition(is_ink)? / 3;
            Some(kurbo::Rect::new(left as f64, y.into(), right as f64 + 1.0, f64::from(y) + 1.0))
        });
        let bounds = inked.reduce(|a, b| a.union(b))?.scale_from_origin(25.4 / self.dpi);
        Some([bounds.x0, bounds.y0, bounds.width(), bounds.height()])
    }
}

/// A picture scaled down so far that a shift by a fraction of a pixel hardly shows. It tells which card or page a
/// picture is of.
#[derive(PartialEq)]
pub struct Thumbnail(Vec<u8>);

impl Picture {
    pub fn thumbnail(&self) -> Thumbnail {
        Thumbnail(self.pixels.thumbnail_exact(45, 45).into_bytes())
    }
}

impl Thumbnail {
    /// The mean of the squared differences between the channels of two thumbnails.
    pub fn distance(&self, other: &Self) -> u64 {
        self.0.iter().zip(&other.0).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum::<u64>()
            / self.0.len() as u64
    }

    pub fn nearest<'a>(&self, others: &'a [Self]) -> &'a Self {
        others.iter().min_by_key(|other| self.distance(other)).unwrap()
    }
}
