//! A comment as files hold it: text, with `[%name value]` commands for arrows, rings and clocks.

use html_escape::decode_html_entities;

use crate::games::xiangqi::{
    Move, Point,
    tree::{Annotation, Colour, Shape},
};

const COLOUR_LETTERS: [char; 4] = ['G', 'R', 'B', 'Y'];

pub fn read(raw: &str, annotation: &mut Annotation) {
    let mut raw = raw.replace("&nbsp;", " ");
    raw.retain(|c| !c.is_ascii_control() || matches!(c, '\n' | '\t'));
    let mut pieces = without_score(raw.trim()).split("[%");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(']') {
            Some((command, after)) if command.starts_with(char::is_alphabetic) => {
                read_command(&decode_html_entities(command), annotation);
                text += after;
            }
            _ => text.extend(["[%", piece]),
        }
    }
    annotation.add_comment(&decode_html_entities(text.trim()));
}

/// Some programs begin every comment with figures of their own, such as `#1#` or `#-35,12#`.
fn without_score(text: &str) -> &str {
    let is_figure = |c: char| c.is_ascii_digit() || matches!(c, ',' | '-' | '+');
    match text.strip_prefix('#').and_then(|rest| rest.split_once('#')) {
        Some((figures, after)) if !figures.is_empty() && figures.chars().all(is_figure) => after,
        _ => text,
    }
}

fn read_command(command: &str, annotation: &mut Annotation) {
    let shapes: Option<Vec<Shape>> = match command.split_once(char::is_whitespace) {
        Some(("cal" | "csl", list)) => list.split(',').map(read_shape).collect(),
        _ => None,
    };
    match shapes {
        Some(shapes) => shapes.into_iter().for_each(|it| annotation.add_shape(it)),
        None => annotation.commands.push(command.to_owned()),
    }
}

/// `Gh2e2` or `Re2`.
fn read_shape(text: &str) -> Option<Shape> {
    let mut chars = text.trim().chars();
    let letter = chars.next()?.to_ascii_uppercase();
    let colour = Colour::ALL[COLOUR_LETTERS.iter().position(|&known| known == letter)?];
    let Move { from, to } = match chars.as_str().parse::<Point>() {
        Ok(to) => Move { from: to, to },
        Err(_) => chars.as_str().parse().ok()?,
    };
    Some(Shape { colour, from, to })
}

/// The text between a PGN comment's braces. It is empty if there is nothing to say.
pub fn write(annotation: &Annotation) -> String {
    let comment = &annotation.comment;
    let is_reserved = |at: usize, c: char| match c {
        '{' | '}' => true,
        '[' => comment[at..].starts_with("[%"),
        _ => at == 0 && without_score(comment).len() < comment.len(),
    };
    let mut parts = vec![escape(comment, is_reserved)];
    for (name, is_ring) in [("csl", true), ("cal", false)] {
        let shapes = (annotation.shapes.iter()).filter(|shape| shape.is_ring() == is_ring);
        let list = shapes.map(write_shape).collect::<Vec<_>>().join(",");
        parts.extend((!list.is_empty()).then(|| format!("[%{name} {list}]")));
    }
    for command in &annotation.commands {
        let command = escape(command, |_, c| matches!(c, '{' | '}' | '[' | ']'));
        parts.push(format!("[%{command}]"));
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

fn write_shape(shape: &Shape) -> String {
    let letter = COLOUR_LETTERS[shape.colour as usize];
    match shape.is_ring() {
        true => format!("{letter}{}", shape.to),
        false => format!("{letter}{}{}", shape.from, shape.to),
    }
}

/// PGN has no way to put a brace in a comment or a line end in a name, so they are written as
/// character references. All else stays as it is if it can, since other programs do not read those.
pub fn escape(text: &str, is_reserved: impl Fn(usize, char) -> bool) -> String {
    let has_references = decode_html_entities(text) != text;
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let would_be_lost = match c {
            // No reference can name these.
            '\0'..='\u{8}' | '\u{b}' | '\u{e}'..='\u{1f}' => continue,
            '&' => has_references,
            _ if c.is_whitespace() && (at == 0 || at + c.len_utf8() == text.len()) => true,
            '\n' | '\t' => false,
            _ => c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}'),
        };
        if would_be_lost || is_reserved(at, c) {
            escaped += &format!("&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
