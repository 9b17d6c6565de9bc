//! What ties the pages of one job together: its colours, fonts, words and emblem.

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

pub struct Design {
    pub theme: Theme,
    pub fonts: Arc<Fonts>,
    pub words: Arc<Wording>,
    /// What is read, rather than played on, is set in [`LARGE_PRINT`] or more.
    pub large_print: bool,
    /// It may be a user's text.
    pub title: String,
    /// Whose game it is.
    pub credit: String,
    /// A square logo that may be any size: to lie on paper, and on the ground colour.
    pub emblems: [Arc<Frame>; 2],
    /// Draws a faint pattern in one colour about the origin, between two distances from it.
    pub ornament: fn(Color, Mm, Mm) -> Frame,
}

/// What the user asks of the look of any job.
#[derive(Debug, Clone, Copy, Default)]
pub struct DesignOptions {
    /// Leave large areas unprinted
    pub ink_saver: bool,
    /// Set the booklet on full pages in 14 pt or more, with the guide and slips to match
    pub large_print: bool,
}

impl Design {
    /// For pages that belong to no game.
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

    /// `area` in the ground colour, with an ornament a shade lighter that starts `clear` away from `centre`.
    /// When saving ink, it is only the ornament, faintly.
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
        let far = |corner: Point| Mm((corner.x - centre.x).0.hypot((corner.y - centre.y).0));
        let reach = area.corners().map(far).into_iter().fold(Mm::ZERO, Mm::max);
        frame.group(
            (self.ornament)(tone, clear.max(reach / 50.0), reach),
            centre.translation(),
            Some(area.path()),
        );
        frame
    }

    /// A warm panel, or its outline when saving ink.
    pub fn sand_panel(&self, frame: &mut Frame, panel: Rect, corner: Mm) {
        let edge = Stroke::new(self.theme.rule, Mm(0.2)).rounded();
        if self.theme.ink_saver {
            frame.stroke(rounded(panel.grown(Mm(-0.1)), corner), edge)
        } else {
            frame.fill(rounded(panel, corner), self.theme.sand)
        }
    }
}
