//! Lets a set that is made from another draw its own faces, and leave all else to the original.

use std::sync::Arc;

use super::{CardArt, CardSize, FaceId, Samples};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frame::Frame;
use crate::geometry::{Mm, Rect};

pub(super) trait Derived: Send + Sync {
    fn original(&self) -> &dyn CardArt;

    /// The original's faces that a face is made from. The first stands for it in a small picture.
    fn sources(&self, face: FaceId) -> Vec<FaceId>;

    /// The size at which the original is drawn.
    fn original_size(&self, size: CardSize) -> CardSize {
        size
    }

    /// Adds the new faces to the original's.
    fn add_faces(&self, faces: &mut Vec<Arc<Frame>>, size: CardSize);
}

pub(super) struct DerivedArt<T>(pub T);

impl<T: Derived> CardArt for DerivedArt<T> {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let mut faces = self.0.original().faces(self.0.original_size(size));
        self.0.add_faces(&mut faces, size);
        faces
    }

    fn shortest_side(&self) -> Mm {
        self.0.original().shortest_side()
    }

    fn locate(&self, error: Diagnostic) -> Diagnostic {
        self.0.original().locate(error)
    }

    fn warn_of_size(&self, size: CardSize, diagnostics: &Diagnostics) {
        self.0.original().warn_of_size(self.0.original_size(size), diagnostics);
    }

    fn is_misprinted(&self, face: FaceId, size: CardSize) -> bool {
        let size = self.0.original_size(size);
        self.0.sources(face).into_iter().any(|source| self.0.original().is_misprinted(source, size))
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        self.0.original().miniature(self.0.sources(face)[0])
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        self.0.original().draw_uncut(frame, self.0.sources(face)[0], place);
    }

    fn samples(&self) -> Samples {
        self.0.original().samples()
    }
}
