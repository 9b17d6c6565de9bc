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

// Shared by every stage.
mod diagnostic;
mod frame;
mod geometry;
mod text;

// The stages, in order: each imports only those before it.
mod kit;

mod plan;

mod art;

mod impose;

mod export;

mod files;

mod check;

// What drives them.
mod build;
mod cli;

pub use cli::run;
