//! Files for print shops.
