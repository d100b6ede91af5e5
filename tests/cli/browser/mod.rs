//! The page in a real browser, worked by the keyboard alone.

mod address;
mod board;
mod driver;
mod play;
mod puzzle;
mod steps;
mod study;
mod variant;
mod watch;
