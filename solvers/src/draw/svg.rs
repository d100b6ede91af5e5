//! SVG elements as text. Lengths are in pixels.

use std::fmt::Display;

/// An x and a y coordinate.
pub type Point = (f32, f32);

pub const BLACK: &str = "#111";
pub const WHITE: &str = "#fff";

const DOCUMENT_PREFIX: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#;

/// Returns a document with a white background around `body`.
pub fn format_document((width, height): Point, body: &str) -> String {
    let size = format!(r#"{width}" height="{height}""#);
    format!(
        r#"{DOCUMENT_PREFIX}{size} viewBox="0 0 {width} {height}" font-family="Arial, Helvetica, sans-serif" text-anchor="middle" stroke-linejoin="round"><rect width="{size} fill="{WHITE}"/>{body}</svg>"#
    )
}

/// Returns the width and the height of a result of [`format_document`].
pub fn parse_document_size(document: &str) -> Option<Point> {
    let mut parts = document.strip_prefix(DOCUMENT_PREFIX)?.split('"');
    Some((parts.next()?.parse().ok()?, parts.nth(1)?.parse().ok()?))
}

pub fn format_translated((x, y): Point, body: &str) -> String {
    format!(r#"<g transform="translate({x} {y})">{body}</g>"#)
}

/// Returns one stroked path through each of `polylines`, with additional `attributes`.
pub fn format_path(
    polylines: &[impl AsRef<[Point]>],
    color: &str,
    width: f32,
    attributes: &str,
) -> String {
    let mut data = String::new();
    for points in polylines {
        for (index, (x, y)) in points.as_ref().iter().enumerate() {
            data += &format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
        }
    }
    let data = data.replace(".0", "");
    format!(r#"<path d="{data}" fill="none" stroke="{color}" stroke-width="{width}"{attributes}/>"#)
}

pub fn format_circle((x, y): Point, radius: f32, fill: &str, stroke: &str) -> String {
    format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
    )
}

pub fn format_rectangle(center: Point, size: Point, fill: &str, opacity: f32) -> String {
    let ((width, height), x, y) = (size, center.0 - size.0 / 2.0, center.1 - size.1 / 2.0);
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" fill-opacity="{opacity}"/>"#
    )
}

/// Returns escaped `text`, centered on a point. A character that XML forbids, or that would break
/// the line, becomes U+FFFD.
pub fn format_text((x, y): Point, size: f32, color: &str, text: impl Display) -> String {
    let is_forbidden = |it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}');
    let text = text.to_string().replace(is_forbidden, "\u{FFFD}");
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let baseline = y + 0.36 * size;
    format!(
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" fill="{color}">{text}</text>"#
    )
}

/// Returns the point at `distance` from `start` in the direction of `target`.
pub fn move_toward(start: Point, target: Point, distance: f32) -> Point {
    let (x, y) = (target.0 - start.0, target.1 - start.1);
    let scale = distance / (x * x + y * y).sqrt().max(1.0);
    (start.0 + scale * x, start.1 + scale * y)
}

/// Returns the arrowhead at `tip` of a line from `start`.
pub fn build_arrowhead(start: Point, tip: Point, length: f32) -> Vec<Point> {
    let base = move_toward(tip, start, length);
    let (x, y) = (0.8 * (tip.1 - base.1), 0.8 * (base.0 - tip.0));
    vec![(base.0 + x, base.1 + y), tip, (base.0 - x, base.1 - y)]
}
