//! `serve`: its address, its guards, and the API behind the two views.

pub mod client;
mod puzzle;
pub mod study;
pub mod variant;

use self::client::Server;
use crate::harness::{corpus, piped};

/// A 16×16 puzzle in the symbols 0 to F, with a blank in each row, and its solution.
pub fn in_hexadecimal() -> (String, String) {
    let symbol = |cell: u32| format!("{:X}", (cell + cell / 16 * 4 + cell / 64) % 16);
    let clue = |cell| if cell % 17 == 0 { ".".to_owned() } else { symbol(cell) };
    ((0..256).map(clue).collect(), (0..256).map(symbol).collect())
}

/// That puzzle with neither a 0 nor a G among its clues, and its solution in 0 to F.
pub fn without_a_zero() -> (String, String) {
    let (_, solution) = in_hexadecimal();
    (solution.replace('0', "."), solution)
}

/// The pencil marks of a puzzle that gives no cell, and its one solution. Each cell has its own digit
/// and a 1. A cell that holds a 1 has a 2 beside it, or in the first row a 3.
pub fn with_marks() -> (String, String) {
    let solution = corpus(1)[0].1;
    let places = |(cell, digit): (usize, u8)| {
        let other = match (digit, cell / 9) {
            (b'1', 0) => b'3',
            (b'1', _) => b'2',
            _ => b'1',
        };
        (b'1'..=b'9').map(move |mark| if [digit, other].contains(&mark) { mark } else { b'.' })
    };
    let line = solution.bytes().enumerate().flat_map(places).map(char::from).collect();
    (line, solution.to_owned())
}

#[test]
fn a_busy_port_is_a_clear_error() {
    let server = Server::start();
    let port = server.client.0;
    let ran = piped(&format!("serve --port {port}"), "").exits(2);
    assert_eq!(ran.tells(&format!("port {port} is in use")).out, "");
}

#[test]
fn only_a_loopback_host_and_its_own_origin_get_in() {
    let server = Server::start();
    let own = format!("127.0.0.1:{}", server.client.0);
    let send = |request, headers: &str| server.client.send_with(request, headers, b"");
    for host in [&own, "localhost:9000", "localhost"] {
        assert_eq!(send("GET /", &format!("Host: {host}\r\nOrigin: http://{host}")).status, 200);
    }
    for request in ["GET /", "POST /api/study?solvers=dlx&boards=1&repeats=1", "GET /nothing"] {
        for host in ["other.invalid", "localhost.other.invalid", "localhost:1@other.invalid", ""] {
            send(request, &format!("Host: {host}")).refuses(403, "Host");
        }
        send(request, "Accept: */*").refuses(403, "Host");
        for origin in ["http://other.invalid", "null", "http://127.0.0.1:1"] {
            send(request, &format!("Host: {own}\r\nOrigin: {origin}")).refuses(403, "Origin");
        }
    }
    assert!(server.send("GET /api/study", "").json()["job"].is_null());
}

#[test]
fn the_token_is_random_and_never_set_as_a_cookie() {
    let (server, other) = (Server::start(), Server::start());
    assert_ne!(server.token, other.token);
    let reply = server.client.send(&format!("GET /?token={}", server.token), "");
    assert_eq!(reply.status, 200);
    assert!(!reply.head.contains("set-cookie"), "{}", reply.head);
}

#[test]
fn every_file_of_the_page_comes_with_a_strict_policy() {
    let server = Server::start();
    let mut paths = vec!["/".to_owned()];
    let mut seen = 0;
    while let Some(path) = paths.get(seen) {
        let reply = server.send(&format!("GET {path}"), "");
        assert_eq!(reply.status, 200, "{path}");
        assert!(reply.head.contains("content-security-policy: default-src 'none'; script-src"));
        assert!(!reply.head.contains("unsafe") && !reply.text.contains("innerHTML"), "{path}");
        let is_file = |word: &&str| [".js", ".css", ".svg"].iter().any(|end| word.ends_with(end));
        for link in reply.text.split('"').filter(is_file).map(|link| link.trim_start_matches('.')) {
            if !paths.iter().any(|known| known == link) {
                paths.push(link.to_owned());
            }
        }
        seen += 1;
    }
    assert!(paths.contains(&"/steps.js".to_owned()), "{paths:?}");
    server.send("GET /../Cargo.toml", "").refuses(404, "no such page");
}

#[test]
fn a_solver_that_cannot_run_is_listed_with_the_reason() {
    let server = Server::start_with(|command| command.env("PATH", ""));
    let options = server.send("GET /api/options", "").json();
    let reason = |name: &str| {
        let solvers = options["solvers"].as_array().unwrap();
        solvers.iter().find(|solver| solver["name"] == name).unwrap()["unavailable"].as_str()
    };
    assert_eq!(reason("dlx"), None);
    assert!(reason("prolog").unwrap().contains("unavailable"));
}
