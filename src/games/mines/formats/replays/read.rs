//! Tells a replay's format from its content.

use rand::Rng;

use super::recording::Recording;
use super::reenact::reenact;
use super::{avf, evf, mvf, rawvf, rmv};
use crate::games::cursor::Cursor;
use crate::games::mines::formats::error::{Cause, FormatError, Place};
use crate::games::mines::formats::mbf;
use crate::games::mines::replay::Replay;

pub const MAX_REPLAY_BYTES: usize = 4 << 20;

/// `None` if the file does not begin like a replay.
pub fn read_replay(bytes: &[u8], rng: &mut dyn Rng) -> Option<Result<Replay, FormatError>> {
    Some(recording(bytes)?.and_then(|recording| reenact(&recording, rng)))
}

fn recording(bytes: &[u8]) -> Option<Result<Recording, FormatError>> {
    let read = match bytes {
        // Like AVF and EVF it has no signature, but its length tells it.
        _ if mbf::read(bytes).is_ok() => return None,
        [b'*', b'r', b'm', b'v', 0, 1 | 2, ..] => rmv::read,
        [0x11, 0x4d, ..] if mvf::is_known_version(bytes) => mvf::read,
        [b'*', b'r', b'm', b'v', ..] | [0x11, 0x4d, ..] if bytes.len() > mvf::VERSION_AT => {
            return Some(Err(Cause::ReplayVersion.at(Place::File)));
        }
        _ if avf::is_avf(bytes) => avf::read,
        _ if evf::is_evf(bytes) => evf::read,
        _ => return rawvf::read(bytes),
    };
    let mut file = Cursor { bytes, at: 0 };
    let recording = read(&mut file);
    Some(recording.ok_or(Cause::ReplayDamaged.at(Place::Byte(file.at + 1))))
}
