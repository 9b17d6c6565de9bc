//! Files for print shops and virtual tables.

mod pdfx;
mod presets;
mod vendors;
