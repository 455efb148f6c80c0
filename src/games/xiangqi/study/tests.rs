use super::state::UiState;
use super::*;
use crate::games::xiangqi::tree::{Colour, MAX_MOVES, Mark};
use crate::games::xiangqi::{Illegal, Move, MoveError, Notation, Point, Position, Tree, records};
use crate::games::{Decision, Game, Now, Seats};

const FORKED: &str = "1. h2e2 (1. b2e2 b9c7) (1. g3g4) h9g7 {Screen} 2. h0g2 *";

fn chapter(pgn: &str) -> Chapter {
    Chapter::new(records::read(pgn.as_bytes()).unwrap(), None)
}

/// The horses go out and back.
fn long_chapter(plies: usize) -> Chapter {
    let moves = ["h0g2", "h9g7", "g2h0", "g7h9"].map(|mv| mv.parse::<Move>().unwrap());
    let moves = Vec::from_iter(moves.into_iter().cycle().take(plies));
    let tree = Tree::from_line(Position::start(), &moves);
    Chapter::new(records::Record::new(tree), None)
}

struct Open {
    study: Study,
    ui_state: UiState,
}

impl Open {
    fn new(chapters: Vec<Chapter>) -> Open {
        let study = Study::start(Setup {
            title: String::new(),
            chapters,
            opening: Place::start_of(1),
        });
        let ui_state = UiState::default();
        Open { study, ui_state }
    }

    fn forked() -> Open {
        Open::new(vec![chapter(FORKED)])
    }

    fn view(&self) -> View<'_> {
        (self.study).view(&self.ui_state, Seats::NONE, None, Now::default())
    }

    fn tree(&self) -> &Tree {
        self.study.chapter(1).tree()
    }

    /// Editor 1 leads. Returns the place reached.
    fn by(&mut self, editor: Editor, place: Place, command: Command) -> Result<Place, Refusal> {
        let action = Action {
            editor,
            place,
            command,
        };
        self.take(action.clone())?;
        let (place, selected) = self.view().reached(&action);
        let command = Command::Arrive(selected);
        self.take(Action {
            editor,
            place,
            command,
        })?;
        Ok(place)
    }

    fn take(&mut self, action: Action) -> Result<(), Refusal> {
        let seats = [Seats::NONE, Seats::only(LEADER)][usize::from(action.editor == 1)];
        let (now, rng) = (Now::default(), &mut rand::rng());
        if let Decision::Effect(it) =
            (self.study).decide(&self.ui_state, seats, action, now, rng)?
        {
            (it.events.into_iter()).for_each(|event| self.study.evolve(event, 0));
            self.ui_state = it.ui_state.unwrap_or(self.ui_state.clone());
        }
        Ok(())
    }

    fn at(&mut self, node: usize, command: Command) -> Result<usize, Refusal> {
        Ok(self.by(1, at(node), command)?.node)
    }

    fn in_chapter(&mut self, chapter: usize, command: Command) -> Result<Place, Refusal> {
        self.by(1, Place::start_of(chapter), command)
    }

    fn order(&self) -> Vec<usize> {
        self.view().chapters().map(|it| it.0).collect()
    }
}

fn at(node: usize) -> Place {
    Place::start_of(1).with(node)
}

fn typed(text: &str) -> Command {
    Command::Type(text.into(), crate::games::xiangqi::Notation::Wxf)
}

fn click(cell: usize) -> Command {
    let to = Point::new(cell).unwrap();
    Command::Click { from: None, to }
}

fn comment(text: &str, seen: Option<usize>) -> Command {
    let text = text.into();
    Command::Comment { text, seen }
}

fn book(tree: &Tree, node: usize) -> String {
    let word = |item| match item {
        Item::Move { number, text, .. } => {
            number.map_or(text.clone(), |(number, _)| format!("{number}.{text}"))
        }
        Item::Fold(_) => "…".into(),
        Item::OpenVariation => "(".into(),
        Item::CloseVariation => ")".into(),
    };
    Vec::from_iter(outline(tree, node, Notation::Iccs).into_iter().map(word)).join(" ")
}

#[test]
fn a_move_is_followed_if_it_is_there_and_else_added() {
    let mut open = Open::forked();
    assert_eq!(open.at(0, typed("C2=5")), Ok(1));
    assert_eq!(open.tree().moves(), 6);
    assert_eq!(open.at(0, typed("h2e2 h7e7 h0g2")), Ok(1));
    assert_eq!(
        (open.tree().moves(), open.tree().children(1)),
        (8, &[2, 7][..])
    );
}

