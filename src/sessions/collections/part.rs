//! Some games of a file, as the file has them, packed into one change of a log.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use sha2::{Digest, Sha256};

use crate::sessions::log;
use crate::store::StoreError;

/// A part is full at either. Reading all its games is one job, so it must be short.
const MOST_BYTES: usize = 256 * 1024;
const MOST_GAMES: usize = 1_000;

pub struct Part {
    pub games: usize,
    pub(super) body: String,
    pub(super) digest: [u8; 32],
}

impl Part {
    /// Takes a part's worth of games, if there are any left.
    pub fn pack<E: From<StoreError>>(
        mut next_game: impl FnMut() -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Option<Part>, E> {
        let (mut plain, mut count) = (Vec::new(), 0);
        while count < MOST_GAMES
            && plain.len() < MOST_BYTES
            && let Some(game) = next_game()?
        {
            plain.extend((game.len() as u32).to_le_bytes());
            plain.extend(game);
            count += 1;
        }
        if count == 0 {
            return Ok(None);
        }
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(2));
        let packed = packer.write_all(&plain).and_then(|()| packer.finish());
        let body = log::write_body(BASE64_STANDARD.encode(packed.map_err(damaged)?))?;
        Ok(Some(Part {
            games: count,
            digest: Sha256::digest(&body).into(),
            body,
        }))
    }
}

pub(super) fn unpack(body: &str) -> Result<Vec<Vec<u8>>, StoreError> {
    let packed = BASE64_STANDARD.decode(log::read_body::<&str>(body)?.entries);
    let mut plain = Vec::new();
    let unpacked = ZlibDecoder::new(&packed.map_err(damaged)?[..]).read_to_end(&mut plain);
    unpacked.map_err(damaged)?;
    let (mut games, mut rest) = (Vec::new(), &plain[..]);
    while let Some((length, after)) = rest.split_first_chunk() {
        let game = after.split_at_checked(u32::from_le_bytes(*length) as usize);
        let (game, after) = game.ok_or_else(|| damaged("a game is cut off"))?;
        games.push(game.to_vec());
        rest = after;
    }
    Ok(games)
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
