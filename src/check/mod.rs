//! Reads written files back, and says whether they will print right.
