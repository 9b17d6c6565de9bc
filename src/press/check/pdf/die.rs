//! A box's cuts and creases must be spot colours that overprint, or they would be printed.

use lopdf::content::Content;
use lopdf::{Dictionary, Object};

use super::objects::Objects;

const SPOTS: [&str; 2] = ["CutContour", "Crease"];

/// How lines are drawn.
#[derive(Clone, Copy, Default)]
struct Pen<'a> {
    spot: Option<&'a [u8]>,
    overprints: bool,
}

impl Objects {
    pub fn die_fault(&self, index: usize) -> Option<String> {
        let lines = self.spot_lines(index).unwrap_or_default();
        SPOTS.into_iter().find_map(|name| {
            let mut own = lines.iter().filter(|pen| pen.spot == Some(name.as_bytes())).peekable();
            match own.peek() {
                None => Some(format!("it has no line in the spot colour {name}")),
                Some(_) => own.any(|pen| !pen.overprints).then(|| {
                    format!("its {name} lines do not overprint, and would leave gaps in the artwork")
                }),
            }
        })
    }

    /// Those of the page's own content, which is where a build puts them.
    fn spot_lines(&self, index: usize) -> Option<Vec<Pen<'_>>> {
        let resources = self.dictionary(self.page(index)?, "Resources")?;
        let mut pen = Pen::default();
        let mut saved = Vec::new();
        let mut lines = Vec::new();
        for operation in Content::decode(&self.document.get_page_content(self.pages[index])).ok()?.operations
        {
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
                "S" | "s" => lines.push(pen),
                _ => {}
            }
        }
        Some(lines)
    }

    fn spot_name<'a>(&'a self, resources: &'a Dictionary, space: &str) -> Option<&'a [u8]> {
        match &self.get(self.dictionary(resources, "ColorSpace")?, space)?.as_array().ok()?[..] {
            [Object::Name(kind), Object::Name(name), ..] if kind == b"Separation" => Some(name),
            _ => None,
        }
    }
}
