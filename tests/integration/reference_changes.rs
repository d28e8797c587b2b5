//! A wall dropped, and a shortcut opened, in each of the 16 reference mazes of `tests/reference`.

use std::collections::VecDeque;
use std::process::Command;

use rayon::prelude::*;
use serde_json::{Value, json};
use sightline::{Experiment, Report, Run, Step};

use crate::reference::{family, reference_file, with_agent};

type Rows = Vec<Vec<u8>>;

/// Metric-E³ has halted by then, and UCRL-FA has settled.
const SETTLED: [(&str, usize); 2] = [("metric-e3", 10), ("ucrl-fa", 1000)];

fn experiment(document: &Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

fn rows_of(maze: &Value) -> Rows {
    maze["world"]["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect()
}

fn written(rows: &Rows) -> Value {
    rows.iter().map(|row| String::from_utf8_lossy(row)).collect()
}

fn optimum_in(maze: &Value, rows: &Rows) -> f64 {
    let mut document = with_agent(maze, json!({"kind": "random"}));
    document["world"]["rows"] = written(rows);
    experiment(&document).optimum().lower
}

fn steps_of(document: &Value) -> Vec<Step> {
    let mut run = Run::new(&experiment(document));
    std::iter::from_fn(|| run.step().unwrap()).collect()
}

/// Metric-E³ earns the optimum in these mazes, so its last episode is a best path.
fn best_path(maze: &Value) -> Vec<Step> {
    let mut document = with_agent(maze, json!({}));
    document["episodes"] = 10.into();
    steps_of(&document).into_iter().filter(|step| step.episode == 10).collect()
}

fn changed(maze: &Value, agent: Value, [before, after]: [usize; 2], rows: &Rows) -> Value {
    let mut document = with_agent(maze, agent);
    document["episodes"] = (before + after).into();
    document["changes"] = json!([{"episode": before + 1, "world": {"rows": written(rows)}}]);
    document
}

/// Each return after the change, as a share of the new optimum.
fn shares(document: &Value) -> Vec<f64> {
    let Report { returns, optima, .. } = Run::new(&experiment(document)).finish().unwrap();
    let before = document["changes"][0]["episode"].as_u64().unwrap() as usize - 1;
    returns.iter().zip(optima.unwrap()).skip(before).map(|(earned, best)| earned / best).collect()
}

/// The maze with a bar of up to three cells across the best path: the longest first, and those nearest to its middle.
fn with_each_bar(maze: &Value) -> Vec<Rows> {
    let rows = rows_of(maze);
    let mut way: Vec<_> = best_path(maze).into_iter().take_while(|step| step.reward == 0.0).collect();
    let middle = way.len() / 2;
    way.sort_by_key(|step| step.step.abs_diff(middle));

    let bar = |step: &Step, offsets: &[isize]| {
        let [column, row] = [step.state[0] as usize, step.state[1] as usize];
        let goes_across = (step.next[0] - step.state[0]).abs() > (step.next[1] - step.state[1]).abs();
        let mut walled = rows.clone();
        for &offset in offsets {
            let [across, down] = if goes_across { [0, offset] } else { [offset, 0] };
            let letter = &mut walled[row.saturating_add_signed(down)][column.saturating_add_signed(across)];
            *letter = if *letter == b'.' { b'#' } else { *letter };
        }
        (rows[row][column] == b'.').then_some(walled)
    };
    let lengths: [&[isize]; 4] = [&[-1, 0, 1], &[0, 1], &[-1, 0], &[0]];
    lengths.into_iter().flat_map(|offsets| way.iter().filter_map(|step| bar(step, offsets))).collect()
}

fn with_wall(maze: &Value) -> Rows {
    let least = optimum_in(maze, &rows_of(maze)) / 2.0;
    with_each_bar(maze).into_iter().find(|walled| optimum_in(maze, walled) >= least).unwrap()
}

fn with_rows(maze: &Value, rows: &Rows) -> Value {
    let mut maze = maze.clone();
    maze["world"]["rows"] = written(rows);
    maze
}

/// The sensor tells where a move leads from anywhere within α, which is two cells. A move adds one more.
fn is_out_of_sight((column, row): (usize, usize), path: &[Step]) -> bool {
    let gap = |at: f64, cell: usize| (at - at.clamp(cell as f64, cell as f64 + 1.0)).abs();
    path.iter().all(|step| gap(step.state[0], column).hypot(gap(step.state[1], row)) > 3.0)
}

fn inner_cells(rows: &Rows) -> impl Iterator<Item = (usize, usize)> {
    (1..rows.len() - 1).flat_map(|row| (1..rows[0].len() - 1).map(move |column| (column, row)))
}

fn cells_to_goal(rows: &Rows) -> Option<usize> {
    let mut rows = rows.clone();
    let start =
        rows.iter().enumerate().find_map(|(row, line)| Some((line.iter().position(|&letter| letter == b'S')?, row)));
    let mut queue = VecDeque::from([(start.unwrap(), 0)]);
    loop {
        let ((column, row), cells) = queue.pop_front()?;
        match std::mem::replace(&mut rows[row][column], b'#') {
            b'G' => return Some(cells),
            b'#' => {}
            _ => queue.extend(
                [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]
                    .map(|cell| (cell, cells + 1)),
            ),
        }
    }
}

/// The maze itself, and then with a straight wall right across it that has a door at one end.
fn with_each_partition(rows: &Rows) -> Vec<Rows> {
    let (width, height) = (rows[0].len(), rows.len());
    let columns = (2..width - 2).map(|column| (1..height - 1).map(|row| (column, row)).collect::<Vec<_>>());
    let lines = columns.chain((2..height - 2).map(|row| (1..width - 1).map(|column| (column, row)).collect()));
    let walled = |cells: &[(usize, usize)]| {
        let mut walled = rows.clone();
        cells.iter().filter(|cell| rows[cell.1][cell.0] == b'.').for_each(|cell| walled[cell.1][cell.0] = b'#');
        walled
    };
    let partitioned = lines.flat_map(|line| [walled(&line[1..]), walled(&line[..line.len() - 1])]);
    [rows.clone()].into_iter().chain(partitioned).filter(|rows| cells_to_goal(rows).is_some()).collect()
}

/// A maze before and after one wall cell opens, out of sight of the best path, and raises the optimum by over a twentieth.
fn around_shortcut(maze: &Value) -> Option<[Rows; 2]> {
    with_each_partition(&rows_of(maze)).into_iter().find_map(|closed| {
        let path = best_path(&with_rows(maze, &closed));
        let gaps = inner_cells(&closed).filter(|&cell| closed[cell.1][cell.0] == b'#' && is_out_of_sight(cell, &path));
        let opened = gaps.map(|(column, row)| {
            let mut opened = closed.clone();
            opened[row][column] = b'.';
            opened
        });
        let opened =
            opened.min_by_key(cells_to_goal).filter(|opened| cells_to_goal(opened) < cells_to_goal(&closed))?;
        let old = optimum_in(maze, &closed);
        (old > 0.0 && optimum_in(maze, &opened) > 1.05 * old).then_some([closed, opened])
    })
}

/// The referee knows no changes, so each phase is put to it as a run of its own.
fn referee_accepts_each_phase(document: &Value) {
    let before = document["changes"][0]["episode"].as_u64().unwrap() as usize - 1;
    let (earlier, later): (Vec<_>, Vec<_>) = steps_of(document).into_iter().partition(|step| step.episode <= before);
    for (steps, rows) in [(earlier, &document["world"]["rows"]), (later, &document["changes"][0]["world"]["rows"])] {
        let mut phase = with_agent(document, json!({"kind": "random"}));
        phase["world"]["rows"] = rows.clone();
        phase["episodes"] = (steps.len() / document["horizon"].as_u64().unwrap() as usize).into();
        let folder = tempfile::tempdir().unwrap();
        let files = ["experiment.json", "trace.jsonl"].map(|name| folder.path().join(name));
        std::fs::write(&files[0], experiment(&phase).to_json()).unwrap();
        std::fs::write(&files[1], steps.iter().map(|step| json!(step).to_string() + "\n").collect::<String>()).unwrap();
        let mut referee = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
        let verdict = referee.arg(reference_file("referee.py")).arg("trace").args(files).output().unwrap();
        assert!(verdict.status.success(), "{document}: {}", String::from_utf8_lossy(&verdict.stderr));
    }
}

#[test]
#[ignore = "slow"]
fn both_agents_recover_from_a_wall_across_the_best_path() {
    let recover = |maze: Value| {
        let walled = with_wall(&maze);
        for (kind, _) in SETTLED {
            referee_accepts_each_phase(&changed(&maze, json!({"kind": kind}), [10, 10], &walled));
        }
        let explorer = shares(&changed(&maze, json!({}), [10, 15], &walled));
        let optimist = shares(&changed(&maze, json!({"kind": "ucrl-fa"}), [1000, 1000], &walled));
        let unsettled = explorer.iter().rposition(|&share| share < 0.95).map_or(0, |last| last + 1);
        (unsettled, explorer[14], optimist[999])
    };
    let found: Vec<_> = family()
        .step_by(crate::reference::stride_when_slow())
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(recover)
        .collect();
    let mean = found.iter().map(|maze| maze.2).sum::<f64>() / found.len() as f64;
    println!("After a wall: Metric-E³'s episodes under 95% and last share, and UCRL-FA's: {found:.3?}, mean {mean:.4}");
    assert!(found.iter().all(|maze| maze.0 < 15) && mean >= 0.85);
}

#[test]
#[ignore = "slow"]
fn a_shortcut_out_of_sight_is_found_only_with_forget() {
    let best_shares = |maze: Value| {
        let [closed, opened] = around_shortcut(&maze)?;
        let maze = with_rows(&maze, &closed);
        let old = optimum_in(&maze, &rows_of(&maze)) / optimum_in(&maze, &opened);
        let best = |agent, episodes| shares(&changed(&maze, agent, episodes, &opened)).into_iter().fold(0.0, f64::max);
        let [explorer, optimist] = SETTLED.map(|(kind, episodes)| best(json!({"kind": kind}), [episodes; 2]));
        Some([old, explorer, optimist, best(json!({"forget": 10}), [10, 40])])
    };
    let found: Vec<_> = family().collect::<Vec<_>>().into_par_iter().filter_map(best_shares).collect();
    println!(
        "With a shortcut: the old optimum, and the best of Metric-E³, UCRL-FA and forgetting, as shares: {found:.3?}"
    );
    assert!(found.len() >= 3);
    for [old, explorer, optimist, forgetful] in found {
        assert!(explorer.max(optimist) < old + 1e-9 && forgetful > 0.95);
    }
}
