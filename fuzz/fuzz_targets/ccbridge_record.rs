//! A CCBridge record. The magic is written over an input, so real files serve as seeds.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rest = bytes.get(16..).unwrap_or_default();
    qipan_fuzz::check_records(&[b"CCBridge Record\0", rest].concat());
});
