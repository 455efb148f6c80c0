//! The ways in which the rules end a game.

use serde::{Deserialize, Serialize};

use super::{Role, Side};

/// Stored as `{"reason": "checkmate", "winner": "red"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Ruling {
    Checkmate {
        winner: Side,
    },
    Stalemate {
        winner: Side,
    },
    Perpetual(Offence),
    /// A third occurrence for which neither side is more to blame.
    Repetition,
    NoCapture,
    /// Neither side has a piece that can cross the river.
    Material,
}

impl Ruling {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Side> {
        match self {
            Ruling::Checkmate { winner } | Ruling::Stalemate { winner } => Some(*winner),
            Ruling::Perpetual(offence) => Some(!offence.offender),
            Ruling::Repetition | Ruling::NoCapture | Ruling::Material => None,
        }
    }
}

/// What a repetition comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Draw,
    Loses(Offence),
}

impl From<Verdict> for Ruling {
    fn from(verdict: Verdict) -> Ruling {
        match verdict {
            Verdict::Draw => Ruling::Repetition,
            Verdict::Loses(offence) => Ruling::Perpetual(offence),
        }
    }
}

/// Perpetual check or perpetual chase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offence {
    pub offender: Side,
    /// The kinds of piece that checked or chased, each named once.
    pub by: Vec<Role>,
    /// `None` for perpetual check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chased: Option<Role>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_stays_as_it_is() {
        let perpetual = |chased| {
            Ruling::Perpetual(Offence {
                offender: Side::Red,
                by: vec![Role::Horse],
                chased,
            })
        };
        let winner = Side::Black;
        for (ruling, json) in [
            (Ruling::NoCapture, r#"{"reason":"no-capture"}"#),
            (
                Ruling::Checkmate { winner },
                r#"{"reason":"checkmate","winner":"black"}"#,
            ),
            (
                perpetual(None),
                r#"{"reason":"perpetual","offender":"red","by":["horse"]}"#,
            ),
            (
                perpetual(Some(Role::Rook)),
                r#"{"reason":"perpetual","offender":"red","by":["horse"],"chased":"rook"}"#,
            ),
        ] {
            assert_eq!(serde_json::to_string(&ruling).unwrap(), json);
            assert_eq!(serde_json::from_str::<Ruling>(json).unwrap(), ruling);
        }
    }
}
