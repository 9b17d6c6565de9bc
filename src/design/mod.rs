//! Holds what all the pages of one job share: its colours, fonts, words and emblem.

mod inks;
mod text_fitting;
mod theme;

use std::sync::Arc;

pub use self::inks::warn_if_inks_differ;
pub use self::theme::Theme;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::rounded;
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::{Fonts, Wording};

pub const LARGE_PRINT: Mm = Mm::pt(14.0);

#[derive(Clone)]
pub struct Design {
    pub theme: Theme,
    pub fonts: Arc<Fonts>,
    pub words: Arc<Wording>,
    /// Whether text that is read, rather than played on, is set in [`LARGE_PRINT`] or more.
    pub large_print: bool,
    /// The game's name. It may be a user's text, of any length and in any script.
    pub title: String,
    /// The line that says whose game it is.
    pub credit: String,
    /// A square logo of any size. The first version lies on paper, and the second on the ground colour.
    pub emblems: [Arc<Frame>; 2],
    /// Draws a faint pattern in one colour about the origin, between two distances from it.
    pub ornament: fn(Color, Mm, Mm) -> Frame,
}

/// The choices of design that the command line offers for any job.
#[derive(Debug, Clone, Copy, Default)]
pub struct DesignOptions {
    /// Whether large areas are left unprinted.
    pub ink_saver: bool,
    /// Whether the booklet, the guide and the slips are set in [`LARGE_PRINT`] or more.
    pub large_print: bool,
}

impl Design {
    /// The type in which a sheet without a label names itself.
    pub fn sheet_name_size(&self) -> Mm {
        // A little more, so that no rounding takes it below large print.
        if self.large_print { LARGE_PRINT * 1.001 } else { Mm::pt(6.0) }
    }

    /// The width of the strip that holds that name.
    pub fn room_for_sheet_name(&self) -> Mm {
        self.sheet_name_size() * 1.228
    }

    /// A design for pages that belong to no game.
    pub fn plain(words: Wording) -> Self {
        let emblem = Frame::new(Size::square(Mm(1.0))).shared();
        Self {
            theme: Theme::new(Theme::GROUND, Theme::ALERT, false),
            fonts: Fonts::new(None).into(),
            words: words.into(),
            large_print: false,
            title: String::new(),
            credit: String::new(),
            emblems: [emblem.clone(), emblem],
            ornament: |_, _, _| Frame::default(),
        }
    }

    pub fn emblem(&self, on_ground: bool) -> Arc<Frame> {
        self.emblems[usize::from(on_ground)].clone()
    }

    /// Fills `area` with the ground colour, and an ornament a shade lighter that starts `clear` away from
    /// `centre`. When saving ink, it draws only a faint ornament.
    pub fn pattern_around(&self, area: Rect, centre: Point, clear: Mm) -> Frame {
        let theme = &self.theme;
        let mut frame = Frame::new(Size::new(area.right(), area.bottom()));
        let tone = if theme.ink_saver {
            theme.ground.tint(0.05)
        } else {
            theme.ground.mixed(theme.on_ground, 0.065)
        };
        if !theme.ink_saver {
            frame.fill(area.path(), theme.ground);
        }
        let distance = |corner: Point| Mm((corner.x - centre.x).0.hypot((corner.y - centre.y).0));
        let reach = area.corners().map(distance).into_iter().fold(Mm::ZERO, Mm::max);
        frame.group(
            (self.ornament)(tone, clear.max(reach / 50.0), reach),
            centre.translation(),
            Some(area.path()),
        );
        frame
    }

    /// Draws a panel in the sand colour, or only its outline when saving ink.
    pub fn sand_panel(&self, frame: &mut Frame, panel: Rect, corner: Mm) {
        let edge = Stroke::new(self.theme.rule, Mm(0.2)).rounded();
        if self.theme.ink_saver {
            frame.stroke(rounded(panel.grown(Mm(-0.1)), corner), edge)
        } else {
            frame.fill(rounded(panel, corner), self.theme.sand)
        }
    }
}
