//! One memory budget for every table that grows during a run.
//!
//! Sizes are counted as a 64-bit machine has them, so that a run stops at the same step on every platform.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::support::error::{Result, refuse};
use crate::support::text;

/// The bytes that one run's tables may hold. Past it, the run stops and keeps its results.
pub const MEMORY_BUDGET: u64 = 1_400_000_000;

/// A table that can grow large, as the message of a stopped run describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Purpose {
    /// Such as "the run's cover".
    pub name: &'static str,
    /// What makes it smaller, such as "a larger radius".
    pub remedy: &'static str,
}

/// The budget of one run. Clones share it.
#[derive(Clone, Default)]
pub struct Budget(Rc<Ledger>);

#[derive(Default)]
struct Ledger {
    /// `None` for [`MEMORY_BUDGET`].
    limit: Cell<Option<u64>>,
    total: Cell<u64>,
    by_table: RefCell<Vec<(Purpose, u64)>>,
}

impl Budget {
    /// Starts counting one table. Its bytes are given back when the account is dropped.
    pub fn account(&self, table: Purpose) -> Account {
        let mut by_table = self.0.by_table.borrow_mut();
        let place = by_table.iter().position(|entry| entry.0 == table).unwrap_or_else(|| {
            by_table.push((table, 0));
            by_table.len() - 1
        });
        Account { budget: self.clone(), place, bytes: Cell::new(0) }
    }

    pub(crate) fn used(&self) -> u64 {
        self.0.total.get()
    }

    pub(crate) fn limit_to(&self, bytes: u64) {
        self.0.limit.set(Some(bytes));
    }

    /// Fails once the tables together are too large, and names the largest.
    pub fn check(&self) -> Result<()> {
        let limit = self.0.limit.get().unwrap_or(MEMORY_BUDGET);
        if self.0.total.get() <= limit {
            return Ok(());
        }
        let by_table = self.0.by_table.borrow();
        let (Purpose { name, remedy }, _) =
            by_table.iter().max_by_key(|entry| entry.1).expect("a table holds the bytes");
        let megabytes = text::short(limit as f64 / 1e6);
        refuse!("The run would outgrow its memory budget of {megabytes} MB. The largest table is {name}. Try {remedy}.")
    }
}

/// One table's part of a [`Budget`].
pub struct Account {
    budget: Budget,
    place: usize,
    bytes: Cell<u64>,
}

impl Account {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.get()
    }

    /// Records the table's size. The run checks the budget after every step.
    pub fn set(&self, bytes: u64) {
        let before = self.bytes.replace(bytes);
        if before != bytes {
            let ledger = &self.budget.0;
            ledger.total.set(ledger.total.get() - before + bytes);
            let of_table = &mut ledger.by_table.borrow_mut()[self.place].1;
            *of_table = *of_table - before + bytes;
        }
    }

    /// Records the size that the table is about to have, and fails if the budget has no room for it.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        self.set(bytes);
        self.budget.check()
    }
}

impl Clone for Account {
    fn clone(&self) -> Self {
        let copy = Self { budget: self.budget.clone(), place: self.place, bytes: Cell::new(0) };
        copy.set(self.bytes.get());
        copy
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// The bytes of a list that doubles as it grows, with room for one more item.
pub fn list(length: usize, item_bytes: u64) -> u64 {
    (length as u64 + 1).next_power_of_two() * item_bytes
}

/// The bytes of a hash map, which holds its old table and its new one while it grows.
pub fn map(length: usize, entry_bytes: u64) -> u64 {
    ((length as u64 + 1) * 8).div_ceil(7).next_power_of_two() * (entry_bytes + 1) * 3 / 2
}

/// An upper bound on the bytes of many short lists. Each has room for at least four items, and doubles as it grows.
pub fn short_lists(lists: usize, items: usize, item_bytes: u64) -> u64 {
    lists as u64 * 16 + (2 * lists as u64 + 2 * items as u64) * item_bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    const COVER: Purpose = Purpose { name: "the cover", remedy: "a larger radius" };
    const PLAN: Purpose = Purpose { name: "the plan", remedy: "fewer bins" };

    #[test]
    fn tables_share_one_budget_and_the_largest_is_named() {
        let budget = Budget::default();
        budget.limit_to(10_000_000);
        let cover = budget.account(COVER);
        let plan = budget.account(PLAN);
        cover.set(4_000_000);
        assert!(plan.reserve(3_500_000).is_ok());

        let second_plan = plan.clone();
        let message =
            "The run would outgrow its memory budget of 10 MB. The largest table is the plan. Try fewer bins.";
        assert_eq!(budget.check().unwrap_err().to_string(), message);
        drop(second_plan);
        assert!(budget.check().is_ok());
        assert!(cover.reserve(7_000_000).unwrap_err().to_string().contains("the cover"));
    }
}
