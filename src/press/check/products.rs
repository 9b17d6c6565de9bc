//! Each piece must be a product of its vendor, unless the build has said that it is none.

use super::FileReading;
use super::report::{Location, Rule};
use crate::diagnostic::Diagnostic;
use crate::geometry::Size;
use crate::press::files::FileRecord;

/// `trim` is what the file itself says of one page.
pub fn judge(record: &FileRecord, location: Location<'_>, trim: Size, reading: &mut FileReading) {
    let Some(vendor) = &record.settings.vendor else { return };
    if vendor.can_make(record.piece.kind, trim) {
        return;
    }
    let message = format!("{} makes no {} of {trim} mm", vendor.name, record.piece.original_name());
    match record.settings.unmade {
        true if location.page == Some(0) => reading
            .warnings
            .push(Diagnostic::new(message).in_file(&record.path).hint("have it printed elsewhere")),
        true => {}
        false => reading.faults.push(location.fault(Rule::VendorProduct, message)),
    }
}
