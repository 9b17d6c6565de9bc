//! Sheets for home printers.
