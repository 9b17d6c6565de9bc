//! Opens the templates, pictures and fonts that a kit file names, and draws faces with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Face, KitFile, Located, listed_fonts};
use crate::checksum::md5;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::geometry::{Mm, Size};
use crate::hash::Cache;
use crate::svg::{Art, Reader, Typefaces, xml};
use crate::template::{Drawn, FillContext, Icons, Record, Template};
use crate::world::{Decoding, World};

pub struct FaceMaker<'a> {
    pub reader: Reader<'a>,
    pub kit: &'a KitFile,
    pub diagnostics: &'a Diagnostics,
    /// The templates without slots that have been compiled, by their paths.
    templates: Cache<PathBuf, Result<Arc<Template>, Vec<Diagnostic>>>,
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
        let typefaces =
            Typefaces::new(own).ok_or_else(|| kit.source.locate(kit.fonts[0].span.clone(), damaged()))?;
        Ok(Self { reader: Reader::new(world, typefaces), kit, diagnostics, templates: Cache::default() })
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
        let read = || {
            let world = self.reader.world;
            let source = world.decoded(path, xml::MAX_BYTES, Decoding::UTF_8).map_err(|error| vec![error])?;
            Template::new(&self.reader, source, slots).map(Arc::new)
        };
        let template = if slots.is_empty() { self.templates.get(path.to_owned(), read) } else { read() };
        template.map(FaceSource::Template)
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

    /// Draws a face, for a print that will most likely measure `trim`. The source's page includes `bleed`.
    pub fn face(
        &self,
        source: &FaceSource,
        record: &Arc<Record>,
        icons: &Icons,
        trim: Size,
        bleed: Mm,
    ) -> Result<Face, Vec<Diagnostic>> {
        let is_template = matches!(source, FaceSource::Template(template) if template.varies());
        let scale = Face::scale(source.page(), trim.rect().grown(bleed).size(), is_template);
        let Drawn { checksum, frame, misprints } = match source {
            FaceSource::Template(template) => {
                template.fill(record, FillContext { reader: &self.reader, icons, scale })?
            }
            FaceSource::Finished(art) => {
                let file_name = art.path().file_name().unwrap_or_default();
                let checksum = md5([&art.checksum().to_le_bytes()[..], file_name.as_encoded_bytes()]);
                let frame = self.reader.frame(art, art.size().scaled(scale)).map_err(|error| vec![error])?;
                Drawn { checksum, frame, misprints: art.misprints() }
            }
        };
        Ok(Face { frame, bleed, is_template, checksum, file: source.path().into(), misprints })
    }
}

impl FaceSource {
    pub fn path(&self) -> &Path {
        match self {
            Self::Template(template) => &template.source.path,
            Self::Finished(art) => art.path(),
        }
    }

    fn page(&self) -> Size {
        match self {
            Self::Template(template) => template.page,
            Self::Finished(art) => art.size(),
        }
    }

    /// The trimmed size that its file asks for, if it asks for one.
    pub fn own_size(&self, bleed: Mm) -> Option<Size> {
        let page = match self {
            Self::Template(template) => template.own_size,
            Self::Finished(art) => art.own_size(),
        };
        page.map(|page| page.rect().grown(-bleed).size())
    }

    pub fn is_landscape(&self) -> bool {
        self.page().width > self.page().height * 1.1
    }
}
