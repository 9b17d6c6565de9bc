//! SVG, one page a file. Text is drawn with shared outlines, so no font is needed.

mod data;

use std::collections::HashSet;
use std::fmt::Write as _;
use std::sync::Arc;

use svg::Node;
use svg::node::element::{Element, Title};
use svg::node::{Blob, Comment};

use self::data::{FINE, lengths, plain_text, push_number};
use super::MAKERS_MARK;
use super::memo::Memo;
use super::survey::{Survey, address};
use crate::diagnostic::Result;
use crate::frame::{Color, Font, Frame, GlyphRun, Group, Image, Item, Picture, Shape, Stroke};
use crate::geometry::Transform;

/// Glyphs are defined at this size, where whole numbers are precise enough.
const EM: f64 = 1000.0;

/// What the pages of a build share.
#[derive(Default)]
pub struct Svgs {
    /// By font and glyph; `None` for a blank.
    outlines: Memo<(usize, u16), Option<Arc<str>>>,
    urls: Memo<usize, Result<Arc<str>>>,
}

impl Svgs {
    /// Without `paper`, the page is transparent and holds nothing but the frame.
    pub fn file(&self, frame: &Frame, title: &str, paper: Option<Color>) -> Result<Vec<u8>> {
        let (width, height) = (frame.size.width.0, frame.size.height.0);
        let mut writer = Writer {
            shared: self,
            survey: Survey::of([frame]),
            definitions: Element::new("defs"),
            frames: HashSet::new(),
            fonts: Vec::new(),
            images: Vec::new(),
            clips: 0,
        };
        let mut body = Element::new("g");
        if let Some(color) = paper {
            body.append(shape(&Shape::filled(frame.rect().path(), color)));
        }
        writer.frame(frame, &mut body)?;
        let document = svg::Document::new()
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("width", lengths(&[width]) + "mm")
            .set("height", lengths(&[height]) + "mm")
            .set("viewBox", lengths(&[0.0, 0.0, width, height]))
            .set("stroke-miterlimit", Stroke::MITRE_LIMIT)
            .add(Title::new(plain_text(title)))
            .add(Comment::new(MAKERS_MARK))
            .add(writer.definitions)
            .add(body);
        Ok(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}\n").into_bytes())
    }
}

struct Writer<'a> {
    shared: &'a Svgs,
    survey: Survey<'a>,
    definitions: Element,
    // What has been defined so far.
    frames: HashSet<usize>,
    /// With each glyph that has been met, and whether it has an outline.
    fonts: Vec<(&'a Font, Vec<Option<bool>>)>,
    images: Vec<usize>,
    clips: usize,
}

