use super::*;

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn add(tree: &mut Tree, node: usize, moves: &str) -> usize {
    (moves.split(' ')).fold(node, |node, text| tree.add(node, mv(text)))
}

fn text(tree: &Tree) -> String {
    let word = |step| match step {
        Step::Move(node) => tree.move_to(node).unwrap().to_string(),
        Step::OpenVariation => "(".into(),
        Step::CloseVariation => ")".into(),
    };
    tree.steps().map(word).collect::<Vec<_>>().join(" ")
}

const OPENING: &str = "h2e2 h9g7 ( h7e7 h0g2 ( b0c2 ) ) h0g2";

fn opening() -> Tree {
    let mut tree = Tree::new(Position::start());
    assert_eq!(add(&mut tree, 0, "h2e2 h9g7 h0g2"), 3);
    assert_eq!(add(&mut tree, 0, "h2e2 h7e7 h0g2"), 5);
    assert_eq!(add(&mut tree, 4, "b0c2"), 6);
    tree
}

fn reloaded(tree: &Tree) -> Tree {
    serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap()
}

#[test]
fn a_variation_rises_one_level_at_a_time() {
    let mut tree = opening();
    assert_eq!(text(&tree), OPENING);
    assert!(tree.promote(6));
    assert_eq!(text(&tree), "h2e2 h9g7 ( h7e7 b0c2 ( h0g2 ) ) h0g2");
    assert!(tree.promote(6));
    assert_eq!(text(&tree), "h2e2 h7e7 ( h9g7 h0g2 ) b0c2 ( h0g2 )");
    assert!(!tree.promote(6));
    assert!(tree.main_line().eq(["h2e2", "h7e7", "b0c2"].map(mv)));
}

#[test]
fn deletions_are_undone_in_place_even_after_storing() {
    let mut tree = opening();
    tree.annotate(5).add_comment("The usual move");
    assert_eq!(tree.delete(5), Some(0));
    assert_eq!(tree.delete(4), Some(1));
    assert_eq!([tree.delete(6), tree.delete(Tree::START)], [None, None]);
    let mut tree = reloaded(&tree);
    assert_eq!((tree.moves(), tree.has(6)), (3, false));
    assert!(!tree.can_restore(5));
    tree.restore(4, 1);
    assert_eq!((tree.has(5), tree.has(6)), (false, true));
    tree.restore(5, 0);
    assert_eq!((text(&tree).as_str(), tree.moves()), (OPENING, 6));
    assert_eq!(tree.annotation(5).comment, "The usual move");
}

#[test]
fn the_longest_line_has_its_positions_and_is_stored_small() {
    let moves = ["h0g2", "h9g7", "g2h0", "g7h9"]
        .map(mv)
        .repeat(MAX_MOVES / 4);
    let tree = Tree::from_line(Position::start(), &moves);
    let mut position = Position::start();
    for (node, &mv) in moves.iter().enumerate() {
        assert_eq!(tree.position(node), position);
        position.play_unchecked(mv);
    }
    assert!(tree.is_full() && reloaded(&tree) == tree);
    assert!(serde_json::to_string(&tree).unwrap().len() < 5 * MAX_MOVES);
}

#[test]
fn a_move_has_one_judgement_and_a_line_one_colour() {
    let mut annotation = Annotation::default();
    for mark in [Mark(14), Mark::GOOD, Mark::BLUNDER] {
        annotation.toggle_mark(mark);
    }
    assert_eq!(annotation.marks, [Mark::BLUNDER, Mark(14)]);
    let Move { from, to } = mv("h2e2");
    for (colour, left) in [(Colour::Red, 1), (Colour::Blue, 1), (Colour::Blue, 0)] {
        annotation.toggle_shape(Shape { colour, from, to });
        assert_eq!(annotation.shapes.len(), left);
    }
}

#[test]
fn a_branch_that_comes_back_leaves_the_lead_to_its_move_played_anew() {
    let mut tree = Tree::new(Position::start());
    let mv = Position::start().legal_moves()[0];
    let old = tree.add(Tree::START, mv);
    let place = tree.delete(old).unwrap();
    let new = tree.add(Tree::START, mv);
    tree.restore(old, place);
    assert_eq!(tree.children(Tree::START), [new, old]);
}