#[test]
fn each_editor_has_a_selection_of_their_own() {
    let mut open = Open::new(vec![long_chapter(0)]);
    for (editor, cell) in [(1, 70), (2, 64), (1, 67), (2, 67)] {
        open.by(editor, at(0), click(cell)).unwrap();
    }
    assert_eq!(book(open.tree(), 0), "1.h2e2 ( 1.b2e2 )");
}

#[test]
fn only_the_leader_takes_watchers_along() {
    let mut open = Open::forked();
    open.by(1, at(1), Command::Go(Direction::Next)).unwrap();
    open.by(2, at(2), Command::Go(Direction::Next)).unwrap();
    assert_eq!(open.view().leaders_place(), at(2));
    open.by(2, at(2), Command::Delete).unwrap();
    assert_eq!(open.view().leaders_place(), at(1));
}

#[test]
fn up_and_down_go_between_the_lines_of_the_nearest_fork() {
    let open = Open::forked();
    let &[main, second, third] = open.tree().children(0) else {
        panic!("three first moves")
    };
    let step = |node, direction| open.view().step(at(node), direction).node;
    assert_eq!(step(3, Direction::Down), second);
    assert_eq!(step(second, Direction::Down), third);
    assert_eq!(step(third, Direction::Down), third);
    assert_eq!(step(second, Direction::Up), main);
    assert_eq!(step(0, Direction::Last), 3);
}

#[test]
fn deletions_are_undone_from_the_last_by_anyone() {
    let mut open = Open::forked();
    let before = open.tree().clone();
    assert_eq!(open.at(3, Command::Delete), Ok(2));
    assert_eq!(open.at(1, Command::Delete), Ok(0));
    assert_eq!(open.at(2, typed("b0c2")), Err(Refusal::NodeDeleted));
    assert_eq!(open.at(2, comment("x", None)), Err(Refusal::NodeDeleted));
    assert_eq!(
        open.at(0, Command::Undo(Some(3))),
        Err(Refusal::NodeDeleted)
    );
    assert_eq!(
        open.at(0, Command::Undo(Some(2))),
        Err(Refusal::NothingToUndo)
    );
    assert_eq!(open.by(2, at(0), Command::Undo(None)), Ok(at(1)));
    assert_eq!(open.at(0, Command::Undo(Some(1))), Ok(1));
    assert!(!open.tree().has(3));
    assert_eq!(open.at(0, Command::Undo(None)), Ok(3));
    assert_eq!(*open.tree(), before);
    assert_eq!(open.at(0, Command::Undo(None)), Err(Refusal::NothingToUndo));
}

#[test]
fn a_comment_replaces_only_what_its_writer_has_seen() {
    let mut open = Open::forked();
    let mut write = |editor, text, seen| {
        open.by(editor, at(2), comment(text, seen)).unwrap();
        open.tree().annotation(2).comment.clone()
    };
    assert_eq!(write(1, "Screen\nA", Some(0)), "Screen\nA");
    assert_eq!(write(2, "Screen\nB", Some(0)), "Screen\nA\nB");
    assert_eq!(write(1, "", Some(1)), "Screen\nA\nB");
    assert_eq!(write(1, "C", Some(2)), "C");
    assert_eq!(write(1, "D", None), "D");
    assert_eq!(write(2, "E", None), "D\nE");
}

#[test]
fn a_mark_is_set_and_a_shape_is_toggled() {
    let mut open = Open::forked();
    let (to, colour) = (Point::new(4).unwrap(), Colour::Red);
    for _ in 0..2 {
        open.at(1, Command::Mark(Mark::GOOD, true)).unwrap();
    }
    for shapes in [1, 0] {
        open.at(1, Command::BeginShape(to)).unwrap();
        let from = None;
        open.at(1, Command::EndShape { from, to, colour }).unwrap();
        assert_eq!(open.tree().annotation(1).shapes.len(), shapes);
    }
    assert_eq!(open.tree().annotation(1).marks, [Mark::GOOD]);
}

