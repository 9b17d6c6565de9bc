//! Lets a build or a check report its progress, without knowing how that is shown.

pub trait Progress: Sync {
    /// Announces how many times `advance` will be called.
    fn start(&self, steps: usize);
    fn advance(&self);
}
