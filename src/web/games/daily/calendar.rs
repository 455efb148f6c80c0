//! Days, in the host's time zone.

use std::collections::HashSet;
use std::iter::successors;

use time::Date;

use crate::games::Millis;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::web_game::local_time;

/// No change of the clocks makes a day this long.
const TWO_DAYS: Millis = 48 * 60 * 60 * 1000;

pub fn day_of(at: Millis) -> Date {
    local_time(at).date()
}

/// The first moment of a later day. It is searched for, since some days lack a midnight.
pub fn end_of_day(now: Millis, day_of: impl Fn(Millis) -> Date) -> Millis {
    let (today, mut before, mut after) = (day_of(now), now, now + TWO_DAYS);
    while after - before > 1 {
        match before.midpoint(after) {
            middle if day_of(middle) > today => after = middle,
            middle => before = middle,
        }
    }
    after
}

/// The field `day`, such as `2026-03-05`, or else today.
pub fn asked_day(fields: &Fields, today: Date) -> Result<Date, HttpError> {
    let parse = |text: &str| {
        let (year, (month, day)) = text
            .split_once('-')
            .and_then(|(year, rest)| Some((year, rest.split_once('-')?)))?;
        let month = month.parse::<u8>().ok()?.try_into().ok()?;
        Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()
    };
    match fields.typed("day").trim() {
        "" => Ok(today),
        text => parse(text)
            .filter(|&day| day <= today)
            .ok_or_else(|| HttpError::unreadable(phrase!("no-such-day")).in_field("day")),
    }
}

/// The days in a row that have a win. Today breaks no streak until it is over.
pub fn streak(wins: &HashSet<Date>, today: Date) -> usize {
    let last = if wins.contains(&today) {
        Some(today)
    } else {
        today.previous_day()
    };
    successors(last, |day| day.previous_day())
        .take_while(|day| wins.contains(day))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Millis = 60 * 60 * 1000;

    fn day(number: i64) -> Date {
        Date::from_julian_day(2_460_000 + number as i32).unwrap()
    }

    #[test]
    fn a_day_ends_at_its_own_midnight_when_the_clocks_change() {
        for (shift, hours) in [(0, 24), (HOUR, 23), (-HOUR, 25)] {
            let day_of =
                |at: Millis| day((at + if at >= 2 * HOUR { shift } else { 0 }) / (24 * HOUR));
            for now in [0, 5 * HOUR, hours * HOUR - 1] {
                assert_eq!(end_of_day(now, day_of), hours * HOUR);
            }
        }
    }

    #[test]
    fn a_streak_runs_up_to_today_or_yesterday() {
        let wins = HashSet::from([1, 3, 4, 5].map(day));
        assert_eq!(
            [2, 3, 5, 6, 7].map(|today| streak(&wins, day(today))),
            [1, 1, 3, 3, 0]
        );
    }
}
