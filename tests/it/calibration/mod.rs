//! The calibration sheet and printer files.
