//! Checks that the cuts and creases of a die are in spot colours that overprint, so that a shop prints neither
//! the lines nor gaps under them.

use lopdf::content::Content;
use lopdf::{Dictionary, Object};

use super::objects::Objects;

const SPOTS: [&str; 2] = ["CutContour", "Crease"];
/// A build puts die lines no deeper in forms than this: within a page that several cards share.
const DEEPEST: usize = 2;

/// The part of the graphics state that matters to a die line.
#[derive(Clone, Copy, Default)]
struct Pen<'a> {
    spot: Option<&'a [u8]>,
    overprints: bool,
}

impl Objects {
    pub fn die_fault(&self, index: usize, has_creases: bool) -> Option<String> {
        let content = self.document.get_page_content(self.pages[index]);
        let pens = self.pens(self.page(index)?, &content, Pen::default(), 0).unwrap_or_default();
        for name in &SPOTS[..1 + usize::from(has_creases)] {
            let own: Vec<&Pen> = pens.iter().filter(|pen| pen.spot == Some(name.as_bytes())).collect();
            if own.is_empty() {
                return Some(format!("it has no line in the spot colour {name}"));
            } else if own.iter().any(|pen| !pen.overprints) {
                return Some(format!(
                    "its {name} lines do not overprint, and would leave gaps in the artwork"
                ));
            }
        }
        None
    }

    /// The pen of each line that a page or a form draws, if it starts with `pen`.
    fn pens<'a>(
        &'a self,
        owner: &'a Dictionary,
        content: &[u8],
        mut pen: Pen<'a>,
        depth: usize,
    ) -> Option<Vec<Pen<'a>>> {
        let resources = self.resources(owner)?;
        let mut saved = Vec::new();
        let mut pens = Vec::new();
        let content = Content::decode(content).ok()?;
        for operation in content.operations {
            let name =
                operation.operands.first().and_then(|name| std::str::from_utf8(name.as_name().ok()?).ok());
            match &*operation.operator {
                "q" => saved.push(pen),
                "Q" => pen = saved.pop()?,
                "CS" => pen.spot = self.spot_name(resources, name?),
                "G" | "RG" | "K" => pen.spot = None,
                "gs" => {
                    let state = self.dictionary(self.dictionary(resources, "ExtGState")?, name?)?;
                    pen.overprints =
                        self.get(state, "OP").and_then(|it| it.as_bool().ok()).unwrap_or(pen.overprints);
                }
                "S" | "s" => pens.push(pen),
                "Do" if depth < DEEPEST => {
                    let form = self.get(self.dictionary(resources, "XObject")?, name?)?.as_stream().ok()?;
                    // A picture has no resources, and nor has a form that names no colour space.
                    if self.resources(&form.dict).is_some() {
                        pens.extend(self.pens(
                            &form.dict,
                            &form.get_plain_content().ok()?,
                            pen,
                            depth + 1,
                        )?);
                    }
                }
                _ => {}
            }
        }
        Some(pens)
    }

    fn spot_name<'a>(&'a self, resources: &'a Dictionary, space: &str) -> Option<&'a [u8]> {
        match &self.get(self.dictionary(resources, "ColorSpace")?, space)?.as_array().ok()?[..] {
            [Object::Name(kind), Object::Name(name), ..] if kind == b"Separation" => Some(name),
            _ => None,
        }
    }
}
