//! The page's address: its token, the position that it holds, and Back.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use super::board::{board, cell, play, wait_for_board};
use super::driver::{Browser, ENTER};
use crate::harness::corpus;
use crate::serve::client::Server;

#[test]
#[ignore = "needs Chromium"]
fn a_shared_link_gives_the_position_but_not_the_studies() {
    let server = Server::start();
    let owner = Browser::open(&server, "puzzle");
    assert!(!owner.address().contains(&server.token));
    // With a guess in the last cell, the guesses are as long as a puzzle.
    let puzzle = corpus(9).into_iter().find(|(puzzle, _)| puzzle.ends_with('.')).unwrap().0;
    let played = play(&owner, puzzle, "5");
    let link = owner.address();
    assert!(!link.contains(&server.token));

    let guest = Browser::start();
    guest.visit(&link);
    guest.wait_for("#count", "Exactly one");
    assert_eq!(board(&guest), played);
    guest.type_in("#to-study", ENTER);
    guest.wait_for("#study-error", "open the address that sudoku-lab serve printed");
    assert_eq!(guest.find("#study-form", "all[0].hidden"), true);

    owner.choose("givens");
    owner.type_in("#clear", ENTER);
    owner.paste("#text", &link);
    wait_for_board(&owner, &played);
    assert_eq!(owner.value("#text"), puzzle);
    owner.is_sound();
}

/// Starts a mock HTTP server. Returns its port, and a channel with the head of each request.
fn start_mock_server() -> (u16, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, (sender, receiver)) = (listener.local_addr().unwrap().port(), mpsc::channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let _ = sender.send(lines.take_while(|line| !line.is_empty()).collect());
            let _ = stream.write_all(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nmock");
        }
    });
    (port, receiver)
}

#[test]
#[ignore = "needs Chromium"]
fn the_token_does_not_reach_another_port() {
    let (server, (mock_port, requests)) = (Server::start(), start_mock_server());
    let browser = Browser::open(&server, "study");
    browser.visit(&format!("http://127.0.0.1:{mock_port}/"));
    let request_heads: String = requests.try_iter().collect();
    assert!(request_heads.contains("GET / ") && !request_heads.contains(&server.token));
    assert_eq!(browser.find("html", "localStorage.length + document.cookie.length"), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn an_invalid_token_does_not_replace_the_stored_one() {
    let server = Server::start();
    crate::serve::study::run(&server, "solvers=dlx&boards=1&repeats=1", "");
    let browser = Browser::open(&server, "study");
    browser.visit(&format!("http://127.0.0.1:{}/?token=stale", server.client.0));
    browser.wait_for("#results p", "4 timed runs");
    assert!(!browser.address().contains("token"));
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn back_leaves_the_view_and_keeps_the_puzzle() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    browser.type_in("#to-puzzle", ENTER);
    browser.type_in(&cell(0), "123");
    browser.go_back();
    browser.wait_for("#study-view", "");
    browser.reload();
    browser.wait_for("#study-view", "");
    browser.type_in("#to-puzzle", ENTER);
    assert_eq!(board(&browser), format!("123{}", ".".repeat(78)));
    browser.is_sound();
}
