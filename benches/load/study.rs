//! What a step and an edit in a study cost, in a small tree and in a large one.

use crate::connection::post;
use crate::figures::{Round, median, ratio};
use crate::rounds;
use crate::server::Server;

const ROUNDS: usize = 5;
const REQUESTS: usize = 600;
const HTMX: &str = "hx-request: true\r\n";

/// Four plies of a main line, to be repeated: alone, and with six more moves in variations.
const LINE: &str = "h0g2+h9g7+g2h0+g7h9+";
const FORKS: &str = "h0g2+(a0a1+a9a8+(i9i8)+a1a2)+(b0c2)+h9g7+(b9c7)+g2h0+g7h9+";

pub async fn run() {
    let server = Server::start(&[]);
    println!("Trees of 100 and 15,000 moves     CPU µs      ratio       bytes    ratio");
    for (shape, piece, moves) in [("one line", LINE, 4), ("many forks", FORKS, 10)] {
        let small = Study::start(&server, piece, 100 / moves).await;
        let large = Study::start(&server, piece, 15_000 / moves).await;
        for (name, forms) in [
            ("a step", &["go=next", "go=previous", "go=down"][..]),
            ("an edit", &["comment=A", "mark=1", "comment=B", "unmark=1"]),
        ] {
            let (mut in_small, mut in_large) = (Vec::new(), Vec::new());
            for _ in 0..ROUNDS {
                in_small.push(small.send(&server, forms).await);
                in_large.push(large.send(&server, forms).await);
            }
            print!("{:<26}", format!("{shape}, {name}"));
            for figure in [Round::cpu_micros, Round::body_bytes] {
                let [small, large] = [&in_small, &in_large].map(|it| median(it.iter().map(figure)));
                let ratio = ratio(&in_large, &in_small, figure);
                print!("{small:>8.0}{large:>8.0}{ratio:>7.2}");
            }
            println!();
        }
    }
}

struct Study {
    /// Where the page posts to, halfway along the main line.
    address: String,
}

impl Study {
    async fn start(server: &Server, piece: &str, repeats: usize) -> Study {
        let form = format!("text={}", piece.repeat(repeats));
        let mut connection = server.connect().await;
        let answer = connection.ask(&post("/xiangqi/study", "", &form)).await;
        let path = answer.header("location").unwrap();
        let address = format!("{path}/move?chapter=1&node={}", 2 * repeats);
        Study { address }
    }

    async fn send(&self, server: &Server, forms: &[&str]) -> Round {
        let request = |form| post(&self.address, HTMX, &format!("{form}&in_place=on"));
        let requests = forms.iter().cycle().take(REQUESTS).map(request);
        rounds::send(server, vec![requests.collect()]).await
    }
}
