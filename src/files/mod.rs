//! The output directory and its manifest.
