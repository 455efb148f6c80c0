//! Reading Xiangqi's forms.

use serde::{Deserialize, Deserializer, Serialize};

use super::options;
use super::words::{self, DAY};
use crate::games::xiangqi::engine::Level;
use crate::games::xiangqi::{
    Action, HANDICAPS, History, Move, Person, Player, Point, Position, Proposal, Refusal, Setup,
    Side, TimeControl, handicap,
};
use crate::games::{Millis, Seats};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Clamped, Decimal, Line, Within, one_of};
use crate::web::preferences::Preferences;

/// The usual time controls: minutes, and seconds added with each move.
pub const PRESETS: [(&str, (f64, f64)); 7] = [
    ("3+2", (3.0, 2.0)),
    ("5+3", (5.0, 3.0)),
    ("10+0", (10.0, 0.0)),
    ("10+5", (10.0, 5.0)),
    ("15+10", (15.0, 10.0)),
    ("30+20", (30.0, 20.0)),
    ("60+30", (60.0, 30.0)),
];
pub const MOST_DAYS: usize = 14;
const USUAL_LEVEL: u8 = 3;

#[derive(Deserialize)]
pub struct SetupForm {
    side: Option<SideChoice>,
    opponent: Option<Opponent>,
    level: Option<Within<1, { Level::TOP.number() as usize }>>,
    #[serde(default, deserialize_with = "preset")]
    clock: (f64, f64),
    minutes: Option<Decimal<1440>>,
    increment: Option<Decimal<3600>>,
    #[serde(default, deserialize_with = "odds")]
    handicap: Option<Position>,
    fen: Option<String>,
    days: Option<Decimal<MOST_DAYS>>,
    #[serde(default)]
    rated: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SideChoice {
    Red,
    Black,
    Random,
    Both,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opponent {
    Friend,
    Computer,
    Anyone,
}

fn preset<'de, D: Deserializer<'de>>(field: D) -> Result<(f64, f64), D::Error> {
    one_of(field, PRESETS)
}

fn odds<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Position>, D::Error> {
    one_of(field, HANDICAPS.map(|(name, _)| (name, name))).map(handicap)
}

impl SetupForm {
    pub fn setup(self, me: &Preferences) -> Result<(Setup, Seats), HttpError> {
        match self.opponent {
            Some(Opponent::Anyone) => Err(HttpError::unreadable(phrase!("anyone-elsewhere"))),
            _ => self.setup_for(me, false),
        }
    }

    /// The side that was asked for by name.
    pub fn wanted_side(&self) -> Option<Side> {
        match self.side? {
            SideChoice::Red => Some(Side::Red),
            SideChoice::Black => Some(Side::Black),
            SideChoice::Random | SideChoice::Both => None,
        }
    }

    pub fn setup_for(&self, me: &Preferences, lobby: bool) -> Result<(Setup, Seats), HttpError> {
        let usual_side = if lobby {
            SideChoice::Random
        } else {
            SideChoice::Red
        };
        let side = match self.side.unwrap_or(usual_side) {
            SideChoice::Red => Some(Side::Red),
            SideChoice::Black => Some(Side::Black),
            SideChoice::Random => Some(Side::BOTH[rand::random_range(0..2)]),
            SideChoice::Both => None,
        };
        let level = Level::new(self.level.map_or(USUAL_LEVEL, |level| level.0 as u8));
        let computer = level.filter(|_| self.opponent == Some(Opponent::Computer));
        let (person, opponent) = (
            Some(Player::Person(person(me))),
            computer.map(Player::Computer),
        );
        let (players, seats) = match side {
            Some(Side::Red) => ([person, opponent], Seats::only(Side::Red.index())),
            Some(Side::Black) => ([opponent, person], Seats::only(Side::Black.index())),
            None if computer.is_some() => {
                return Err(HttpError::unreadable(phrase!("both-and-computer")).in_field("side"));
            }
            None => ([person.clone(), person], Seats::BOTH),
        };
        let start = Box::new(self.start().map_err(|error| error.in_field("fen"))?);
        let time = self.time()?;
        let rated = self.rated;
        let refuse = |field, phrase| Err(HttpError::unreadable(phrase).in_field(field));
        if rated && (computer.is_some() || side.is_none()) {
            return refuse("rated", phrase!("rated-needs-two"));
        } else if lobby && side.is_none() {
            return refuse("side", phrase!("both-and-anyone"));
        } else if (rated || lobby) && start.fen() != Position::start().fen() {
            let field = if self.fen.is_some() {
                "fen"
            } else {
                "handicap"
            };
            return refuse(field, phrase!("usual-start-needed"));
        } else if rated && !me.is_account() {
            return Err(words::refusal(Refusal::AccountNeeded).in_field("rated"));
        }
        Ok((
            Setup::Play {
                start,
                players,
                time,
                rated,
                lobby,
                first_move_due: None,
                tournament: None,
            },
            seats,
        ))
    }

    fn start(&self) -> Result<Position, HttpError> {
        let Some(fen) = &self.fen else {
            return Ok(self.handicap.clone().unwrap_or_else(Position::start));
        };
        if self.handicap.is_some() {
            return Err(HttpError::unreadable(phrase!("fen-and-handicap")));
        }
        let start = Position::from_fen(fen.trim()).map_err(words::unusable_fen)?;
        match is_playable(&start) {
            true => Ok(start),
            false => Err(HttpError::unreadable(phrase!("fen-already-over"))),
        }
    }

    pub fn terms(&self) -> Result<Terms, HttpError> {
        Ok(Terms {
            time: self.time()?,
            rated: self.rated,
        })
    }

    fn time(&self) -> Result<Option<TimeControl>, HttpError> {
        let minutes = self.minutes.map_or(self.clock.0, |minutes| minutes.0);
        let increment = self.increment.map_or(self.clock.1, |seconds| seconds.0);
        let millis =
            [minutes * 60.0, increment].map(|seconds| (seconds * 1000.0).round() as Millis);
        let days = self.days.map(|days| (days.0 * DAY as f64).ceil() as Millis);
        let refuse = |field, phrase| Err(HttpError::unreadable(phrase).in_field(field));
        match (millis, days) {
            (_, Some(0)) => refuse("days", phrase!("days-zero", most = MOST_DAYS)),
            (_, Some(_)) if self.minutes.is_some_and(|it| it.0 > 0.0) => {
                refuse("days", phrase!("days-and-minutes"))
            }
            // The lobby's form always has one of the usual clocks chosen.
            (_, Some(base)) => Ok(Some(TimeControl {
                base,
                increment: 0,
                per_move: true,
            })),
            ([0, 0], _) => Ok(None),
            ([0, _], _) => refuse("minutes", phrase!("increment-without-minutes")),
            ([base, increment], _) => Ok(Some(TimeControl {
                base,
                increment,
                per_move: false,
            })),
        }
    }
}

/// What two who look for an opponent must agree on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub time: Option<TimeControl>,
    pub rated: bool,
}

pub fn person(me: &Preferences) -> Person {
    Person {
        name: me.name.clone(),
        rank: me.rank.clone(),
        rating: me.rating,
    }
}

pub fn is_playable(position: &Position) -> bool {
    !position.is_diagram() && History::new(position.to_owned()).ruling().is_none()
}

#[derive(Deserialize)]
pub struct ActionForm {
    pub cell: Option<Cell>,
    from: Option<Cell>,
    premove: Option<Clamped>,
    #[serde(rename = "move")]
    typed: Option<Line<40>>,
    action: Option<Button>,
    offer: Option<Proposal>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Join,
    Rename,
    Resign,
    Draw,
    Takeback,
    Undo,
    Accept,
    Decline,
    Abort,
    #[serde(rename = "claim-win")]
    ClaimWin,
    #[serde(rename = "claim-draw")]
    ClaimDraw,
    Hint,
    Review,
    Again,
}

pub fn point(Cell(cell): Cell) -> Result<Point, HttpError> {
    Point::new(cell).ok_or_else(|| HttpError::unreadable(phrase!("no-such-cell")))
}

impl ActionForm {
    pub fn action(self, me: &Preferences) -> Result<Action, HttpError> {
        let button = self.action.map(|button| match button {
            Button::Join => Action::Join(person(me), None),
            Button::Rename => Action::Rename(person(me)),
            Button::Resign => Action::Resign,
            Button::Draw => Action::Propose(Proposal::Draw),
            Button::Takeback | Button::Undo => Action::Propose(Proposal::Takeback),
            Button::Accept => Action::Accept(self.offer),
            Button::Decline => Action::Decline(self.offer),
            Button::Abort => Action::Abort,
            Button::ClaimWin => Action::ClaimWin,
            Button::ClaimDraw => Action::ClaimDraw,
            Button::Hint => Action::Hint,
            Button::Review => Action::Review,
            Button::Again => Action::Rematch,
        });
        match (button, self.cell, self.typed) {
            (Some(action), ..) => Ok(action),
            (_, Some(cell), _) => {
                let to = point(cell)?;
                let from = self.from.map(point).transpose();
                let from = from.map_err(|error| error.in_field("from"))?;
                Ok(match (from, self.premove) {
                    (None, _) => Action::Click(to),
                    (Some(from), None) => Action::Move(Move { from, to }),
                    (Some(from), Some(plies)) => Action::Premove(Move { from, to }, plies.0),
                })
            }
            (.., Some(Line(typed))) => Ok(Action::Type(typed, options::typed_notation(me))),
            _ => Err(HttpError::unreadable(phrase!("move-missing")).in_field("move")),
        }
    }
}
