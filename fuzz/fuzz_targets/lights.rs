//! Lights Out. A puzzle that is read survives its export, and its solution wins.

#![no_main]

use qipan_fuzz::games::lights::{Variant, read, solve, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((mut board, variant)) = read(bytes, Variant::default()) else {
        return;
    };
    let again = read(write(&board, variant).as_bytes(), Variant::default());
    assert_eq!(again, Ok((board.clone(), variant)));
    if let Some(solution) = solve(&board, variant) {
        for cell in solution.presses {
            board.press(cell, variant);
        }
        assert!(board.is_solved(variant));
    }
});
