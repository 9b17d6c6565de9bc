//! Opens art, each file once, and gives usvg the fonts and pictures that a drawing names.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use percent_encoding::percent_decode_str;
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Options, Tree};

use super::art::{Drawing, physical_size};
use super::painter::{Painter, Typesetter};
use super::typefaces::USUAL_FAMILY;
use super::{Art, PIXEL, Request, Typefaces, pixels, xml};
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::frame::{Frame, Image, Item, Picture};
use crate::geometry::{Rect, Size, Transform};
use crate::hash::{Cache, Digest};
use crate::world::{Decoding, World};

/// How many drawings may lie one within another.
const MAX_NESTING: usize = 4;
/// What usvg passes over, and what a user calls it.
const UNPRINTED: [(&str, &str, &str); 3] = [
    ("flowRoot", "flowed text", "in Inkscape, choose Text > Convert to Text"),
    ("meshgradient", "a mesh gradient", "in Inkscape, choose Edit > Make a Bitmap Copy"),
    ("foreignObject", "embedded HTML", "export the drawing with its text as SVG text"),
];

pub struct Reader<'a> {
    pub world: &'a dyn World,
    pub typefaces: Typefaces,
    art: Cache<PathBuf, Result<Art>>,
    /// The art in `data:` URLs, by its bytes and the folder of the file that holds it.
    embedded: Cache<Digest, Result<Art>>,
    /// By the art's digest, and the bits of the size.
    frames: Cache<(Digest, [u64; 2]), Result<Arc<Frame>>>,
    /// By their text.
    warnings: Cache<String, Diagnostic>,
}

/// A drawing with all resolved. Its pictures are stand-ins, each numbered by its place in `pictures`.
pub struct Parsed {
    pub tree: Tree,
    pub(super) pictures: Vec<Art>,
    pub(super) file: PathBuf,
}

pub struct Unparsed {
    pub cause: Diagnostic,
    /// Of the picture that is at fault, if one is.
    pub href: Option<String>,
}

