//! Opens artwork, each file once, and gives usvg the fonts and pictures that a drawing names.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use percent_encoding::percent_decode_str;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Tree};

use super::art::{Drawing, physical_size};
use super::painter::Painter;
use super::plain::{self, Input, Plain};
use super::text::{self, Resolver, Survey, Typesetter};
use super::{Art, PIXEL, Typefaces, raster, xml};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, quoted};
use crate::frame::{Frame, Image, Item, Picture};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::hash::{Cache, Digest};
use crate::pdf::{self, PdfFile};
use crate::world::{Decoding, World, path_in_address};

/// How many drawings may lie one within another.
const MAX_NESTING: usize = 4;

pub struct Reader<'a> {
    pub world: &'a dyn World,
    pub typefaces: Typefaces,
    pub(super) files: Cache<PathBuf, Result<Art>>,
    pdfs: Cache<PathBuf, Result<Arc<PdfFile>>>,
    /// The art in `data:` URLs, by its bytes and the folder of the file that holds it.
    embedded: Cache<Digest, Result<Art>>,
    /// Art that has been drawn, by the art and the size.
    frames: Cache<Digest, Result<Arc<Frame>>>,
    diagnostics: Diagnostics,
}

/// A drawing that usvg has resolved.
pub struct Parsed {
    /// It holds a proxy for each picture, which carries an index into `pictures`.
    pub tree: Tree,
    pub(super) pictures: Vec<Art>,
    pub(super) file: PathBuf,
    /// What will not print as it was designed, in this drawing or in its pictures.
    pub misprints: Vec<Diagnostic>,
    pub texts: Survey,
}

pub struct ParseError {
    pub cause: Diagnostic,
    /// The `href` of the picture that is at fault, if one is.
    pub href: Option<String>,
}

/// The pictures that usvg asks for while it resolves one drawing.
#[derive(Default)]
struct FoundPictures {
    pictures: Vec<Art>,
    first_error: Option<ParseError>,
}

impl Parsed {
    pub fn size(&self) -> Size {
        Size::new(PIXEL * self.tree.size().width().into(), PIXEL * self.tree.size().height().into())
    }
}

impl From<Diagnostic> for ParseError {
    fn from(cause: Diagnostic) -> Self {
        Self { cause, href: None }
    }
}

