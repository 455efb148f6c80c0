//! What a tournament's log holds. These names are stored.

use serde::{Deserialize, Serialize};

use crate::games::Millis;
use crate::games::xiangqi::{Score, TimeControl};
use crate::sessions::{Keys, PlayerId};

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub system: System,
    pub time: Option<TimeControl>,
    pub rated: bool,
    /// Between rounds. Without it, the organiser starts each.
    pub pause: Option<Millis>,
    /// Who takes longer over their first move forfeits.
    pub first_move: Millis,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    Swiss { rounds: usize },
    RoundRobin,
}

/// Entrants, rounds and boards are known by their places in their lists, from 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Entered(Entrant),
    Attendance(usize, Attendance),
    SeatLink(usize, String),
    SeatTaken(usize, PlayerId),
    Notice(String),
    /// The next round starts at this uptime.
    PauseUntil(Millis),
    PauseOver,
    /// Too many are paused, so the organiser must start the round.
    Postponed,
    Paired(Pairings),
    /// What became of a board's game.
    Played {
        round: usize,
        board: usize,
        result: BoardResult,
        forfeit: bool,
    },
    /// The organiser's word, which counts whatever becomes of the game.
    Typed {
        round: usize,
        board: usize,
        result: BoardResult,
    },
    Finished(Finish),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Absent for one who has no device.
    pub player: Option<PlayerId>,
    pub is_account: bool,
    #[serde(skip)]
    pub attendance: Attendance,
    #[serde(skip)]
    pub seat_link: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    #[default]
    Present,
    /// After a forfeit, or by the organiser's word.
    Paused,
    Withdrawn,
    /// Only the organiser can bring them back.
    Removed,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairings {
    pub boards: Vec<Pairing>,
    /// Those who are present and have no opponent.
    pub byes: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    /// Red and Black.
    pub entrants: [usize; 2],
    /// Absent for a game on a wooden board.
    pub keys: Option<Keys>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardResult {
    RedWins,
    Draw,
    BlackWins,
    BothLose,
}

impl BoardResult {
    pub const ALL: [BoardResult; 4] = [Self::RedWins, Self::Draw, Self::BlackWins, Self::BothLose];

    /// Red's and Black's half points.
    pub(super) fn halves(self) -> [usize; 2] {
        match self {
            Self::RedWins => [2, 0],
            Self::Draw => [1, 1],
            Self::BlackWins => [0, 2],
            Self::BothLose => [0, 0],
        }
    }

    pub fn score(self) -> Option<Score> {
        match self {
            Self::RedWins => Some(Score::RedWins),
            Self::Draw => Some(Score::Draw),
            Self::BlackWins => Some(Score::BlackWins),
            Self::BothLose => None,
        }
    }
}

impl From<Option<Score>> for BoardResult {
    fn from(score: Option<Score>) -> BoardResult {
        BoardResult::ALL
            .into_iter()
            .find(|it| it.score() == score)
            .unwrap_or(BoardResult::BothLose)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    AllRoundsPlayed,
    /// Somebody would have had to meet twice, or get a second bye.
    NoPairing,
    TooFewPlayers,
    ByOrganiser,
}
