//! Draws what a sheet carries besides its pieces: rulers, labels, and marks to cut, fold and glue by.

mod captions;
mod cuts;
mod folds;
mod glue;
mod hidden;
mod machine;
mod margins;
mod names;
mod outlines;
mod press;
mod rulers;
mod signs;
mod tiles;

pub use captions::{BETWEEN, Caption, CardSheetName, marks_in_words};
pub use cuts::{GAP_FOR_MARKS, card_cuts, card_cuts_on_art, crop_marks, trim_lines};
pub use folds::{card_fold, spine_ticks, staples};
pub use glue::GlueMarks;
pub use hidden::hidden_face;
pub use machine::{CutPaths, registration_marks};
pub use margins::SheetMargins;
pub use names::{name_at_foot, name_on_spine};
pub use outlines::{die_lines, scissor_lines};
pub use press::PressMarks;
pub use rulers::{BAND, bare_ruler, label, ruler, ruler_length};
pub use signs::{GLUE, hatch, scissors};
pub use tiles::TileMarks;

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Path};

/// The width of every mark's line.
pub const LINE: Mm = Mm(0.15);

/// Strokes `path` over a solid white line of the width `edging`, so that it shows on any artwork.
fn stroke_edged(frame: &mut Frame, path: Path, stroke: Stroke, edging: Mm) {
    frame.stroke(path.clone(), Stroke::new(Color::WHITE, edging));
    frame.stroke(path, stroke);
}
