//! XQF and the files of CCBridge. Each holds two generals and a red rook, which goes from a0 to a5
//! or else to a1.

use std::io::Write;

use encoding_rs::{BIG5, GB18030, UTF_8};
use flate2::{Compression, write::ZlibEncoder};

use super::*;

const START: &str = "4k4/9/9/9/9/9/9/9/9/R2K5 w - - 0 1";

fn number(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&number(bytes.len()), bytes].concat()
}

pub fn xqf() -> Vec<u8> {
    xqf_with(b"Al", b"hi")
}

/// Version 10.
fn xqf_with(red: &[u8], introduction: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; 1024];
    bytes[..3].copy_from_slice(b"XQ\x0a");
    bytes[16..48].fill(0xFF);
    (bytes[16], bytes[20], bytes[36], bytes[51]) = (0, 30, 49, 1);
    bytes[304] = red.len() as u8;
    bytes[305..][..red.len()].copy_from_slice(red);
    bytes.extend(b"\x18\x20\xF0\0");
    bytes.extend(counted(introduction));
    bytes.extend(b"\x18\x25\x0F\0\0\0\0\0\x18\x21\0\0\0\0\0\0");
    bytes
}

/// Version 2.
fn cbr(title: &str) -> Vec<u8> {
    let mut bytes = b"CCBridge Record\0\0\0\0\x02".to_vec();
    bytes.resize(180, 0);
    bytes.extend(utf16(&format!("{title}\0junk"), u16::to_le_bytes));
    bytes.resize(2214, 0);
    (bytes[2120 + 4], bytes[2120 + 81], bytes[2120 + 84]) = (0x25, 0x11, 0x15);
    bytes.extend([4, 0, 0, 0]);
    bytes.extend(counted(b"h\0i\0"));
    bytes.extend([3, 0, 81, 36, 1, 0, 81, 72]);
    bytes
}

/// Each record with its flags and its place in the list.
fn library(records: &[(usize, usize, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = b"CCBridgeLibrary\0".to_vec();
    bytes.resize(60, 0);
    bytes.extend(number(records.len()));
    bytes.resize(66_624, 0);
    for (flags, order, record) in records {
        bytes.extend(
            [*flags, *order, 1, record.len()]
                .into_iter()
                .flat_map(number),
        );
        bytes.extend([0; 260]);
    }
    for (.., record) in records {
        bytes.extend(record.iter().chain(&vec![0; 4096 - record.len()]));
    }
    bytes
}

fn old_record(depth: u8) -> Vec<u8> {
    let mut bytes = vec![0; 44];
    (bytes[0], bytes[4], bytes[20]) = (0x1A, 0x4A, 0x51);
    bytes.extend(counted(b"Old"));
    bytes.extend([0; 6 * 4 + 4 + 4 * 4]);
    bytes.extend(counted(b"hi"));
    bytes.extend([1; 1 + 38]);
    bytes.extend(number(2));
    bytes.extend([1, 0, 0x09, 0x04, 0, 0, depth, 0, 0x09, 0x08, 0, 0]);
    bytes.extend(b"\r\na||b\r\n");
    [&number(4 + bytes.len())[..], &bytes].concat()
}

fn packed(games: usize, records: &[u8]) -> Vec<u8> {
    let content = [&[0; 58][..], &number(games), &number(0), records].concat();
    let header = [&b"CCBridge\x15\0\0\0\0\0\0\0"[..], &number(100)].concat();
    let mut encoder = ZlibEncoder::new(header, Compression::fast());
    encoder.write_all(&content).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_tree_is_read_whole_and_damage_costs_no_more_than_its_line() {
    for bytes in [xqf(), cbr("")] {
        let record = read(&bytes).unwrap();
        assert_eq!(record.tree.start().fen(), START);
        assert_eq!(outline(&record), "{hi} a0a5 (a0a1)");
        let cut = read(&bytes[..bytes.len() - 1]).unwrap();
        assert_eq!((&*outline(&cut), cut.cuts.len()), ("{hi} a0a5", 1));
        assert_eq!(
            read(&bytes[..bytes.len() - 9]).unwrap_err().cause,
            Cause::Damaged
        );
    }
}

#[test]
fn xqf_may_hold_only_a_position_and_else_names_where_it_is_cut_off() {
    for length in [1024, 1034] {
        assert_eq!(read(&xqf()[..length]).unwrap().tree.moves(), 0);
    }
    for (length, at) in [(500, 500), (1033, 1032), (1036, 1034)] {
        assert_eq!(read(&xqf()[..length]).unwrap_err().place, Place::Byte(at));
    }
}

#[test]
fn the_texts_of_xqf_are_in_the_encoding_that_they_show_together() {
    for (encoding, red, introduction) in [
        (GB18030, "毛", "红方先行，中炮开局"),
        (GB18030, "吕钦", "hi"),
        (BIG5, "吳貴臨", "紅方先行，中炮開局"),
        (UTF_8, "Đỏ", "Pháo đầu"),
    ] {
        let bytes = xqf_with(&encoding.encode(red).0, &encoding.encode(introduction).0);
        let record = read(&bytes).unwrap();
        assert_eq!(
            (record.tag("Red"), comments(&record)),
            (Some(red), vec![(0, introduction)])
        );
    }
}

#[test]
fn a_library_gives_its_live_records_in_order_and_survives_a_broken_one() {
    let mut chapter = cbr("Chapter");
    chapter[2120..2214].fill(0);
    chapter[2214] |= 1;
    let bytes = library(&[
        (7, 2, cbr("Last")),
        (5, 0, cbr("Deleted")),
        (7, 1, b"junk".into()),
        (7, 0, chapter),
    ]);
    let [Ok(first), Err(_), Ok(last)] = &all(&bytes)[..] else {
        panic!("not these three");
    };
    assert!(first.tree.start().is_diagram());
    assert_eq!(
        [first.tag("Title"), last.tag("Title")],
        [Some("Chapter"), Some("Last")]
    );
}

#[test]
fn a_packed_library_survives_a_broken_record_and_a_lost_end() {
    let records = [old_record(9), old_record(1), old_record(1)].concat();
    let bytes = packed(4, &records[..records.len() - 30]);
    let [Err(_), Ok(record), Err(_)] = &all(&bytes)[..] else {
        panic!("not these three");
    };
    assert_eq!(
        (record.tag("Title"), &*record.tree.start().fen()),
        (Some("Old"), START)
    );
    assert_eq!(outline(record), "{hi} a0a5 (a0a1{a\nb})");
}

#[test]
fn a_packed_library_past_the_limits_is_refused_before_any_game_is_read() {
    let cause = |bytes: Vec<u8>| games(&bytes).err().map(|error| error.cause);
    assert_eq!(cause(packed(1, &vec![0; MAX_BYTES])), Some(Cause::TooLarge));
    let empty = number(4).repeat(MAX_GAMES + 1);
    assert_eq!(
        cause(packed(MAX_GAMES + 1, &empty)),
        Some(Cause::TooManyGames)
    );
}
