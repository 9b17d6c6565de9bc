//! The Strategy pages.
