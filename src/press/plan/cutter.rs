//! Cutting machines: the room that each leaves for pieces, and the marks that it finds them by.

use serde::{Deserialize, Serialize};

use crate::geometry::{Insets, Mm, Rect, Size, Units};
use crate::press::job::Sheet;

/// What every Cricut can print and then cut.
const CRICUT_AREA: Size = Size::new(Mm::inches(6.75), Mm::inches(9.25));
const LEAST_INSET: Mm = Mm(10.0);
const ARMS: [Mm; 2] = [Mm(5.0), Mm(20.0)];
/// Ink any nearer to a mark is taken for a part of it.
const CLEAR: Mm = Mm(1.5);
/// What bleed, rulers and a label take round the pieces.
const SURROUND: Mm = Mm(6.5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cutter {
    /// Three registration marks, and DXF files
    Silhouette,
    /// Four registration marks, and DXF files
    #[serde(rename = "silhouette-4")]
    Silhouette4,
    /// Pictures to upload for Print Then Cut
    Cricut,
}

/// A cutter with the paper that it is given.
#[derive(Debug, Clone, Copy)]
pub struct Machine {
    pub cutter: Cutter,
    paper: Size,
    units: Units,
    /// From each edge of the paper to the middle of the marks' lines.
    inset: Mm,
}

/// The marks that a Silhouette scans.
#[derive(Debug, Clone, Copy)]
pub struct Registration {
    pub inset: Mm,
    pub arm: Mm,
    /// A square at the top left and no mark at the bottom right; otherwise four corners alike.
    pub has_square: bool,
    /// Where other ink may lie.
    pub clearing: Rect,
}

impl Registration {
    pub const THICKNESS: Mm = Mm(1.0);
    pub const SQUARE: Mm = Mm(5.0);
}

impl Machine {
    /// Pieces that lie any closer tear as they are cut.
    pub const LEAST_GAP: Mm = Mm(1.0);
    pub const USUAL_GAP: Mm = Mm(1.25);

    /// `sheet` has margins wide enough for the printer's correction.
    pub fn new(cutter: Cutter, sheet: Sheet) -> Self {
        let widest = <[f64; 4]>::from(sheet.margins).map(Mm).into_iter().fold(Mm::ZERO, Mm::max);
        let machine = Self { cutter, paper: sheet.size, units: sheet.units, inset: widest };
        let inset = (widest + Registration::THICKNESS / 2.0).max(LEAST_INSET);
        if machine.scans_our_marks() { Self { inset: machine.up(inset), ..machine } } else { machine }
    }

    /// A Cricut's own program prints the sheet, with marks of its own.
    pub fn scans_our_marks(&self) -> bool {
        self.cutter != Cutter::Cricut
    }

    /// The user types the marks' measures in, so they are round numbers.
    fn step(&self) -> Mm {
        self.units.pick(Mm(0.5), Mm::inches(0.05))
    }

    fn up(&self, length: Mm) -> Mm {
        self.step() * ((length - Mm::EPSILON) / self.step()).ceil()
    }

    fn reach(&self, arm: Mm) -> Mm {
        self.inset + arm + Registration::THICKNESS / 2.0 + CLEAR
    }

    /// The paper between the upper marks and the lower ones, and that between the left and the right.
    fn bands(&self, arm: Mm) -> [Rect; 2] {
        let reach = self.reach(arm);
        let none = Insets::default();
        [Insets { top: reach, bottom: reach, ..none }, Insets { left: reach, right: reach, ..none }]
            .map(|insets| self.paper.rect().inset(insets))
    }

    /// Each part of the paper that pieces could take. All are centred, since the user centres the cuts.
    pub fn areas(&self) -> Vec<Rect> {
        let within = self.paper.rect().grown(-self.inset);
        if self.scans_our_marks() {
            self.bands(self.up(ARMS[0])).map(|band| band.intersection(within)).into()
        } else {
            vec![Rect::around(within.centre(), CRICUT_AREA).intersection(within)]
        }
    }

    /// The longest marks that keep clear of `block`, which is centred in one of the areas.
    pub fn registration(&self, block: Rect) -> Option<Registration> {
        let room = (block.x.max(block.y) - SURROUND - self.reach(Mm::ZERO)).min(ARMS[1]);
        let arm = (self.step() * ((room + Mm::EPSILON) / self.step()).floor()).max(self.up(ARMS[0]));
        self.scans_our_marks().then(|| Registration {
            inset: self.inset,
            arm,
            has_square: self.cutter == Cutter::Silhouette,
            clearing: self.bands(arm)[usize::from(block.x > block.y)],
        })
    }
}
