//! Writes frames as SVG: either one page to a file, or many drawings for one web page.

mod data;
mod document_pictures;
mod layers;
mod paint;
mod pictures;
mod text;
mod writer;

use std::io::{self, Write};
use std::sync::Arc;

use svg::Node;
use svg::node::Comment;
use svg::node::element::Title;

use self::data::lengths;
pub use self::document_pictures::DocumentPictures;
pub use self::layers::{Layers, NamedFace};
use self::pictures::Urls;
pub use self::pictures::{Rendition, Renditions};
use self::writer::Writer;
use super::MAKERS_MARK;
use super::survey::Survey;
use crate::diagnostic::{Result, printable};
use crate::frame::{Frame, Stroke};
use crate::hash::{Cache, Digest};

/// Writes the SVG of a build, and holds what its pages share.
#[derive(Default)]
pub struct SvgExporter {
    /// The path data of each glyph, by font and glyph. A blank glyph has none.
    outlines: Cache<(Digest, u16), Option<Arc<str>>>,
    pub urls: Urls,
}

/// An SVG file. It is not made into one string, which would be copied again and again as it grows.
pub struct File(svg::Document);

impl File {
    pub fn write(&self, target: &mut dyn Write) -> io::Result<()> {
        writeln!(target, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", self.0)
    }
}

impl SvgExporter {
    /// Makes a file of one page. Without `layers`, the page is transparent and holds nothing but the frame.
    pub fn file(
        &self,
        frame: &Frame,
        title: &str,
        layers: Option<&Layers>,
        renditions: &Renditions,
    ) -> Result<File> {
        let width = frame.size.width.0;
        let height = frame.size.height.0;
        let mut writer = Writer::new(self, Survey::of([frame]), renditions);
        let body = match layers {
            Some(names) => layers::layers(&mut writer, frame, names)?,
            None => vec![writer.frame(frame)?],
        };
        let mut document = svg::Document::new()
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("width", lengths(&[width]) + "mm")
            .set("height", lengths(&[height]) + "mm")
            .set("viewBox", lengths(&[0.0, 0.0, width, height]))
            .set("stroke-miterlimit", Stroke::MITRE_LIMIT)
            .add(Title::new(printable(title)))
            .add(Comment::new(MAKERS_MARK))
            .add(writer.definitions);
        if layers.is_some() {
            document.assign("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape");
            document.assign("xmlns:sodipodi", "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd");
        }
        for element in body {
            document.append(element);
        }
        Ok(File(document))
    }

    /// The markup of each frame, and the definitions that they all refer to.
    pub fn fragments(&self, frames: &[Frame], renditions: &Renditions) -> Result<(Vec<String>, String)> {
        let mut writer = Writer::new(self, Survey::of(frames), renditions);
        let fragments = frames.iter().map(|frame| Ok(writer.contents(frame)?.to_string()));
        Ok((fragments.collect::<Result<_>>()?, writer.definitions.to_string()))
    }
}
