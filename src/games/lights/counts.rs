//! A number for each cell, modulo 2 or 3, packed so that 64 cells are added at once.

#[derive(Clone)]
pub struct Counts {
    modulus: usize,
    /// For each 64 cells, a bit for those that hold 1, and one for those that hold 2.
    words: Vec<[u64; 2]>,
}

impl Counts {
    pub fn new(
        cells: usize,
        modulus: usize,
        counts: impl IntoIterator<Item = (usize, usize)>,
    ) -> Counts {
        let mut words = vec![[0; 2]; cells.div_ceil(64)];
        for (cell, count) in counts {
            if let Some(plane) = (count % modulus).checked_sub(1) {
                words[cell / 64][plane] |= 1 << (cell % 64);
            }
        }
        Counts { modulus, words }
    }

    pub fn get(&self, cell: usize) -> usize {
        let [one, two] = self.words[cell / 64].map(|word| word >> (cell % 64) & 1);
        (one + 2 * two) as usize
    }

    /// The first cell that does not hold 0.
    pub fn first(&self) -> Option<usize> {
        let either = self.words.iter().map(|[ones, twos]| ones | twos);
        let (index, word) = either.enumerate().find(|&(_, word)| word != 0)?;
        Some(64 * index + word.trailing_zeros() as usize)
    }

    pub fn sum(&self) -> usize {
        let sum = |[ones, twos]: &[u64; 2]| (ones.count_ones() + 2 * twos.count_ones()) as usize;
        self.words.iter().map(sum).sum()
    }

    pub fn add(&mut self, other: &Counts) {
        for (word, &[b1, b2]) in self.words.iter_mut().zip(&other.words) {
            let [a1, a2] = *word;
            *word = if self.modulus == 2 {
                [a1 ^ b1, 0]
            } else {
                let differ = (a1 | b2) ^ (a2 | b1);
                [(a2 | b2) ^ differ, (a1 | b1) ^ differ]
            };
        }
    }
}
