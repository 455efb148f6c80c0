//! A CCBridge library. An input is its capacity, and then all from its index on.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (capacity, rest) = bytes.split_at(bytes.len().min(4));
    let mut file = b"CCBridgeLibrary\0".to_vec();
    file.resize(60, 0);
    file.extend(capacity);
    file.resize(66_624, 0);
    file.extend(rest);
    qipan_fuzz::check_records(&file);
});
