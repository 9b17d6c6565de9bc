//! Opens the templates, pictures and fonts that a kit file names, and draws faces with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use md5::{Digest as _, Md5};

use super::{Face, Named, listed_fonts};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Mm, Size};
use crate::hash::Cache;
use crate::svg::{Art, Reader, Typefaces, xml};
use crate::template::{FillContext, Icons, Record, Template};
use crate::world::{Decoding, World};

pub struct Workshop<'a> {
    pub reader: Reader<'a>,
    /// The kit file, or for a bare folder an empty one within it.
    pub kit: &'a Source,
    templates: Cache<PathBuf, Result<Arc<Template>, Vec<Diagnostic>>>,
}

/// What a face is drawn from.
#[derive(Clone)]
pub enum Layout {
    Template(Arc<Template>),
    Finished(Art),
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_none_or(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    !is_hidden(path)
        && path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

impl<'a> Workshop<'a> {
    pub fn new(world: &'a dyn World, kit: &'a Source, fonts: &[Named]) -> Result<Self> {
        let own = listed_fonts(world, kit, fonts)?;
        let damaged =
            || Diagnostic::new("one of these fonts is damaged, or has no name").hint("download it again");
        let typefaces = Typefaces::new(own).ok_or_else(|| kit.locate(fonts[0].span.clone(), damaged()))?;
        Ok(Self { reader: Reader::new(world, typefaces), kit, templates: Cache::default() })
    }

    /// See [`crate::text::Fonts::in_language`].
    pub fn in_language(mut self, tag: &str) -> Self {
        self.reader.typefaces = self.reader.typefaces.in_language(tag);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.reader.world.beside(&self.kit.path, name)
    }

    /// A fault of the file as a whole is told where the kit file names it.
    pub fn at(&self, named: &Named, fault: Diagnostic) -> Diagnostic {
        match fault.place {
            None if !named.span.is_empty() => {
                self.kit.locate(named.span.clone(), fault.while_using(named.text.as_ref()))
            }
            _ => fault,
        }
    }

    pub(super) fn files_in(&self, named: &Named) -> Result<BTreeSet<PathBuf>> {
        let path = self.path(&named.text);
        let missing = || {
            Diagnostic::new("there is no such folder")
                .in_file(&path)
                .hint("paths are relative to the kit file")
        };
        self.reader.world.list(&path).ok_or_else(|| self.at(named, missing()))
    }

    /// An SVG file is a template, and any other a picture.
    pub fn layout(&self, path: &Path, slots: &[&str]) -> Result<Layout, Vec<Diagnostic>> {
        if !Reader::is_svg(path) {
            return self.reader.art(path).map(Layout::Finished).map_err(|fault| vec![fault]);
        }
        let read = || {
            let source = self
                .reader
                .world
                .decoded(path, xml::MAX_BYTES, Decoding::UTF_8)
                .map_err(|fault| vec![fault])?;
            Template::new(&self.reader, source, slots).map(Arc::new)
        };
        if slots.is_empty() { self.templates.get(path.to_owned(), read) } else { read() }
            .map(Layout::Template)
    }

    pub fn named_layout(&self, named: &Named, slots: &[&str]) -> Result<Layout, Vec<Diagnostic>> {
        let at = |faults: Vec<Diagnostic>| faults.into_iter().map(|fault| self.at(named, fault)).collect();
        self.layout(&self.path(&named.text), slots).map_err(at)
    }

    /// `trim` is the size that it will most likely be printed at, and `bleed` how much of that its page includes.
    pub fn face(
        &self,
        layout: &Layout,
        record: &Arc<Record>,
        icons: &Icons,
        trim: Size,
        bleed: Mm,
    ) -> Result<Face, Vec<Diagnostic>> {
        let is_template = matches!(layout, Layout::Template(template) if template.varies());
        let scale = Face::scale(layout.page(), trim.rect().grown(bleed).size(), is_template);
        let (digest, frame) = match layout {
            Layout::Template(template) => {
                let (digest, frame) =
                    template.fill(record, FillContext { reader: &self.reader, icons, scale })?;
                (digest, frame.shared())
            }
            Layout::Finished(art) => {
                let digest = Md5::new()
                    .chain_update(art.checksum().to_le_bytes())
                    .chain_update(art.path().file_name().unwrap_or_default().as_encoded_bytes());
                (
                    digest.finalize().into(),
                    self.reader.frame(art, art.size().scaled(scale)).map_err(|fault| vec![fault])?,
                )
            }
        };
        Ok(Face { frame, bleed, is_template, digest, file: layout.path().into() })
    }
}

impl Layout {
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
