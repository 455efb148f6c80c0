//! The parts of a tournament's page that follow its log: the tables, and what concerns the reader.

use askama::Template;

use super::cross_table::{CrossTable, Square};
use super::open::OpenTournament;
use super::words;
use crate::contests::Tournament;
use crate::contests::tournament::{Attendance, Board, Entrant, Standing, Status};
use crate::games::Millis;
use crate::games::xiangqi::Side;
use crate::web::language::{Language, Phrase};

/// A larger cross table would make each result costly to send, so it is left to a page that is not live.
const MOST_LIVE_SQUARES: usize = 2_500;

#[derive(Template)]
#[template(path = "tournament/tables.html")]
struct Tables<'a> {
    t: &'static Language,
    path: String,
    tournament: &'a Tournament,
    standings: Vec<Standing>,
    cross_table: Option<CrossTable<'a>>,
    pause_left: Option<Millis>,
}

pub fn tables(open: &OpenTournament, is_live: bool) -> askama::Result<String> {
    open.session.read(|state, now| {
        let (tournament, standings) = (&state.game, state.game.standings());
        let fits = |it: &CrossTable| !is_live || it.columns * standings.len() <= MOST_LIVE_SQUARES;
        Tables {
            t: open.t,
            path: open.path(),
            tournament,
            cross_table: Some(CrossTable::new(tournament, &standings)).filter(fits),
            standings,
            pause_left: tournament.pause_until.map(|it| (it - now.uptime).max(0)),
        }
        .render()
    })
}

impl Tables<'_> {
    fn entrant(&self, entrant: &usize) -> &Entrant {
        &self.tournament.entrants[*entrant]
    }
}

#[derive(Template)]
#[template(path = "tournament/me.html")]
struct Me<'a> {
    t: &'static Language,
    path: String,
    tournament: &'a Tournament,
    entrant: Option<usize>,
    is_organiser: bool,
}

pub fn me(open: &OpenTournament) -> askama::Result<String> {
    let (t, path) = (open.t, open.path());
    let (entrant, is_organiser) = (open.entrant(), open.is_organiser());
    open.read(|tournament| {
        Me {
            t,
            path,
            tournament,
            entrant,
            is_organiser,
        }
        .render()
    })
}

impl Me<'_> {
    /// What the reader has to do in this round, and their board.
    fn pairing(&self) -> Option<(Phrase, &Board)> {
        let entrant = self.entrant?;
        let (place, board) = self.tournament.board_of(entrant)?;
        let side = Side::BOTH[usize::from(board.entrants[1] == entrant)];
        let opponent = self.tournament.entrants[board.entrants[(!side).index()]]
            .name
            .as_str();
        let id = if board.keys.is_some() {
            "your-pairing"
        } else {
            "your-wooden-pairing"
        };
        Some((
            phrase!(
                id,
                board = place + 1,
                side = words::side(side),
                opponent = opponent
            ),
            board,
        ))
    }

    fn attendance(&self, entrant: &usize) -> Attendance {
        self.tournament.entrants[*entrant].attendance
    }

    fn has_bye(&self) -> bool {
        let round = self
            .tournament
            .rounds
            .last()
            .filter(|_| self.tournament.status() == Status::Running);
        round
            .zip(self.entrant)
            .is_some_and(|(round, entrant)| round.byes.contains(&entrant))
    }
}
