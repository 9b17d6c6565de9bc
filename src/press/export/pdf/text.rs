//! Writes glyph runs as text operators, so that the text can be searched and copied.

use std::collections::BTreeMap;

use printpdf::{DictItem, FontId, Op, PdfFontHandle, Pt};

use super::fonts::{Subset, text_of, with_accents_apart};
use super::operators::{Resource, matrix_operator, raw_operator};
use super::paths::point;
use crate::frame::GlyphRun;
use crate::press::fingerprint::precision::{glyph_origin, rounded};

/// Readers take a wider gap between two letters for a space. It is in thousandths of an em.
const WIDEST_LETTER_GAP: f64 = 70.0;

/// The state between a `BT` operator and its `ET`.
#[derive(Default)]
pub struct TextObject {
    /// The index and the size of the selected font.
    font: Option<(usize, f32)>,
    /// Where the last run began, as it was written.
    line_start: Option<printpdf::Point>,
    /// Glyph codes and the gaps between them, not yet shown.
    pending: Vec<DictItem>,
}

impl TextObject {
    /// Appends the operators that show `run`. `font` is the index of `subset` among the resources.
    pub fn show(&mut self, run: &GlyphRun, font: usize, subset: &Subset<'_>, ops: &mut Vec<Op>) {
        self.start_run(run, font, ops);
        let is_letter_spaced = is_letter_spaced(run, subset);
        if is_letter_spaced {
            ops.push(begin_actual_text(
                &run.glyphs.iter().map(|glyph| text_of(run, glyph)).collect::<String>(),
            ));
        }
        // Both are in thousandths of an em. Gaps are written as whole numbers, which are short, and each
        // makes up for the rounding of those before it.
        let mut exact_pen = 0.0;
        let mut written_pen = 0;
        let glyphs = with_accents_apart(run);
        // The glyphs of a cluster are copied as one. The last of them carries the text.
        for cluster in glyphs.split_inclusive(|glyph| !glyph.text.is_empty()) {
            let text = text_of(run, &cluster[cluster.len() - 1]);
            let needs_actual_text =
                !is_letter_spaced && (cluster.len() > 1 || text != subset.glyph(&cluster[0]).text);
            for (index, glyph) in cluster.iter().enumerate() {
                let subset_glyph = subset.glyph(glyph);
                let origin = glyph_origin(exact_pen, glyph.offset.0);
                if origin != written_pen {
                    self.pending.push(DictItem::Int(written_pen - origin));
                }
                if needs_actual_text && index == 0 {
                    self.push_op(begin_actual_text(text), ops);
                }
                self.push_raised(subset_glyph.code, f64::from(-glyph.offset.1) * run.size.0, ops);
                exact_pen += f64::from(glyph.advance) * 1e3;
                written_pen = origin + subset_glyph.width;
            }
            if needs_actual_text {
                self.push_op(Op::EndMarkedContent, ops);
            }
        }
        self.flush(ops);
        if is_letter_spaced {
            ops.push(Op::EndMarkedContent);
        }
    }

    /// Selects the run's font, and moves to its origin.
    fn start_run(&mut self, run: &GlyphRun, font: usize, ops: &mut Vec<Op>) {
        let size = rounded(run.size.0);
        if self.font.replace((font, size)) != Some((font, size)) {
            let font = PdfFontHandle::External(FontId(Resource::Font(font).name()));
            ops.push(Op::SetFont { font, size: Pt(size) });
        }
        let at = point(run.origin.into());
        ops.push(match self.line_start.replace(at) {
            // The page's y runs down, and a glyph's runs up.
            None => matrix_operator("Tm", [1.0, 0.0, 0.0, -1.0, at.x.0, at.y.0]),
            Some(last) => {
                let by = (f64::from(at.x.0) - f64::from(last.x.0), f64::from(last.y.0) - f64::from(at.y.0));
                Op::SetTextCursor { pos: point(by.into()) }
            }
        });
    }

    /// Shows the pending glyphs, and then appends `op`.
    fn push_op(&mut self, op: Op, ops: &mut Vec<Op>) {
        self.flush(ops);
        ops.push(op);
    }

    /// Adds a glyph that stands `rise` millimetres above the baseline.
    fn push_raised(&mut self, code: u16, rise: f64, ops: &mut Vec<Op>) {
        if rise == 0.0 || rounded(rise) == 0.0 {
            return self.push(code);
        }
        self.push_op(Op::SetLineOffset { multiplier: rounded(rise) }, ops);
        self.push(code);
        self.push_op(Op::SetLineOffset { multiplier: 0.0 }, ops);
    }

    fn push(&mut self, code: u16) {
        let [high, low] = code.to_be_bytes();
        if let Some(DictItem::String { data, .. }) = self.pending.last_mut() {
            data.push(high);
            data.push(low);
        } else {
            // This is room for a few words, which spares growing it glyph by glyph.
            let mut data = Vec::with_capacity(32);
            data.extend([high, low]);
            self.pending.push(DictItem::String { data, literal: true });
        }
    }

    /// Shows the pending glyphs. printpdf's own `ShowText` writes each glyph as a string of its own,
    /// at three times the length.
    fn flush(&mut self, ops: &mut Vec<Op>) {
        if !self.pending.is_empty() {
            ops.push(raw_operator("TJ", [DictItem::Array(std::mem::take(&mut self.pending))]));
        }
    }
}

/// Whether most of its letters are tracked so far apart that they would copy one by one.
fn is_letter_spaced(run: &GlyphRun, subset: &Subset<'_>) -> bool {
    let gaps =
        run.glyphs.iter().map(|glyph| f64::from(glyph.advance) * 1e3 - subset.glyph(glyph).width as f64);
    run.glyphs.len() > 1 && gaps.filter(|gap| *gap > WIDEST_LETTER_GAP).count() * 2 > run.glyphs.len()
}

/// Opens a span that is copied and searched as `text`, whatever its glyphs are.
fn begin_actual_text(text: &str) -> Op {
    const BYTE_ORDER_MARK: u16 = 0xFEFF;
    let data = [BYTE_ORDER_MARK].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
    let map = BTreeMap::from([("ActualText".to_owned(), DictItem::String { data, literal: false })]);
    Op::BeginMarkedContentWithProperties { tag: "Span".to_owned(), properties: DictItem::Dict { map } }
}