impl<'a> Writer<'a> {
    fn frame(&mut self, frame: &'a Frame, parent: &mut Element) -> Result<()> {
        for item in &frame.items {
            match item {
                Item::Shape(painted) => parent.append(shape(painted)),
                Item::Text(run) => parent.append(self.text(run)),
                Item::Picture(picture) => parent.append(self.picture(picture)?),
                Item::Group(group) if self.survey.bounds(item).is_some() => parent.append(self.group(group)?),
                Item::Group(_) | Item::Gradient(_) => {}
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &'a Group) -> Result<Element> {
        let index = self.survey.index(&group.frame);
        let mut element = Element::new("g");
        if self.survey.entries[index].is_shared() {
            let id = format!("f{index}");
            if self.frames.insert(index) {
                element.assign("id", id.as_str());
                self.frame(&group.frame, &mut element)?;
                self.definitions.append(element);
            }
            element = reference(&id);
        } else {
            self.frame(&group.frame, &mut element)?;
        }
        if group.transform != Transform::IDENTITY {
            element.assign("transform", data::transform(group.transform));
        }
        let Some(clip) = &group.clip else { return Ok(element) };
        self.clips += 1;
        let id = format!("c{}", self.clips);
        let mut clipped = with("g", "clip-path", format!("url(#{id})"));
        clipped.append(element);
        let mut definition = with("clipPath", "id", id);
        definition.append(with("path", "d", data::path(clip, FINE)));
        self.definitions.append(definition);
        Ok(clipped)
    }

    fn text(&mut self, run: &'a GlyphRun) -> Element {
        let font = self.fonts.iter().position(|(font, _)| **font == run.font).unwrap_or_else(|| {
            self.fonts.push((&run.font, Vec::new()));
            self.fonts.len() - 1
        });
        // An element for each glyph would take several times as long, and these hold only numbers.
        let (mut glyphs, mut pen) = (String::new(), 0.0);
        for glyph in &run.glyphs {
            if self.define_glyph(font, glyph.id) {
                let _ = write!(glyphs, r##"<use xlink:href="#g{font}-{}" x=""##, glyph.id);
                push_number(&mut glyphs, (pen + f64::from(glyph.offset.0)) * EM, 0);
                if glyph.offset.1 != 0.0 {
                    glyphs += r#"" y=""#;
                    push_number(&mut glyphs, f64::from(glyph.offset.1) * EM, 0);
                }
                glyphs += r#""/>"#;
            }
            pen += f64::from(glyph.advance);
        }
        let mut element = with("g", "aria-label", plain_text(&run.text));
        element.assign("role", "img");
        element.assign("fill", run.color.rgb.to_string());
        element.assign(
            "transform",
            data::transform(run.origin.translation() * Transform::scale(run.size.0 / EM)),
        );
        element.append(Blob::new(glyphs));
        element
    }

    /// Returns whether the glyph shows anything.
    fn define_glyph(&mut self, font_index: usize, id: u16) -> bool {
        let (font, met) = &mut self.fonts[font_index];
        met.resize(met.len().max(usize::from(id) + 1), None);
        *met[usize::from(id)].get_or_insert_with(|| {
            let outline = self.shared.outlines.get((address(font.data()), id), || {
                let outline = Transform::scale(EM) * font.outline(id);
                (!outline.is_empty()).then(|| data::path(&outline, 1).into())
            });
            if let Some(outline) = &outline {
                self.definitions
                    .append(Blob::new(format!(r#"<path id="g{font_index}-{id}" d="{outline}"/>"#)));
            }
            outline.is_some()
        })
    }

    fn picture(&mut self, picture: &Picture) -> Result<Element> {
        let image: &Image = &picture.image;
        let (width, height) = image.stored_dimensions();
        let known = self.images.iter().position(|known| *known == address(image));
        let id = format!("i{}", known.unwrap_or(self.images.len()));
        if known.is_none() {
            self.images.push(address(image));
            let url = self.shared.urls.get(address(image), || data::url(image).map(Arc::from))?;
            // Base64 needs no escaping, which would copy these megabytes five times.
            self.definitions.append(Blob::new(format!(
                r#"<image id="{id}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="{url}"/>"#
            )));
        }
        let to_unit = Transform::scale_non_uniform(1.0 / f64::from(width), 1.0 / f64::from(height));
        let mut element = reference(&id);
        element.assign("transform", data::transform(image.placement(picture.rect) * to_unit));
        Ok(element)
    }
}

fn shape(shape: &Shape) -> Element {
    let mut element = with("path", "d", data::path(&shape.path, FINE));
    element.assign("fill", shape.fill.map_or_else(|| "none".to_owned(), |color| color.rgb.to_string()));
    if let Some(stroke) = shape.stroke {
        element.assign("stroke", stroke.color.rgb.to_string());
        element.assign("stroke-width", lengths(&[stroke.width.0]));
        if stroke.cap == kurbo::Cap::Round {
            element.assign("stroke-linecap", "round");
            element.assign("stroke-linejoin", "round");
        }
        if let Some(dash) = stroke.dash {
            element.assign("stroke-dasharray", lengths(&[dash.on.0, dash.off.0]));
            element.assign("stroke-dashoffset", lengths(&[dash.start().0]));
        }
    }
    element
}

/// In the older spelling, which cutting machines and drawing programs also read.
fn reference(id: &str) -> Element {
    with("use", "xlink:href", format!("#{id}"))
}

fn with(name: &str, attribute: &str, value: String) -> Element {
    let mut element = Element::new(name);
    element.assign(attribute, value);
    element
}
