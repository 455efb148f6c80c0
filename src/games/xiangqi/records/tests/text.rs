//! PGN, WXF files and bare move lists.

use super::*;
use crate::games::xiangqi::{FenError, Illegal, MoveError};

const OPENING: &str = "h2e2 h9g7 h0g2 i9h9";
const BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
const TANDEM_PAWNS: &str = "5k3/9/9/6P2/9/9/6P2/9/9/3K5 w";

#[test]
fn moves_are_read_however_they_are_laid_out() {
    for text in [
        OPENING,
        "1. H2-E2 H9-G7\r2. H0-G2 I9-H9\r*",
        "h2e2,h9g7; h0g2;i9h9",
        "h2e2h9g7h0g2i9h9",
        "1. h2 - e2 h9 -g7 2. H0- G2 i9 -> h9",
        "1. h3 - e3 h10 - g8 2. h1 - g3 i10 - h10",
        "1. C2 = 5 H8 + 7 2. H2 +3 R9= 8",
        "1) h2e2 h9g7 2) h0g2 i9h9",
        "position startpos moves h3e3 h10g8 h1g3 i10h10",
        "1.炮二平五马８进７2.马二进三车９平８1-0",
        "１．炮二平五　馬８進７\n２．傌二進三　車９平８（紅勝）",
        "1、炮二平五，马 8 进 7；2、马二进三，车 9 平 8。",
        "1 炮二平五 {a}\n1 马8进7 2马二进三* 车9平8",
        "1.C2.5 h8+7! $1 2.N2+3?! 2...r9=8 +- ; usual\n",
        "1. P2-5 M8.7 2. M2.3 X9-8",
        "p2–5! m8.7 m2.3 x9–8",
        "1. Pháo 2 bình 5 Mã 8 tấn 7 2. Mã 2 tiến 3 Xe 9 bình 8",
        "1. Pha\u{301}o 2 bi\u{300}nh 5, MÃ 8 TẤN 7\n2. ma 2 tien 3, Xe 9-8",
        "1. Che2 Hg7 2. Hg2 Rh9",
        "1. Che3 Nhg8 2. Nhg3 Rih10",
        "1. che2 hg7 2. hg2 rh9",
        "```\n1. h2e2 h9g7 2. h0g2 i9h9\n```",
        "FORMAT WXF\nSTART{ 1. C2.5/* a */ h8+7 2. H2+3 r9.8 }END\nmore",
        "FORMAT WXF\nBLACK b START{ 1. C2.5 h8+7 2. H2+3 r9.8 }END",
        "FORMAT WXF RED a BLACK b start { 1. C2.5 h8+7 2. H2+3 r9.8 }END",
        &format!("{BOARD}\n{OPENING}"),
        &format!("FEN: {BOARD} w - - 0 1 moves {OPENING}"),
        &format!("position fen {BOARD} r moves {OPENING}"),
    ] {
        assert_eq!(iccs(&record(text)), OPENING, "{text}");
    }
}

#[test]
fn algebraic_pawn_moves_are_read_in_both_numberings() {
    for text in ["1. c4 c5 2. cxc5 Ege7", "1. Pc5 Pc6 2. Pxc6 Ege8"] {
        assert_eq!(iccs(&record(text)), "c3c4 c6c5 c4c5 g9e7");
    }
}

#[test]
fn a_title_is_kept_whatever_it_looks_like() {
    for title in [
        "Club night, board 2",
        "中炮对屏风马",
        "炮二平五 开局",
        "C04",
        "1. 第一局",
        "1997.10.16 上海",
        "Red vs Black 1-0 (final",
        "# Game 7: the h2e2 opening",
        "XQ",
    ] {
        for tags in ["", "[Event \"Cup\"]\n"] {
            let record = record(&format!("{title}\n\n{tags}1. h2e2 h9g7\n2. h0g2 i9h9"));
            assert_eq!(
                (&*iccs(&record), record.tag("Title")),
                (OPENING, Some(title))
            );
        }
    }
}

#[test]
fn tags_are_read_as_real_programs_write_them() {
    let text = "[white \"A \"Ace\" B\"][BLACK “乙”]\n[Site \"C:\\\"]\n[Date \"????.??.??\"]\n\
        [Round 3]\n[Result \"红先和\"]\n赛事: 杯赛\nh2e2";
    let record = record(text);
    let tags: Vec<_> = record.tags.iter().map(|(a, b)| (&**a, &**b)).collect();
    let expected = [
        ("Red", "A \"Ace\" B"),
        ("Black", "乙"),
        ("Site", "C:\\"),
        ("Round", "3"),
        ("Event", "杯赛"),
    ];
    assert_eq!(
        (&tags[..], record.result),
        (&expected[..], Some(Score::Draw))
    );
}

