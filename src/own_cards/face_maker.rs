//! Opens the templates, pictures and fonts that a kit file names, and draws faces with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fitting::{Fit, OBLONG, Page, SAME_SHAPE, has_shape_of};
use super::{ArtKeys, Face, KitFile, Located, Purpose, Role, listed_fonts};
use crate::checksum::md5;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::geometry::{Shape, Size, Turn};
use crate::hash::{Cache, Digest};
use crate::svg::{Art, PIXEL, Reader, Typefaces, xml};
use crate::template::{Cut, Drawn, FillContext, Icons, Record, Template};
use crate::world::{Decoding, World};

pub struct FaceMaker<'a> {
    pub reader: Reader<'a>,
    pub kit: &'a KitFile,
    pub diagnostics: &'a Diagnostics,
    /// The templates without slots that have been compiled, by their paths.
    templates: Cache<PathBuf, Result<Arc<Template>, Vec<Diagnostic>>>,
    /// Each picture of a card with its corners filled, or `None` if they were square, by the picture's digest.
    squared: Cache<Digest, Result<Option<Art>>>,
}

/// What a face is drawn from.
#[derive(Clone)]
pub enum FaceSource {
    Template(Arc<Template>),
    Finished(Art),
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_none_or(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether `path` has one of the `extensions`, and is not hidden.
pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    !is_hidden(path)
        && path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

impl<'a> FaceMaker<'a> {
    pub fn new(world: &'a dyn World, kit: &'a KitFile, diagnostics: &'a Diagnostics) -> Result<Self> {
        let own = listed_fonts(world, kit)?;
        let damaged =
            || Diagnostic::new("one of these fonts is damaged, or has no name").hint("download it again");
        let typefaces = Typefaces::new(own, world.system_fonts())
            .ok_or_else(|| kit.source.locate(kit.fonts[0].span.clone(), damaged()))?;
        Ok(Self {
            reader: Reader::new(world, typefaces),
            kit,
            diagnostics,
            templates: Cache::default(),
            squared: Cache::default(),
        })
    }

    /// See [`crate::text::Fonts::in_language`].
    pub fn in_language(mut self, tag: &str) -> Self {
        self.reader.typefaces = self.reader.typefaces.in_language(tag);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.kit.path(self.reader.world, name)
    }

    /// Opens an SVG file as a template, and any other file as a picture.
    pub fn source(&self, path: &Path, slots: &[&str]) -> Result<FaceSource, Vec<Diagnostic>> {
        if !Reader::is_svg(path) {
            return self.reader.art(path).map(FaceSource::Finished).map_err(|error| vec![error]);
        }
        let read = || Template::new(&self.reader, self.drawing(path)?, slots).map(|it| self.in_use(it));
        let template = if slots.is_empty() { self.templates.get(path.to_owned(), read) } else { read() };
        template.map(FaceSource::Template)
    }

    /// Opens a face of a piece that has an outline of its own.
    pub fn outlined_source(&self, path: &Path) -> Result<FaceSource, Vec<Diagnostic>> {
        if !Reader::is_svg(path) {
            return self.source(path, &[]);
        }
        Ok(FaceSource::Template(self.in_use(Template::with_cut(&self.reader, self.drawing(path)?)?)))
    }

    fn in_use(&self, template: Template) -> Arc<Template> {
        self.kit.edition.note_use(&template.names());
        template.into()
    }

    fn drawing(&self, path: &Path) -> Result<Source, Vec<Diagnostic>> {
        self.reader.world.decoded(path, xml::MAX_BYTES, Decoding::UTF_8).map_err(|error| vec![error])
    }

    /// Opens a file that the kit file names. If that fails, it reports the errors and returns `None`.
    pub fn named_source(&self, name: &Located, slots: &[&str]) -> Option<FaceSource> {
        let report = |errors: Vec<Diagnostic>| {
            for error in errors {
                self.diagnostics.error(self.kit.blame(name, error));
            }
        };
        self.source(&self.path(&name.text), slots).map_err(report).ok()
    }

    /// Draws a face, for a print that will most likely measure `trim`.
    pub fn face(
        &self,
        source: &FaceSource,
        record: &Arc<Record>,
        icons: &Icons,
        (trim, shape): (Size, &Shape),
        purpose: Purpose,
    ) -> Result<Face, Vec<Diagnostic>> {
        let page = source.page();
        let fit = Fit::of(page, purpose, trim);
        let scale = fit.printed.width / page.size.width;
        let is_card = matches!(purpose.role, Role::Front | Role::Back) && *shape == Shape::Rectangle;
        let squared = if is_card { self.squared(source).map_err(|error| vec![error])? } else { None };
        let Drawn { checksum, frame, misprints } = match source {
            FaceSource::Template(template) => {
                let is_askew = fit.turn != Turn::None && matches!(shape, Shape::Outline(_));
                let shape = if is_askew { &Shape::Rectangle } else { shape };
                template
                    .fill(record, FillContext { reader: &self.reader, icons, scale, cut: fit.cut(), shape })?
            }
            FaceSource::Finished(art) => {
                let file_name = art.path().file_name().unwrap_or_default();
                let checksum = md5([&art.checksum().to_le_bytes()[..], file_name.as_encoded_bytes()]);
                let art_to_draw = squared.as_ref().unwrap_or(art);
                let frame = self.reader.frame(art_to_draw, fit.printed).map_err(|error| vec![error])?;
                Drawn { checksum, frame, misprints: art.misprints() }
            }
        };
        let is_squared = squared.is_some();
        Ok(Face { frame, page, purpose, is_squared, checksum, file: source.path().into(), misprints })
    }

    /// The source with square corners, if it is a picture of a card with round ones.
    fn squared(&self, source: &FaceSource) -> Result<Option<Art>> {
        let FaceSource::Finished(Art::Picture(image)) = source else { return Ok(None) };
        let square = || Ok(image.with_square_corners()?.map(|image| Art::Picture(image.into())));
        self.squared.get_or_wait(image.digest(), square)
    }
}

impl FaceSource {
    pub fn path(&self) -> &Path {
        match self {
            Self::Template(template) => &template.source.path,
            Self::Finished(art) => art.path(),
        }
    }

    pub(super) fn page(&self) -> Page {
        let (size, stated) = match self {
            Self::Template(template) => (template.page, template.own_size),
            Self::Finished(art) => (art.size(), art.own_size()),
        };
        let has_pixels = !self.is_drawing() || stated.is_none();
        let pixels = has_pixels.then(|| [size.width / PIXEL, size.height / PIXEL]);
        let is_template = matches!(self, Self::Template(template) if template.varies());
        Page { size, stated, pixels, is_template }
    }

    pub fn cut(&self) -> Option<&Cut> {
        if let Self::Template(template) = self { template.cut.as_ref() } else { None }
    }

    fn is_drawing(&self) -> bool {
        !matches!(self, Self::Finished(Art::Picture(_)))
    }

    /// The trimmed size that its file asks for, if it asks for one.
    pub fn own_size(&self, keys: ArtKeys) -> Option<Size> {
        let page = self.page();
        let stated = page.stated?;
        if let Some(bleed) = keys.bleed {
            return Some(stated.grown(-bleed));
        }
        // No card is as large as a poker card with a vendor's bleed. Other such sizes are also real cards'.
        let is_poker =
            |card: &Size| [*card, card.swapped()].iter().any(|it| it.distance(Size::POKER) <= SAME_SHAPE);
        let card =
            page.vendors_card().filter(|(card, bleed)| card.grown(*bleed).distance(stated) <= SAME_SHAPE);
        Some(card.map(|(card, _)| card).filter(is_poker).unwrap_or(stated))
    }

    /// The size that a deck with this first front was made for, if its cards are to measure `size`.
    ///
    /// A drawing can have its bleed outside its page. So one of the card's shape is scaled, even if it is a
    /// square that is only a margin larger.
    pub fn designed_size(&self, keys: ArtKeys, size: Size) -> Size {
        self.own_size(keys).filter(|own| self.is_drawing() && has_shape_of(*own, size)).unwrap_or(size)
    }

    pub fn is_landscape(&self) -> bool {
        let size = self.page().size;
        size.width > size.height * OBLONG
    }
}
