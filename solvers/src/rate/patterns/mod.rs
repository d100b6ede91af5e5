//! The techniques that look for a fixed pattern, a family to a file.

pub mod aligned;
pub mod fish;
pub mod grave;
pub mod intersections;
pub mod lock;
pub mod singles;
pub mod subsets;
pub mod unique_loops;
pub mod wings;
