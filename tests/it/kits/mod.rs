//! Kit files and `trikit verify`.
