//! Simulated play of every game, variant and solitaire, by the rules that judge the diagrams.
//! `docs/playtest.md` has the method and the results.

mod beating;
mod contest;
mod deal;
mod escape;
mod homing;
mod laying;
mod patience;
mod reach;
mod sitting;
mod tally;
mod tests;
