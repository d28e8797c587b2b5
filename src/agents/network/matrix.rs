//! A table of numbers, and the product of two.

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub columns: usize,
    /// Row by row.
    pub numbers: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, numbers: vec![0.0; rows * columns] }
    }

    pub fn of_rows(columns: usize, rows: impl ExactSizeIterator<Item = impl AsRef<[f32]>>) -> Self {
        let mut numbers = Vec::with_capacity(rows.len() * columns);
        rows.for_each(|row| numbers.extend_from_slice(row.as_ref()));
        Self { columns, numbers }
    }

    pub fn height(&self) -> usize {
        self.numbers.len() / self.columns
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.numbers.chunks_exact(self.columns)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.numbers.chunks_exact_mut(self.columns)
    }

    pub fn transposed(&self) -> Self {
        let mut transposed = Self::zeros(self.columns, self.height());
        for (column, turned) in transposed.rows_mut().enumerate() {
            turned.iter_mut().zip(self.rows()).for_each(|(number, row)| *number = row[column]);
        }
        transposed
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.height(), other.columns);
        for (sums, factors) in product.rows_mut().zip(self.rows()) {
            let done = other.weigh_rows::<32>(factors, sums, 0);
            let done = other.weigh_rows::<8>(factors, sums, done);
            other.weigh_rows::<1>(factors, sums, done);
        }
        product
    }

    /// Adds up the rows, each times its factor, from the column `first` on. It takes `WIDTH` columns at once, which the
    /// compiler keeps in vector registers, and returns the first column that is left. No width changes a sum's order.
    #[inline(always)]
    fn weigh_rows<const WIDTH: usize>(&self, factors: &[f32], sums: &mut [f32], mut first: usize) -> usize {
        while first + WIDTH <= self.columns {
            let mut block = [0.0; WIDTH];
            for (row, factor) in self.numbers.chunks_exact(self.columns).zip(factors) {
                block.iter_mut().zip(&row[first..first + WIDTH]).for_each(|(sum, number)| *sum += factor * number);
            }
            sums[first..first + WIDTH].copy_from_slice(&block);
            first += WIDTH;
        }
        first
    }
}