#[test]
fn comments_and_remarks_are_kept() {
    let text = "{intro\n[FEN \"x\"]} 1. h2e2 {a {nested} one} (1. c3c4 {aside} (1. g3g4))\n\
        1... h9g7 (a remark)\nBlack resigns 1-0";
    let record = record(text);
    let expected = [
        (0, "intro\n[FEN \"x\"]"),
        (1, "a {nested} one"),
        (2, "a remark\nBlack resigns 1-0"),
    ];
    assert_eq!(comments(&record), expected);
    assert_eq!(record.result, Some(Score::RedWins));
}

#[test]
fn annotated_web_text_is_read_where_the_numbers_show_that_no_move_is_lost() {
    let text = "红方: 甲\n结果: 红方胜\n1.炮二平五\n也可走炮八平五，马8进7。\n1. ………… 马８进７ ①\n\
        常见。\n2.马二进三 车９平８\n变①接主变第1回合\n1. ………… 炮８平５\n2.马二进三";
    let record = record(text);
    assert_eq!(
        (
            &*iccs(&record),
            record.dropped_variations,
            all(text.as_bytes()).len()
        ),
        (OPENING, 1, 1)
    );
    assert_eq!(
        comments(&record),
        [(1, "也可走炮八平五，马8进7。"), (2, "常见。")]
    );
    assert_eq!(
        (record.tag("Red"), record.result),
        (Some("甲"), Some(Score::RedWins))
    );
    assert_eq!(
        refusal("1.炮二平五\n黑方跳马。\n2.马二进三").text,
        "黑方跳马"
    );
}

#[test]
fn text_after_the_result_is_ignored() {
    let text = "h2e2 0-1\n=====\n试试 炮二平五 (吧 {\nSite: x";
    assert_eq!(iccs(&record(text)), "h2e2");
    assert_eq!(all(text.as_bytes()).len(), 1);
}

#[test]
fn a_record_is_all_vietnamese_or_all_wxf() {
    let stacked = "3k5/9/9/2P3P2/2P3P2/9/R8/9/R8/4K4 w";
    for (text, moves) in [
        ("C2.5".into(), "h2e2"),
        ("C7.1 C7.1".into(), "c3c4 g6g5"),
        ("P2-5 P8-5 B7.1".into(), "h2e2 h7e7 c3c4"),
        (
            format!("{stacked} Xt.1 Tg4.1 Xe sau bình 2 Tg4/1 B7t.1"),
            "a3a4 d9d8 a1h1 d8d9 c6c7",
        ),
        (format!("{stacked} Bs3-2 Tg.1 T3-4"), "g5h5 d9d8 g6f6"),
        (
            "T3.5 V7.5 Tg5.1 Tướng 5 tấn 1 T5-4".into(),
            "g0e2 g9e7 e0e1 e9e8 e1f1",
        ),
    ] {
        let read = read(text.as_bytes()).map(|record| iccs(&record));
        assert_eq!(read.as_deref(), Ok(moves), "{text}");
    }
    assert_eq!(refusal("C2=5 H8+7 B7.1").text, "B7.1");
}

#[test]
fn black_may_move_first() {
    for text in [
        "1. …… 炮８平５ 2. 马二进三".to_owned(),
        format!("[FEN \"{BOARD} b\"]\n1. 炮８平５ 2. 马二进三"),
        format!("[FEN \"{BOARD}\"]\nh7e7 h0g2"),
    ] {
        assert_eq!(iccs(&record(&text)), "h7e7 h0g2", "{text}");
    }
}

#[test]
fn a_record_from_a_position_keeps_its_move_numbers() {
    for (counters, moves) in [
        ("- - 0 30", "h2e2"),
        ("- - 0 1", "30. h2e2"),
        ("", "30... h9g7 31. h2e2"),
    ] {
        let record = record(&format!("[FEN \"{BOARD} w {counters}\"]\n{moves}"));
        assert_eq!(record.tree.start().move_number(), 30, "{moves}");
    }
}

#[test]
fn each_game_of_a_file_can_be_picked_whatever_is_wrong_with_the_others() {
    let text = "[Red \"A\"]\n1. h2e2 {open\n[Red \"B\"]\n1. zz9 (\n[Red \"C\"]\n1. c3c4 {x} 1-0\n\
        1. g3g4 g6g5\n2. b0c2\n1. a3a4";
    let red = |game: Result<Game, _>| game.unwrap().listing().red;
    let reds: Vec<String> = games(text.as_bytes()).unwrap().map(red).collect();
    assert_eq!(reds, ["A", "B", "C", "", ""]);
    let records = all(text.as_bytes());
    assert_eq!(records[1].as_ref().unwrap_err().place, Place::Line(4));
    let lines: Vec<String> = records.iter().flatten().map(iccs).collect();
    assert_eq!(lines, ["c3c4", "g3g4 g6g5 b0c2", "a3a4"]);
    for text in [
        format!("{BOARD} w\n{TANDEM_PAWNS}"),
        "h2e2 /* open\n[Red \"B\"]\nh2e2 /* closed */".into(),
        format!("h2e2 {{{}}}\n[Red \"B\"]\nh2e2", "x".repeat(MAX_GAME_BYTES)),
    ] {
        assert!(matches!(all(text.as_bytes())[..], [_, Ok(_)]));
    }
}

