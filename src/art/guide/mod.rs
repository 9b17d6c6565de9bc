//! The guide and the job ticket.
