//! Opens a face that belongs to no card, such as a board, from the one picture or template that the kit names.

use super::{ArtKeys, Face, FaceMaker, FaceSource, Located, Purpose, Role};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Shape, Size};
use crate::template::{Icons, Record};

impl FaceMaker<'_> {
    /// Returns the face, and the size that it is drawn for. `size_of` picks that size once the file is open.
    pub fn lone_face(
        &self,
        name: &Located,
        title: &str,
        role: Role,
        keys: ArtKeys,
        size_of: impl FnOnce(&FaceSource) -> Result<Size>,
    ) -> Result<(Face, Size)> {
        let diagnostics = self.diagnostics;
        let source = diagnostics.or_stop(self.named_source(name, &[]))?;
        let size = size_of(&source).map_err(|error| self.kit.blame(name, error))?;
        let mut record = Record::default();
        record.text("title", title);
        self.kit.edition.add_to(&mut record);
        if let FaceSource::Template(template) = &source {
            let known = record.names();
            let unknown = |name: &str| Diagnostic::unknown("name", name, known.iter().copied());
            for error in template.unknown_names(&known, unknown) {
                diagnostics.error(error);
            }
            diagnostics.stop_on_errors()?;
        }
        let purpose = Purpose::new(role, keys, size);
        let face = self
            .face(&source, &record.into(), &Icons::default(), (size, &Shape::Rectangle), purpose)
            .map_err(|errors| {
                for error in errors {
                    diagnostics.error(error);
                }
            });
        let face = diagnostics.or_stop(face.ok())?;
        diagnostics.warn_all(face.misprints.clone());
        Ok((face, size))
    }
}
