//! Records what hayro's interpreter draws on a page, as marks.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hayro::hayro_interpret::font::{FontQuery, Glyph, GlyphRun};
use hayro::hayro_interpret::pattern::{Pattern, TilingPattern};
use hayro::hayro_interpret::{
    self as hayro_pdf, BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, MaskType, Paint, RectExt, SoftMask,
    TransformExt,
};
use hayro::hayro_syntax::{object, page};
use kurbo::Shape as _;
use rustc_hash::FxHashMap;

use super::lettering::{Letters, Outline, TO_EMS};
use super::marks::{Content, Mark, Nest};
use super::pictures::{Decoded, Pictures};
use super::{Page, Refusal, cutting, paints, strokes};
use crate::diagnostic::{Diagnostic, quoted};
use crate::frame::{Color, FillRule, Frame, Image, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Rect, Size, Transform, least_scale};

/// The interpreter draws a shape that has no area as a line one unit wide, so its unit is a hairline.
pub const FROM_DEVICE: Transform = Transform::scale(Mm::HAIRLINE.0);
pub const TO_DEVICE: Transform = Transform::scale(1.0 / Mm::HAIRLINE.0);
/// The limits on the shapes, glyphs and clips that are drawn. Forms that draw one another could run for ever.
const MOST_STEPS_ON_A_PAGE: usize = 1_000_000;
const MOST_STEPS: usize = 10_000_000;
/// hayro leaves out what lies within 50 forms.
const DEEPEST: usize = 48;
const LONGEST_SIDE: Mm = Mm(10_000.0);

/// Reads one page after another.
pub struct PageReader<'a> {
    pictures: &'a Pictures<'a>,
    steps_in_file: &'a AtomicUsize,
    cache: InterpreterCache<'a>,
    settings: InterpreterSettings,
    /// What the interpreter has found fault with. A font's fault holds for the later pages too.
    faults: Arc<Mutex<BTreeSet<Fault>>>,
    outlines: FxHashMap<u128, Arc<Outline>>,
    gradients: paints::Gradients,
    /// The clips and layers that are open, with the page itself first.
    open: Vec<Nest>,
    page: Rect,
    steps: usize,
    /// Whether text is drawn as shapes, as it is in masks and patterns.
    outlines_text: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    MissingFont(String),
    Unreadable(&'static str),
}

fn refuse(message: String) -> ! {
    let error = Diagnostic::new(message).hint("leave it out with --pages, or export it as a picture");
    std::panic::resume_unwind(Box::new(Refusal(error)))
}

impl Fault {
    fn warning(&self) -> Diagnostic {
        match self {
            Self::MissingFont(name) => Diagnostic::new(format!(
                "this PDF does not hold its font {}, so a like one stands in",
                quoted(name)
            )),
            Self::Unreadable(what) => Diagnostic::new(format!("this PDF has {what} that trikit cannot draw"))
                .hint("open it in a viewer, and print it to a new PDF")
                .misprint(),
        }
    }
}

impl<'a> PageReader<'a> {
    pub fn new(pictures: &'a Pictures<'a>, steps_in_file: &'a AtomicUsize) -> Self {
        let faults = Arc::<Mutex<BTreeSet<Fault>>>::default();
        let sink = faults.clone();
        let note = move |fault| _ = sink.lock().unwrap_or_else(PoisonError::into_inner).insert(fault);
        let note_font = note.clone();
        let stand_ins = InterpreterSettings::default().font_resolver;
        let settings = InterpreterSettings {
            font_resolver: Arc::new(move |query| {
                if let FontQuery::Fallback(font) = query {
                    note_font(Fault::MissingFont(font.post_script_name.clone().unwrap_or_default()));
                }
                stand_ins(query)
            }),
            warning_sink: Arc::new(move |warning| match warning {
                InterpreterWarning::UnsupportedFont => note(Fault::Unreadable("a font")),
                InterpreterWarning::ImageDecodeFailure => note(Fault::Unreadable("a picture")),
                _ => {}
            }),
            ..InterpreterSettings::default()
        };
        Self {
            pictures,
            steps_in_file,
            cache: InterpreterCache::new(),
            settings,
            faults,
            outlines: FxHashMap::default(),
            gradients: paints::Gradients::default(),
            open: Vec::new(),
            page: Rect::default(),
            steps: 0,
            outlines_text: false,
        }
    }

