//! Xiangqi's pieces, refusals and endings, as phrases.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::games::Millis;
use crate::games::xiangqi::records::{self, Cause, Place, RecordError, Score};
use crate::games::xiangqi::{
    Ending, FenError, Illegal, MOST_REVIEWED_PLIES, Move, MoveError, NO_CAPTURE_LIMIT, Notation,
    Offence, Person, Piece, Player, Point, Position, Refusal, Role, Ruling, Side, Stage,
    TimeControl, Verdict, View, notation,
};
use crate::web::clip::clip;
use crate::web::error::HttpError;
use crate::web::form::excerpt;
use crate::web::language::{Language, Phrase};

pub const DAY: Millis = 24 * 60 * 60 * 1000;

/// The id of the side's name, which is its class in the style sheet too.
pub fn side_id(side: Side) -> &'static str {
    ["red", "black"][side.index()]
}

/// The id of the role's name, and of its symbol.
pub fn role_id(role: Role) -> &'static str {
    match role {
        Role::King => "general",
        Role::Advisor => "advisor",
        Role::Elephant => "elephant",
        Role::Horse => "horse",
        Role::Rook => "chariot",
        Role::Cannon => "cannon",
        Role::Pawn => "soldier",
    }
}

pub fn piece_id(piece: Piece) -> &'static str {
    let ids = match piece.role {
        Role::King => ["red-general", "black-general"],
        Role::Advisor => ["red-advisor", "black-advisor"],
        Role::Elephant => ["red-elephant", "black-elephant"],
        Role::Horse => ["red-horse", "black-horse"],
        Role::Rook => ["red-chariot", "black-chariot"],
        Role::Cannon => ["red-cannon", "black-cannon"],
        Role::Pawn => ["red-soldier", "black-soldier"],
    };
    ids[piece.side.index()]
}

pub fn side(side: Side) -> Phrase {
    phrase!(side_id(side))
}

pub fn role(role: Role) -> Phrase {
    phrase!(role_id(role))
}

/// A move to try, in notation and in words.
pub fn hint(position: &Position, mv: Move, notation: Notation) -> Option<Phrase> {
    let (piece, text) = (
        position.piece_at(mv.from)?,
        notation::write(position, mv, notation),
    );
    let [before, after] = [mv.from, mv.to].map(|point| point.seen_by(piece.side));
    let way = match (
        after.rank().cmp(&before.rank()),
        after.file() < before.file(),
    ) {
        (Ordering::Greater, _) => phrase!("way-forward"),
        (Ordering::Less, _) => phrase!("way-back"),
        (Ordering::Equal, true) => phrase!("way-left"),
        (Ordering::Equal, false) => phrase!("way-right"),
    };
    let (mover, from, to) = (role(piece.role), mv.from.to_string(), mv.to.to_string());
    Some(match position.piece_at(mv.to) {
        Some(taken) => phrase!(
            "hint-capture",
            text = text,
            role = mover,
            from = from,
            to = to,
            taken = role(taken.role)
        ),
        None => phrase!(
            "hint-move",
            text = text,
            role = mover,
            from = from,
            to = to,
            way = way
        ),
    })
}

/// For a screen reader.
pub fn selected(position: &Position, point: Point) -> Option<Phrase> {
    let (piece, targets) = (
        position.piece_at(point)?,
        position.legal_targets()[point.cell()],
    );
    Some(phrase!(
        "said-selected",
        piece = phrase!(piece_id(piece)),
        point = point.to_string(),
        n = targets.len()
    ))
}

/// For a screen reader.
pub fn moved(before: &Position, mv: Move) -> Option<Phrase> {
    let name = |point| Some(phrase!(piece_id(before.piece_at(point)?)));
    let (piece, from, to) = (name(mv.from)?, mv.from.to_string(), mv.to.to_string());
    Some(match name(mv.to) {
        Some(taken) => phrase!(
            "said-capture",
            piece = piece,
            from = from,
            to = to,
            taken = taken
        ),
        None => phrase!("said-move", piece = piece, from = from, to = to),
    })
}

