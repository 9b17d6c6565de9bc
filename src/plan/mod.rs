//! Turns options into decisions: every size, the packing, the tiling and the sheet counts.

pub mod carton;
mod contents;
mod method;
pub mod paper;
pub mod printer;
mod settings;
mod sizes;
mod turn_over;
mod vendor;

pub use contents::{CardFace, Content, Placed};
pub use method::{BackOrder, CutMarks, Flip, Method};
pub use paper::Sheet;
pub use settings::Settings;
pub use sizes::{BookletSize, CardSize, FieldSize};
pub use turn_over::{Slot, TurnOver};
pub use vendor::{Delivery, Press, Vendor};
