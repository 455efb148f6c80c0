//! Reading lines of bounded length from another program.

use std::io::{self, BufRead, Read};

/// Room for the moves of any game, and a bound on what a runaway writer can cost.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// One line in any encoding, or `None` at the end. Of an overlong line, only the start is consumed.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, LineTooLong>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    Ok(match length as u64 {
        0 => None,
        MAX_LINE_BYTES if !line.ends_with(b"\n") => Some(Err(LineTooLong)),
        _ => Some(Ok(String::from_utf8_lossy(&line).trim().to_owned())),
    })
}

pub struct LineTooLong;
