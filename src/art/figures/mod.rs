//! The booklet's diagrams.
