//! Glyph runs as text operators.

use std::collections::BTreeMap;

use printpdf::{DictItem, FontId, Op, PdfFontHandle, Pt, TextMatrix};

use super::fonts::{Subset, spelled, text_of};
use super::operators::{Resource, operator};
use super::paths::point;
use crate::frame::GlyphRun;
use crate::press::proof::precision::{glyph_origin, rounded};

/// In thousandths of an em. Readers take wider gaps between letters for spaces.
const WIDEST_LETTER_GAP: f64 = 70.0;

/// An open text object.
#[derive(Default)]
pub struct TextObject {
    font: Option<(usize, f32)>,
    /// Where the last run began, as it was written.
    line_start: Option<printpdf::Point>,
    /// Glyph codes and the gaps between them, not yet shown.
    pending: Vec<DictItem>,
}

impl TextObject {
    pub fn show(&mut self, run: &GlyphRun, font: usize, subset: &Subset<'_>, ops: &mut Vec<Op>) {
        let size = rounded(run.size.0);
        if self.font.replace((font, size)) != Some((font, size)) {
            let font = PdfFontHandle::External(FontId(Resource::Font(font).name()));
            ops.push(Op::SetFont { font, size: Pt(size) });
        }
        let at = point(run.origin.into());
        ops.push(match self.line_start.replace(at) {
            // The page's y runs down, and a glyph's runs up.
            None => Op::SetTextMatrix { matrix: TextMatrix::Raw([1.0, 0.0, 0.0, -1.0, at.x.0, at.y.0]) },
            Some(last) => {
                let by = (f64::from(at.x.0) - f64::from(last.x.0), f64::from(last.y.0) - f64::from(at.y.0));
                Op::SetTextCursor { pos: point(by.into()) }
            }
        });

        let is_spaced_out = is_spaced_out(run, subset);
        if is_spaced_out {
            ops.push(reading_as(&run.glyphs.iter().map(|glyph| text_of(run, glyph)).collect::<String>()));
        }
        // In thousandths of an em. Whole gaps are short, and the next one makes up for the rounding.
        let mut wanted = 0.0;
        let mut pen = 0;
        let glyphs = spelled(run);
        let mut is_in_cluster = false;
        let mut is_misread = false;
        for (index, glyph) in glyphs.iter().enumerate() {
            let coded = subset.coded(glyph);
            let origin = glyph_origin(wanted, glyph.offset.0);
            if origin != pen {
                self.pending.push(DictItem::Int(pen - origin));
            }
            // The glyphs of a syllable are copied as one. The last of them carries the text.
            let is_last = glyph.text.start < glyph.text.end || index + 1 == glyphs.len();
            if !is_in_cluster && !is_spaced_out && (!is_last || text_of(run, glyph) != coded.text) {
                let last = glyphs[index..].iter().find(|it| !it.text.is_empty()).unwrap_or(glyph);
                self.set(reading_as(text_of(run, last)), ops);
                is_misread = true;
            }
            let rise = rounded(f64::from(-glyph.offset.1) * run.size.0);
            if rise != 0.0 {
                self.set(Op::SetLineOffset { multiplier: rise }, ops);
            }
            self.push(coded.code);
            if rise != 0.0 {
                self.set(Op::SetLineOffset { multiplier: 0.0 }, ops);
            }
            if is_last && is_misread {
                self.set(Op::EndMarkedContent, ops);
                is_misread = false;
            }
            is_in_cluster = !is_last;
            wanted += f64::from(glyph.advance) * 1e3;
            pen = origin + coded.width;
        }
        self.flush(ops);
        ops.extend(is_spaced_out.then_some(Op::EndMarkedContent));
    }

    /// An operator that holds from here on.
    fn set(&mut self, op: Op, ops: &mut Vec<Op>) {
        self.flush(ops);
        ops.push(op);
    }

    fn push(&mut self, code: u16) {
        match self.pending.last_mut() {
            Some(DictItem::String { data, .. }) => data.extend(code.to_be_bytes()),
            _ => self.pending.push(DictItem::String { data: code.to_be_bytes().to_vec(), literal: true }),
        }
    }

    /// printpdf's own `ShowText` writes each glyph as a string of its own, at three times the length.
    fn flush(&mut self, ops: &mut Vec<Op>) {
        if !self.pending.is_empty() {
            ops.push(operator("TJ", DictItem::Array(std::mem::take(&mut self.pending))));
        }
    }
}

/// Whether most of its letters are tracked so far apart that they would copy one by one.
fn is_spaced_out(run: &GlyphRun, subset: &Subset<'_>) -> bool {
    let gaps =
        run.glyphs.iter().map(|glyph| f64::from(glyph.advance) * 1e3 - subset.coded(glyph).width as f64);
    run.glyphs.len() > 1 && gaps.filter(|gap| *gap > WIDEST_LETTER_GAP).count() * 2 > run.glyphs.len()
}

/// Opens a span that is copied and searched as `text`, whatever its glyphs are.
fn reading_as(text: &str) -> Op {
    let data = "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
    let map = BTreeMap::from([("ActualText".to_owned(), DictItem::String { data, literal: false })]);
    Op::BeginMarkedContentWithProperties { tag: "Span".to_owned(), properties: DictItem::Dict { map } }
}
