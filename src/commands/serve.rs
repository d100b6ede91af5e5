//! `serve`: the study and the toolkit as a local web page.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, anyhow};
use clap::Args;

use crate::console::{Ending, signals, tell};
use crate::web;

/// Serve a page, to this computer only, that runs studies and explains puzzles
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab serve
  sudoku-lab serve --port 0")]
pub struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8181)]
    port: u16,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<Ending> {
        let listener = listen(self.port)?;
        let stop = signals::on_signal()?;
        let token = web::Token::random();
        writeln!(io::stdout(), "http://{}/?token={token}", listener.local_addr()?)?;
        tell("Open that address in a browser, and keep it to yourself. Ctrl-C stops the server.");
        web::serve(listener, token, &stop)?;
        Ok(Ending::Done)
    }
}

fn listen(port: u16) -> anyhow::Result<TcpListener> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            Err(anyhow!("port {port} is in use; give another --port, or --port 0 for a free one"))
        }
        result => result.with_context(|| format!("cannot listen on port {port}")),
    }
}