pub fn player(view: &View, side: Side, t: &Language) -> String {
    match view.player(side) {
        Some(Player::Person(person)) if !person.name.is_empty() => match view.stage {
            Stage::Record(_) => excerpt(&tag_value("Red", &person.name, t)),
            _ if view.is_from_lobby() || view.has_account() => among_accounts(person, t),
            _ => excerpt(&person.name),
        },
        Some(Player::Computer(level)) => t.count("computer-level", usize::from(level.number())),
        _ => t.get(side_id(side)).into(),
    }
}

/// Where accounts are met, a guest is called one, whatever name they have given.
pub fn among_accounts(person: &Person, t: &Language) -> String {
    match person.name.as_str() {
        name if person.rating.is_some() => name.into(),
        "" => t.get("guest").into(),
        name => t.say(&phrase!("guest-named", name = name)),
    }
}

pub fn tournament<'a>(name: &'a str, t: &'a Language) -> &'a str {
    if name.is_empty() {
        t.get("tournament")
    } else {
        name
    }
}

/// The `data-status`.
pub fn status_code(view: &View) -> &'static str {
    match view.stage {
        Stage::Waiting(_) => "waiting",
        Stage::Playing => "playing",
        Stage::Ended(ending) => ending.score().map_or("aborted", |it| score(Some(it))),
        Stage::Record(_) => "record",
    }
}

pub fn score(score: Option<Score>) -> &'static str {
    match score {
        Some(Score::RedWins) => "red-wins",
        Some(Score::BlackWins) => "black-wins",
        Some(Score::Draw) => "draw",
        None => "no-result",
    }
}

/// A clock in short, such as `5+3`.
pub fn clock(time: Option<TimeControl>, t: &Language) -> String {
    match time {
        None => t.get("no-clock").into(),
        Some(time) if time.per_move => t.say(&days_per_move(&time)),
        Some(time) => format!(
            "{}+{}",
            (time.base as f64 / 600.0).round() / 100.0,
            time.increment as f64 / 1000.0
        ),
    }
}

/// `static/js/time.js` writes a running clock in the same way, once less than a day is left.
pub fn clock_face(millis: &Millis, t: &Language) -> String {
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    match millis {
        1..10_000 => format!("0:0{seconds}.{}", millis / 100 % 10),
        _ if *millis > DAY => t.say(&phrase!(
            "days-and-hours",
            days = hours as usize / 24,
            hours = hours as usize % 24
        )),
        _ if hours > 0 => format!("{hours}:{minutes:02}:{seconds:02}"),
        _ => format!("{minutes}:{seconds:02}"),
    }
}

fn days_per_move(time: &TimeControl) -> Phrase {
    match (time.base % DAY, (time.base / DAY) as usize) {
        (0, days) => phrase!("days-per-move", n = days),
        _ => phrase!(
            "hours-per-move",
            hours = ((time.base as f64 / 3600.0).round() / 1000.0).to_string()
        ),
    }
}

pub fn time_control(time: &TimeControl) -> Phrase {
    if time.per_move {
        return days_per_move(time);
    }
    let minutes = (time.base as f64 / 600.0).round() / 100.0;
    if time.increment == 0 {
        return phrase!("time-control-plain", minutes = minutes.to_string());
    }
    let seconds = time.increment as f64 / 1000.0;
    phrase!(
        "time-control",
        minutes = minutes.to_string(),
        seconds = seconds.to_string()
    )
}

/// An export has the whole of a longer one.
pub fn comment(text: &str) -> Cow<'_, str> {
    clip(text, 48 * 1024)
}

/// How an export names the computer, before its level.
pub const COMPUTER_NAME: &str = "Qipan level ";

