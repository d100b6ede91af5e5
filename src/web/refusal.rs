//! A request that is not granted, and the reason that the page shows.

use std::fmt::Display;
use std::ops::RangeInclusive;

use axum::Json;
use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::Value;

/// The JSON that a request asked for, or the reason that there is none.
pub type Answer = Result<Value, Refusal>;

#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(rename = "error")]
    cause: String,
    /// Other ways to read the user's puzzles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
}

/// A button that sends the request again, with one more field in its query.
#[derive(Debug, Serialize)]
pub struct Choice {
    pub label: String,
    pub name: &'static str,
    /// `None` if the user is to type it.
    pub value: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Refusal {
        Refusal { status, cause: cause.to_string(), choices: Vec::new() }
    }

    /// The request is at fault.
    pub fn bad(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, cause)
    }

    /// The server is at fault.
    pub fn failed(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub fn offering(self, choices: Vec<Choice>) -> Refusal {
        Refusal { choices, ..self }
    }
}

/// `value`, if it is in `range`.
pub fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Refusal> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Refusal::bad(format_args!("{what} must be from {least} to {most}, not {value}")))
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Refusal {
        Refusal::new(rejection.status(), rejection.body_text())
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Refusal {
        Refusal::new(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
