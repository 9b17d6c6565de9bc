//! Tests the files for print shops and virtual tables.

mod die_lines;
mod forms;
mod pdfx;
mod presets;
mod press_sheets;
mod products;
mod ticket;
mod vendors;
mod virtual_table;
