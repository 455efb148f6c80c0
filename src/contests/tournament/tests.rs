//! Seeded events with random results and withdrawals, checked by the rules and by brute force.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::xiangqi::Side;
use crate::games::{Decision, Game, Now, SolverJob};

struct Evening {
    tournament: Tournament,
    rng: StdRng,
}

impl Evening {
    fn new(system: System, players: usize, seed: u64) -> Evening {
        let setup = Setup {
            name: String::new(),
            system,
            time: None,
            rated: false,
            pause: None,
            first_move: 1,
        };
        let mut evening = Evening {
            tournament: Tournament::start(setup),
            rng: StdRng::seed_from_u64(seed),
        };
        (0..players).for_each(|_| evening.enter());
        evening
    }

    fn send(&mut self, action: Action) -> Result<(), Refusal> {
        match self
            .tournament
            .decide(&(), ORGANISER, action, Now::default(), &mut self.rng)?
        {
            Decision::Nothing => {}
            Decision::Effect(effect) => effect
                .events
                .into_iter()
                .for_each(|event| self.tournament.evolve(event, 0)),
            Decision::Work(job) => {
                let paired = job.run(&mut self.rng);
                return self.send(paired);
            }
        }
        Ok(())
    }

    fn order(&mut self, order: Order) {
        self.send(Action::Organise(order)).unwrap();
    }

    fn enter(&mut self) {
        self.order(Order::Enter(self.tournament.entrants.len().to_string()));
    }

    fn come_and_go(&mut self) {
        for _ in 0..self
            .rng
            .random_range(0..=1 + self.tournament.entrants.len() / 20)
        {
            let entrant = self.rng.random_range(0..self.tournament.entrants.len());
            let attendance = [Attendance::Present, Attendance::Withdrawn]
                .choose(&mut self.rng)
                .copied();
            self.order(Order::Attendance(entrant, attendance.unwrap()));
        }
        if self.rng.random_bool(0.2) {
            self.enter();
        }
    }

    fn type_results(&mut self) {
        let round = self.tournament.rounds.len() - 1;
        for board in 0..self.tournament.boards().len() {
            let result = *BoardResult::ALL[..3].choose(&mut self.rng).unwrap();
            self.order(Order::Result {
                round,
                board,
                result,
            });
        }
    }

    fn present(&self) -> Vec<Standing> {
        let mut records = self.tournament.records();
        records.retain(|it| self.tournament.entrants[it.entrant].attendance == Attendance::Present);
        records
    }
}

fn sides(player: &Standing) -> Vec<Side> {
    player.opponents().map(|(_, side)| side).collect()
}

fn imbalance(sides: &[Side]) -> usize {
    (2 * sides.iter().filter(|&&side| side == Side::Red).count()).abs_diff(sides.len())
}

fn breaks_colour_rules(player: &Standing, next: Side) -> bool {
    let (before, after) = (sides(player), [sides(player), vec![next]].concat());
    after.ends_with(&[next; 3]) || imbalance(&after) > imbalance(&before).max(2)
}

fn may_meet(one: &Standing, other: &Standing) -> bool {
    one.opponents()
        .all(|(opponent, _)| opponent != other.entrant)
}

fn has_had_bye(player: &Standing) -> bool {
    player.turns.iter().any(|turn| matches!(turn, Turn::Bye(_)))
}

/// What is wrong with a pairing, the worst first: broken colour rules, the points of whoever has the bye,
/// the gaps in score, and colours that do not alternate or even out.
type Faults = [usize; 4];

fn faults_of_board(red: &Standing, black: &Standing) -> Faults {
    let both = [(red, Side::Red), (black, Side::Black)];
    let unwanted = |&(player, side): &(&Standing, Side)| {
        let (before, after) = (sides(player), [sides(player), vec![side]].concat());
        usize::from(before.last() == Some(&side))
            + usize::from(imbalance(&after) > imbalance(&before).max(1))
    };
    let broken = both
        .iter()
        .filter(|(player, side)| breaks_colour_rules(player, *side))
        .count();
    [
        broken,
        0,
        red.points.0.abs_diff(black.points.0).pow(2),
        both.iter().map(unwanted).sum(),
    ]
}

