//! The calibration sheet.
