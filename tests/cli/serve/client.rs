//! A running server, and just enough HTTP to talk to it and to chromedriver.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::command;

/// How long a test waits before it takes something to have hung.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub text: String,
}

impl Reply {
    /// The JSON of a request that was granted.
    #[track_caller]
    pub fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn refuses(self, status: u16, words: &str) {
        assert!(self.text.contains(words), "`{words}` is not in: {}", self.text);
        assert_eq!(self.status, status, "{}", self.text);
    }
}

/// A port on loopback.
#[derive(Clone, Copy)]
pub struct Client(pub u16);

impl Client {
    /// Sends `request`, such as `GET /`, with no token.
    pub fn send(self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send_with(request, &self.usual_headers(), body.as_ref())
    }

    fn usual_headers(self) -> String {
        format!("Host: 127.0.0.1:{}\r\nContent-Type: application/json", self.0)
    }

    pub fn send_with(self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.0)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let length = body.len();
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n");
        // A server that refuses a request need not read all of it.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());

        let mut stream = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).unwrap(), 0, "no answer to {request}");
        }
        head.make_ascii_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length:")).unwrap();
        let mut text = String::new();
        stream.take(length.trim().parse().unwrap()).read_to_string(&mut text).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, text }
    }
}

/// `sudoku-lab serve`, with an empty current folder and an empty temporary one.
pub struct Server {
    pub client: Client,
    /// The one in the address that it printed.
    pub token: String,
    pub current: TempDir,
    pub temporary: TempDir,
    process: Child,
}

impl Server {
    pub fn start() -> Server {
        Server::start_with(|command| command)
    }

    pub fn start_with(adjust: impl FnOnce(&mut Command) -> &mut Command) -> Server {
        let (current, temporary) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let mut command = command("serve --port 0");
        command.current_dir(&current).env("TMPDIR", temporary.path());
        let mut process = adjust(&mut command).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next();
        let address = line.unwrap().unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap();
        let (port, token) = rest.split_once("/?token=").unwrap();
        let (client, token) = (Client(port.parse().unwrap()), token.to_owned());
        Server { client, token, current, temporary, process }
    }

    /// Sends `request` as the owner's browser would.
    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        let headers = self.client.usual_headers() + "\r\nAuthorization: Bearer " + &self.token;
        self.client.send_with(request, &headers, body.as_ref())
    }

    /// Presses Ctrl-C, and gives the exit code.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> Option<i32> {
        let kill = format!("kill -INT {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually("the server's end", || self.process.try_wait().unwrap()).code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Tries `look` until it finds `what`.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub fn is_empty(folder: impl AsRef<Path>) -> bool {
    std::fs::read_dir(folder).unwrap().next().is_none()
}