    pub fn read(&mut self, page: &page::Page<'a>, number: usize) -> Page {
        let unit = Mm::pt(page.raw().get::<f64>(b"UserUnit").filter(|unit| *unit > 0.0).unwrap_or(1.0));
        let (width, height) = page.render_dimensions();
        let size = Size::new(
            (unit * width.into()).rounded_to_microns(),
            (unit * height.into()).rounded_to_microns(),
        );
        if !(Mm(1.0) <= size.shorter() && size.longer() <= LONGEST_SIDE) {
            refuse(format!("it measures {size} mm, and a page's sides may be 1 to {LONGEST_SIDE} mm"));
        }
        if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
            self.note(Fault::Unreadable("a damaged page"));
        }
        let to_page = Transform::scale(unit.0) * page.initial_transform(true).to_kurbo();
        self.page = size.rect();
        self.steps = 0;
        self.gradients = paints::Gradients::default();
        self.open = vec![Nest::new(Vec::new())];
        let cache = self.cache.clone();
        let area = self.page.transformed(TO_DEVICE).into();
        let mut context = Context::new(TO_DEVICE * to_page, area, &cache, page.xref(), self.settings.clone());
        hayro_pdf::interpret_page(page, &mut context, self);
        while self.open.len() > 1 {
            self.close();
        }
        if self.steps_in_file.fetch_add(self.steps, Ordering::Relaxed) + self.steps > MOST_STEPS {
            refuse(format!("with it the file draws more than the limit of {MOST_STEPS} shapes and letters"));
        }
        let trim = page
            .raw()
            .get::<object::Rect>(b"TrimBox")
            .map(|trim| Rect::from(trim.to_kurbo().abs()).transformed(to_page));
        let trim =
            trim.and_then(|trim| trim.overlap(self.page)).filter(|trim| trim.size().distance(size) > Mm(0.5));
        let trim = trim.filter(|trim| trim.size().shorter() >= Mm(1.0)).map(|trim| {
            Rect::at(
                trim.top_left(),
                Size::new(trim.width.rounded_to_microns(), trim.height.rounded_to_microns()),
            )
        });
        let warnings =
            self.faults.lock().unwrap_or_else(PoisonError::into_inner).iter().map(Fault::warning).collect();
        Page { number, size, trim, marks: self.open.remove(0).marks, warnings, typeface: Arc::default() }
    }

    fn note(&self, fault: Fault) {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner).insert(fault);
    }

    fn step(&mut self, count: usize) {
        self.steps = self.steps.saturating_add(count);
        if self.steps > MOST_STEPS_ON_A_PAGE {
            refuse(format!("it draws more than the limit of {MOST_STEPS_ON_A_PAGE} shapes and letters"));
        }
    }

    fn marks(&mut self) -> &mut Vec<Mark> {
        &mut self.open.last_mut().expect("the page is always open").marks
    }

    fn add(&mut self, marks: impl IntoIterator<Item = Mark>) {
        let is_sound = |mark: &Mark| kurbo::Rect::from(mark.bounds).is_finite();
        self.marks().extend(marks.into_iter().filter(is_sound));
    }

    fn begin(&mut self, nest: Nest) {
        self.step(1);
        if self.open.len() > DEEPEST {
            refuse(format!("its drawings lie more than {DEEPEST} deep within one another"));
        }
        self.open.push(nest);
    }

    fn close(&mut self) {
        if self.open.len() > 1
            && let Some(nest) = self.open.pop()
        {
            self.add(nest.into_marks());
        }
    }

    /// The marks that `draw` makes, with their text as shapes.
    fn apart(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<Mark> {
        let depth = self.open.len();
        let outlined_before = std::mem::replace(&mut self.outlines_text, true);
        self.begin(Nest::new(Vec::new()));
        draw(self);
        self.outlines_text = outlined_before;
        self.open.drain(depth..).next().map(|nest| nest.marks).unwrap_or_default()
    }

    fn layer(&mut self, opacity: f64, mask: Option<&SoftMask<'a>>, blend: BlendMode) -> Nest {
        let mask = mask.map(|mask| {
            let is_alpha = mask.mask_type() == MaskType::Alpha;
            let mut levels = [0, 128, 255];
            if let Some(function) = mask.transfer_function() {
                function.apply_to(&mut levels);
            }
            if levels.iter().zip([0, 128, 255]).any(|(level, plain)| level.abs_diff(plain) > 8) {
                self.note(Fault::Unreadable("a mask"));
            }
            let (backdrop, _) = paints::color(&mask.background_color());
            let is_lit = !is_alpha && backdrop.rgb.luminance() > 0.02;
            let under = is_lit.then(|| Mark::shape(Shape::filled(self.page.path(), backdrop)));
            (under.into_iter().chain(self.apart(|reader| mask.interpret(reader))).collect(), is_alpha)
        });
        Nest { opacity, blend: paints::blend(blend), mask, ..Nest::new(Vec::new()) }
    }

    /// Calls `draw` with the flat colour of `props` if it has one, in a layer that has its opacity and its mask.
    fn painted(&mut self, props: &DrawProps<'a>, draw: impl FnOnce(&mut Self, Option<Color>)) {
        let flat = if let Paint::Color(color) = &props.paint { Some(paints::color(color)) } else { None };
        let layer =
            self.layer(flat.map_or(1.0, |(_, opacity)| opacity), props.soft_mask.as_ref(), props.blend_mode);
        let is_layer = layer.is_layer();
        if is_layer {
            self.begin(layer);
        }
        draw(self, flat.map(|(color, _)| color));
        if is_layer {
            self.close();
        }
    }

    fn path(
        &mut self,
        path: &Path,
        transform: Transform,
        mode: &DrawMode,
        flat: Option<Color>,
        paint: &Paint<'a>,
    ) {
        self.step(1 + path.elements().len() / 20);
        let on_page = transform * path;
        let reach = self.page.grown(LONGEST_SIDE * 10.0);
        if !on_page.is_finite()
            || !transform.inverse().is_finite()
            || !reach.contains(on_page.control_box().into())
        {
            return;
        }
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.area(on_page.clone(), paints::fill_rule(*rule), flat, paint);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            match flat.and_then(|color| strokes::plain(path, pen, color, transform)) {
                None => self.area(strokes::area(path, pen, transform), FillRule::NonZero, flat, paint),
                stroke => self.add([Mark::shape(Shape {
                    path: on_page,
                    rule: FillRule::NonZero,
                    fill: None,
                    stroke,
                })]),
            }
        }
    }

    fn area(&mut self, path: Path, rule: FillRule, flat: Option<Color>, paint: &Paint<'a>) {
        let pattern = match (flat, paint) {
            (Some(color), _) => return self.add([Mark::shape(Shape { rule, ..Shape::filled(path, color) })]),
            (None, Paint::Pattern(pattern)) => pattern,
            (None, Paint::Color(_)) => return,
        };
        // A shading may be painted over all that a clip leaves.
        let clips =
            self.open.iter().filter_map(|nest| Some(Rect::from(nest.clip.as_ref()?.0.bounding_box())));
        let page = (!self.outlines_text).then_some(self.page);
        let area = clips.chain(page).try_fold(Rect::from(path.bounding_box()), Rect::overlap);
        let Some(area) = area.filter(|area| area.size().shorter() > Mm::ZERO) else { return };
        let nest = match &**pattern {
            Pattern::Shading(shading) => {
                let mut marks = Vec::from_iter(paints::shading(
                    shading,
                    [area, self.page],
                    &mut self.gradients,
                    self.pictures.file,
                ));
                self.step(if marks.iter().any(Mark::is_picture) {
                    area.size().area() as usize / 10
                } else {
                    1
                });
                if let Some(clip) = &shading.shading.clip_path {
                    marks = Nest::clipped(marks, FROM_DEVICE * clip, FillRule::NonZero).into_marks();
                }
                Nest::clipped(marks, path, rule)
            }
            Pattern::Tiling(tiling) => {
                Nest { opacity: tiling.opacity.into(), ..Nest::clipped(self.tiles(tiling, area), path, rule) }
            }
        };
        self.add(nest.into_marks());
    }

    /// Covers `area` with copies of a pattern's tile.
    fn tiles(&mut self, pattern: &TilingPattern<'a>, area: Rect) -> Vec<Mark> {
        let to_page = FROM_DEVICE * pattern.matrix;
        if !to_page.inverse().is_finite() {
            return Vec::new();
        }
        let steps_before = self.steps;
        let tile = self.apart(|reader| _ = pattern.interpret(reader, pattern.matrix, false));
        let Some(bounds) = tile.iter().map(|mark| mark.bounds).reduce(Rect::union) else { return Vec::new() };
        let frame: Arc<Frame> = cutting::whole(&tile, bounds).shared();
        let to_cover = kurbo::Rect::from(area.transformed(to_page.inverse()));
        let [across, down] = [pattern.x_step, pattern.y_step].map(|step| f64::from(step.abs()));
        let cell = pattern.bbox.abs();
        let range = |from: f64, to: f64, step: f64| {
            (from / step).floor() as i32 + 1..=((to / step).ceil() - 1.0) as i32
        };
        let columns = range(to_cover.x0 - cell.x1, to_cover.x1 - cell.x0, across);
        let rows = range(to_cover.y0 - cell.y1, to_cover.y1 - cell.y0, down);
        let count = columns.size_hint().0.saturating_mul(rows.size_hint().0);
        self.step(count.saturating_mul(self.steps - steps_before) / 4);
        let place = |(column, row): (i32, i32)| {
            let by = to_page * kurbo::Point::new(across * f64::from(column), down * f64::from(row))
                - to_page * kurbo::Point::ZERO;
            let transform = bounds.top_left().translation().then_translate(by);
            Mark {
                bounds: frame.rect().transformed(transform),
                content: Content::Placed(frame.clone(), transform),
            }
        };
        rows.flat_map(|row| columns.clone().map(move |column| (column, row))).map(place).collect()
    }

    /// Adds a glyph to the last letters, if it is like them.
    fn letter(&mut self, outline: Arc<Outline>, from_ems: Transform, color: Color) {
        let at = from_ems * kurbo::Point::ZERO;
        let letters =
            Letters { scale: from_ems.with_translation(kurbo::Vec2::ZERO), color, glyphs: Vec::new() };
        let glyph = (at, outline);
        let bounds = letters.bounds_of(&glyph);
        match self.marks().last_mut() {
            Some(Mark { bounds: all, content: Content::Letters(last) })
                if (last.scale, last.color) == (letters.scale, color) && at.is_finite() =>
            {
                *all = all.union(bounds);
                last.glyphs.push(glyph);
            }
            _ => self.add([Mark {
                bounds,
                content: Content::Letters(Letters { glyphs: vec![glyph], ..letters }),
            }]),
        }
    }
}

