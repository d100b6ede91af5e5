//! Outside engines: good ones, every kind of bad one, and Prolog.

#![cfg(unix)]

mod cleanup;
mod faults;
mod harness;
mod honest;
mod ours;
