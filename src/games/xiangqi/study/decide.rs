//! What each edit does.

use std::collections::HashSet;
use std::convert::Infallible;

use rand::Rng;

use super::action::{Action, Command, Refusal};
use super::chapter::{Chapter, Editor, MAX_COMMENT, MAX_STUDY_MOVES, Place, TooLarge, check_size};
use super::event::Event;
use super::state::{LEADER, Setup, Study, UiState};
use super::view::{View, is_movable, read_line};
use crate::games::xiangqi::tree::{MAX_MOVES, Shape};
use crate::games::xiangqi::{Move, Point, Tree};
use crate::games::{Decision, Effect, Game, Millis, Now, Seats};

/// What was deleted or removed stays in memory, for an undo.
const MOST_NODES_EVER: usize = 2 * MAX_STUDY_MOVES;
const MOST_SELECTIONS: usize = 32;
/// What comments that were written at once may add up to.
const MOST_MERGED: usize = 3 * MAX_COMMENT;

/// An edit that would change nothing has no event.
type Edited = Result<Option<Event>, Refusal>;

impl Game for Study {
    const KIND: &'static str = "study";
    const HAS_NEXT_GAME: bool = false;
    const HAS_ONE_SEAT: bool = true;

    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = UiState;
    type Job = Infallible;
    type View<'a> = View<'a>;

    fn start(setup: Setup) -> Study {
        Study::new(setup)
    }

    fn decide(
        &self,
        ui_state: &UiState,
        actor: Seats,
        action: Action,
        _: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Study>, Refusal> {
        let (place, is_leader) = (action.place, actor.holds(LEADER));
        let mut changed = ui_state.clone();
        match action.command {
            Command::Arrive(selected) => {
                changed.select(action.editor, place, selected);
                if is_leader {
                    changed.leaders_place = Some(place);
                }
            }
            Command::Analyse(on) => {
                if on {
                    self.index(place.chapter)
                        .ok_or(self.why_no(place.chapter))?;
                    check_node(self.chapter(place.chapter).tree(), place.node)?;
                }
                changed.analysing = on;
            }
            Command::Lead if !is_leader => {
                return Ok(Decision::Effect(Effect {
                    seat: Some(Seats::only(LEADER)),
                    ..Effect::new(vec![Event::LeadTaken])
                }));
            }
            _ => {
                let event = self.edit(ui_state, action)?;
                return Ok(event.map_or(Decision::Nothing, Decision::event));
            }
        }
        Ok(match changed == *ui_state {
            true => Decision::Nothing,
            false => Decision::ui_state(changed, None),
        })
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        self.apply(event);
    }

    fn view<'a>(
        &'a self,
        ui_state: &'a UiState,
        viewer: Seats,
        _: Option<usize>,
        _: Now,
    ) -> View<'a> {
        View {
            study: self,
            ui_state,
            is_leader: viewer.holds(LEADER),
        }
    }

    /// No edit outdates the UI state.
    fn board_version(&self) -> u64 {
        0
    }

    /// It is kept even if it is never edited.
    fn is_record(&self) -> bool {
        true
    }
}

impl Setup {
    /// The study with a move made where it opens, and opening after that move.
    pub fn after(self, command: Command) -> Result<Setup, Refusal> {
        let action = Action {
            editor: 0,
            place: self.opening,
            command,
        };
        let (mut study, ui_state) = (Study::new(self), &UiState::default());
        if let Some(event) = study.edit(ui_state, action.clone())? {
            study.apply(event);
        }
        let view = study.view(ui_state, Seats::NONE, None, Now::default());
        Ok(Setup {
            opening: view.reached(&action).0,
            title: study.title,
            chapters: study.chapters,
        })
    }
}

impl UiState {
    fn select(&mut self, editor: Editor, place: Place, point: Option<Point>) {
        self.selections.retain(|it| it.0 != editor);
        (self.selections).extend(point.map(|point| (editor, place, point)));
        if self.selections.len() > MOST_SELECTIONS {
            self.selections.remove(0);
        }
    }
}

impl Study {
    fn edit(&self, ui_state: &UiState, action: Action) -> Edited {
        let (place, number) = (action.place, action.place.chapter);
        let index = || self.index(number).ok_or(self.why_no(number));
        Ok(match action.command {
            Command::Go(_) | Command::Lead => None,
            Command::Title(title) => (title != self.title).then_some(Event::Titled(title)),
            Command::AddChapters(chapters) => {
                self.check_room_for(&chapters)?;
                self.check_memory_for(chapters.iter().map(|it| it.tree().next_node()).sum())?;
                Some(Event::ChaptersAdded(chapters.to_vec()))
            }
            Command::RestoreChapter if index().is_ok() => None,
            Command::RestoreChapter => {
                let chapter = self.find(number).ok_or(Refusal::NoSuchChapter)?;
                self.check_room_for(std::slice::from_ref(chapter))?;
                Some(Event::ChapterRestored(number))
            }
            Command::NameChapter(name) => {
                index()?;
                (name != self.chapter(number).name).then_some(Event::ChapterNamed(number, name))
            }
            Command::MoveChapter(by) => (index()?.checked_add_signed(by))
                .filter(|&to| to < self.order.len())
                .map(|to| Event::ChapterMoved(number, to)),
            Command::RemoveChapter => {
                index()?;
                if self.order.len() == 1 {
                    return Err(Refusal::LastChapter);
                }
                Some(Event::ChapterRemoved(number))
            }
            Command::Undo(node) => {
                index()?;
                self.undo(number, node)?
            }
            _ => {
                index()?;
                check_node(self.chapter(number).tree(), place.node)?;
                self.edit_node(ui_state.selected(action.editor, place), action)?
            }
        })
    }

