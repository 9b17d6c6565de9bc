//! How far slow work has come.

pub trait Progress: Sync {
    fn start(&self, steps: usize);
    fn advance(&self);
}
