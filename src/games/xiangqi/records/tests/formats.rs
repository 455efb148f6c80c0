//! Character references, DhtmlXQ, PFC and the stored form.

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
    assert_eq!(outline(&first), "h2e2{a\nb} h9g7 (h7e7{c})");
    assert_eq!(
        (first.tag("Red"), first.result),
        (Some("A & B"), Some(Score::BlackWins))
    );
    assert!(
        matches!(&all(PAGE.as_bytes())[..], [_, Ok(it)] if it.tree.start().turn() == Side::Black)
    );
}

#[test]
fn dhtmlxq_lines_branch_from_each_other_in_any_order() {
    let fields = [
        ("move_2_3_1", "1927"),
        ("movelist", "77477062"),
        ("move_0_2_2", "72427967"),
        ("move_9_2_3", "7242"),
        ("comment1_3", "a"),
    ];
    let text = fields.map(|(name, value)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]"));
    let record = record(&text.concat());
    assert_eq!(outline(&record), "h2e2 h9g7 (h7e7 h0g2 (b0c2{a}))");
    assert_eq!(record.dropped_variations, 1);
}

#[test]
fn pfc_is_read_with_its_variations() {
    let xml = "\u{feff}<?xml version=\"1.0\"?>\n<n win=\"1-0\" red='A &amp; B' m=\"4k4/9/9/9/9/9/9/9/9/R2K5 w\">\n\
        <n m=\"a0a5\" c=\"&lt;1&gt;\"><n m=\"e9e8\"/></n><n m=\"a0a1\" /></n>";
    let record = record(xml);
    assert_eq!(outline(&record), "a0a5{<1>} (a0a1) e9e8");
    assert_eq!(
        (record.tag("Red"), record.result),
        (Some("A & B"), Some(Score::RedWins))
    );
    assert_eq!(refusal(&xml[..xml.len() - 4]).cause, Cause::Damaged);
}

#[test]
fn damaged_dhtmlxq_is_refused() {
    let error = refusal(&PAGE.replacen("7062", "70627", 1));
    assert_eq!((error.place, &*error.text), (Place::Move(2), "7"));
    let error = refusal(&PAGE.replace("_binit][", "_binit]0919["));
    assert_eq!((error.place, error.cause), (Place::Line(2), Cause::Damaged));
    assert_eq!(refusal("[DhtmlXQ_movelist]7747").cause, Cause::Unclosed);
    let cut_off = all(b"[DhtmlXQ_movelist]7747[DhtmlXQ_movelist]7062[/DhtmlXQ_movelist]");
    assert!(matches!(cut_off[..], [Err(_), Ok(_)]));
}

#[test]
fn a_file_of_another_format_is_refused_as_such() {
    let fen = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";
    let xml = format!("<game fen=\"{fen}\"><move m=\"a1a2\" /></game>");
    for bytes in [
        format!("\u{feff}<?xml version=\"1.0\"?>{xml}").into_bytes(),
        xml.replace("><", ">\n  <").into_bytes(),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06".into(),
        b"PK\x03\x04\x14\0\0\0\x08\0game.pgn\n1. h2e2 h9g7".into(),
        (0..=255).collect(),
    ] {
        assert_eq!(
            read(&bytes),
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
