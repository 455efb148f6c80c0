//! Character references, DhtmlXQ, XQF and the stored form.

use super::*;
use crate::games::xiangqi::Notation;

#[test]
fn character_references_are_read_and_written_only_where_needed() {
    let record = record("[Red \"Jos&eacute; & Co\"] h2e2 {&#125; &amp;lt;}");
    assert_eq!(record.tag("Red"), Some("José & Co"));
    assert_eq!(comments(&record), [(1, "} &lt;")]);
    let pgn = write_pgn(&record, Notation::Iccs);
    assert!(pgn.contains("José & Co") && pgn.contains("{&#125; &#38;lt;}"));
}

pub const PAGE: &str = "<script>var m = '[DhtmlXQ_movelist]7747<br>7062[/DhtmlXQ_movelist]';</script>\n\
    [DhtmlXQiFrame][DhtmlXQ_init]500,350[/DhtmlXQ_init][DhtmlXQ_binit][/DhtmlXQ_binit]\n\
    [DhtmlXQ_red]A &amp; B[/DhtmlXQ_time][DhtmlXQ_result]黑胜[/DhtmlXQ_result]\n\
    [DhtmlXQ_movelist][/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]\n\
    [DhtmlXQ_comment1]a||b[/DhtmlXQ_comment1][DhtmlXQ_comment1_2]c[/DhtmlXQ_comment1_2]\n\
    [/DhtmlXQiFrame] [dhtmlxq][dhtmlxq_movelist]7062[/dhtmlxq_movelist][/dhtmlxq]";

#[test]
fn dhtmlxq_is_found_within_a_page() {
    let first = record(PAGE);
    assert_eq!((&*iccs(&first), first.variations), ("h2e2 h9g7", 1));
    assert_eq!(
        (first.tag("Red"), first.result),
        (Some("A & B"), Some(Score::BlackWins))
    );
    assert_eq!(comments(&first), [(1, "a\nb")]);
    let second = read(PAGE.as_bytes(), 1).unwrap();
    assert_eq!(
        (second.games.len(), second.record.start.turn()),
        (2, Side::Black)
    );
}

#[test]
fn damaged_dhtmlxq_is_refused() {
    let error = refusal(&PAGE.replacen("7062", "70627", 1));
    assert_eq!((error.place, &*error.text), (Place::Move(2), "7"));
    let error = refusal(&PAGE.replace("_binit][", "_binit]0919["));
    assert_eq!((error.place, error.cause), (Place::Line(2), Cause::Damaged));
    assert_eq!(refusal("[DhtmlXQ_movelist]7747").cause, Cause::Unclosed);
}

/// Version 10: two generals and a red rook, which goes from a0 to a5 or else to a1.
pub fn xqf() -> Vec<u8> {
    let mut bytes = vec![0; 1024];
    bytes[..3].copy_from_slice(b"XQ\x0a");
    bytes[16..48].fill(0xFF);
    (bytes[16], bytes[20], bytes[36], bytes[51]) = (0, 30, 49, 1);
    bytes[304..307].copy_from_slice(b"\x02Al");
    bytes.extend(b"\x18\x20\xF0\0\x02\0\0\0hi");
    bytes.extend(b"\x18\x25\x0F\0\0\0\0\0\x18\x21\0\0\0\0\0\0");
    bytes
}

#[test]
fn xqf_gives_its_main_line_and_is_refused_when_that_is_cut_off() {
    let record = read(&xqf(), 0).unwrap().record;
    assert_eq!(record.start.fen(), "4k4/9/9/9/9/9/9/9/9/R2K5 w - - 0 1");
    assert_eq!((&*iccs(&record), record.variations), ("a0a5", 1));
    assert_eq!(
        (record.tag("Red"), comments(&record)),
        (Some("Al"), vec![(0, "hi")])
    );
    assert_eq!(read(&xqf()[..1034], 0).unwrap().record.moves, []);
    for (length, at) in [(500, 500), (1033, 1032), (1036, 1034)] {
        let error = read(&xqf()[..length], 0).unwrap_err();
        assert_eq!(
            (error.place, error.cause),
            (Place::Byte(at), Cause::Damaged)
        );
    }
}

#[test]
fn a_file_of_another_format_is_refused_as_such() {
    let fen = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";
    let xml = format!("<n version=\"2\" m=\"{fen}\"><n m=\"a1a2\"><n m=\"d9d8\" /></n></n>");
    let mut library = b"CCBridge Record\0\0\0\0\x02".to_vec();
    library.extend(utf16("炮二平五\0\0\0\0 h2e2", u16::to_le_bytes));
    for bytes in [
        format!("\u{feff}<?xml version=\"1.0\"?>{xml}").into_bytes(),
        xml.replace("><", ">\n  <").into_bytes(),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06".into(),
        b"PK\x03\x04\x14\0\0\0\x08\0game.pgn\n1. h2e2 h9g7".into(),
        (0..=255).collect(),
        library,
    ] {
        assert_eq!(
            read(&bytes, 0),
            Err(RecordError::of_file(Cause::UnknownFormat)),
            "{bytes:?}"
        );
    }
    for text in [
        "h2e2\n\u{1a}\0\0\0",
        "<h1>Cup final</h1>\n1. h2e2\n<p>The end</p>",
    ] {
        assert_eq!(iccs(&record(text)), "h2e2");
    }
}

#[test]
fn the_exported_and_the_stored_form_stay_as_they_are() {
    let record = record("[Red \"A\"] 1. h2e2 {a} h9g7 2. h0g2 1-0");
    let pgn = "[Game \"Chinese Chess\"]\n[Red \"A\"]\n[Result \"1-0\"]\n[Format \"Chinese\"]\n\n\
        1. 炮二平五\n{a}\n1... 马８进７\n2. 马二进三\n1-0\n";
    assert_eq!(write_pgn(&record, Notation::Chinese), pgn);
    let json = serde_json::json!({
        "tags": [["Red", "A"]],
        "start": Position::start().fen(),
        "moves": ["h2e2", "h9g7", "h0g2"],
        "comments": [[1, "a"]],
        "result": "red-wins",
        "variations": 0,
    });
    assert_eq!(serde_json::to_value(&record).unwrap(), json);
    // As the event log holds it: serde buffers a tagged enum, and map keys must survive that.
    #[derive(serde::Deserialize)]
    #[serde(tag = "type")]
    enum Event {
        Imported { record: Record },
    }
    let event = serde_json::json!({"type": "Imported", "record": json}).to_string();
    let Event::Imported { record: stored } = serde_json::from_str(&event).unwrap();
    assert_eq!(stored, record);
}
