//! Builds that are killed, crowded or short of room.