#[test]
fn chapters_keep_their_numbers() {
    let mut open = Open::new(vec![chapter(FORKED); 3]);
    open.in_chapter(3, Command::MoveChapter(-1)).unwrap();
    open.in_chapter(1, Command::MoveChapter(-1)).unwrap();
    assert_eq!(open.order(), [1, 3, 2]);
    assert_eq!(open.in_chapter(3, Command::RemoveChapter), Ok(at(0)));
    assert_eq!(
        open.in_chapter(3, typed("a0a1")),
        Err(Refusal::ChapterRemoved)
    );
    let added = open.in_chapter(1, Command::AddChapters([chapter(FORKED)].into()));
    assert_eq!(added, Ok(Place::start_of(4)));
    open.in_chapter(3, Command::RestoreChapter).unwrap();
    assert_eq!(open.order(), [1, 3, 2, 4]);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let mut open = Open::forked();
    let (from, to) = (Point::new(81), Point::new(0).unwrap());
    let unreadable = Refusal::Typed("x".into(), MoveError::Unreadable);
    for (node, command, refusal) in [
        (99, Command::Promote, Refusal::NoSuchNode),
        (0, Command::Delete, Refusal::NotAMove),
        (0, Command::Mark(Mark::GOOD, true), Refusal::NotAMove),
        (
            0,
            Command::Click { from, to },
            Refusal::Illegal(Illegal::PathBlocked),
        ),
        (0, typed("a0a1 x"), unreadable),
        (
            0,
            comment(&"x".repeat(MAX_COMMENT + 1), None),
            Refusal::CommentTooLong,
        ),
        (0, Command::RemoveChapter, Refusal::LastChapter),
    ] {
        assert_eq!(open.at(node, command), Err(refusal));
    }
    for number in [0, 2] {
        assert_eq!(
            open.in_chapter(number, Command::Promote),
            Err(Refusal::NoSuchChapter)
        );
    }
    let mut diagram = Open::new(vec![chapter("[FEN \"9/9/9/9/9/9/9/9/9/R8 w\"]\n*")]);
    assert_eq!(diagram.at(0, typed("a0a1")), Err(Refusal::Diagram));
}

#[test]
fn a_study_has_limits() {
    let add = |chapter| Command::AddChapters([chapter].into());
    let mut open = Open::new(vec![long_chapter(0); MAX_CHAPTERS]);
    assert_eq!(
        open.at(0, add(long_chapter(0))),
        Err(Refusal::TooLarge(TooLarge::Chapters))
    );
    let mut open = Open::new(vec![long_chapter(MAX_MOVES); MAX_STUDY_MOVES / MAX_MOVES]);
    assert_eq!(open.at(0, typed("a0a1")), Err(Refusal::ChapterFull));
    assert_eq!(
        open.at(0, add(long_chapter(1))),
        Err(Refusal::TooLarge(TooLarge::Moves))
    );
    assert_eq!(open.at(0, typed("h0g2")), Ok(1));
}

#[test]
fn an_outline_reads_as_in_a_book() {
    let expected = "1.h2e2 ( 1.b2e2 b9c7 ) ( 1.g3g4 ) 1.h9g7 2.h0g2";
    assert_eq!(book(chapter(FORKED).tree(), 0), expected);
}

#[test]
fn an_outline_folds_what_is_far_from_the_reader() {
    let mut tree = long_chapter(4_000).record.tree;
    for node in (0..4_000).step_by(2) {
        let line = ["a0a1", "a9a8", "a1a0", "a8a9"].map(|mv| mv.parse().unwrap());
        line.into_iter().fold(node, |node, mv| tree.add(node, mv));
    }
    for reader in [1, 2_000, 4_000, tree.next_node() - 1] {
        let items = outline(&tree, reader, Notation::Wxf);
        let nodes = Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Move { node, .. } => Some(*node),
            _ => None,
        }));
        assert!(nodes.contains(&reader) && nodes.len() <= 130);
        assert!(items.iter().any(|item| matches!(item, Item::Fold(_))));
    }
}

#[test]
fn a_copy_keeps_the_numbers_of_its_nodes() {
    let mut open = Open::new(vec![long_chapter(1)]);
    open.at(0, typed("a0a1")).unwrap();
    open.at(1, Command::Delete).unwrap();
    let stored = serde_json::to_string(open.study.chapter(1)).unwrap();
    let copy: Chapter = serde_json::from_str(&stored).unwrap();
    assert_eq!(copy.tree().children(0), [2]);
}
