//! The size and net of the box.
