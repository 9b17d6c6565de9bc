//! Generates a print-and-play kit for S. L. Panfilov's threefold playing cards.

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
