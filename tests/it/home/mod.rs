//! Tests the files for home printers, by reading them back and turning, folding and joining them as paper would
//! be.

mod booklet;
mod cards;
mod class_sets;
mod config;
mod cutter;
mod economy;
mod field;
pub mod files;
mod marks;
mod one_sided;
pub mod reading;
mod refusals;
mod watch;
