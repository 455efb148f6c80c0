//! Lessons, puzzles and homework.

mod homework;
mod lessons;
mod puzzles;

use qipan::games::xiangqi::Position;
use qipan::games::xiangqi::puzzle::Task;

use crate::client::{Answer, Client};

/// Red mates in two: `b5b8 e8e9 a7a9`, or in another way.
const TWO_ROOKS: &str = "9/4k4/R8/8p/1R7/9/9/9/9/3K5 w";

/// Plays the mate that is on the board, from its start.
fn solve(player: &Client, game: &str) -> Answer {
    let mut board = player.get(game);
    while board.data("status") == "playing" {
        let task = Task::find_mate(&Position::from_fen(board.data("fen")).unwrap()).unwrap();
        board = player.type_move(game, &task.lines[0][0].to_string()).ok();
    }
    assert_eq!(board.data("status"), "solved");
    board
}
