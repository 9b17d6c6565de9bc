//! Puts a user's own art on the front and the back of the box, and gives the other faces a colour that goes
//! with it.

use std::sync::{Arc, OnceLock};

use super::art::GameArt;
use super::outer_face::OuterFace;
use super::{FaceMaker, Located, Role};
use crate::design::{Design, Theme};
use crate::diagnostic::{Diagnostics, Result};
use crate::frame::Frame;
use crate::geometry::{Insets, Size};
use crate::press::build::soft_pictures;
use crate::press::job::{BoxArt, BoxFace};

pub struct OwnBox {
    /// Draws the faces that have no art of the user's.
    game: Arc<GameArt>,
    front: Option<OuterFace>,
    back: Option<OuterFace>,
    /// Whether the kit file names a ground colour.
    has_ground: bool,
    /// It is made only when a box is built, since that may mean decoding a picture.
    design: OnceLock<Design>,
}

impl OwnBox {
    pub fn open(maker: &FaceMaker, game: Arc<GameArt>) -> Result<Self> {
        let kit = maker.kit;
        let keys = &kit.own_box;
        let open = |name: &Option<Located>, role| {
            name.as_ref()
                .map(|name| OuterFace::open(maker, name, &game.design.title, role, keys.art))
                .transpose()
        };
        Ok(Self {
            front: open(&keys.front, Role::Front)?,
            back: open(&keys.back, Role::Back)?,
            has_ground: kit.ground_rgb.is_some() || kit.ground_cmyk.is_some(),
            game,
            design: OnceLock::new(),
        })
    }

    fn art(&self, role: BoxFace) -> Option<&OuterFace> {
        match role {
            BoxFace::Front => self.front.as_ref(),
            BoxFace::Back => self.back.as_ref(),
            _ => None,
        }
    }
}

impl BoxArt for OwnBox {
    fn design(&self) -> &Design {
        self.design.get_or_init(|| {
            let design = &*self.game.design;
            let art = self.front.as_ref().or(self.back.as_ref()).filter(|_| !self.has_ground);
            let ground = art.and_then(OuterFace::edge_color).unwrap_or(design.theme.ground);
            Design { theme: Theme::new(ground, design.theme.alert, design.theme.ink_saver), ..design.clone() }
        })
    }

    fn face(&self, role: BoxFace, size: Size, bleed: Insets) -> Frame {
        let design = self.design();
        match self.art(role) {
            Some(art) => art.draw(size, bleed, design.theme.printed_ground()),
            // A box with its own back says only what its designer wrote, in the designer's language.
            None if role == BoxFace::Bottom && self.back.is_some() => {
                self.game.box_face(design, BoxFace::Top, size)
            }
            None => self.game.box_face(design, role, size),
        }
    }

    fn front_shape(&self) -> Option<Size> {
        self.front.as_ref().map(|front| front.size)
    }

    fn warn_of_size(&self, role: BoxFace, size: Size, piece: &str, diagnostics: &Diagnostics) {
        let Some(art) = self.art(role) else { return };
        let side = if role == BoxFace::Front { "front" } else { "back" };
        diagnostics.warn_all(art.misfit(size, &format!("the {side} of the {piece}"), "[box]"));
        let face = self.face(role, size, Insets::default());
        diagnostics.warn_all(soft_pictures([&face].into_iter(), self.design().words.units));
        for change in art.changes(size) {
            diagnostics.note(change);
        }
    }
}
