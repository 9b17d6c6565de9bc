//! Makes a job for the press from S. L. Panfilov's threefold playing cards.
//!
//! `kit` reads and verifies the tables, `games` holds the games that the booklet teaches, and `art` draws.

mod art;
mod games;
mod job;
pub mod kit;

pub use self::job::job;
