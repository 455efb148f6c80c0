//! PFC, the XML of Pengfei Xiangqi (鹏飞象棋): `<n m="move" c="comment">`, nested as the tree is.
//! The outermost `m` is a FEN.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{
    Cause, Place,
    draft::{Draft, Ply},
    start::Start,
};
use crate::games::xiangqi::{Tree, notation::Written};

pub fn is_pfc(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    while text.trim_start().starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => return root.name().0 == "n",
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

pub fn read(bytes: &[u8]) -> Draft {
    let mut draft = Draft::default();
    let mut reader = Reader::from_reader(bytes);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    while !draft.has_failed() {
        let place = Place::Byte(reader.buffer_position() as usize);
        let read = match reader.read_event() {
            Ok(Event::Start(element)) if element.name().0 == "n" => {
                add_node(&mut draft, &element, open.last().copied()).map(|node| open.push(node))
            }
            Ok(Event::End(element)) if element.name().0 == "n" => {
                open.pop();
                if open.is_empty() {
                    break;
                }
                Ok(())
            }
            Ok(Event::Eof) | Err(_) => Err(Cause::Damaged),
            Ok(_) => Ok(()),
        };
        if let Err(cause) = read {
            draft.fail(place, "", cause);
        }
    }
    draft
}

fn add_node(
    draft: &mut Draft,
    element: &BytesStart,
    parent: Option<usize>,
) -> Result<usize, Cause> {
    let (mut mv, mut comment) = (String::new(), String::new());
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.or(Err(Cause::Damaged))?;
        let value = attribute.value.into_owned();
        match attribute.key.0 {
            "m" => mv = value,
            "c" => comment = value,
            "win" => draft.add_tag("Result", &value),
            name => draft.add_named_tag(name, &value),
        }
    }
    let node = match parent {
        Some(parent) => {
            let written = mv.trim().parse().ok().map(Written::Exact);
            draft.add_ply(parent, Ply::new(written, &mv, None))
        }
        None if mv.is_empty() => Tree::START,
        None => {
            let start = Start::from_fen(&mv).map_err(Cause::Position)?;
            draft.starts = start.candidates(false, 0);
            Tree::START
        }
    };
    draft.add_comment(node, &comment);
    Ok(node)
}
