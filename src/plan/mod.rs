//! Turns options into decisions: every size, the packing, the tiling and the sheet counts.

pub mod carton;
mod contents;
mod method;
pub mod printer;
mod sizes;

pub use contents::{CardFace, Content, Placed};
pub use method::{BackOrder, Flip, Method};
pub use sizes::{BookletSize, CardSize, FieldSize, Sheet};
