//! Turns a [`job::Job`] into files, and reads them back. It knows nothing of any one game.
//!
//! Each module imports only those above it. The blank lines keep rustfmt from sorting them.

pub mod job;

pub mod plan;

pub mod marks;

mod carton;

pub mod calibration;

pub mod impose;

pub mod guide;

mod fingerprint;

pub mod export;

pub mod files;

pub mod progress;

pub mod check;

pub mod build;

#[cfg(test)]
mod tests;
