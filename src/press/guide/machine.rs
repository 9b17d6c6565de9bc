//! Writes and draws the guide's steps for a cutting machine.

use super::card_pictures::CardSheet;
use super::card_steps::PrintedSet;
use super::home::Guide;
use super::sketch::{Sketch, rect_around};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, joined, line, polygon, rounded};
use crate::geometry::{Mm, Point, Size, Transform, Turn};
use crate::press::job::{CardFace, Instruction, Set};
use crate::press::marks::{CutPaths, marks_in_words};

impl Guide<'_> {
    pub(super) fn machine_steps(&self, set: &PrintedSet) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let sheet = self.sheet(set);
        let screen = sketch().cut_file(sheet);
        let Some(marks) = set.sheets.registration() else {
            return vec![
                self.step(screen, "guide.step.cricut-upload", &[("widths", &self.widths())]),
                self.step(sketch().cutting_machine(sheet), "guide.step.cricut-cut", &[]),
            ];
        };
        let kind = self.phrase(if marks.has_square { "guide.marks.three" } else { "guide.marks.four" });
        let measures = marks_in_words(self.column.design, marks);
        let has_scores = sheet.packing.is_hinged || !sheet.set.creases.is_empty();
        let cut = if has_scores { "guide.step.silhouette-score" } else { "guide.step.silhouette-cut" };
        vec![
            self.step(screen, "guide.step.silhouette-open", &[("kind", &kind), ("measures", &measures)]),
            self.step(sketch().cutting_machine(sheet), cut, &[]),
        ]
    }

    /// The width of the first picture to upload, and then the name and width of each that differs from it.
    fn widths(&self) -> String {
        let words = &self.column.design.words;
        let pictures = self.pieces.iter().flat_map(|piece| piece.cut_outs());
        let mut widths: Vec<String> = Vec::new();
        for picture in pictures {
            let width = words.length(picture.page.frame.size.width);
            if widths.is_empty() {
                widths.push(width);
            } else if width != widths[0] {
                let name = picture.path.rsplit('/').next().unwrap_or_default();
                widths.push(format!("{name}: {width}"));
            }
        }
        widths.join("; ")
    }
}

impl Sketch<'_> {
    /// A screen that shows the first sheet's real paths.
    fn cut_file(mut self, sheet: CardSheet) -> Frame {
        let theme = &self.design.theme;
        self.solid(rounded(rect_around(0.0, 0.0, 32.0, 22.0), Mm(1.2)), theme.mist);
        let place = sheet.at(0.0, 0.0);
        let paths = CutPaths::of_cards(sheet.paper, sheet.packing, 0, sheet.sets, None);
        self.paper(place);
        self.frame.stroke(sheet.shrinking_to(place) * paths.shapes(), self.pen(theme.alert, 0.2));
        self.frame.stroke(sheet.shrinking_to(place) * joined(paths.scores), self.pen(theme.ground, 0.2));
        let tools = (0..5).map(|tool| circle(Point::mm(-13.2, -8.0 + 3.0 * f64::from(tool)), Mm(0.8)));
        self.frame.fill(joined(tools), theme.muted);
        self.writing(rect_around(12.0, -4.0, 4.6, 9.0), 4);
        self.frame
    }

    /// The sheet on its mat, going into the machine.
    fn cutting_machine(mut self, sheet: CardSheet) -> Frame {
        let theme = &self.design.theme;
        self.solid(rounded(rect_around(0.0, -8.0, 34.0, 6.4), Mm(2.0)), Color::WHITE);
        self.frame.stroke(line(Point::mm(-13.0, -7.4), Point::mm(13.0, -7.4)), self.pen(theme.muted, 0.5));
        self.solid(rounded(rect_around(0.0, 2.6, 19.0, 17.6), Mm(0.8)), theme.mist);
        let mut on_mat = Sketch::new(self.design);
        on_mat.sheet(sheet, sheet.at(0.0, 0.0), &[CardFace::Front]);
        self.frame.group(on_mat.frame, Transform::translate((0.0, 2.6)) * Transform::scale(0.82), None);
        self.frame.fill(rounded(rect_around(4.0, -7.8, 3.6, 4.0), Mm(0.6)), theme.ink);
        let blade = polygon([Point::mm(3.2, -5.9), Point::mm(4.8, -5.9), Point::mm(4.0, -3.4)]);
        self.frame.fill(blade, theme.ink);
        self.motion((14.0, 8.0), (14.0, 4.0), (14.0, 0.0));
        self.frame
    }

    /// A card cut out with its back beside it, and the way that it folds.
    pub(super) fn hinged_card(mut self, set: &Set) -> Frame {
        let faces = [set.cards[0].front, set.cards[0].back].map(|face| set.art.miniature(face));
        let size = faces[0].size.scaled(faces[0].size.scale_to_fit(Size::mm(16.0, 16.0)));
        for (face, side) in faces.into_iter().zip([-0.5, 0.5]) {
            let place = rect_around(size.width.0 * side, 2.0, size.width.0, size.height.0);
            self.frame.place_within(face, place, Turn::None);
        }
        self.dashed(line(Point::mm(0.0, -7.6), Point::mm(0.0, 11.4)));
        self.motion((8.0, -7.6), (1.0, -12.6), (-6.0, -8.4));
        self.frame
    }
}
