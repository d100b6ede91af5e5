//! Keeping the machine's other accounts out of the studies.
//!
//! The address that `serve` prints holds a random token. The page moves it from the address to
//! `localStorage`, and sends it in the `Authorization` header. It must never be a cookie: a browser
//! scopes storage to one port, but sends a cookie to every port of the host.

use std::fmt;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use super::refusal::Refusal;

#[derive(Clone, Copy)]
pub struct Token(u128);

impl Token {
    pub fn random() -> Token {
        Token(rand::random())
    }

    /// Compares hashes, so that the running time does not reveal a correct prefix of `text`.
    pub fn matches(self, text: &str) -> bool {
        Sha256::digest(text) == Sha256::digest(self.to_string())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Rejects a request that lacks the header `Authorization: Bearer TOKEN`.
pub async fn require(State(token): State<Token>, request: Request, next: Next) -> Response {
    let header = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let bearer = header.and_then(|value| value.strip_prefix("Bearer "));
    if bearer.is_some_and(|text| token.matches(text)) {
        return next.run(request).await;
    }
    let cause = "only whoever started this server may run or read its studies; \
                 open the address that sudoku-lab serve printed, with its token";
    Refusal::new(StatusCode::FORBIDDEN, cause).into_response()
}
