//! A gzip body made of pieces that were each compressed alone.
//!
//! Streams can then share a piece, and need no compressor each, which would cost four times the
//! memory of all the rest.

use std::cell::RefCell;

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptEncoding, Encoding, Header};
use actix_web::web::Bytes;
use flate2::{Compress, Compression, Crc, FlushCompress};

pub const HEADER: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\xff";
const LAST_BLOCK: &[u8] = b"\x03\0";
/// Up to here, even the fast level leaves an update under 3 kB.
const MOST_FOR_FAST: usize = 7_000;

pub fn is_accepted(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    let accepted = AcceptEncoding::parse(request).ok();
    accepted.and_then(|it| it.negotiate(offered.iter())) == Some(Encoding::gzip())
}

pub fn deflate(piece: &[u8]) -> Bytes {
    thread_local! {
        static FAST: RefCell<Compress> = Compress::new(Compression::fast(), false).into();
        static TIGHT: RefCell<Compress> = Compress::new(Compression::default(), false).into();
    }
    // With this much room, one call takes all of the piece and cannot fail.
    let mut deflated = Vec::with_capacity(piece.len() + piece.len() / 8 + 64);
    let compressor = if piece.len() <= MOST_FOR_FAST {
        &FAST
    } else {
        &TIGHT
    };
    compressor.with_borrow_mut(|compressor| {
        compressor.reset();
        let _ = compressor.compress_vec(piece, &mut deflated, FlushCompress::Sync);
    });
    deflated.into()
}

/// `crc` has been given every piece.
pub fn trailer(crc: &Crc) -> Vec<u8> {
    [
        LAST_BLOCK,
        &crc.sum().to_le_bytes(),
        &crc.amount().to_le_bytes(),
    ]
    .concat()
}

/// A body of one piece.
pub fn whole(body: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(body);
    [HEADER, &deflate(body), &trailer(&crc)].concat()
}
