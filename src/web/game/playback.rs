//! A stream that plays a game back, by sending each position when its time has come.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use actix_web::web::Bytes;
use futures_util::stream::unfold;
use serde::{Deserialize, Deserializer};
use tokio::time::{Instant, timeout_at};

use crate::games::Millis;
use crate::sessions::{Rendering, Snapshot, Subscription};
use crate::web::context::RequestContext;
use crate::web::form::{Ply, Query, one_of};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::sse;

const SPEEDS: [(&str, f64); 5] = [("0.5", 0.5), ("1", 1.), ("2", 2.), ("4", 4.), ("8", 8.)];
/// Between moves that have no times of their own.
const EVEN_PACE: Millis = 700;
const LONGEST_WAIT: Millis = 10_000;
/// Clicks that were stored together are still seen one by one. Later waits make up for it.
const SHORTEST_FRAME: Duration = Duration::from_millis(25);

#[derive(Deserialize)]
pub struct PlaybackQuery {
    ply: Option<Ply>,
    speed: Option<Speed>,
}

struct Speed(f64);

impl<'de> Deserialize<'de> for Speed {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        one_of(field, SPEEDS).map(Speed)
    }
}

pub async fn playback(
    request: RequestContext,
    game: OpenGame,
    Query(query): Query<PlaybackQuery>,
) -> Response {
    let resumed = request.http.headers().get("last-event-id");
    let resumed = resumed.and_then(|id| id.to_str().ok()?.parse().ok());
    let ply = resumed.or(query.ply.map(|ply| ply.0)).unwrap_or(0);
    sse::open(&request, |updates| {
        let playback = Playback {
            changes: game.session.streams().broadcast.subscribe(),
            game,
            updates,
            speed: query.speed.map_or(1.0, |speed| speed.0),
            next: Some(Playhead { ply, since_move: 0 }),
            due: Instant::now(),
            earliest: Instant::now(),
            sent: None,
        };
        unfold(Some(playback), async |playback| {
            let mut playback = playback?;
            let Some(playhead) = playback.next else {
                return Some((Ok(finished()), None));
            };
            playback.wait().await?;
            Some((playback.show(playhead), Some(playback)))
        })
    })
}

struct Playback {
    game: OpenGame,
    changes: Subscription,
    updates: bool,
    speed: f64,
    /// Absent once the present board has been sent.
    next: Option<Playhead>,
    /// The sum of all waits so far, so that no delay carries over.
    due: Instant,
    earliest: Instant,
    sent: Option<Arc<Snapshot>>,
}

impl Playback {
    /// Gives nothing if the game's streams are closed meanwhile.
    async fn wait(&mut self) -> Option<()> {
        let until = self.due.max(self.earliest);
        let closed = async { while self.changes.next().await.is_some() {} };
        timeout_at(until, closed).await.is_err().then_some(())
    }

    fn show(&mut self, playhead: Playhead) -> sse::Event {
        self.next = None;
        self.earliest = Instant::now() + SHORTEST_FRAME;
        let (OpenGame { session, viewer }, base) = (&self.game, self.sent.take());
        let frame = session.playback_frame(viewer, playhead.ply, playhead.since_move, base)?;
        if frame.ply < frame.moves {
            let (next, wait) = playhead.next(frame.move_times);
            self.next = Some(next);
            self.due += Duration::from_millis(wait.unsigned_abs()).div_f64(self.speed);
        }
        let mut event = sse::event(&frame.fragment, frame.snapshot.digest);
        let id = format!("id: {}\n", frame.ply);
        event.bytes = [id.as_bytes(), &event.bytes].concat().into();
        self.sent = self.updates.then(|| Arc::new(frame.snapshot));
        Ok(Arc::new(event))
    }
}

/// Without it, a browser would take the end for a broken link and connect again.
fn finished() -> Arc<Rendering> {
    Arc::new(Rendering {
        bytes: Bytes::from_static(b"event: finished\ndata:\n\n"),
        ..Rendering::default()
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Playhead {
    ply: usize,
    since_move: Millis,
}

impl Playhead {
    /// The next move or the timer's next whole second, and the time until then.
    fn next(self, move_times: Option<Range<Millis>>) -> (Playhead, Millis) {
        let next_move = Playhead {
            ply: self.ply + 1,
            since_move: 0,
        };
        let Some(times) = move_times else {
            return (next_move, EVEN_PACE);
        };
        let to_move = (times.end - times.start).min(LONGEST_WAIT) - self.since_move;
        let to_second = 1000 - (times.start + self.since_move) % 1000;
        if to_move <= to_second {
            return (next_move, to_move.max(0));
        }
        let since_move = self.since_move + to_second;
        (Playhead { since_move, ..self }, to_second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The waits from one move to the next.
    fn waits(move_times: Option<Range<Millis>>) -> Vec<Millis> {
        let (ply, since_move) = (0, 0);
        let (mut playhead, mut waits) = (Playhead { ply, since_move }, Vec::new());
        while playhead.ply == 0 {
            let (next, wait) = playhead.next(move_times.clone());
            playhead = next;
            waits.push(wait);
        }
        waits
    }

    #[test]
    fn a_move_takes_its_real_time_with_a_frame_at_each_second() {
        assert_eq!(waits(Some(1200..1325)), [125]);
        assert_eq!(waits(Some(1200..3450)), [800, 1000, 450]);
        assert_eq!(waits(Some(1000..2000)), [1000]);
        assert_eq!(waits(Some(5..5)), [0]);
    }

    #[test]
    fn a_long_wait_is_shortened_and_untimed_moves_keep_an_even_pace() {
        assert_eq!(waits(Some(300..86_400_000)).iter().sum::<Millis>(), 10_000);
        assert_eq!(waits(None), [700]);
    }
}
