//! Checks that the vendor makes a product of each piece's size. If the build has warned that it does not,
//! this is only a warning.

use super::FileReading;
use super::report::{Location, Rule};
use crate::diagnostic::Diagnostic;
use crate::geometry::Size;
use crate::press::files::FileRecord;

/// `trim` is the trimmed size of one page, as the file itself gives it.
pub fn judge(record: &FileRecord, location: Location<'_>, trim: Size, reading: &mut FileReading) {
    let Some(vendor) = &record.settings.vendor else { return };
    if vendor.can_make(record.piece.kind, trim) {
        return;
    }
    let message = format!("{} makes no {} of {trim} mm", vendor.name, record.piece.original_name());
    if !record.settings.unmade {
        reading.faults.push(location.fault(Rule::VendorProduct, message));
    } else if location.page == Some(0) {
        let warning = Diagnostic::new(message).in_file(&record.path).hint("have it printed elsewhere");
        reading.warnings.push(warning);
    }
}
