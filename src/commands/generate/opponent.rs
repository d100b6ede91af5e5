//! The solver that `--against` names.

use std::str::FromStr;

use sudoku_solvers::generate::Target;
use sudoku_solvers::solve::{SolveError, Solver, registry};

/// A built-in solver's `NAME`, or an engine's `NAME=COMMAND`.
#[derive(Clone)]
pub struct Opponent {
    pub name: String,
    command: Option<String>,
}

impl FromStr for Opponent {
    type Err = SolveError;

    fn from_str(text: &str) -> Result<Opponent, SolveError> {
        Ok(match text.split_once('=') {
            Some((name, command)) => Opponent { name: name.into(), command: Some(command.into()) },
            None => Opponent { name: registry::find(text)?.name.into(), command: None },
        })
    }
}

impl Opponent {
    /// The flag's value.
    pub fn text(&self) -> String {
        self.command
            .as_ref()
            .map_or(self.name.clone(), |command| format!("{}={command}", self.name))
    }

    /// A parallel solver gets one thread, on which its counts do not vary.
    pub fn start(&self) -> registry::Built {
        match &self.command {
            None => (registry::find(&self.name)?.build)(1),
            #[cfg(unix)]
            Some(command) => Ok(Box::new(sudoku_solvers::solve::Engine::start(command)?)),
            #[cfg(not(unix))]
            Some(_) => Err(SolveError::new("outside solvers need a Unix system".to_owned())),
        }
    }

    /// How the started `solver` is measured.
    pub fn target<'a>(&self, solver: &'a dyn Solver) -> Result<Target<'a>, SolveError> {
        if self.command.is_some() { Ok(Target::timed(solver)) } else { Target::new(solver) }
    }
}
