//! XQF. The first two bytes of an input are replaced, so real files serve as seeds.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_records(&[b"XQ", bytes.get(2..).unwrap_or_default()].concat());
});