/// The values that our own exports write are translated, and the rest stay as they are.
pub fn tag_value(name: &str, value: &str, t: &Language) -> String {
    let millis = |seconds: &str| Some((seconds.parse::<f64>().ok()? * 1000.0).round() as Millis);
    let translated = || match name {
        "Red" | "Black" => {
            let level: usize = value.strip_prefix(COMPUTER_NAME)?.parse().ok()?;
            Some(t.count("computer-level", level))
        }
        "TimeControl" => {
            let per_move = value.strip_prefix("1/").map(|base| (base, "0"));
            let (base, increment) = per_move.or(value.split_once('+'))?;
            let (base, increment) = (millis(base)?, millis(increment)?);
            Some(t.say(&time_control(&TimeControl {
                base,
                increment,
                per_move: per_move.is_some(),
            })))
        }
        "Termination" => t.find("termination", value).map(String::from),
        _ => None,
    };
    translated().unwrap_or_else(|| clip(value, 600).into())
}

/// How the game stands now, whichever board is shown.
pub fn status(view: &View) -> Phrase {
    let position = view.history.position();
    let turn = side(position.turn());
    match view.stage {
        Stage::Waiting(_) if view.is_from_lobby() => phrase!("waiting-for-anyone"),
        Stage::Waiting(free) => phrase!("waiting-for", side = side(free)),
        Stage::Ended(Ending::Aborted) if view.tournament().is_some() => {
            phrase!("ended-by-organiser")
        }
        Stage::Ended(end) => ending(end),
        Stage::Record(record) => phrase!("record-result", result = phrase!(score(record.result))),
        Stage::Playing => match (view.your_turn, position.in_check()) {
            (true, false) => phrase!("your-move", side = turn),
            (true, true) => phrase!("your-move-in-check", side = turn),
            (false, false) => phrase!("to-move", side = turn),
            (false, true) => phrase!("to-move-in-check", side = turn),
        },
    }
}

/// The `data-reason` of an ending.
pub fn reason(ending: &Ending) -> &'static str {
    match ending {
        Ending::Resignation { .. } => "resignation",
        Ending::Timeout { .. } => "timeout",
        Ending::Abandonment { .. } => "abandonment",
        Ending::Forfeit { .. } => "forfeit",
        Ending::Agreement => "agreement",
        Ending::Aborted => "aborted",
        Ending::Ruled(Ruling::Checkmate { .. }) => "checkmate",
        Ending::Ruled(Ruling::Stalemate { .. }) => "stalemate",
        Ending::Ruled(Ruling::Perpetual(Offence { chased: None, .. })) => "perpetual-check",
        Ending::Ruled(Ruling::Perpetual(_)) => "perpetual-chase",
        Ending::Ruled(Ruling::Repetition) => "repetition",
        Ending::Ruled(Ruling::NoCapture) => "no-capture",
        Ending::Ruled(Ruling::Material) => "material",
    }
}

pub fn ending(ending: &Ending) -> Phrase {
    let won = |id, winner: &Side| phrase!(id, winner = side(*winner), loser = side(!*winner));
    match ending {
        Ending::Resignation { winner } => won("ended-resignation", winner),
        Ending::Timeout {
            winner: Some(winner),
        } => won("ended-timeout", winner),
        Ending::Timeout { winner: None } => phrase!("ended-timeout-draw"),
        Ending::Abandonment {
            winner: Some(winner),
        } => won("ended-abandonment", winner),
        Ending::Abandonment { winner: None } => phrase!("ended-abandonment-draw"),
        Ending::Forfeit { winner } => won("ended-forfeit", winner),
        Ending::Aborted => phrase!("ended-aborted"),
        Ending::Agreement => phrase!("ended-agreement"),
        Ending::Ruled(Ruling::Checkmate { winner }) => won("ended-checkmate", winner),
        Ending::Ruled(Ruling::Stalemate { winner }) => won("ended-stalemate", winner),
        Ending::Ruled(Ruling::Perpetual(it)) => {
            offence(it, "ended-perpetual-check", "ended-perpetual-chase")
        }
        Ending::Ruled(Ruling::Repetition) => phrase!("ended-repetition"),
        Ending::Ruled(Ruling::NoCapture) => {
            phrase!("ended-no-capture", n = NO_CAPTURE_LIMIT as usize / 2)
        }
        Ending::Ruled(Ruling::Material) => phrase!("ended-material"),
    }
}

