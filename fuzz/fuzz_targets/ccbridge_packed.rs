//! An old CCBridge library. An input is tried as its content, and as its packed form.

#![no_main]

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

const HEADER: &[u8; 16] = b"CCBridge\x15\0\0\0\0\0\0\0";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = [&HEADER[..], &(bytes.len() as u32).to_le_bytes()].concat();
    let mut encoder = ZlibEncoder::new(start, Compression::none());
    encoder.write_all(bytes).unwrap();
    qipan_fuzz::check_records(&encoder.finish().unwrap());
    qipan_fuzz::check_records(&[HEADER, bytes].concat());
});