fn sum(one: Faults, other: Faults) -> Faults {
    [0, 1, 2, 3].map(|n| one[n] + other[n])
}

/// Tries every pairing.
fn least_faults(players: &[&Standing]) -> Option<Faults> {
    let [first, rest @ ..] = players else {
        return Some([0; 4]);
    };
    let with_bye = (players.len() % 2 == 1 && !has_had_bye(first))
        .then(|| least_faults(rest))
        .flatten();
    let with_bye = with_bye.map(|faults| sum(faults, [0, first.points.0, 0, 0]));
    let paired = (0..rest.len())
        .filter(|&n| may_meet(first, rest[n]))
        .filter_map(|n| {
            let own = faults_of_board(first, rest[n]).min(faults_of_board(rest[n], first));
            Some(sum(
                own,
                least_faults(&[&rest[..n], &rest[n + 1..]].concat())?,
            ))
        });
    paired.chain(with_bye).min()
}

/// Returns how it finished.
fn play_swiss(players: usize, rounds: usize, seed: u64) -> Finish {
    let mut evening = Evening::new(System::Swiss { rounds }, players, seed);
    while evening.tournament.finish.is_none() {
        if !evening.tournament.rounds.is_empty() {
            evening.come_and_go();
        }
        let (before, present) = (evening.tournament.records(), evening.present());
        let best = (present.len() <= 10).then(|| least_faults(&Vec::from_iter(&present)));
        evening.order(Order::Start);
        if let Some(finish) = evening.tournament.finish {
            assert!(
                present.len() < 2 || best == Some(None),
                "{finish:?} with seed {seed}"
            );
            break;
        }
        let round = evening.tournament.rounds.last().unwrap();
        let mut paired = Vec::from_iter(
            round
                .boards
                .iter()
                .flat_map(|it| it.entrants)
                .chain(round.byes.clone()),
        );
        paired.sort_unstable();
        assert!(paired.iter().eq(present.iter().map(|it| &it.entrant)));
        assert!(round.byes.len() <= 1 && round.byes.iter().all(|&it| !has_had_bye(&before[it])));
        let mut faults = [
            0,
            round.byes.iter().map(|&it| before[it].points.0).sum(),
            0,
            0,
        ];
        for [red, black] in round
            .boards
            .iter()
            .map(|it| it.entrants.map(|it| &before[it]))
        {
            assert!(may_meet(red, black));
            faults = sum(faults, faults_of_board(red, black));
        }
        match best.map(Option::unwrap) {
            Some(best @ [0, ..]) => assert_eq!(faults, best, "seed {seed}"),
            Some(best) => assert_eq!(faults[0], best[0], "seed {seed}"),
            None => assert!(faults[0] == 0 || present.len() < 4 * rounds, "seed {seed}"),
        }
        evening.type_results();
    }
    evening.tournament.finish.unwrap()
}

#[test]
fn a_small_swiss_is_paired_as_well_as_brute_force_can() {
    let finishes =
        Vec::from_iter((0..240).map(|seed| play_swiss(2 + seed % 7, 3 + seed % 5, seed as u64)));
    for finish in [
        Finish::AllRoundsPlayed,
        Finish::NoPairing,
        Finish::TooFewPlayers,
    ] {
        assert!(finishes.contains(&finish), "{finish:?}");
    }
}

#[test]
fn a_large_swiss_keeps_the_rules() {
    for (players, rounds) in [(24, 9), (41, 7), (64, 11), (117, 9), (200, 9)] {
        assert_eq!(
            play_swiss(players, rounds, players as u64),
            Finish::AllRoundsPlayed
        );
    }
}

#[test]
fn in_a_round_robin_all_meet_once_with_balanced_colours() {
    for players in (2..=21).chain([64, 200]) {
        let mut evening = Evening::new(System::RoundRobin, players, 0);
        while evening.tournament.finish.is_none() {
            evening.order(Order::Start);
            evening.type_results();
        }
        assert_eq!(evening.tournament.rounds.len(), (players - 1) | 1);
        assert_all_have_met(&evening);
        for player in evening.present() {
            assert!(
                !sides(&player).windows(3).any(|run| run == [run[0]; 3]),
                "{players} players"
            );
        }
    }
}

