//! The Minesweeper figures: `cargo bench --bench mines [-- PART [GAMES]]`.
//!
//! The parts are `no-guess`, `chances`, `limits` and `hints`; without one, all of them run.

mod chances;
mod hints;
mod limits;
mod no_guess;
mod support;

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let part = args.next();
    let games = args
        .next()
        .map_or(2000, |n| n.parse().expect("GAMES is a number"));
    let parts: [(&str, &dyn Fn()); 4] = [
        ("no-guess", &no_guess::run),
        ("chances", &chances::run),
        ("limits", &limits::run),
        ("hints", &|| hints::run(games)),
    ];
    for (name, run) in parts {
        if part.as_ref().is_none_or(|part| part == name) {
            println!("\n== {name}");
            run();
        }
    }
}
