// The mazes that the benchmarks run in.

export const WALL = {
  rows: [
    "############",
    "#.....#....#",
    "#.S...#..G.#",
    ...Array(6).fill("#.....#....#"),
    "#..........#",
    "#..........#",
    "############",
  ],
  goal_radius: 2,
};

/** Rooms of 16 × 16 cells with a door in each wall, and the goal in the far corner. */
export function largeMaze(size = 512) {
  const letter = (/** @type {number} */ x, /** @type {number} */ y) => {
    if (x === y && (x === 2 || x === size - 3)) return x === 2 ? "S" : "G";
    const isDoor = [x, y].some((along) => along % 16 >= 6 && along % 16 < 10);
    return [x, y].some((along) => along === 0 || along === size - 1 || (along % 16 === 0 && !isDoor)) ? "#" : ".";
  };
  return {
    rows: Array.from({ length: size }, (_, y) => Array.from({ length: size }, (__, x) => letter(x, y)).join("")),
  };
}

/** RiverSwim, for a program that takes tables. Action 0 is left, and 1 is right. */
export const RIVER_TABLES = {
  transitions: [
    [
      [1, 0, 0, 0, 0, 0],
      [0.4, 0.6, 0, 0, 0, 0],
    ],
    [
      [1, 0, 0, 0, 0, 0],
      [0.05, 0.6, 0.35, 0, 0, 0],
    ],
    [
      [0, 1, 0, 0, 0, 0],
      [0, 0.05, 0.6, 0.35, 0, 0],
    ],
    [
      [0, 0, 1, 0, 0, 0],
      [0, 0, 0.05, 0.6, 0.35, 0],
    ],
    [
      [0, 0, 0, 1, 0, 0],
      [0, 0, 0, 0.05, 0.6, 0.35],
    ],
    [
      [0, 0, 0, 0, 1, 0],
      [0, 0, 0, 0, 0.4, 0.6],
    ],
  ],
  rewards: [
    [0.005, 0],
    [0, 0],
    [0, 0],
    [0, 0],
    [0, 0],
    [0, 1],
  ],
};
