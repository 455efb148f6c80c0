//! MBF, and the texts that pack a board into bits. A board that is read survives as MBF.

#![no_main]

use qipan_fuzz::games::mines::formats::{self, Import};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Import::Layout { layout, .. }) = formats::read(bytes, None) {
        let again = formats::read(&formats::mbf(&layout), None);
        assert_eq!(again, Ok(Import::from(layout)));
    }
});
