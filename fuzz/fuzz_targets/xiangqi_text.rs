//! PGN, move lists, DhtmlXQ and the other texts.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| qipan_fuzz::check_records(bytes));
