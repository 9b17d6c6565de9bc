//! The board of a user's own game.

use std::sync::Arc;

use super::game::{Board, Game};
use super::{Face, Fitter, Layout, Outliner, Workshop};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::job::{CardSize, FieldArt, FieldShape, FieldSize};
use crate::template::{Icons, Record};

pub struct BoardArt {
    pub face: Face,
    pub size: Size,
}

pub fn board(workshop: &Workshop, game: &Game) -> Result<Option<BoardArt>, Vec<Diagnostic>> {
    let Board { picture: Some(named), size, art_bleed } = &game.board else { return Ok(None) };
    let layout = workshop.named_layout(named, &[])?;
    let no_size = || {
        Diagnostic::new("it has no size of its own").hint("under [board], add one such as size = \"400x300\"")
    };
    let size = size
        .or(layout.own_size(*art_bleed))
        .ok_or_else(no_size)
        .and_then(Board::possible)
        .map_err(|fault| vec![workshop.at(named, fault)])?;
    if let Layout::Template(template) = &layout {
        let unknown = template.unknown_names(&["title"], |name| Diagnostic::unknown("name", name, ["title"]));
        unknown.is_empty().then_some(()).ok_or(unknown)?;
    }
    let mut record = Record::default();
    record.text("title", &game.title);
    let face = workshop.face(&layout, &record.into(), &Icons::default(), size, *art_bleed)?;
    Ok(Some(BoardArt { face, size }))
}

impl BoardArt {
    fn with_bleed(&self, bleed: Mm) -> Frame {
        Fitter::new(CardSize { bleed, ..CardSize::bare(self.size) }).fit(&self.face)
    }
}

impl FieldArt for BoardArt {
    fn shape(&self) -> FieldShape {
        FieldShape::Picture(self.size)
    }

    fn draw(&self, size: FieldSize) -> Arc<Frame> {
        let mut board = Frame::new(self.size);
        board.group(
            self.with_bleed(size.bleed),
            Transform::IDENTITY,
            Some(board.rect().grown(size.bleed).path()),
        );
        board.shared()
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        let scale = Transform::scale(1.0 / area.size().scale_to_fit(self.size));
        let placing = area.centre().translation() * scale * self.size.rect().centre().translation().inverse();
        frame.fill(area.path(), Color::WHITE);
        frame.group(Outliner::default().outlined(&self.with_bleed(Mm::ZERO)), placing, Some(area.path()));
    }
}
