//! Telling which format a table of symbols is in.

use super::format::Format;
use super::rewards;
use super::table::{Layout, SymbolTable};

impl Format {
    /// The format of a table that has no header. `is_code` is whether it was written as a literal in a program.
    pub(super) fn of(table: &SymbolTable, is_code: bool) -> Self {
        let is_mostly = |symbols| 2 * table.count(symbols) > table.count_filled();
        let is_only = |symbols| table.count(symbols) == table.count_filled();
        let has = |symbols| table.has(symbols);
        let numbers: usize = table.numbers().iter().map(|number| number.count).sum();
        if table.layout == Layout::Pairs {
            Self::MiniGrid
        } else if is_only("OXCT") && has("O") && has("C") && table.count("X") <= 1 {
            Self::CliffWalking
        } else if is_only("#OIRT") && has("O") && has("I") {
            Self::Rlberry
        } else if has("%") && table.count("%") >= table.count("#") && (has("P") || !has("SA")) {
            Self::Pacman
        } else if is_mostly("SFHG") && table.count("FH") > table.count("01#.O ") {
            Self::FrozenLake
        } else if has("01")
            && is_only("01RGC")
            && (has("RC") || (is_code && table.border().all(|symbol| symbol.is_in("1"))))
            || has("O") && is_only("#OG") && has("#")
        {
            Self::PointMaze
        } else if rewards::is_in(table) {
            Self::Rewards
        } else if numbers > 0 && 2 * (numbers + table.count("SGEFAB")) > table.count_filled() {
            Self::Matrix
        } else {
            Self::Plain
        }
    }
}
