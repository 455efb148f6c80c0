//! The Xiangqi rating, by Glicko-2. Each game is rated alone.

use serde::Deserialize;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::name::AccountName;
use crate::games::{GameResult, Millis, Rating, RatingChange};
use crate::sessions::PlayerId;
use crate::store::{Database, GameId, Result, Sql, StoreError};

const PROVISIONAL_ABOVE: f64 = 110.0;
/// The deviation grows once in each such time without a rated game: from 60 to 110 in about a year.
const IDLE_PERIOD: Millis = 5 * 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Deserialize)]
pub struct StoredRating {
    pub points: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i64,
    /// When the last of them ended.
    pub at: Millis,
}

impl StoredRating {
    pub fn as_of(self, now: Millis) -> Glicko2Rating {
        let rating = Glicko2Rating {
            rating: self.points,
            deviation: self.deviation,
            volatility: self.volatility,
        };
        let periods = if self.games == 0 {
            0
        } else {
            (now - self.at) / IDLE_PERIOD
        };
        (0..periods).fold(rating, |rating, _| decay_deviation(&rating))
    }

    pub fn shown(self, now: Millis) -> Rating {
        shown(self.as_of(now))
    }
}

pub(super) fn shown(rating: Glicko2Rating) -> Rating {
    Rating {
        points: rating.rating.round() as i64,
        is_provisional: rating.deviation.round() > PROVISIONAL_ABOVE,
    }
}

/// An account, as anyone may see it.
pub struct Profile {
    pub id: PlayerId,
    pub name: String,
    pub created_at: Millis,
    pub rating: StoredRating,
}

async fn profiles(db: &dyn Database, query: Sql) -> Result<Vec<Profile>> {
    let profile = |(id, name, created_at, points, deviation, volatility, games, at)| Profile {
        id,
        name,
        created_at,
        rating: StoredRating {
            points,
            deviation,
            volatility,
            games,
            at,
        },
    };
    Ok(query.all(db).await?.into_iter().map(profile).collect())
}

macro_rules! profiles_where {
    ($rest:literal) => {
        concat!("SELECT id, name, created_at, rating, deviation, volatility, rated_games, rated_at FROM accounts WHERE ", $rest)
    };
}

pub async fn profile(db: &dyn Database, name: &AccountName) -> Result<Option<Profile>> {
    let query = sql!(
        profiles_where!("name_key = $1 AND password <> ''"),
        name.key
    );
    Ok(profiles(db, query).await?.pop())
}

pub async fn leaderboard(db: &dyn Database, skip: usize, most: usize) -> Result<Vec<Profile>> {
    let query = profiles_where!(
        "rated_games > 0 AND password <> '' ORDER BY rating DESC, id LIMIT $1 OFFSET $2"
    );
    profiles(db, sql!(query, most, skip)).await
}

/// The rating after each of the account's last rated games, oldest first. If those are all its
/// games, the rating that it began with comes before them.
pub async fn history(
    db: &dyn Database,
    profile: &Profile,
    most: usize,
) -> Result<Vec<(Millis, i64)>> {
    let sql = "SELECT at, rating FROM results WHERE player = $1 AND rating IS NOT NULL ORDER BY at DESC LIMIT $2";
    let mut history = sql!(sql, profile.id, most).all(db).await?;
    if history.len() < most {
        history.push((profile.created_at, shown(Glicko2Rating::new()).points));
    }
    history.reverse();
    Ok(history)
}

pub(super) async fn rate(
    db: &dyn Database,
    game: GameId,
    players: [PlayerId; 2],
    result: GameResult,
    at: Millis,
) -> Result<([RatingChange; 2], Vec<Sql>)> {
    let stored = profiles(
        db,
        sql!(profiles_where!("id IN ($1, $2)"), players[0], players[1]),
    )
    .await?;
    let find = |id: &PlayerId| Some(stored.iter().find(|it| it.id == *id)?.rating);
    let [Some(first), Some(second)] = players.each_ref().map(find) else {
        return Err(StoreError::Damaged("a rated seat has no account".into()));
    };
    let before = [first, second];
    let after = after(before, result, at);
    let changes = [0, 1].map(|seat| RatingChange {
        to: shown(after[seat]),
        by: shown(after[seat]).points - before[seat].shown(at).points,
    });
    // Rows are locked in a fixed order, so that two games of one pair cannot deadlock.
    let seats = if players[0] < players[1] {
        [0, 1]
    } else {
        [1, 0]
    };
    let statements = seats.into_iter().flat_map(|seat| {
        let (player, Glicko2Rating { rating, deviation, volatility }) = (&players[seat], after[seat]);
        let account = sql!(
            "UPDATE accounts SET rating = $3, deviation = $4, volatility = $5, rated_at = $6, rated_games = $2 + 1
             WHERE id = $1 AND rated_games = $2",
            player, before[seat].games, rating, deviation, volatility, at
        );
        let result = sql!(
            "UPDATE results SET rating = $3, rating_change = $4 WHERE player = $1 AND game = $2",
            player, game, changes[seat].to.points, changes[seat].by
        );
        [account.or_conflict(), result]
    });
    Ok((changes, statements.collect()))
}

fn after(before: [StoredRating; 2], result: GameResult, at: Millis) -> [Glicko2Rating; 2] {
    let outcome = match result {
        GameResult::Win => Outcomes::WIN,
        GameResult::Draw => Outcomes::DRAW,
        GameResult::Loss => Outcomes::LOSS,
    };
    let [first, second] = before.map(|it| it.as_of(at));
    glicko2(&first, &second, &outcome, &Glicko2Config::new()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deviation_grows_while_idle_and_stops_at_350() {
        let settled = StoredRating {
            points: 1800.0,
            deviation: 60.0,
            volatility: 0.06,
            games: 40,
            at: 0,
        };
        assert_eq!(settled.as_of(IDLE_PERIOD - 1).deviation, 60.0);
        assert_eq!(settled.shown(70 * IDLE_PERIOD).to_string(), "1800");
        assert_eq!(settled.shown(80 * IDLE_PERIOD).to_string(), "1800?");
        assert_eq!(settled.as_of(2000 * IDLE_PERIOD).deviation, 350.0);
        let gain = |at| after([settled; 2], GameResult::Win, at)[0].rating;
        assert!(gain(80 * IDLE_PERIOD) > gain(0) + 10.0);
    }
}
