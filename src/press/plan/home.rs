//! Decides the settings that all pieces share when a job is printed at home.

use super::options::limited_length;
use super::printer::Printer;
use super::{BackOrder, Cutter, Flip, HomeMethod, Machine, Options};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;
use crate::piece::Piece;
use crate::press::job::{Body, Job, Sheet};

/// Few printers reach nearer the edge than this.
const SMALLEST_LIKELY_MARGIN: Mm = Mm(4.0);

pub struct Home {
    pub method: HomeMethod,
    /// Whether any piece of the job is printed on both sides of a sheet.
    pub is_two_sided: bool,
    pub flip: Flip,
    pub back_order: BackOrder,
    pub machine: Option<Machine>,
}

/// How many sides of a sheet a printer can print. A build for `glue` or `fold` has files for both kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    One,
    Two,
}

impl Home {
    pub(super) fn new(job: &Job, options: &Options, printer: &Printer, sheet: Sheet) -> Result<Self> {
        let has_backs = job.cards().any(|cards| cards.has_backs);
        let has_book = job.components.iter().any(|component| matches!(component.body, Body::Book(_)));
        let method = method(has_backs, options, printer)?;
        let room = sheet.narrowed_for(&printer.correction.scale_only());
        let machine = options.cutter.map(|cutter| Machine::new(cutter, room));
        if let Some(gap) = options.gap {
            let least = machine.map_or(Mm::ZERO, |_| Machine::LEAST_GAP);
            limited_length("--gap", gap, [least, Mm(100.0)], sheet.units, "")?;
        }
        Ok(Self {
            method,
            is_two_sided: has_book || (has_backs && !method.is_layered()),
            flip: options.flip.or(printer.flip).unwrap_or_default(),
            back_order: options.back_order.or(printer.order).unwrap_or_default(),
            machine,
        })
    }

    /// Whether the method is meant for a one-sided printer or a two-sided one.
    pub fn sides(&self) -> Sides {
        if self.is_two_sided && !self.method.is_layered() { Sides::Two } else { Sides::One }
    }

    /// The files that hold every default piece, by their names without `.pdf`. The one to print comes first.
    pub fn whole_files(&self) -> Vec<(String, Sides)> {
        let name = Piece::whole().name;
        let mut files = Vec::new();
        if self.method.is_layered() {
            files.push((format!("{name}-one-sided"), Sides::One));
        }
        files.push((name.to_string(), if self.is_two_sided { Sides::Two } else { Sides::One }));
        files
    }

    /// Whether the cutting machine's own program prints the cards and the box.
    pub fn uploads(&self) -> bool {
        self.machine.is_some_and(|machine| !machine.scans_our_marks())
    }
}

/// Picks the method. A Cricut cannot put a back behind a front, so its cards must be folded or glued.
fn method(has_backs: bool, options: &Options, printer: &Printer) -> Result<HomeMethod> {
    let method = options.method.or(printer.method).unwrap_or_default();
    let method = method.at_home().expect("what is not sent to a shop is printed at home");
    if options.cutter != Some(Cutter::Cricut) || !has_backs || method.is_layered() {
        Ok(method)
    } else if options.method.is_none() {
        Ok(HomeMethod::Fold)
    } else {
        Err(Diagnostic::new("a Cricut prints its own sheets, and cannot put a back behind a front")
            .hint("use --method fold or --method glue"))
    }
}

/// A hint that names the largest margin at which `piece` takes fewer sheets. It tries up to 3 mm less.
pub(super) fn margin_hint(piece: &str, sheet: Sheet, sheets: impl Fn(Sheet) -> usize) -> Option<String> {
    let now = sheets(sheet);
    for tenths in 1..=30 {
        let smaller =
            |margin: f64| (margin - f64::from(tenths) / 10.0).max(SMALLEST_LIKELY_MARGIN.0.min(margin));
        let margins = <[f64; 4]>::from(sheet.margins).map(smaller);
        let fewer = sheets(Sheet { margins: margins.into(), ..sheet });
        if fewer < now {
            let flag = if margins.iter().all(|side| *side == margins[0]) {
                sheet.units.typed(Mm(margins[0]), "")
            } else {
                sheet.units.typed(margins.map(Mm), ",")
            };
            let saving = format!("the sheets for the {piece} go from {now} to {fewer}");
            return Some(format!("with --margin {flag}, if your printer can do that, {saving}"));
        }
    }
    None
}
