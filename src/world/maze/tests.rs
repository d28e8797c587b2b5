use proptest::prelude::*;

use super::generate::{PATTERNS, Recipe};
use super::paint::Shape;
use super::*;
use crate::{Experiment, testing};

fn generated(pattern: &str, [width, height, corridor]: [usize; 3], seed: u32) -> MazeGrid {
    Recipe { pattern: pattern.into(), width, height, corridor, seed }.maze_grid().unwrap()
}

fn open_sides(maze_grid: &MazeGrid, place: usize) -> usize {
    maze_grid.beside(place).filter(|&next| maze_grid.letters[next] != WALL).count()
}

fn is_valid(maze_grid: &MazeGrid) -> bool {
    maze_grid.places_of(START).len() == 1 && maze_grid.letters.contains(&GOAL)
}

proptest! {
    #![proptest_config(testing::cases(400))]
    #[test]
    fn a_generated_maze_is_walled_joined_and_nowhere_narrower_than_its_corridors(
        pattern in 0..PATTERNS.len(),
        (corridor, across, down, seed) in (1_usize..5, 0_usize..40, 0_usize..40, any::<u32>()),
    ) {
        let size = [2 * corridor + 3 + across, 2 * corridor + 3 + down, corridor];
        let maze_grid = generated(PATTERNS[pattern].name, size, seed);
        prop_assert!([maze_grid.width, maze_grid.height] == size[..2] && is_valid(&maze_grid) && maze_grid == generated(PATTERNS[pattern].name, size, seed));
        prop_assert!(maze_grid.border().into_iter().all(|place| maze_grid.letters[place] == WALL));
        // A block as wide as a corridor can slide to every part of the floor.
        let block = |[x, y]: Cell| (0..corridor * corridor).map(move |at| [x + (at % corridor) as i32, y + (at / corridor) as i32]);
        let fits = |x, y| block([x as i32, y as i32]).all(|cell| maze_grid.at(cell).is_some_and(is_passable));
        let pieces = MazeGrid::from_fn(maze_grid.width, maze_grid.height, |x, y| if fits(x, y) { FLOOR } else { WALL }).unwrap().pieces(is_passable);
        let swept: std::collections::BTreeSet<_> = pieces[0].iter().flat_map(|&place| block(maze_grid.cell(place))).collect();
        prop_assert_eq!((pieces.len(), swept.len()), (1, maze_grid.letters.len() - maze_grid.places_of(WALL).len()));
        prop_assert!(Experiment::of_maze_grid(&maze_grid, None).unwrap().horizon() > maze_grid.steps_to_goal().unwrap() as usize);
    }

    #[test]
    fn a_perfect_maze_is_a_tree_a_spiral_a_path_and_a_braid_has_no_dead_end((width, height, seed) in (5_usize..40, 5_usize..40, any::<u32>())) {
        let sides = |pattern| {
            let maze_grid = generated(pattern, [width, height, 1], seed);
            maze_grid.pieces(is_passable)[0].iter().map(|&place| open_sides(&maze_grid, place)).collect::<Vec<_>>()
        };
        let [perfect, spiral, braided] = ["perfect", "spiral", "braided"].map(sides);
        prop_assert_eq!(perfect.iter().sum::<usize>(), 2 * (perfect.len() - 1));
        prop_assert!(spiral.len() == perfect.len() && spiral.iter().all(|&open| open <= 2) && braided.iter().all(|&open| open >= 2));
    }

    #[test]
    fn no_edit_loses_the_start_or_the_last_goal(
        rows in testing::any_rows(),
        edits in prop::collection::vec((0..6, [-3..12, -3..12], [-3..12, -3..12], prop::sample::select(b"#.GI".to_vec()), 1_u32..4), 12),
    ) {
        let mut maze_grid = MazeGrid::from_rows(&rows);
        for (kind, from, to, letter, brush) in edits {
            match kind {
                0..3 => maze_grid.draw([Shape::Line, Shape::Box, Shape::Fill][kind as usize], from, to, letter, brush),
                3 => _ = maze_grid.carry(maze_grid.cell(maze_grid.places_of(if letter == GOAL { GOAL } else { START })[0]), to),
                4 => maze_grid.clear(),
                _ => maze_grid = maze_grid.resized(from[0].max(1) as usize, to[0].max(2) as usize).unwrap(),
            }
            prop_assert!(is_valid(&maze_grid), "{:?}", maze_grid.rows());
        }
    }

    #[test]
    fn a_line_joins_its_ends_side_by_side_and_stays_near_the_straight_one(from in [0..30, 0..30], to in [0..30, 0..30]) {
        let mut maze_grid = MazeGrid::from_fn(30, 30, |_, _| FLOOR).unwrap();
        maze_grid.draw(Shape::Line, from, to, WALL, 1);
        let pieces = maze_grid.pieces(|letter| letter == WALL);
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        prop_assert!(pieces.len() == 1 && pieces[0].len() as i32 == across.abs() + down.abs() + 1 && maze_grid.at(to) == Some(WALL));
        let is_near = |[x, y]: Cell| ((x - from[0]) * down - (y - from[1]) * across).pow(2) <= across * across + down * down;
        prop_assert!(pieces[0].iter().all(|&place| is_near(maze_grid.cell(place))));
    }
}

#[test]
fn a_box_of_wall_is_hollow_a_fill_stays_inside_it_and_resizing_moves_the_outer_wall() {
    let mut maze_grid = MazeGrid::from_rows(&["#######", "#S....#", "#.....#", "#.....#", "#....G#", "#######"]);
    maze_grid.draw(Shape::Box, [4, 3], [2, 1], WALL, 1);
    maze_grid.draw(Shape::Fill, [0, 0], [1, 4], b'I', 1);
    assert_eq!(maze_grid.rows(), ["#######", "#S###I#", "#I#.#I#", "#I###I#", "#IIIIG#", "#######"]);
    assert_eq!(maze_grid.resized(8, 4).unwrap().rows(), ["########", "#S###I.#", "#I#.#IG#", "########"]);
    assert!(maze_grid.resized(513, 4).unwrap_err().to_string().contains("512 × 512"));
}

#[test]
fn seeds_matter_and_the_largest_size_works() {
    for pattern in PATTERNS {
        assert!(
            (2..9).any(|seed| generated(pattern.name, [21, 15, 1], seed) != generated(pattern.name, [21, 15, 1], 1))
        );
        assert!(generated(pattern.name, [512, 512, 1], 1).steps_to_goal().unwrap() > 500, "{}", pattern.name);
    }
}
