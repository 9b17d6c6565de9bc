//! Puts frames on sheets.

mod document;

pub use document::Document;
