//! The grids and purchase slips of Strategy.
