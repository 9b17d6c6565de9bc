//! Integration tests, which run the binary and read the files that it writes. They are one crate, so that they
//! link only once.

mod booklet;
mod calibration;
mod carton;
mod check;
mod downloaded;
mod export;
mod fonts;
mod home;
mod inputs;
mod kits;
mod own;
mod pictures;
mod product;
mod proof;
mod reprint;
mod shop;
mod strategy;
mod sturdiness;
mod support;
mod templates;
