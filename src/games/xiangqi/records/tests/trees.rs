//! Variations, marks and drawings in PGN.

use super::*;
use crate::games::xiangqi::Notation;

#[test]
fn variations_keep_their_order_marks_and_words() {
    for (text, tree) in [
        (
            "1. h2e2 (1. c3c4 {a} (1. g3g4)) (1. b2e2) {b} h9g7",
            "h2e2{b} (c3c4{a}) (g3g4) (b2e2) h9g7",
        ),
        (
            "1. h2e2 h9g7 (1... h7e7 2. h0g2 (2. i0i1) h9g7)",
            "h2e2 h9g7 (h7e7 h0g2 (i0i1) h9g7)",
        ),
        (
            "h2e2 ({Better is} 1. c3c4! and then c6c5 +=)",
            "h2e2 (c3c4!{Better is\nand then} c6c5+=)",
        ),
        ("(1. c3c4) 1. h2e2 (!)", "h2e2! (c3c4)"),
        (
            "h2e2 {a} $1 h9g7$2 $140 h0g2！？ i9h9?? +/-",
            "h2e2!{a} h9g7?$140 h0g2!? i9h9??±",
        ),
        (
            "{#1#} h2e2 {#-35,12# &nbsp;a} h9g7 {#1 of 2#}",
            "h2e2{a} h9g7{#1 of 2#}",
        ),
    ] {
        assert_eq!(outline(&record(text)), tree, "{text}");
    }
}

#[test]
fn a_bad_move_cuts_its_variation_and_no_other() {
    let record = record("h2e2 (c3c4 a9a1 {lost} (c6c5) b0c2 (b2e2)) (1. zz9) (g3g4) h9g7");
    assert_eq!(outline(&record), "h2e2 (c3c4 c6c5) (g3g4) h9g7");
    let cut = |cut: &Cut| (record.tree.depth(cut.after), cut.text.clone());
    let cuts: Vec<_> = record.cuts.iter().map(cut).collect();
    assert_eq!(cuts, [(1, "a9a1".into()), (0, "zz9".into())]);
}

#[test]
fn commands_are_no_part_of_a_comment_and_are_exported() {
    let record = record("h2e2 {[%clk 0:09:58] Good [%cal Gh2e2, Rb0c2][%csl Ye2]}");
    assert_eq!(comments(&record), [(1, "Good")]);
    let pgn = write_pgn(&record, Notation::Iccs);
    assert!(
        pgn.contains("{Good [%csl Ye2] [%cal Gh2e2,Rb0c2] [%clk 0:09:58]}"),
        "{pgn}"
    );
}

#[test]
fn the_deepest_variations_survive_export() {
    let mut tree = Tree::new(Position::start());
    let lines = ["a3a4 h0g2", "a6a5 h9g7", "a3a4 g2h0", "a6a5 g7h9"];
    let mut node = Tree::START;
    for line in lines.iter().cycle().take(MAX_MOVES / 2) {
        let parent = node;
        for mv in line.split(' ') {
            node = tree.push(parent, mv.parse().unwrap());
        }
    }
    let pgn = write_pgn(&Record::new(tree.clone()), Notation::Iccs);
    assert!(record(&pgn).tree == tree);
}

#[test]
fn a_diagram_is_read_with_its_moves() {
    for (text, moves) in [
        (
            "[FEN \"3aka3/9/9/9/9/9/9/9/R8/9 w\"] 1. 车九平五 士４进５",
            "a1e1 d9e8",
        ),
        ("[FEN \"9/9/9/9/9/9/1P7/9/9/9 w\"] 兵八进一", "b3b4"),
        ("[FEN \"9/9/9/9/9/9/9/9/9/9 w\"] {Chapter 1}", ""),
    ] {
        let record = record(text);
        assert!(record.tree.start().is_diagram());
        assert_eq!(iccs(&record), moves);
    }
}
