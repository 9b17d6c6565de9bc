//! Writes pages as PDF, SVG and PNG, and makes no layout decision.
