//! S. L. Panfilov's threefold playing cards: their tables, games and artwork, as a job for the press.

mod art;
mod games;
mod job;
pub mod kit;

pub use self::job::job;
