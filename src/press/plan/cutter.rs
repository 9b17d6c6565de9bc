//! Describes cutting machines: the part of a sheet that each can cut, and the marks that it aligns itself by.

use serde::{Deserialize, Serialize};

use crate::geometry::{Insets, Mm, Rect, Size, Units};
use crate::press::job::Sheet;

/// What every Cricut can print and then cut.
const CRICUT_AREA: Size = Size::new(Mm::inches(6.75), Mm::inches(9.25));
const LEAST_INSET: Mm = Mm(10.0);
const SHORTEST_ARM: Mm = Mm(5.0);
const LONGEST_ARM: Mm = Mm(20.0);
/// A machine takes any ink that is nearer to a mark than this for a part of the mark.
const CLEARANCE: Mm = Mm(1.5);
/// The room that bleed, rulers and a label take round the cards or nets.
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
    /// The distance from each edge of the paper to the middle of the marks' lines.
    inset: Mm,
}

/// The marks that a Silhouette scans.
#[derive(Debug, Clone, Copy)]
pub struct Registration {
    pub inset: Mm,
    /// The length of each of the two lines that make a corner mark.
    pub arm: Mm,
    /// Whether there is a square at the top left and no mark at the bottom right. If not, all four are alike.
    pub has_square: bool,
    /// The area that is far enough from the marks for other ink to lie in.
    pub free_area: Rect,
}

impl Registration {
    pub const THICKNESS: Mm = Mm(1.0);
    pub const SQUARE: Mm = Mm(5.0);
}

impl Machine {
    /// Cards that lie any closer tear as they are cut.
    pub const LEAST_GAP: Mm = Mm(1.0);
    pub const USUAL_GAP: Mm = Mm(1.25);

    /// The margins of `sheet` must already leave room for the printer's correction.
    pub fn new(cutter: Cutter, sheet: Sheet) -> Self {
        let widest = <[f64; 4]>::from(sheet.margins).map(Mm).into_iter().fold(Mm::ZERO, Mm::max);
        let machine = Self { cutter, paper: sheet.size, units: sheet.units, inset: widest };
        let inset = (widest + Registration::THICKNESS / 2.0).max(LEAST_INSET);
        if machine.scans_our_marks() { Self { inset: machine.round_up(inset), ..machine } } else { machine }
    }

    /// Whether trikit prints the registration marks. A Cricut's program prints the sheet, and adds its own.
    pub fn scans_our_marks(&self) -> bool {
        self.cutter != Cutter::Cricut
    }

    /// The marks' measures are multiples of this step, since the user has to type them in.
    fn step(&self) -> Mm {
        self.units.pick(Mm(0.5), Mm::inches(0.05))
    }

    fn round_up(&self, length: Mm) -> Mm {
        self.step() * ((length - Mm::EPSILON) / self.step()).ceil()
    }

    fn round_down(&self, length: Mm) -> Mm {
        self.step() * ((length + Mm::EPSILON) / self.step()).floor()
    }

    /// How far in from the paper's edge a mark with this arm keeps other ink.
    fn reach(&self, arm: Mm) -> Mm {
        self.inset + arm + Registration::THICKNESS / 2.0 + CLEARANCE
    }

    /// The paper between the upper marks and the lower ones, and that between the left and the right ones.
    fn bands(&self, arm: Mm) -> [Rect; 2] {
        let reach = self.reach(arm);
        let none = Insets::default();
        [Insets { top: reach, bottom: reach, ..none }, Insets { left: reach, right: reach, ..none }]
            .map(|insets| self.paper.rect().inset(insets))
    }

    /// The areas of the paper that the cuts could lie in. All are centred, since the user centres the cuts.
    pub fn areas(&self) -> Vec<Rect> {
        let within = self.paper.rect().grown(-self.inset);
        if self.scans_our_marks() {
            self.bands(self.round_up(SHORTEST_ARM)).map(|band| band.intersection(within)).into()
        } else {
            vec![Rect::around(within.centre(), CRICUT_AREA).intersection(within)]
        }
    }

    /// The longest marks that keep clear of `block`, which is centred in one of the areas.
    pub fn registration(&self, block: Rect) -> Option<Registration> {
        if !self.scans_our_marks() {
            return None;
        }
        let room = (block.x.max(block.y) - SURROUND - self.reach(Mm::ZERO)).min(LONGEST_ARM);
        let arm = self.round_down(room).max(self.round_up(SHORTEST_ARM));
        let [wide_band, tall_band] = self.bands(arm);
        Some(Registration {
            inset: self.inset,
            arm,
            has_square: self.cutter == Cutter::Silhouette,
            free_area: if block.x > block.y { tall_band } else { wide_band },
        })
    }
}
