//! Opens and draws a board of a user's own game. Each of its sides is one picture or template.

use std::sync::Arc;

use super::{BoardSection, Face, FaceMaker, FaceSource, Fitter, Outliner, Role, misfits};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::job::{BoardArt, BoardShape, BoardSize, CardSize};

const SHORTEST_SIDE: Mm = Mm(50.0);
const LONGEST_SIDE: Mm = Mm(3000.0);

pub struct OwnBoard {
    face: Face,
    size: Size,
    back: Option<Box<Self>>,
}

/// Refuses a size that no board has.
pub fn board_size(size: Size) -> Result<Size> {
    if SHORTEST_SIDE <= size.shorter() && size.longer() <= LONGEST_SIDE {
        return Ok(size);
    }
    Err(Diagnostic::new(format!("a board of {size} mm is out of range"))
        .hint(format!("each side is {SHORTEST_SIDE} to {LONGEST_SIDE} mm")))
}

impl OwnBoard {
    pub fn open(maker: &FaceMaker, keys: &BoardSection, title: &str) -> Result<Self> {
        let no_size = || {
            Diagnostic::new("it has no size of its own")
                .hint("under [board], add one such as size = \"400x300\"")
        };
        let size_of = |source: &FaceSource| {
            keys.size.or(source.own_size(keys.art)).ok_or_else(no_size).and_then(board_size)
        };
        let (face, size) = maker.lone_face(&keys.picture, title, Role::Board, keys.art, size_of)?;
        let open_back = |name| -> Result<_> {
            let (face, _) = maker.lone_face(name, title, Role::BoardBack, keys.art, |_| Ok(size))?;
            Ok(Box::new(Self { face, size, back: None }))
        };
        Ok(Self { face, size, back: keys.back.as_ref().map(open_back).transpose()? })
    }

    pub fn misfits(&self) -> Vec<Diagnostic> {
        misfits([&self.face].into_iter().chain(self.back.as_ref().map(|back| &back.face)), self.size)
    }

    fn with_bleed(&self, bleed: Mm) -> Frame {
        Fitter::new(CardSize { bleed, ..CardSize::bare(self.size) }).fit(&self.face)
    }
}

impl BoardArt for OwnBoard {
    fn shape(&self) -> BoardShape {
        BoardShape::Picture(self.size)
    }

    fn draw(&self, size: BoardSize) -> Arc<Frame> {
        let mut board = Frame::new(self.size);
        board.group(
            self.with_bleed(size.bleed),
            Transform::IDENTITY,
            Some(board.rect().grown(size.bleed).path()),
        );
        board.shared()
    }

    fn back(&self) -> Option<&dyn BoardArt> {
        Some(&**self.back.as_ref()?)
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        let scale = Transform::scale(1.0 / area.size().scale_to_fit(self.size));
        let placing = area.centre().translation() * scale * self.size.rect().centre().translation().inverse();
        frame.fill(area.path(), Color::WHITE);
        frame.group(Outliner::default().outlined(&self.with_bleed(Mm::ZERO)), placing, Some(area.path()));
    }
}
