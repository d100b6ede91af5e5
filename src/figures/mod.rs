//! The figures, as SVG. Each is a [`Page`](page::Page) of plots, of the few kinds in `chart.rs`.

mod axis;
mod chart;
pub mod enumeration;
pub mod groups;
mod page;
mod palette;
mod panel;
pub mod parallel;
mod text;
pub mod tiers;
pub mod why;

pub use self::page::{Drawn, Figure};
