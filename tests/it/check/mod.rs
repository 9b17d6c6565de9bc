//! `trikit check`.