pub fn warning(verdict: &Verdict) -> Phrase {
    match verdict {
        Verdict::Draw => phrase!("warning-repetition"),
        Verdict::Loses(it) => offence(it, "warning-perpetual-check", "warning-perpetual-chase"),
    }
}

fn offence(offence: &Offence, check: &'static str, chase: &'static str) -> Phrase {
    let pieces = offence.by.iter().copied().map(role);
    let by = pieces.reduce(|first, second| phrase!("and", first = first, second = second));
    let by = by.unwrap_or(phrase!("pieces-in-general"));
    let (winner, loser) = (side(!offence.offender), side(offence.offender));
    match offence.chased {
        None => phrase!(check, winner = winner, loser = loser, by = by),
        Some(chased) => phrase!(
            chase,
            winner = winner,
            loser = loser,
            by = by,
            chased = role(chased)
        ),
    }
}

pub fn refusal(refusal: Refusal) -> HttpError {
    HttpError::not_now(match refusal {
        Refusal::NoSeat => return HttpError::forbidden(phrase!("no-seat")),
        Refusal::AccountNeeded => return HttpError::forbidden(phrase!("account-needed")),
        Refusal::Typed(text, error) => {
            let unreadable = matches!(error, MoveError::Unreadable);
            let phrase = phrase!(
                "typed-move",
                text = excerpt(&text),
                cause = move_error(error)
            );
            let error = match unreadable {
                true => HttpError::unreadable(phrase),
                false => HttpError::not_now(phrase),
            };
            return error.in_field("move");
        }
        Refusal::SeatsTaken => phrase!("seats-taken"),
        Refusal::Waiting => phrase!("still-waiting"),
        Refusal::Ended => phrase!("game-over"),
        Refusal::NoReview => phrase!("no-review", most = MOST_REVIEWED_PLIES),
        Refusal::NotEnded => phrase!("not-over"),
        Refusal::Record => phrase!("record-only"),
        Refusal::NotYourTurn => phrase!("not-your-turn"),
        Refusal::Illegal(why) => illegal(why),
        Refusal::NothingToTakeBack => phrase!("nothing-to-take-back"),
        Refusal::NothingToAccept => phrase!("nothing-to-accept"),
        Refusal::WhichOffer => phrase!("which-offer"),
        Refusal::TooLateToAbort => phrase!("too-late-to-abort"),
        Refusal::NothingToDecline => phrase!("nothing-to-decline"),
        Refusal::NotGone => phrase!("not-gone"),
        Refusal::RatedTakeback => phrase!("rated-takeback"),
        Refusal::InTournament => phrase!("not-in-tournament-game"),
        Refusal::NoHints => phrase!("no-hints"),
    })
}

pub fn illegal(why: Illegal) -> Phrase {
    match why {
        Illegal::NoPiece(point) => phrase!("illegal-no-piece", point = point.to_string()),
        Illegal::NotYourPiece => phrase!("illegal-not-yours"),
        Illegal::OwnPieceOnTarget => phrase!("illegal-own-piece"),
        Illegal::WrongShape(mover) => phrase!("illegal-shape", role = role(mover)),
        Illegal::PathBlocked => phrase!("illegal-blocked"),
        Illegal::HorseLegBlocked => phrase!("illegal-leg"),
        Illegal::ElephantEyeBlocked => phrase!("illegal-eye"),
        Illegal::ElephantCrossesRiver => phrase!("illegal-river"),
        Illegal::LeavesPalace(mover) => phrase!("illegal-palace", role = role(mover)),
        Illegal::CannonNeedsOneScreen => phrase!("illegal-screen"),
        Illegal::PawnBackward => phrase!("illegal-backward"),
        Illegal::PawnSidewaysBeforeRiver => phrase!("illegal-sideways"),
        Illegal::StillInCheck => phrase!("illegal-still-in-check"),
        Illegal::IntoCheck => phrase!("illegal-into-check"),
        Illegal::GeneralsWouldFace => phrase!("illegal-facing"),
    }
}

