//! AVF, EVF, RMV, MVF and RAWVF, each reached from its own seeds. A replay that is read survives
//! being stored, and is an ended game that can be analysed.

#![no_main]

use qipan_fuzz::games::mines::{Analysis, Mines, Setup, formats};
use qipan_fuzz::games::{Game, Now, Seats};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Ok(replay)) = formats::read_replay(bytes, &mut rand::rng()) else {
        return;
    };
    let setup = Setup::Replay(replay);
    let stored = serde_json::to_string(&setup).unwrap();
    assert_eq!(serde_json::from_str::<Setup>(&stored).unwrap(), setup);
    let (game, ui_state) = (Mines::start(setup), Default::default());
    let view = game.view(&ui_state, Seats::NONE, None, Now::default());
    let outcome = view.outcome.expect("it has ended");
    let moves = Analysis::of(&outcome).moves();
    assert_eq!(moves.iter().map(|it| it.took).sum::<i64>(), outcome.time);
});
