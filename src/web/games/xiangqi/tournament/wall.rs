//! The wall: a small board, with its clocks, for each game of the round.

use std::sync::Arc;

use askama::Template;

use super::open::OpenTournament;
use super::words;
use crate::contests::tournament::{BoardResult, Status};
use crate::games::Seats;
use crate::games::xiangqi::{Point, Side, Stage, View, Xiangqi};
use crate::sessions::{AnySession, Session};
use crate::store::StoreError;
use crate::web::diff::hash;
use crate::web::games::xiangqi::board::Face;
use crate::web::language::Language;
use crate::web::site::Site;
use crate::web::web_session::with_view;

pub struct WallBoard {
    /// From 1.
    pub number: usize,
    pub game: Arc<Session<Xiangqi>>,
    names: [String; 2],
}

/// The round that the wall shows. A finished tournament has no wall.
pub fn round(open: &OpenTournament) -> Option<usize> {
    open.read(|it| (it.status() == Status::Running).then_some(it.rounds.len()))
}

/// Also tells whether it has them all, or some game is still to be started.
pub async fn boards(
    site: &Site,
    open: &OpenTournament,
) -> Result<(Vec<WallBoard>, bool), StoreError> {
    let pairings = open.read(|tournament| {
        let boards = (1..)
            .zip(tournament.boards())
            .filter(|_| tournament.status() == Status::Running);
        Vec::from_iter(boards.filter_map(|(number, board)| {
            let names = board
                .entrants
                .map(|it| tournament.entrants[it].name.clone());
            Some((number, board.keys.clone()?, names))
        }))
    });
    let (mut boards, mut is_complete) = (Vec::new(), true);
    for (number, keys, names) in pairings {
        match site.sessions.open_as::<Xiangqi>(&keys.watch_key).await {
            Ok(Some((game, _))) => {
                if !game.streams().is_followed() {
                    game.refresh().await?;
                }
                boards.push(WallBoard {
                    number,
                    game,
                    names,
                });
            }
            Ok(None) => is_complete = false,
            Err(StoreError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok((boards, is_complete))
}

#[derive(Template)]
#[template(path = "tournament/wall.html")]
struct Wall {
    t: &'static Language,
    boards: Vec<String>,
}

pub fn render(boards: &[WallBoard], open: &OpenTournament) -> askama::Result<String> {
    let boards = boards
        .iter()
        .map(|it| it.render(open))
        .collect::<Result<_, _>>()?;
    Wall { t: open.t, boards }.render()
}

#[derive(Template)]
#[template(path = "tournament/board.html")]
struct SmallBoard<'a> {
    t: &'static Language,
    symbols: bool,
    board: &'a WallBoard,
    view: &'a View<'a>,
}

impl WallBoard {
    /// Changes with what the wall shows, and so not with a selection, an offer or the chat.
    pub fn digest(&self) -> u64 {
        with_view(&self.game, Seats::NONE, None, |view| {
            hash((view.moves, view.is_over()))
        })
    }

    pub fn render(&self, open: &OpenTournament) -> askama::Result<String> {
        let (t, symbols) = (open.t, open.symbols);
        with_view(&self.game, Seats::NONE, None, |view| {
            SmallBoard {
                t,
                symbols,
                board: self,
                view,
            }
            .render()
        })
    }
}

impl SmallBoard<'_> {
    /// From Black's corner, each with whether the last move touched it.
    fn points(&self) -> impl Iterator<Item = (Option<Face>, bool)> {
        let last = self.view.last_move();
        (0..).map_while(Point::new).map(move |point| {
            let is_last = last.is_some_and(|it| it.from == point || it.to == point);
            (self.view.position.piece_at(point).map(Face::of), is_last)
        })
    }

    fn result(&self) -> Option<BoardResult> {
        match self.view.stage {
            Stage::Ended(ending) => ending.score().map(|it| Some(it).into()),
            _ => None,
        }
    }
}