pub fn move_error(error: MoveError) -> Phrase {
    match error {
        MoveError::Unreadable => phrase!("move-unreadable"),
        MoveError::Illegal(why) => illegal(why),
        MoveError::NoSuchMove => phrase!("move-impossible"),
        MoveError::Ambiguous(moves) => {
            let moves: Vec<String> = moves.iter().map(ToString::to_string).collect();
            phrase!("move-ambiguous", moves = moves.join(", "))
        }
    }
}

pub fn unusable_fen(error: FenError) -> HttpError {
    HttpError::unreadable(phrase!("fen-unreadable", cause = fen_error(error))).in_field("fen")
}

pub fn fen_error(error: FenError) -> Phrase {
    match error {
        FenError::RankCount(ranks) => phrase!("fen-ranks", n = ranks),
        FenError::RankWidth(rank) => phrase!("fen-rank-width", rank = usize::from(rank)),
        FenError::UnknownPiece(mark) => phrase!("fen-piece", mark = excerpt(&mark.to_string())),
        FenError::UnknownTurn => phrase!("fen-turn"),
        FenError::BadCounter => phrase!("fen-counter"),
        FenError::MissingKing(owner) => phrase!("fen-no-general", side = side(owner)),
        FenError::TooMany(piece) => phrase!(
            "fen-too-many",
            side = side(piece.side),
            role = role(piece.role)
        ),
        FenError::Unreachable(piece, point) => {
            phrase!(
                "fen-unreachable",
                piece = phrase!(piece_id(piece)),
                point = point.to_string()
            )
        }
        FenError::SharedPoint(point) => phrase!("fen-shared", point = point.to_string()),
        FenError::GeneralsFace => phrase!("fen-facing"),
        FenError::WaitingSideInCheck(owner) => phrase!("fen-in-check", side = side(owner)),
    }
}

pub fn unreadable(error: RecordError) -> HttpError {
    let cause = match error.cause {
        Cause::TooLarge => return HttpError::too_large(records::MAX_BYTES),
        Cause::GameTooLarge => phrase!("record-too-large", most = records::MAX_GAME_BYTES >> 20),
        Cause::TooDeep => phrase!("record-too-deep", most = records::MAX_NESTING),
        Cause::TooLong => phrase!("record-too-long", most = records::MAX_MOVES),
        Cause::TooManyGames => phrase!("record-too-many", most = records::MAX_GAMES),
        Cause::UnknownFormat => phrase!("record-unknown-format"),
        Cause::NoGame => phrase!("record-no-game"),
        Cause::NoSuchGame { games } => phrase!("record-no-such-game", n = games),
        Cause::Unclosed => phrase!("record-unclosed"),
        Cause::Damaged => phrase!("record-damaged"),
        Cause::Position(error) => fen_error(error),
        Cause::Move(error) => move_error(error),
    };
    let cause = match error.text.as_str() {
        "" => cause,
        text => phrase!("typed-move", text = excerpt(text), cause = cause),
    };
    HttpError::unreadable(match error.place {
        Place::File => phrase!("record-unreadable", cause = cause),
        Place::Line(line) => phrase!("record-unreadable-line", line = line, cause = cause),
        Place::Move(number) => phrase!("record-unreadable-move", number = number, cause = cause),
        Place::MoveOnLine { number, line } => {
            phrase!(
                "record-unreadable-move-line",
                number = number,
                line = line,
                cause = cause
            )
        }
        Place::Byte(byte) => phrase!("record-unreadable-byte", byte = byte, cause = cause),
    })
}
