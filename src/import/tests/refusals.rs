//! Files that are no mazes, and guesses that would spoil one.

use super::texts::{read, read_with};
use crate::import::{Format, Options, Source, parse_legend};

/// Each text must be refused with these words, also as Windows saves it.
#[track_caller]
pub fn check_refused(words: &str, texts: &[&str]) {
    let saved =
        texts.iter().flat_map(|text| [(*text).to_owned(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))]);
    let found = saved.map(|text| (read_with(&text, &Options::default()).map(|imported| imported.rows()), text));
    let wrong: Vec<_> = found.filter(|(found, _)| !found.as_ref().is_err_and(|error| error.contains(words))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_mdp_in_no_readable_form_is_named_and_refused() {
    check_refused(
        "seems to be an MDP",
        &[
            "0,0,0,0.25,1\n0,0,1,0.75,0\n0,1,1,1,3\n1,0,0,1,0\n1,1,0,0.5,2\n1,1,1,0.5,-1",
            "0 0 1 0\n0 1 0 1\n1 0 2 0\n1 1 0 1\n2 0 2 9\n2 1 0 1",
            "3 4\n0 1 0.4\n0 2 0.6\n1 1 1\n2 0 1",
            "2\n2\n1 3\n0 -2\n4 0\n0 1\n0.75 0.25\n0.5 0.5\n1 0\n0.125 0.875\n0.9",
            "0,5;0,5\n0,25;0,75",
            "1/3 1/3 1/3\n0 1/2 1/2\n0 0 1",
            "0 1 0\n0 0 1\n0 0 1\n1 0 0\n1 0 0\n0 1 0",
            "P = np.array([[[0.6, 0.4], [0, 1]], [[1, 0], [0.3, 0.7]]])\nR = np.array([[5, 10], [-1, 2]])",
            r#"{"states": ["A", "B"], "actions": ["L", "R"], "T": [["A", "L", "B", 1], ["B", "R", "A", 1]]}"#,
            r#"{"transitions": [[[1, 0], [0, 1]], [[0, 1], [1, 0]]], "rewards": [[0, 1], [1, 0]]}"#,
            "s1 5 (a1 s1 0.25) (a1 s2 0.75) (a2 s2 1)\ns2 -1 (a1 s1 1) (a2 s1 0.5) (a2 s2 0.5)",
        ],
    );
}

#[test]
fn a_bandit_that_is_no_list_of_means_is_named_and_refused() {
    let pulls: String = (0..40).map(|pull| format!("{},{},{}\n", pull % 2, pull % 3 / 2, pull % 5 / 4)).collect();
    check_refused(
        "seems to be a bandit",
        &[
            "3\n1.5 1\n-0.5 1\n2.25 2",
            "1,0.5,1\n2,0.75,1",
            "arm,reward\n0,1\n1,0\n0,0\n1,1",
            "Ad 1,Ad 2,Ad 3\n1,0,0\n0,0,1\n0,0,0",
            &pulls,
        ],
    );
    check_refused("a table of figures", &["3,-2,8,-2\n-2,5,6,4", "1.25,0.5,-0.75\n0.3,2.1,0.9\n-1.1,0.6,1.7"]);
}

#[test]
fn a_maze_among_such_words_and_numbers_is_still_read() {
    for (text, rows) in [
        ("gamma = 0.9\nslip = 0.2\nactions = 4\nstates = 6\nmaze = [[0, 1, 0], [0, 0, 0]]", "S#G ..."),
        ("States and actions, week 2.5\nS.#\n..G", "S.# ..G"),
        ("[[' ', 0.5, 0.25], ['S', ' ', -0.75]]", ".GG S.H"),
        ("-0.04 -0.04 1\n-0.04 nan -1\n-0.04 -0.04 -0.04", "..G .#H ..S"),
        ("[['#', -9, -9, -9, '#'], [1, 'S', ' ', ' ', 10], ['#', -9, -9, -9, '#']]", "#HHH# GS..G #HHH#"),
        ("LLLL\nS..G\nLLLL", "HHHH S..G HHHH"),
        ("2,0,0,3", "S..G"),
    ] {
        assert_eq!(read(text).rows().join(" "), rows, "{text}");
    }
    let as_matrix = Options { format: Some(Format::Matrix), ..Options::default() };
    assert_eq!(read_with("Ad 1,Ad 2,Ad 3\n0,1,0\n0,0,0", &as_matrix).unwrap().rows(), ["S#G", "..."]);
}

#[test]
fn a_guess_that_loses_the_floor_is_refused_until_the_legend_is_given() {
    for (text, shown, legend, rows) in [
        ("XXXXX\nXSLLX\nXLXLX\nXLLGX", "hole L", "L=floor", "##### #S..# #.#.# #..G#"),
        ("#####\n#CCC#\n#####", "hole C", "C=floor", "##### #S.G# #####"),
        ("SPP#\n#PPP\n##PG", "hole P", "P=floor", "S..# #... ##.G"),
        ("0 1 1 3\n0 1 1 3\n0 1 0 0\n0 2 0 0", "wall 1", "0=wall,1=floor,2=start,3=goal", "#..G #..G #.## #S##"),
        ("1,1,1,3\n1,1,1,3\n1,1,0,0\n2,2,0,0", "wall 1", "0=wall,1=floor,2=start,3=goal", "...G ...G ..## S.##"),
        (".....\n.SXX.\n.XXG.\n.....", "wall X", "X=floor,.=wall", "##### #S..# #..G# #####"),
        ("..XXG\n.XX..\nSX...", "wall X", "X=floor,.=wall", "##..G #..## S.###"),
        ("1 1 1 0\n0 0 1 0\n0 1 1 0\n0 1 0 0", "wall 1", "0=wall,1=floor", "S..# ##.# #..# #G##"),
    ] {
        check_refused(shown, &[text]);
        assert!(Source::text(text).unwrap().preview(&Options::default()).unwrap().doubt.is_some(), "{text}");
        let options = Options { legend: parse_legend(legend).unwrap(), ..Options::default() };
        assert_eq!(read_with(text, &options).unwrap().rows().join(" "), rows);
    }
    let confirmed = Options { legend: parse_legend("X=wall").unwrap(), ..Options::default() };
    assert_eq!(read_with("..XXG\n.XX..\nSX...", &confirmed).unwrap().rows(), ["..##G", ".##..", "S#..."]);
}

#[test]
fn a_bit_mask_of_walls_is_refused() {
    check_refused(
        "bit mask",
        &[
            "6 10 12\n5 2 13\n3 8 1",
            "9,5,1,3\n10,13,2,10\n8,3,14,10\n14,12,7,14",
            "[[6, 12, 4, 4], [5, 3, 11, 13], [7, 10, 8, 5], [1, 2, 10, 9]]",
            "9513\nAD2A\n83EA\nEC7E",
        ],
    );
}
