//! Simulated play of every game, variant and solitaire, by the rules that judge the diagrams.
//! `docs/playtest.md` has the method and the results.

mod beating;
mod candidates;
mod deal;
mod homecoming;
mod laying;
mod neighbours;
mod simulation;
mod solitaires;
mod tally;
mod tests;
mod variant;
