//! Turns a [`job::Job`] into files, and reads them back. It knows no game.
//!
//! Each module imports only those above it.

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
