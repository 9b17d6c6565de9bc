//! Tests the files for print shops and virtual tables.

mod die_lines;
mod pdfx;
mod presets;
mod press_sheets;
mod products;
mod vendors;
mod virtual_table;
