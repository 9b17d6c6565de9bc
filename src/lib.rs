//! Generates a print-and-play kit for S. L. Panfilov's threefold playing cards.
//!
//! The library's interface is the command line itself: [`run`] takes the same arguments as the
//! `trikit` program, writes the same files, and returns the same exit status. What a build made
//! is described in its `manifest.json`.
//!
//! ```
//! use std::path::Path;
//! use std::process::ExitCode;
//!
//! let folder = tempfile::tempdir()?;
//! let args = ["trikit", "build", "cards", "--paper", "letter", "--out"].map(Path::new);
//! let status = trikit::run(args.into_iter().chain([folder.path()]));
//!
//! assert_eq!(status, ExitCode::SUCCESS);
//! assert!(folder.path().join("cards.pdf").exists());
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only those above it, and a test holds them to that.

// These are the foundations: hashing, errors, input, drawing and text.
mod checksum;

mod hash;

mod diagnostic;

mod geometry;
mod shell;

mod piece;

mod world;

mod frame;

mod pdf;
mod toml_file;

mod text;

mod table;

mod finder;
mod svg;

mod template;

mod design;

mod diagram;

mod booklet;

// The press prints any job, and knows no game.
mod press;

// These three turn a game into a job for the press.
mod own_cards;

mod strategy;

mod threefold;

// Reads a kit, and picks its source.
mod kit;

mod cli;

#[cfg(test)]
mod tests;

pub use cli::run;