impl<'a> Device<'a> for PageReader<'a> {
    fn draw_path(&mut self, path: &Path, props: DrawProps<'a>, mode: &DrawMode) {
        self.painted(&props, |reader, flat| {
            reader.path(path, FROM_DEVICE * props.transform, mode, flat, &props.paint)
        });
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        let to_page = FROM_DEVICE * props.transform;
        self.step(run.glyphs().len());
        self.painted(&props, |reader, flat| {
            // The glyphs that cannot stay text are painted together.
            let mut shapes = Path::new();
            for glyph in run.glyphs() {
                let outlined = match &**glyph {
                    Glyph::Outline(outlined) => outlined,
                    Glyph::Type3(drawn) => {
                        let paint = flat.map_or(props.paint.clone(), |_| paints::opaque(&props.paint));
                        drawn.interpret(reader, props.transform, glyph.transform(), &paint);
                        continue;
                    }
                };
                let outline = reader.outlines.entry(outlined.identifier().cache_key());
                let outline = outline.or_insert_with(|| Outline::of(outlined).into()).clone();
                let from_ems = glyph.transform() * TO_EMS.inverse();
                // The new font has no room for a glyph that reaches far beyond its em.
                let fits_font = outline.ink.is_none_or(|ink| Rect::mm(-7.0, -7.0, 14.0, 14.0).contains(ink));
                let is_text = matches!(mode, DrawMode::Fill(_)) && fits_font && !reader.outlines_text;
                match flat.filter(|_| is_text && least_scale(to_page * from_ems) > 0.01) {
                    Some(color) => reader.letter(outline, to_page * from_ems, color),
                    None if outline.ink.is_none() => {}
                    None => shapes.extend(from_ems * &outline.path),
                }
            }
            if !shapes.is_empty() {
                reader.path(&shapes, to_page, mode, flat, &props.paint);
            }
        });
    }

    fn draw_image(&mut self, image: hayro_pdf::Image<'a, '_>, props: ImageDrawProps<'a>) {
        let to_page = FROM_DEVICE * props.transform;
        let (decoded, paint) = match &image {
            hayro_pdf::Image::Raster(raster) => (self.pictures.raster(raster), None),
            hayro_pdf::Image::Stencil(stencil) => {
                let mut paint = None;
                stencil.with_stencil(|_, own| paint = Some(own.clone()), None);
                (self.pictures.stencil(stencil), paint)
            }
        };
        let Some(Decoded { colors, mask }) = decoded.filter(|_| to_page.inverse().is_finite()) else {
            return;
        };
        let placed = |(image, [width, height]): (Arc<Image>, [f64; 2])| {
            // A picture is laid out at about its printed size, since a file rounds its transform.
            let [a, b, c, d, ..] = to_page.as_coeffs();
            let [across, down] = [a.hypot(b), c.hypot(d)];
            let rect = Rect::mm(0.0, 0.0, width * across, height * down);
            let transform = to_page * Transform::scale_non_uniform(across.recip(), down.recip());
            Mark::placed(Item::Picture(Picture { image, rect, backdrop: None }), rect, transform)
        };
        let outer = self.layer(1.0, props.soft_mask.as_ref(), props.blend_mode);
        self.begin(outer);
        let mask = mask.map(placed);
        let area = mask.as_ref().map(|mask| mask.bounds.path());
        self.begin(Nest { mask: mask.map(|mask| (vec![mask], false)), ..Nest::new(Vec::new()) });
        self.add(colors.map(placed));
        if let Some((paint, area)) = paint.zip(area) {
            let props =
                DrawProps { transform: TO_DEVICE, paint, soft_mask: None, blend_mode: BlendMode::Normal };
            self.draw_path(&area, props, &DrawMode::Fill(hayro_pdf::FillRule::NonZero));
        }
        self.close();
        self.close();
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let path = Some(FROM_DEVICE * &clip.path).filter(Path::is_finite).unwrap_or_default();
        self.begin(Nest::clipped(Vec::new(), path, paints::fill_rule(clip.fill)));
    }

    fn pop_clip(&mut self) {
        self.close();
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, blend: BlendMode) {
        let layer = self.layer(opacity.into(), mask.as_ref(), blend);
        self.begin(layer);
    }

    fn pop_transparency_group(&mut self) {
        self.close();
    }
}
