//! The lessons. Each row of `lessons.tsv` is a step, whose answer is `any` for any legal move, `mate`
//! and a line, or lines parted by `|`. Their words are in the language files, under their ids.

use std::sync::LazyLock;

use super::task::{Task, read_line};
use crate::games::xiangqi::Position;

pub struct Lesson {
    pub id: &'static str,
    pub tasks: Vec<Task>,
}

pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let rows = include_str!("lessons.tsv").lines().skip(1);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('\t'))));
    let lesson = |steps: &[Vec<&'static str>]| Lesson {
        id: steps[0][0],
        tasks: steps
            .iter()
            .map(|row| step(row[1], row[2]).expect("a test reads every step"))
            .collect(),
    };
    rows.chunk_by(|one, next| one[0] == next[0])
        .map(lesson)
        .collect()
});

fn step(fen: &str, answer: &str) -> Option<Task> {
    if let Some(line) = answer.strip_prefix("mate ") {
        return Task::read_mate(fen, line);
    }
    let start = Position::from_fen(fen).ok()?;
    let lines = match answer {
        "any" => start.legal_moves().into_iter().map(|mv| vec![mv]).collect(),
        lines => lines.split('|').map(read_line).collect::<Option<_>>()?,
    };
    Some(Task::following(&start, lines))
}

impl Lesson {
    pub fn find(id: &str) -> Option<&'static Lesson> {
        LESSONS.iter().find(|it| it.id == id)
    }

    pub fn next(&self) -> Option<&'static Lesson> {
        LESSONS.iter().skip_while(|it| it.id != self.id).nth(1)
    }
}