impl ParseError {
    /// Points at the picture's `href` in `source` if there is one, and otherwise at the file.
    pub(super) fn located_in(self, source: &Source) -> Diagnostic {
        if let Some(href) = self.href
            && let Some(start) = source.text.find(&href)
        {
            return source.locate(start..start + href.len(), self.cause);
        }
        self.cause.in_file(&source.path)
    }
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a dyn World, typefaces: Typefaces) -> Self {
        Self {
            world,
            typefaces,
            files: Cache::default(),
            pdfs: Cache::default(),
            embedded: Cache::default(),
            frames: Cache::default(),
            diagnostics: Diagnostics::default(),
        }
    }

    pub fn is_svg(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    }

    pub fn art(&self, path: &Path) -> Result<Art> {
        self.nested_art(path, 0)
    }

    /// `nesting` is how many drawings lie round this art.
    pub(super) fn nested_art(&self, path: &Path, nesting: usize) -> Result<Art> {
        self.files.get(path.to_owned(), || {
            if Self::is_svg(path) {
                self.drawing(self.world.decoded(path, xml::MAX_BYTES, Decoding::UTF_8)?, nesting)
            } else if pdf::is_pdf(path) {
                self.page(path)
            } else {
                Ok(self.picture(Image::load(self.world, path)?))
            }
        })
    }

    fn page(&self, path: &Path) -> Result<Art> {
        let (path, page) = pdf::split_page(path);
        let file = self.pdfs.get(path.clone(), || PdfFile::open(self.world, &path).map(Arc::new))?;
        let (clipping, warnings) = file.picture(file.page_named(page)?)?;
        self.diagnostics.warn_all(warnings);
        Ok(Art::Clipping(clipping.into()))
    }

    fn picture(&self, image: Image) -> Art {
        for warning in image.warnings() {
            self.warn(warning.clone());
        }
        Art::Picture(image.into())
    }

    fn drawing(&self, source: Source, nesting: usize) -> Result<Art> {
        let document = xml::parse(&source)?;
        let parsed = self.resolve(Input::of(&source, &document), nesting, false, None);
        let mut parsed = parsed.map_err(|error| error.located_in(&source))?;
        parsed.misprints.extend(self.page_misprints(&source, &document));
        let own_size = physical_size(document.root_element());
        let digest = Digest::of((&source.path, &source.text));
        Ok(Art::Drawing(Drawing { source, digest, parsed, own_size, excerpt: None }.into()))
    }

    /// Tells, and returns, what is wrong with a file as a whole and not with one of its objects.
    pub fn page_misprints(&self, source: &Source, document: &xml::Document) -> Vec<Diagnostic> {
        let misprints = plain::page_misprints(source, document);
        self.diagnostics.warn_all(misprints.clone());
        misprints
    }

    /// Resolves `text`, which is made from `template`. That must have passed [`xml::parse`].
    pub fn parse(&self, text: &str, template: &Source) -> Result<Parsed, ParseError> {
        self.parse_with(text, template, None)
    }

    /// Like [`Self::parse`]. The `typesetter` sets the probes that have to become outlines.
    pub fn parse_with(
        &self,
        text: &str,
        template: &Source,
        typesetter: Option<&Typesetter>,
    ) -> Result<Parsed, ParseError> {
        let document = xml::parse_trusted(text).map_err(|error| {
            Diagnostic::new(format!("this is not well-formed SVG once it is filled in: {error}"))
        })?;
        self.resolve(Input { is_filled: true, ..Input::of(template, &document) }, 0, false, typesetter)
    }

    /// Returns a short `href` for the picture in a `data:` URL, which then need not be decoded again.
    pub fn abbreviate(&self, url: &str, template: &Source) -> Result<String> {
        let url = url.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let text = format!(r#"<svg xmlns="{}"><image href="{url}"/></svg>"#, xml::NAMESPACE);
        let Some(art) = self.parse(&text, template).map_err(|error| error.cause)?.pictures.pop() else {
            return Err(Diagnostic::new("this embedded picture is damaged").hint("import it again"));
        };
        // The name ends up in a template's stored checksum, so its form must not change.
        let href = format!("embedded-{:08x}-{}", art.checksum(), url.len());
        self.files.get(template.path.with_file_name(&href), || Ok(art))?;
        Ok(href)
    }

    /// The file that an `href` in `file` names.
    fn path_of(&self, href: &str, file: &Path) -> Result<PathBuf> {
        let href = if pdf::is_pdf(href.trim().as_ref()) {
            href.trim()
        } else {
            href.trim().split('#').next().unwrap_or_default()
        };
        let name = path_in_address(&percent_decode_str(href).decode_utf8_lossy());
        if name.contains("://") {
            let message = format!("{} is an address, and nothing is fetched", quoted(&name));
            let hint = "save it beside the drawing, and name that file";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(self.world.beside(file, &name))
    }

    /// The text of a drawing that `file` takes objects from.
    fn linked_source(&self, href: &str, file: &Path) -> Result<Source> {
        let path = self.path_of(href, file)?;
        self.world.decoded(&path, xml::MAX_BYTES, Decoding::UTF_8).map_err(|error| error.while_using(&path))
    }

    fn linked(&self, href: &str, file: &Path, nesting: usize) -> Result<Art> {
        let path = self.path_of(href, file)?;
        self.nested_art_or_object(&path, nesting + 1).map_err(|error| error.while_using(&path))
    }

    fn embedded(&self, bytes: &Arc<Vec<u8>>, is_svg: bool, file: &Path, nesting: usize) -> Result<Art> {
        self.embedded.get(Digest::of((bytes, file.parent())), || {
            if is_svg || bytes.trim_ascii_start().starts_with(b"<") {
                // Its lines are not those of the file.
                let path = format!("{} (a drawing embedded in it)", file.display()).into();
                let source = Source { path, text: String::from_utf8_lossy(bytes).into() };
                self.drawing(source, nesting + 1)
            } else {
                Ok(self.picture(Image::embedded(file, bytes)?))
            }
        })
    }

    /// Has usvg resolve a drawing. `will_be_rasterised` says that resvg is going to paint all of it.
    pub(super) fn resolve(
        &self,
        input: Input,
        nesting: usize,
        will_be_rasterised: bool,
        typesetter: Option<&Typesetter>,
    ) -> Result<Parsed, ParseError> {
        let file = &input.source.path;
        if nesting > MAX_NESTING {
            let message = format!("drawings lie more than {MAX_NESTING} deep within one another");
            return Err(Diagnostic::new(message).hint("see that none names itself").into());
        }
        let Plain { text, faults } = plain::rewrite(input, |href| self.linked_source(href, file))?;
        let needs_pixels = will_be_rasterised || text.contains("filter") || text.contains("pattern");
        let found = Mutex::new(FoundPictures::default());
        let proxy = |art, href: Option<&str>| self.proxy(art, href, needs_pixels, &found);
        let options = Options {
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|media_type, bytes, _| {
                    proxy(self.embedded(&bytes, media_type.contains("svg"), file, nesting), None)
                }),
                resolve_string: Box::new(|href, _| match href.trim().split('#').next() {
                    None | Some("") => None,
                    // An empty cell leaves this of `'icons.svg#' ~ kind`.
                    Some(name) if name.ends_with("%23") => None,
                    _ => proxy(self.linked(href, file, nesting), Some(href)),
                }),
            },
            max_depth: 2 * xml::MAX_DEPTH as u32,
            ..text::options()
        };
        let resolver =
            Resolver { typefaces: &self.typefaces, source: input.source, typesetter, will_be_rasterised };
        let resolved = resolver.resolve(&text, |document| {
            Tree::from_xmltree(document, &options).map_err(|error| unusable(&error))
        });
        drop(options);
        let FoundPictures { pictures, first_error } =
            found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = first_error {
            return Err(error);
        }
        let (tree, mut texts) = resolved?;
        let mut misprints = faults.misprints(&tree, input.source);
        misprints.append(&mut texts.misprints);
        self.diagnostics.warn_all(misprints.clone());
        misprints.extend(pictures.iter().flat_map(Art::misprints));
        Ok(Parsed { tree, pictures, file: file.into(), misprints, texts })
    }

    /// Adds `art` to `found`, and returns the proxy that usvg gets for it. usvg takes no error, so that is
    /// left in `found` too.
    fn proxy(
        &self,
        art: Result<Art>,
        href: Option<&str>,
        needs_pixels: bool,
        found: &Mutex<FoundPictures>,
    ) -> Option<ImageKind> {
        let with_contents = art.and_then(|art| {
            let contents = if needs_pixels { Some(self.proxy_contents(&art)?) } else { None };
            Ok((art, contents))
        });
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        match with_contents {
            Ok((art, contents)) => {
                let proxy = raster::proxy(found.pictures.len(), &art, contents);
                found.pictures.push(art);
                proxy
            }
            Err(cause) => {
                found.first_error.get_or_insert(ParseError { cause, href: href.map(str::to_owned) });
                None
            }
        }
    }

    /// `art` in a form that resvg can paint.
    fn proxy_contents(&self, art: &Art) -> Result<ImageKind> {
        match art {
            Art::Picture(image) => raster::proxy_contents(image),
            Art::Clipping(_) => {
                Err(Diagnostic::new("a PDF cannot be a picture in a drawing that has a filter or a pattern")
                    .hint("export that page as SVG or PNG"))
            }
            Art::Drawing(drawing) if drawing.parsed.pictures.is_empty() && !drawing.parsed.texts.has_text => {
                Ok(ImageKind::SVG(drawing.parsed.tree.clone()))
            }
            // Its own proxies may be empty, and resvg needs its text as outlines, so it is resolved again.
            Art::Drawing(drawing) => {
                let source = &drawing.source;
                let document = xml::parse(source)?;
                let input = Input { excerpt: drawing.excerpt.as_ref(), ..Input::of(source, &document) };
                let parsed = self.resolve(input, 0, true, None);
                Ok(ImageKind::SVG(parsed.map_err(|error| error.cause)?.tree))
            }
        }
    }

    /// Draws a drawing at `scale` times its own size. What lies outside `window` may be left out.
    pub fn draw(
        &self,
        parsed: &Parsed,
        scale: f64,
        window: Rect,
        typesetter: Option<&Typesetter>,
    ) -> Result<Frame> {
        let painter = Painter::new(self, parsed, typesetter);
        let items = painter.children(parsed.tree.root(), Transform::scale(PIXEL.0 * scale), window)?;
        Ok(Frame { size: parsed.size().scaled(scale), items: items.into() })
    }

    /// A frame of `size` with `art` stretched over it.
    pub fn frame(&self, art: &Art, size: Size) -> Result<Arc<Frame>> {
        let size = Size::new(size.width.rounded_to_microns(), size.height.rounded_to_microns());
        self.frames
            .get(art.digest().with_floats(size.into()), || self.stretched(art, size).map(Frame::shared))
    }

    fn stretched(&self, art: &Art, size: Size) -> Result<Frame> {
        let mut frame = Frame::new(size);
        match art {
            Art::Picture(image) => {
                let picture = Picture { image: image.clone(), rect: size.rect(), backdrop: None };
                frame.items.push(Item::Picture(picture));
            }
            Art::Clipping(clipping) if clipping.frame.size.distance(size) <= Mm(0.001) => {
                frame.items.clone_from(&clipping.frame.items)
            }
            Art::Clipping(clipping) => {
                let own = art.size();
                frame.group(
                    clipping.frame.clone(),
                    Transform::scale_non_uniform(size.width / own.width, size.height / own.height),
                    None,
                );
            }
            Art::Drawing(drawing) => {
                let own = art.size();
                let to_frame = Transform::scale_non_uniform(size.width / own.width, size.height / own.height)
                    * Transform::scale(PIXEL.0);
                let items = Painter::new(self, &drawing.parsed, None)
                    .children(drawing.parsed.tree.root(), to_frame, size.rect())
                    .map_err(|error| error.in_file(art.path()))?;
                frame.group(
                    Frame { size, items: items.into() },
                    Transform::IDENTITY,
                    Some(size.rect().path()),
                );
            }
        }
        Ok(frame)
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.diagnostics.warn(warning);
    }

    /// The warnings so far, in an order that does not depend on threads.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.diagnostics.sorted_warnings();
        // Each text has told of its own misprints.
        warnings.extend(self.typefaces.fonts.warnings().into_iter().filter(|warning| !warning.is_misprint));
        warnings
    }
}

fn unusable(error: &usvg::Error) -> Diagnostic {
    match error {
        usvg::Error::InvalidSize => {
            Diagnostic::new("this drawing has no size").hint("give its page a width and a height")
        }
        _ => plain::expands_too_far(),
    }
}
