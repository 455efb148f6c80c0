//! Many players who press lights without pause, and keep account of which presses were answered.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::client::{Answer, Client};
use crate::server::eventually;

const PLAYERS_PER_GAME: usize = 4;
/// Each player goes round a share of the 14x14 cells, so the log shows whose press is whose.
const SHARE: usize = 49;

/// An unanswered press may be in the log or not.
struct Press {
    cell: usize,
    answered: bool,
}

#[derive(Default)]
struct Progress {
    answered: AtomicUsize,
    stop: AtomicBool,
}

pub struct Crowd {
    pub games: Vec<String>,
    progress: Arc<Progress>,
    players: Vec<JoinHandle<Vec<Press>>>,
}

impl Crowd {
    /// Every player uses these clients in turn.
    pub fn start(clients: &[Client], games: usize) -> Crowd {
        let start = |_| clients[0].start("lights", &[("size", "14")]);
        let games: Vec<String> = (0..games).map(start).collect();
        let progress = Arc::<Progress>::default();
        let players = (0..games.len() * PLAYERS_PER_GAME).map(|player| {
            let game = games[player / PLAYERS_PER_GAME].clone();
            let (clients, progress) = (clients.to_vec(), progress.clone());
            thread::spawn(move || play(&clients, &game, player % PLAYERS_PER_GAME, &progress))
        });
        Crowd {
            players: players.collect(),
            games,
            progress,
        }
    }

    pub fn wait_for_answers(&self, count: usize) {
        let goal = self.progress.answered.load(SeqCst) + count;
        eventually("the players' moves", || {
            assert!(!self.players.iter().any(JoinHandle::is_finished));
            (self.progress.answered.load(SeqCst) >= goal).then_some(())
        });
    }

    /// Stops, checks that each answered press is stored once and in order, and returns each
    /// game's count of presses. `query` runs SQL, and gives its rows as lines.
    pub fn check(mut self, query: impl Fn(&str) -> String) -> Vec<(String, usize)> {
        self.progress.stop.store(true, SeqCst);
        let players = self.players.drain(..).map(|player| player.join().unwrap());
        let presses: Vec<_> = players.collect();
        let check_game = |(game, players): (&String, &[Vec<Press>])| {
            let log = query(&format!(
                "SELECT body FROM changes JOIN games ON games.id = game
                 WHERE '/g/' || play_key = '{game}' AND changes.version > 1
                 ORDER BY changes.version"
            ));
            let cells: Vec<usize> = log.lines().map(pressed_cell).collect();
            for (share, presses) in players.iter().enumerate() {
                let own = cells.iter().copied().filter(|cell| cell / SHARE == share);
                assert!(
                    explains(presses, &Vec::from_iter(own)),
                    "a move was lost or repeated"
                );
            }
            (game.clone(), cells.len())
        };
        self.games
            .iter()
            .zip(presses.chunks(PLAYERS_PER_GAME))
            .map(check_game)
            .collect()
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.progress.stop.store(true, SeqCst);
    }
}

fn play(clients: &[Client], game: &str, share: usize, progress: &Progress) -> Vec<Press> {
    let mut presses = Vec::new();
    for client in clients.iter().cycle().skip(share) {
        if progress.stop.load(SeqCst) {
            break;
        }
        let cell = share * SHARE + presses.len() % SHARE;
        let request = client
            .request("POST", &format!("{game}/move"))
            .form(&[("cell", cell)]);
        let outcome = Answer::try_to(request).map(|answer| answer.status);
        let answered = matches!(outcome, Ok(303));
        assert!(matches!(outcome, Ok(303 | 503) | Err(_)), "{outcome:?}");
        if !outcome.is_err_and(|error| error.is_connect()) {
            presses.push(Press { cell, answered });
        }
        if answered {
            progress.answered.fetch_add(1, SeqCst);
        } else {
            // Leaves the processor to whatever is starting up.
            thread::sleep(Duration::from_millis(20));
        }
    }
    presses
}

/// The cell is the last number in a press's JSON.
fn pressed_cell(body: &str) -> usize {
    let mut numbers = body.rsplit(|letter: char| !letter.is_ascii_digit());
    numbers.find_map(|number| number.parse().ok()).unwrap()
}

/// Whether the log is these presses, less some of the unanswered ones.
fn explains(presses: &[Press], log: &[usize]) -> bool {
    let mut places = BTreeSet::from([0]);
    for press in presses {
        let stored = places
            .iter()
            .filter(|&&at| log.get(at) == Some(&press.cell));
        let lost = places.iter().filter(|_| !press.answered).copied();
        places = stored.map(|at| at + 1).chain(lost).collect();
    }
    places.contains(&log.len())
}

#[test]
fn the_account_notices_a_lost_or_repeated_press() {
    let presses =
        [(1, true), (2, false), (3, true)].map(|(cell, answered)| Press { cell, answered });
    assert!(explains(&presses, &[1, 2, 3]) && explains(&presses, &[1, 3]));
    for wrong in [&[1, 2][..], &[1, 1, 3], &[1, 2, 2, 3], &[3, 1]] {
        assert!(!explains(&presses, wrong));
    }
}