impl Parsed {
    pub fn size(&self) -> Size {
        Size::new(PIXEL * self.tree.size().width().into(), PIXEL * self.tree.size().height().into())
    }
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a dyn World, typefaces: Typefaces) -> Self {
        Self {
            world,
            typefaces,
            art: Cache::default(),
            embedded: Cache::default(),
            frames: Cache::default(),
            warnings: Cache::default(),
        }
    }

    pub fn is_svg(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    }

    pub fn art(&self, path: &Path) -> Result<Art> {
        self.art_within(path, 0)
    }

    fn art_within(&self, path: &Path, nesting: usize) -> Result<Art> {
        self.art.get(path.to_owned(), || {
            if Self::is_svg(path) {
                self.drawing(self.world.decoded(path, xml::MAX_BYTES, Decoding::UTF_8)?, nesting)
            } else {
                Ok(self.picture(Image::load(self.world, path)?))
            }
        })
    }

    fn picture(&self, image: Image) -> Art {
        image.warnings().iter().for_each(|warning| self.warn(warning.clone()));
        Art::Picture(image.into())
    }

    fn drawing(&self, source: Source, nesting: usize) -> Result<Art> {
        if nesting > MAX_NESTING {
            let message = format!("drawings lie more than {MAX_NESTING} deep within one another");
            return Err(Diagnostic::new(message).in_file(source.path).hint("see that none names itself"));
        }
        let document = xml::parse(&source)?;
        self.warn_of_unprinted(&source, &document, &[]);
        let locate =
            |Unparsed { cause, href }| match href.and_then(|href| source.text.find(&href).zip(Some(href))) {
                Some((at, href)) => source.locate(at..at + href.len(), cause),
                None => cause.in_file(&source.path),
            };
        let parsed = self.resolve(&document, &source.path, nesting, false).map_err(locate)?;
        let own_size = physical_size(document.root_element());
        let digest = Digest::of((&source.path, &source.text));
        Ok(Art::Drawing(Drawing { source, digest, parsed, own_size }.into()))
    }

    pub fn warn_of_unprinted(&self, source: &Source, document: &xml::Document, but: &[&str]) {
        for (name, what, hint) in UNPRINTED.into_iter().filter(|(name, ..)| !but.contains(name)) {
            let shows = |node: &xml::Node| match name {
                "flowRoot" => {
                    node.descendants().any(|it| it.is_text() && it.text().is_some_and(|it| it.trim() != ""))
                }
                _ => node.parent().and_then(xml::name) != Some("switch"),
            };
            if let Some(node) =
                document.descendants().filter(|node| xml::name(*node) == Some(name)).find(shows)
            {
                self.warn(
                    source.error(node.range(), format!("this is {what}, which is not printed")).hint(hint),
                );
            }
        }
    }

    /// `text` has passed [`xml::parse`], or was made from some that has. Pictures are found beside `file`.
    pub fn parse(&self, text: &str, file: &Path) -> Result<Parsed, Unparsed> {
        let cause =
            |error| Diagnostic::new(format!("this is not well-formed SVG once it is filled in: {error}"));
        let document =
            xml::parse_vetted(text).map_err(|error| Unparsed { cause: cause(error), href: None })?;
        self.resolve(&document, file, 0, false)
    }

    /// Returns a short `href` for the picture in a `data:` URL, which then need not be decoded again.
    pub fn abbreviate(&self, url: &str, file: &Path) -> Result<String> {
        let url = url.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let text = format!(r#"<svg xmlns="{}"><image href="{url}"/></svg>"#, xml::NAMESPACE);
        let art = self.parse(&text, file).map_err(|unparsed| unparsed.cause)?.pictures.pop();
        let art =
            art.ok_or_else(|| Diagnostic::new("this embedded picture is damaged").hint("import it again"))?;
        let href = format!("embedded-{:08x}-{}", art.checksum(), url.len());
        self.art.get(file.with_file_name(&href), || Ok(art)).map(|_| href)
    }

    fn linked(&self, href: &str, file: &Path, nesting: usize) -> Result<Art> {
        let href = href.trim().split('#').next().unwrap_or_default();
        let name = percent_decode_str(href.trim_start_matches("file://")).decode_utf8_lossy();
        if name.contains("://") {
            let message = format!("{} is an address, and nothing is fetched", quoted(&name));
            return Err(
                Diagnostic::new(message).hint("save the picture beside the drawing, and name that file")
            );
        }
        let path = self.world.beside(file, &name);
        self.art_within(&path, nesting + 1).map_err(|error| error.while_using(&path))
    }

    fn embedded(&self, bytes: &Arc<Vec<u8>>, is_svg: bool, file: &Path, nesting: usize) -> Result<Art> {
        self.embedded.get(Digest::of((bytes, file.parent())), || {
            if is_svg {
                self.drawing(
                    Source { path: file.into(), text: String::from_utf8_lossy(bytes).into() },
                    nesting + 1,
                )
            } else {
                Ok(self.picture(Image::embedded(file, bytes)?))
            }
        })
    }

    /// Stand-ins hold real pixels only where resvg may have to paint them.
    fn resolve(
        &self,
        document: &xml::Document,
        file: &Path,
        nesting: usize,
        is_painted: bool,
    ) -> Result<Parsed, Unparsed> {
        let is_painted =
            is_painted || ["filter", "pattern"].iter().any(|word| document.input_text().contains(word));
        let found = Mutex::new((Vec::new(), None));
        let stand_in = |art: Result<Art>, href: Option<&str>| {
            let contents =
                art.and_then(|art| Ok((is_painted.then(|| self.contents(&art)).transpose()?, art)));
            let (pictures, fault) = &mut *found.lock().unwrap_or_else(PoisonError::into_inner);
            let refuse = |cause| _ = fault.get_or_insert(Unparsed { cause, href: href.map(str::to_owned) });
            let (contents, art) = contents.map_err(refuse).ok()?;
            let kind = pixels::stand_in(pictures.len(), &art, contents);
            pictures.push(art);
            kind
        };
        let select = |font: &usvg::Font, _: &mut _| {
            if let Some(family) = self.typefaces.missing(font) {
                let message = format!("there is no font {}, so a built-in one stands in", quoted(&family));
                let hint =
                    "list its file in the kit file: fonts = [\"name.ttf\"]. Jost and Literata are built in";
                self.warn(Diagnostic::new(message).in_file(file).hint(hint));
            }
            Some(self.typefaces.select(Request { font, bolder: false, italic: false }).0.id)
        };
        let options = Options {
            font_family: USUAL_FAMILY.into(),
            fontdb: self.typefaces.database.clone(),
            font_resolver: FontResolver {
                select_font: Box::new(select),
                select_fallback: Box::new(|character, tried, _| self.typefaces.fallback(character, tried)),
            },
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|kind, bytes, _| {
                    stand_in(self.embedded(&bytes, kind.contains("svg"), file, nesting), None)
                }),
                resolve_string: Box::new(|href, _| match href.trim().split('#').next() {
                    None | Some("") => None,
                    _ => stand_in(self.linked(href, file, nesting), Some(href)),
                }),
            },
            max_depth: 2 * xml::MAX_DEPTH as u32,
            ..Options::default()
        };
        let tree = Tree::from_xmltree(document, &options);
        drop(options);
        match (found.into_inner().unwrap_or_else(PoisonError::into_inner), tree) {
            ((_, Some(fault)), _) => Err(fault),
            ((pictures, None), Ok(tree)) => Ok(Parsed { tree, pictures, file: file.into() }),
            (_, Err(error)) => Err(Unparsed { cause: unusable(&error), href: None }),
        }
    }

    fn contents(&self, art: &Art) -> Result<ImageKind> {
        match art {
            Art::Picture(image) => pixels::of_picture(image),
            Art::Drawing(drawing) if drawing.parsed.pictures.is_empty() => {
                Ok(ImageKind::SVG(drawing.parsed.tree.clone()))
            }
            Art::Drawing(drawing) => {
                let parsed = self.resolve(&xml::parse(&drawing.source)?, &drawing.source.path, 0, true);
                Ok(ImageKind::SVG(parsed.map_err(|unparsed| unparsed.cause)?.tree))
            }
        }
    }

    /// At `scale` times its own size. What lies outside `window` may be left out.
    pub fn draw(
        &self,
        parsed: &Parsed,
        scale: f64,
        window: Rect,
        typesetter: Option<&Typesetter>,
    ) -> Result<Frame> {
        let mut frame = Frame::new(parsed.size().scaled(scale));
        let painter = Painter::new(self, parsed, typesetter);
        frame.items = painter.children(parsed.tree.root(), Transform::scale(PIXEL.0 * scale), window)?.into();
        Ok(frame)
    }

    /// `art` alone, stretched over `size`.
    pub fn frame(&self, art: &Art, size: Size) -> Result<Arc<Frame>> {
        let size = Size::new(size.width.rounded_to_microns(), size.height.rounded_to_microns());
        self.frames.get((art.digest(), [size.width, size.height].map(|side| side.0.to_bits())), || {
            let mut frame = Frame::new(size);
            match art {
                Art::Picture(image) => {
                    frame.items.push(Item::Picture(Picture {
                        image: image.clone(),
                        rect: size.rect(),
                        backdrop: None,
                    }));
                }
                Art::Drawing(drawing) => {
                    let own = art.size();
                    let parsed = &drawing.parsed;
                    let stretch =
                        Transform::scale_non_uniform(size.width / own.width, size.height / own.height);
                    let painter = Painter::new(self, parsed, None);
                    let items = painter.children(
                        parsed.tree.root(),
                        stretch * Transform::scale(PIXEL.0),
                        size.rect(),
                    );
                    let items = items.map_err(|error| error.in_file(art.path()))?;
                    frame.group(
                        Frame { size, items: items.into() },
                        Transform::IDENTITY,
                        Some(size.rect().path()),
                    );
                }
            }
            Ok(frame.shared())
        })
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.get(warning.to_string(), || warning);
    }

    /// In an order that the files alone decide.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.warnings.values();
        warnings.sort_by_cached_key(Diagnostic::to_string);
        warnings.extend(self.typefaces.fonts.warnings());
        warnings
    }
}

fn unusable(error: &usvg::Error) -> Diagnostic {
    match error {
        usvg::Error::InvalidSize => {
            Diagnostic::new("this drawing has no size").hint("give its page a width and a height")
        }
        _ => Diagnostic::new(format!("this drawing expands too far: {error}"))
            .hint("see that no clone holds a great many clones"),
    }
}
