//! Reading a binary file from its start to its end.

/// Reads on from `at`. Each method gives `None`, and stays put, if too few bytes are left.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.rest().get(..length)?;
        self.at += length;
        Some(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    /// Four bytes, the lowest first.
    pub fn number(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize)
    }

    /// A number, and then that many bytes.
    pub fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    /// That many bytes, at most four, the highest first.
    pub fn big_endian(&mut self, bytes: usize) -> Option<usize> {
        let bytes = self.take(bytes)?.iter();
        Some(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Such a number, and then that many bytes.
    pub fn sized(&mut self, length_bytes: usize) -> Option<&'a [u8]> {
        let length = self.big_endian(length_bytes)?;
        self.take(length)
    }

    /// The bytes before the next `end`, which is passed too.
    pub fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let length = self.rest().iter().position(|&byte| byte == end)?;
        self.take(length + 1)?.get(..length)
    }
}