#[test]
fn each_line_of_epd_is_a_position() {
    let text =
        format!("{BOARD} w – -\u{a0}bm h2e2; id “a; b”; Some words\n{TANDEM_PAWNS} - - dm 3;");
    let [Ok(first), Ok(second)] = &all(text.as_bytes())[..] else {
        panic!("not two records");
    };
    assert_eq!(
        [first.tag("Title"), first.tag("bm")],
        [Some("a; b"), Some("h2e2")]
    );
    assert_eq!((first.tree.moves(), second.tag("dm")), (0, Some("3")));
}

#[test]
fn an_ambiguous_move_is_settled_by_later_ones_or_refused() {
    let rear = record(&format!("{TANDEM_PAWNS} 1. P3+1 K6+1 2. g4g5"));
    assert_eq!(iccs(&rear), "g3g4 f9f8 g4g5");
    let error = refusal(&format!("{TANDEM_PAWNS} 1. K6+1 K6+1 2. P3+1 K6-1"));
    assert!(matches!(error.cause, Cause::Move(MoveError::Ambiguous(_))));
    assert_eq!(error.place, Place::MoveOnLine { number: 2, line: 1 });
}

#[test]
fn a_mistyped_move_is_refused_wherever_it_stands() {
    let moves = ["炮二平五", "马8进7", "马二进三", "车9平8"];
    for typo in [
        "炮二平",
        "马8迸7",
        "h2e",
        "z9z9",
        "C2=55",
        "h2e22",
        "c4",
        "车一进九",
    ] {
        for at in 0..moves.len() {
            let mut moves = moves;
            moves[at] = typo;
            let [a, b, c, d] = moves;
            for text in [
                format!("1. {a} {b}\n2. {c} {d} *"),
                format!("1.{a}\n{b}\n2.{c}\n{d}"),
                moves.join(" "),
                moves.join("\n"),
            ] {
                let line = text
                    .lines()
                    .position(|line| line.ends_with(typo) || line.contains(&format!("{typo} ")));
                let (number, line) = (at / 2 + 1, line.unwrap() + 1);
                let error = refusal(&text);
                assert_eq!(error.place, Place::MoveOnLine { number, line }, "{text}");
                assert_eq!(error.text, typo, "{text}");
            }
        }
    }
}

#[test]
fn each_refusal_names_its_place_text_and_cause() {
    let unreadable = || Cause::Move(MoveError::Unreadable);
    let on = |number, line| Place::MoveOnLine { number, line };
    let blocked = Cause::Move(MoveError::Illegal(Illegal::PathBlocked));
    let short_fen = Cause::Position(FenError::RankCount(3));
    for (text, place, at_fault, cause) in [
        (" \n", Place::File, "", Cause::NoGame),
        (
            "\nhello there",
            Place::Line(2),
            "hello there",
            Cause::NoGame,
        ),
        ("[Red \"A\"]\nfoo bar\n1-0", on(1, 2), "foo", unreadable()),
        ("1. foo bar\n2. h2e2 h9g7", on(1, 1), "foo", unreadable()),
        ("h2e2\nand then\nh9g7", on(1, 2), "and", unreadable()),
        ("1. h2e2 *\n2. h0g2", on(1, 1), "*", unreadable()),
        ("h2e2 h9g7 )", on(2, 1), ")", unreadable()),
        ("12. h2e2 h9g7 13. a0a5", on(13, 1), "a0a5", blocked),
        ("h2e2\n(c3c4 h9g7", Place::Line(2), "(", Cause::Unclosed),
        ("h2e2\nso {\nh9g7", Place::Line(2), "{", Cause::Unclosed),
        ("[FEN \"9/9/9 w\"]", Place::Line(1), "9/9/9 w", short_fen),
    ] {
        assert_eq!(refusal(text), RecordError::new(place, at_fault, cause));
    }
}

#[test]
fn the_limits_are_exact() {
    let nested = |depth| format!("h2e2 {}{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(iccs(&record(&nested(MAX_NESTING))), "h2e2");
    assert_eq!(refusal(&nested(MAX_NESTING + 1)).cause, Cause::TooDeep);
    let longest = "b0c2 b9c7 c2b0 c7b9 ".repeat(MAX_MOVES / 4);
    assert_eq!(record(&longest).tree.moves(), MAX_MOVES);
    assert_eq!(refusal(&(longest + "(c7e8)")).cause, Cause::TooLong);
    assert_eq!(refusal(&" ".repeat(MAX_BYTES + 1)).cause, Cause::TooLarge);
    let too_many = Some(RecordError::of_file(Cause::TooManyGames));
    let mut bare = games("h2e2 *\n".repeat(MAX_GAMES + 1).as_bytes()).unwrap();
    assert!(bare.nth(MAX_GAMES - 1).unwrap().is_ok());
    assert_eq!(bare.next().unwrap().err(), too_many);
    let tagged = "[Red \"A\"]\nh2e2 *\n".repeat(MAX_GAMES + 1);
    assert_eq!(games(tagged.as_bytes()).err(), too_many);
}
