//! Keeping other sites out.
//!
//! Listening on loopback is not enough, since any site that the user visits can make the browser
//! send requests here. Those carry that site's `Origin`, or its `Host` if it has pointed its own
//! name at this computer.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

/// On every response.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => Refusal::new(StatusCode::FORBIDDEN, cause).into_response(),
    };
    let headers = HEADERS
        .map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.filter(|host| is_loopback(host));
    let own = format!("http://{}", host.ok_or("the Host must be 127.0.0.1 or localhost")?);
    let is_own = headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own);
    is_own.then_some(()).ok_or("the Origin is another site, and only this page may ask")
}

/// Any port will do, so that the page works through an SSH tunnel.
fn is_loopback(host: &str) -> bool {
    let with_port = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
