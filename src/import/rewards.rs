//! Gridworlds whose numbers are rewards, as in Berkeley's course.

use super::legend::Legend;
use super::plain::with_markers;
use super::symbol::Symbol;
use super::table::{Layout, Number, SymbolTable};
use crate::world::maze::{FLOOR, GOAL, HOLE, WALL};

const FLOORS: &str = " _.";

/// Whether the table's numbers are rewards, and not codes for wall and floor.
pub fn is_in(table: &SymbolTable) -> bool {
    let numbers = table.numbers();
    let has_penalty = numbers.iter().any(|number| number.value < 0.0);
    let are_codes = table.count("0") > 1 && table.count("1") > 1;
    if table.layout != Layout::Separated || numbers.iter().all(|number| number.value == 0.0) || are_codes {
        return false;
    }
    if table.has("#") || (table.has(FLOORS) && !table.has("0")) {
        let is_few = |number: &Number| number.count == 1 || number.value < 0.0;
        return table.has("#") || has_penalty || (numbers.iter().all(is_few) && !table.has("GE"));
    }
    let is_walled = |number: &Number| table.border().all(|symbol| symbol == number.symbol);
    let has_pit = numbers.iter().any(|number| number.value < -1.0 && !is_walled(number));
    let has_step_cost = step_cost(table).is_some_and(|cost| !is_walled(&cost)) && table.count("01") <= 1;
    let exits: Vec<_> = numbers.iter().filter(|number| number.value != 0.0).collect();
    let has_two_exits =
        matches!(exits[..], [bad, good] if bad.value < 0.0 && good.value > 0.0 && bad.count + good.count == 2);
    has_pit || has_step_cost || has_two_exits
}

/// The commonest number, if it is negative and nothing else could be floor. It is then the cost of a step.
fn step_cost(table: &SymbolTable) -> Option<Number> {
    let commonest = table.numbers().into_iter().max_by_key(|number| number.count)?;
    (commonest.value < 0.0 && !table.has(FLOORS) && table.count("0") <= 1).then_some(commonest)
}

/// The numbers themselves, which a gridworld keeps.
#[derive(Clone, Debug, Default)]
pub struct Rewards {
    /// In reading order.
    pub of_cells: Vec<Option<f64>>,
    pub of_step: f64,
}

impl Rewards {
    pub fn of(table: &SymbolTable) -> Self {
        // From the text, since 0.04 as an f32 is not 0.04 as an f64.
        let exact = |symbol: Symbol| symbol.number().and_then(|_| symbol.text().parse().ok());
        let width = table.width();
        let cells = table.rows.iter().flat_map(|row| (0..width).map(|x| exact(*row.symbols.get(x)?)));
        Self { of_cells: cells.collect(), of_step: step_cost(table).and_then(|cost| exact(cost.symbol)).unwrap_or(0.0) }
    }
}

/// `notes` is `None` if the numbers are kept.
pub fn legend(table: &SymbolTable, notes: Option<&mut Vec<String>>) -> Legend {
    if let Some(notes) = notes {
        notes.push(
            "The numbers were taken for rewards. Their sizes are lost: all goals pay alike, and holes pay 0. A gridworld would keep them."
                .into(),
        );
    }
    let numbers = table.numbers();
    let those = |is_wanted: fn(f32) -> bool| {
        numbers.iter().filter(move |number| is_wanted(number.value)).map(|number| number.symbol)
    };
    let cost = step_cost(table).map(|cost| cost.symbol);
    let is_zero_best = cost.is_some() && those(|value| value > 0.0).next().is_none() && !table.has("G");
    let floors = FLOORS.chars().filter(|&floor| floor != ' ' || table.has(" "));
    let legend = Legend::default().with(['#'], WALL).with(floors, FLOOR).guessing("XW".chars(), WALL);
    with_markers(legend, table)
        .guessing(cost, FLOOR)
        .guessing(['0'], if is_zero_best { GOAL } else { FLOOR })
        .guessing(those(|value| value > 0.0), GOAL)
        .guessing(those(|value| value < 0.0), HOLE)
}
