//! Files for home printers, read back and turned, folded and joined as paper would be.

mod booklet;
mod cards;
mod field;
pub mod files;
mod marks;
pub mod reading;
mod refusals;
mod watch;