    fn edit_node(&self, selected: Option<Point>, action: Action) -> Edited {
        let (place, node) = (action.place, action.place.node);
        let chapter = self.chapter(place.chapter);
        let (tree, annotation) = (chapter.tree(), chapter.tree().annotation(node));
        Ok(match action.command {
            Command::Click { from, to } => {
                let position = tree.position(node);
                let Some(from) = from.or(selected).filter(|_| !is_movable(&position, to)) else {
                    return Ok(None);
                };
                let mv = Move { from, to };
                position.judge(mv).map_err(Refusal::Illegal)?;
                self.play(place, vec![mv])?
            }
            Command::Type(text, usual) => {
                let line = read_line(tree.position(node), &text, usual);
                self.play(
                    place,
                    line.map_err(|(text, why)| Refusal::Typed(text, why))?,
                )?
            }
            Command::Promote => (tree.ancestors(node).any(|it| tree.starts_variation(it)))
                .then_some(Event::Promoted(place)),
            Command::Delete | Command::Mark(..) if node == Tree::START => {
                return Err(Refusal::NotAMove);
            }
            Command::Delete => Some(Event::Deleted(place)),
            Command::Mark(mark, on) => {
                (annotation.marks.contains(&mark) != on).then_some(Event::MarkToggled(place, mark))
            }
            Command::Comment { text, seen } => comment(chapter, place, action.editor, text, seen)?,
            Command::EndShape { from, to, colour } => (from.or(selected))
                .map(|from| Event::ShapeToggled(place, Shape { colour, from, to })),
            Command::EraseShapes => {
                (!annotation.shapes.is_empty()).then_some(Event::ShapesErased(place))
            }
            _ => None,
        })
    }

    fn why_no(&self, chapter: usize) -> Refusal {
        match self.find(chapter) {
            Some(_) => Refusal::ChapterRemoved,
            None => Refusal::NoSuchChapter,
        }
    }

    fn listed(&self) -> impl Iterator<Item = &Chapter> {
        self.order.iter().map(|&number| self.chapter(number))
    }

    fn check_room_for(&self, chapters: &[Chapter]) -> Result<(), Refusal> {
        check_size(self.listed().chain(chapters)).map_err(Refusal::TooLarge)
    }

    fn check_memory_for(&self, nodes: usize) -> Result<(), Refusal> {
        let held = self.chapters.iter().map(|it| it.tree().next_node());
        match held.sum::<usize>() + nodes {
            ..=MOST_NODES_EVER => Ok(()),
            _ => Err(Refusal::TooLarge(TooLarge::Moves)),
        }
    }

    fn check_room_in(&self, tree: &Tree, moves: usize) -> Result<(), Refusal> {
        if tree.moves() + moves > MAX_MOVES {
            return Err(Refusal::ChapterFull);
        }
        match self.listed().map(|it| it.tree().moves()).sum::<usize>() + moves {
            ..=MAX_STUDY_MOVES => Ok(()),
            _ => Err(Refusal::TooLarge(TooLarge::Moves)),
        }
    }

    fn play(&self, place: Place, line: Vec<Move>) -> Edited {
        let tree = self.chapter(place.chapter).tree();
        let known = line.iter().scan(place.node, |node, &mv| {
            *node = tree.child(*node, mv)?;
            Some(())
        });
        match line.len() - known.count() {
            0 => Ok(None),
            _ if tree.start().is_diagram() => Err(Refusal::Diagram),
            new => {
                self.check_room_in(tree, new)?;
                self.check_memory_for(new)?;
                Ok(Some(Event::Played(place, line)))
            }
        }
    }

    fn undo(&self, number: usize, node: Option<usize>) -> Edited {
        let chapter = self.chapter(number);
        let tree = chapter.tree();
        let node = (node.or(chapter.last_deleted())).ok_or(Refusal::NothingToUndo)?;
        if tree.has(node) {
            // Another editor was quicker.
            return Ok(None);
        }
        if !chapter.edits.deleted.iter().any(|it| it.0 == node) {
            return Err(Refusal::NothingToUndo);
        }
        check_node(tree, tree.parent(node).unwrap_or(Tree::START))?;
        self.check_room_in(tree, tree.branch(node).count())?;
        Ok(Some(Event::Restored(Place::start_of(number).with(node))))
    }
}

fn check_node(tree: &Tree, node: usize) -> Result<(), Refusal> {
    match tree.has(node) {
        true => Ok(()),
        false if node < tree.next_node() => Err(Refusal::NodeDeleted),
        false => Err(Refusal::NoSuchNode),
    }
}

/// A comment replaces only what its writer has seen. To anything else its new lines are added.
fn comment(
    chapter: &Chapter,
    place: Place,
    editor: Editor,
    text: String,
    seen: Option<usize>,
) -> Edited {
    let old = &chapter.tree().annotation(place.node).comment;
    if text == *old {
        return Ok(None);
    }
    if text.chars().count() > MAX_COMMENT {
        return Err(Refusal::CommentTooLong);
    }
    let has_seen = match (seen, chapter.edits.comments.get(&place.node)) {
        (Some(seen), _) => seen == chapter.revision(place.node),
        (None, revision) => revision.is_none_or(|it| it.writer == Some(editor)),
    };
    if has_seen || old.is_empty() {
        return Ok(Some(Event::Commented(place, text, Some(editor))));
    }
    let known: HashSet<&str> = old.lines().collect();
    let new = text.lines().filter(|line| !known.contains(line));
    let merged = new.fold(old.clone(), |merged, line| merged + "\n" + line);
    match merged.chars().count() {
        ..=MOST_MERGED => Ok((merged != *old).then_some(Event::Commented(place, merged, None))),
        _ => Err(Refusal::CommentTooLong),
    }
}
