//! Draws the calibration sheet. Held to the light, it shows what a printer does to the back of a page.

mod instruments;
mod panel;
mod steps;

use self::instruments::Instruments;
use self::panel::Panel;
use self::steps::Steps;
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::Transform;
use crate::press::plan::printer::{Chart, Correction, Edge};

/// Returns the front and the back. `by_hand` says that the user reloads the sheet to print its back.
/// `command` is the one that saves the readings, which the last step shows.
pub fn pages(
    design: &Design,
    chart: &Chart,
    correction: &Correction,
    by_hand: bool,
    command: &str,
) -> [Frame; 2] {
    let paper = chart.sheet.size;
    let mut front = Frame::new(paper);
    let mut back = Frame::new(paper);
    let instruments = Instruments { design, chart };
    for edge in Edge::ALL {
        instruments.draw_front_scale(&mut front, edge);
        instruments.draw_back_scale(&mut back, edge);
    }
    instruments.draw_rulers(&mut front);

    let panel = Panel::new(design, chart);
    panel.draw_front(&mut front, *correction != Correction::NONE);
    panel.draw_back(&mut back);
    panel.draw_steps([&mut front, &mut back], |width| Steps { design, width }.all(by_hand, command));

    let mut front = corrected(front, correction.front(paper), chart);
    let back = corrected(back, correction.back(paper), chart);
    // The stairs measure the printer's own margins, so no correction may move them.
    for edge in Edge::ALL {
        instruments.draw_stair(&mut front, edge);
    }
    [front, back]
}

/// Applies a correction to one side of the sheet, and clips it to the printable area.
fn corrected(side: Frame, correction: Transform, chart: &Chart) -> Frame {
    let mut page = Frame::new(chart.sheet.size);
    page.group(side, correction, Some(chart.sheet.printable().path()));
    page
}