fn assert_all_have_met(evening: &Evening) {
    let all = evening.tournament.records();
    for player in &all {
        let mut met = Vec::from_iter(
            player
                .opponents()
                .map(|(opponent, _)| opponent)
                .chain([player.entrant]),
        );
        met.sort_unstable();
        assert!(met.into_iter().eq(0..all.len()));
        assert!(imbalance(&sides(player)) <= 1);
    }
    assert_eq!(
        all.iter().map(|it| it.points.0).sum::<usize>(),
        2 * all.len() * (all.len() - 1)
    );
}

#[test]
fn those_who_come_late_or_return_to_a_round_robin_meet_everyone() {
    for seed in 0..40 {
        let mut evening = Evening::new(System::RoundRobin, 8 + seed % 9, seed as u64);
        for _ in 0..3 {
            evening.come_and_go();
            evening.order(Order::Start);
            evening.type_results();
        }
        (0..evening.tournament.entrants.len())
            .for_each(|it| evening.order(Order::Attendance(it, Attendance::Present)));
        while evening.tournament.finish.is_none() {
            evening.order(Order::Start);
            evening.type_results();
        }
        assert_all_have_met(&evening);
        assert!(evening.tournament.rounds.len() <= evening.tournament.entrants.len() + 5);
    }
}

#[test]
fn ties_go_by_buchholz_and_then_by_sonneborn_berger() {
    use BoardResult::{BlackWins, Draw, RedWins};
    let mut evening = Evening::new(System::Swiss { rounds: 3 }, 5, 0);
    let rounds = [
        ([(0, 1, RedWins), (2, 3, Draw)], 4),
        ([(4, 0, Draw), (1, 2, BlackWins)], 3),
    ];
    for (round, (games, bye)) in rounds.into_iter().enumerate() {
        let boards = games.iter().map(|&(red, black, _)| event::Pairing {
            entrants: [red, black],
            keys: None,
        });
        evening.tournament.evolve(
            event::Event::Paired(event::Pairings {
                boards: boards.collect(),
                byes: vec![bye],
            }),
            0,
        );
        for (board, (.., result)) in games.into_iter().enumerate() {
            evening.order(Order::Result {
                round,
                board,
                result,
            });
        }
    }
    let line = |it: &Standing| {
        format!(
            "{}. {}: {} {} {}",
            it.place, it.entrant, it.points, it.buchholz, it.sonneborn_berger
        )
    };
    let lines = |evening: &Evening| Vec::from_iter(evening.tournament.standings().iter().map(line));
    let level = [
        "1. 0: 1.5 1.5 0.75",
        "1. 2: 1.5 1.5 0.75",
        "1. 3: 1.5 1.5 0.75",
        "1. 4: 1.5 1.5 0.75",
        "5. 1: 0 3 0",
    ];
    assert_eq!(lines(&evening), level);
    evening.order(Order::Result {
        round: 0,
        board: 0,
        result: BlackWins,
    });
    let corrected = [
        "1. 2: 1.5 2.5 1.75",
        "2. 3: 1.5 1.5 0.75",
        "3. 4: 1.5 0.5 0.25",
        "4. 1: 1 2 0.5",
        "5. 0: 0.5 2.5 0.75",
    ];
    assert_eq!(lines(&evening), corrected);
}

#[test]
fn a_pairing_is_made_again_if_somebody_came_meanwhile_and_is_never_used_twice() {
    let mut evening = Evening::new(System::Swiss { rounds: 3 }, 3, 0);
    let paired = job::PairingJob::of(&evening.tournament).run(&mut evening.rng);
    evening.enter();
    for _ in 0..2 {
        evening.send(paired.clone()).unwrap();
        assert_eq!(
            (
                evening.tournament.rounds.len(),
                evening.tournament.boards().len()
            ),
            (1, 2)
        );
        evening.type_results();
    }
}
