use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::contests::heat::{Entrant, Readings, Stage};
use crate::contests::puzzle::Terms;
use crate::games::{Decision, Game, Millis, Now, RunStatus, Seats, SolverJob, Standing};
use crate::sessions::{Player, PlayerId};

struct Table {
    race: Race,
    progress: Vec<f64>,
    now: Now,
}

fn guest() -> Player {
    PlayerId::for_new_account().into()
}

impl Table {
    fn of(people: usize) -> Table {
        let terms = Terms::Lights {
            rows: 3,
            cols: 3,
            variant: Default::default(),
        };
        let race = Race::start(Setup {
            terms,
            limit: 60_000,
            host: Entrant::new(&guest(), "Ann".into()),
        });
        let mut table = Table {
            race,
            progress: Vec::new(),
            now: Now::default(),
        };
        (1..people).for_each(|_| table.act(Action::Join(guest(), String::new())).unwrap());
        table
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let rng = &mut StdRng::seed_from_u64(1);
        match self
            .race
            .decide(&self.progress, HOST, action, self.now, rng)?
        {
            Decision::Nothing => {}
            Decision::Work(job) => self.act(job.run(rng))?,
            Decision::Effect(effect) => {
                effect
                    .events
                    .into_iter()
                    .for_each(|event| self.race.evolve(event, 0));
                self.progress = effect.ui_state.unwrap_or(self.progress.clone());
            }
        }
        Ok(())
    }

    fn read(&mut self, heat: usize, is_final: bool, runs: &[(RunStatus, f64, Millis)]) {
        let standings = runs.iter().map(|&(status, progress, time)| Standing {
            status,
            progress,
            time,
        });
        self.act(Action::Read(Readings {
            heat,
            standings: standings.enumerate().collect(),
            is_final,
        }))
        .unwrap();
    }

    fn stage(&self) -> Stage {
        self.race.heats.last().unwrap().stage
    }

    fn scores(&self) -> Vec<usize> {
        self.race
            .entrants
            .iter()
            .map(|it| self.race.score(it))
            .collect()
    }
}

#[test]
fn finishers_rank_by_time_and_the_rest_by_progress_and_equals_share_a_place() {
    use RunStatus::*;
    let mut table = Table::of(5);
    table.act(Action::Start).unwrap();
    let mut runs = [
        (Lost, 0.5, 1),
        (Won, 1.0, 900),
        (Playing, 0.6, 2),
        (Won, 1.0, 800),
        (Won, 1.0, 900),
    ];
    table.read(1, false, &runs);
    let ranking = table.race.heats[0].ranking(&table.progress);
    let places = Vec::from_iter(ranking.iter().map(|it| (it.lane, it.place)));
    assert_eq!(places, [(3, 1), (1, 2), (4, 2), (2, 4), (0, 5)]);
    assert_eq!(
        (table.stage(), table.scores()),
        (Stage::Running, vec![0; 5])
    );

    runs[2].0 = Lost;
    table.read(1, false, &runs);
    assert_eq!(table.stage(), Stage::Closed);
    // A second server tells the same.
    for _ in 0..2 {
        table.read(1, true, &runs);
        assert_eq!(
            (table.stage(), table.scores()),
            (Stage::Settled, vec![0, 2, 0, 4, 2])
        );
    }
    table.act(Action::Start).unwrap();
    table.read(1, true, &runs);
    assert!(
        table.race.heats[1]
            .lanes
            .iter()
            .all(|lane| lane.is_playing())
    );
}

#[test]
fn the_time_limit_runs_from_the_end_of_the_countdown() {
    let mut table = Table::of(2);
    table.act(Action::Start).unwrap();
    let is_overdue = |uptime| {
        table
            .race
            .overdue(Now {
                uptime,
                ..table.now
            })
            .is_some()
    };
    assert_eq!([62_999, 63_000].map(is_overdue), [false, true]);
}

#[test]
fn each_refusal_has_its_cause() {
    let mut table = Table::of(1);
    assert_eq!(table.act(Action::Start), Err(Refusal::Alone));
    assert_eq!(
        table.act(Action::Join(guest(), "ＡＮＮ".into())),
        Err(Refusal::NameTaken)
    );
    let mut table = Table::of(50);
    assert_eq!(
        table.act(Action::Join(guest(), String::new())),
        Err(Refusal::Full { most: 50 })
    );
    assert_eq!(table.act(Action::Dealt(0, None)), Err(Refusal::NoBoard));
    for action in [Action::Start, Action::End] {
        let decided = table.race.decide(
            &Vec::new(),
            Seats::NONE,
            action,
            table.now,
            &mut rand::rng(),
        );
        assert_eq!(decided.err(), Some(Refusal::NotHost));
    }
    for heat in 1..=100 {
        table.act(Action::Start).unwrap();
        table.act(Action::Start).unwrap();
        assert_eq!(
            table.act(Action::Join(guest(), String::new())),
            Err(Refusal::Running)
        );
        table.act(Action::End).unwrap();
        table.read(heat, true, &[]);
    }
    assert_eq!(
        table.act(Action::Start),
        Err(Refusal::LastHeat { most: 100 })
    );
}
