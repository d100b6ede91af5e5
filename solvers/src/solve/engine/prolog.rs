//! The `prolog` solver: the program `sudoku.pl`, run by SWI-Prolog as an engine.

use std::io::ErrorKind;

use super::Engine;
use super::fault::Fault;
use crate::solve::{SolveError, Solver};

/// Loads the program from the last argument, which leaves no file to clear away.
const LOAD: &str = "current_prolog_flag(argv, Words), last(Words, Text), open_string(Text, In), \
                    load_files(sudoku, [stream(In)])";

impl Engine {
    /// Constraint logic programming under the `swipl` on the `PATH`, started and awake.
    pub fn prolog() -> Result<Engine, SolveError> {
        run_with("swipl")
    }
}

fn run_with(swipl: &str) -> Result<Engine, SolveError> {
    let program = include_str!("sudoku.pl");
    let arguments = ["-q", "-f", "none", "-g", LOAD, "-g", "serve", "-t", "halt", "--", program];
    let engine =
        Engine::launch("prolog", swipl, &arguments.map(String::from)).map_err(|fault| {
            fault.worded(match &fault {
            Fault::Spawn(error) if error.kind() == ErrorKind::NotFound => format!(
                "`prolog` is unavailable: `{swipl}` is not on the PATH; install SWI-Prolog with \
                 `apt install swi-prolog-nox` or `brew install swi-prolog`"
            ),
            fault => format!("`prolog` is unavailable: `{swipl}` {fault}"),
        })
        })?;
    engine.prepare()?;
    Ok(engine)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_swipl_says_how_to_install_it() {
        let error = super::run_with("swipl-is-missing").unwrap_err().to_string();
        assert!(error.contains("not on the PATH") && error.contains("swi-prolog-nox"), "{error}");
    }
}
