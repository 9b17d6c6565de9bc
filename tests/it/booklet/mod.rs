//! The booklet.
