//! What courses and libraries print, and the legend that corrects a guess.

use proptest::prelude::*;

use super::texts::{read, read_with};
use crate::import::{Format, Options, parse_legend};
use crate::testing;

fn rows_by(text: &str, legend: &str) -> Result<String, String> {
    let legend = parse_legend(legend).map_err(|error| error.to_string())?;
    read_with(text, &Options { legend, ..Options::default() }).map(|imported| imported.rows().join(" "))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let found = |text| read_with(text, &Options::default()).map(|imported| imported.rows().join(" "));
    let wrong: Vec<_> = (cases.iter().map(|&(text, wanted)| (text, wanted, found(text))))
        .filter(|(_, wanted, found)| found.as_deref() != Ok(wanted))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_row_as_wide_as_the_others_is_neither_dropped_nor_shifted() {
    check(&[
        (".....\nSCCCG", "..... SHHHG"),
        ("sllkg\n.....\n.....", "SHH.G ..... ....."),
        ("S....\n.LCK.\n....G", "S.... .HH.. ....G"),
        ("S  #\n    \n#  G", "S..# .... #..G"),
        ("['  S ',\n '    ',\n ' #G ']", "..S. .... .#G."),
        ("  ###\n  #S#\n###.#\n#G..#\n#####", "..### ..#S# ###.# #G..# #####"),
        ("[[0,1,2,3],[0,0,0,0]]", ".#SG ...."),
        ("0,1,2\n0,1,0\n0,0,0", "S#G .#. ..."),
        ("FFFF\nSCCG", ".... SHHG"),
        ("  0123\n0 S..#\n1 .#.G", "S..# .#.G"),
        ("S   \n    G", "S.... ....G"),
    ]);
}

#[test]
fn the_layouts_of_courses_are_known() {
    check(&[
        ("o  o  o  o\nx  C  C  T\n", ".... SHHG"),
        ("  (Left)\nSFFFFFFF\nFFFHFFFG", "S....... ...H...G"),
        ("+-----+\n|R: |G|\n| : : |\n| | : |\n+-----+", "####### #S..#G# #.....# #.#...# #######"),
        ("g = [[' ', '#', 10],\n ['S', ' ', -100]]", ".#G S.H"),
        ("[[' ',' ',' '],[8,'S',10],[-50,-50,-50]]", "... GSG HHH"),
        ("[['#','#',+1],['S',' ',' ']]", "##G S.."),
        ("grid: \"\"\"\n  _  _   1\n  _  #  -1\n  S  _   _\n\"\"\"", "..G .#H S.."),
        ("[[0,0,1],[0,None,-1],[0,0,0]]", "..G .#H ..S"),
        ("-1,-1,-1,-1\nS,-100,-100,0", ".... SHHG"),
        ("-0.04 -0.04 1\n-0.04 nan -1\nS -0.04 -0.04", "..G .#H S.."),
        ("layout = \"\"\"\nIOO # OOr\nOOO O OTO\nOOO # OOR\n\"\"\"", "S..#..G .....H. ...#..G"),
        ("layout = \"\"\"\n|  X G |\n|      |\n|S X   |\n\"\"\"", "..#.G. ...... S.#..."),
        ("|   |\n|S G|", "... S.G"),
        ("    WGWGWG\n    WGVVWG\nWGWGWGLYWG\nWGGGVRKYWG\nWGWGWGWGWG", "..### ..#S# ###.# #GH.# #####"),
        ("W W T O\nO H O O\nA O O W", "##G. .H.. S..#"),
        ("+---+---+---+\n| S |   | X |\n+---+---+---+\n|   |   | G |\n+---+---+---+", "S.# ..G"),
        ("[['start', 'empty', 'wall'], ['pit', 'empty', 'goal']]", "S.# H.G"),
        ("start,free,wall\nwall,free,goal", "S.# #.G"),
    ]);
}

#[test]
fn numpy_pandas_and_r_print_tables() {
    let maze = "S#G .#. ...";
    check(&[
        ("array([[0., 1., 0.],\n       [0., 1., 0.],\n       [0., 0., 0.]], dtype=float32)", maze),
        ("[[False  True False]\n [False  True False]\n [False False False]]", maze),
        ("[['S' '#' 'G']\n [' ' '#' ' ']\n [' ' ' ' ' ']]", maze),
        ("[[b'S' b'F']\n [b'H' b'G']]", "S. HG"),
        ("[[np.int64(0), np.int64(1)], [np.int64(0), np.int64(0)]]", "S# .G"),
        ("0.0e+00 -1.0e+00 0.0e+00\n0.0e+00 -1.0e+00 0.0e+00\n-0.0e+00 0.0e+00 0.0e+00", maze),
        ("   0  1  2\n0  0  1  0\n1  0  1  0\n2  0  0  0", maze),
        ("   0  1  2\n0  S  #  G\n1     #   \n2         ", maze),
        ("   0  1  \\\n0  0  1   \n1  0  1   \n2  0  0   \n\n   2  \n0  0  \n1  0  \n2  0  ", maze),
        ("     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    1    0\n[3,]    0    0    0", maze),
        ("> m\n     [,1] [,2]\n[1,] \"S\"  \"#\" \n[2,] \" \"  \"G\" ", "S# .G"),
        ("   0  1  2 \n0   S  #  G\n1      #   \n2   #      ", "S#G .#. #.."),
        ("  V1 V2 V3\n1  0  1  0\n2  0  1  0\n3  0  0  0", maze),
        ("\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 1 0\n\"3\" 0 0 0", maze),
        ("m <- matrix(c(0, 1, 0,\n  0, 1, 0,\n  0, 0, 0), nrow = 3, byrow = TRUE)", maze),
        ("left,middle,right\n0,1,0\n0,1,0\n0,0,0", maze),
    ]);
}

#[test]
fn any_number_is_one_cell() {
    check(&[
        ("0,100,0\n0,100,-1\n0,0,0", "S#. .## ..G"),
        ("\"0\",\"100\",\"0\"\n\"0\",\"100\",\"0\"\n\"0\",\"0\",\"0\"", "S#G .#. ..."),
        ("2 1 3\n0 1 4\n0 0 4", "S#G .#H ..H"),
        ("2,1,9\n0,1,3\n0,0,3", "S#G .#H ..H"),
        ("254 0 205\n254 0 254\n254 254 254", "S#G .#. ..."),
        ("250 3 247\n251 9 240\n255 238 244", "S#G .#. ..."),
        ("2 2 2 2 2\n2 1 1 1 2\n2 2 2 1 2\n2 1 1 1 2\n2 2 2 2 2", "##### #S..# ###.# #G..# #####"),
        ("['11111', '10001', '11111']", "##### #S.G# #####"),
    ]);
}

#[test]
fn the_legend_counts_each_symbol_and_marks_its_guesses() {
    let imported = read("..k..\nSCCCG");
    let entries = imported.symbols.iter().map(|entry| (&*entry.symbol, entry.count, &*entry.meaning, entry.is_guess));
    let wanted = [
        (".", 4, "floor", false),
        ("C", 3, "hole", true),
        ("G", 1, "goal", false),
        ("S", 1, "start", false),
        ("k", 1, "floor", true),
    ];
    assert_eq!(entries.collect::<Vec<_>>(), wanted);
    assert!(imported.notes.iter().any(|note| note.contains("\"C\" as hole")));
    assert_eq!(read("o  o  o\nx  C  T").format, Format::CliffWalking);
}

#[test]
fn the_user_s_legend_overrules_format_and_guess() {
    assert_eq!(rows_by("SxX.\n.CCG", "C=ice, x=start").unwrap(), ".S#. .IIG");
    assert_eq!(rows_by("S,=\n..G", "==wall,,=slope-left").unwrap(), "S<# ..G");
    assert_eq!(rows_by("2,-1.0,3\n0,0,0", "-1.00=hole,2=goal,3=start").unwrap(), "GHS ...");
    assert_eq!(rows_by("S c\n..G", "blank=mud,C=Wall").unwrap(), "SM# ..G");
    for (legend, cause) in [("Q=wall", "Its symbols are: . G S"), ("S=hoel", "hole"), ("S", "such as C=hole")] {
        assert!(rows_by("S.G", legend).unwrap_err().contains(cause), "{legend}");
    }
    assert!(rows_by("+ +-+\n|   |\n+-+ +", "S=wall").unwrap_err().contains("no symbols"));
}

#[test]
fn what_cannot_be_read_is_named_with_what_to_save() {
    for (text, kind, advice) in [
        ("<?xml version=\"1.0\"?>\n<svg><path d=\"M0,0\"/></svg>", "SVG", "PNG"),
        ("<?xml version=\"1.0\"?>\n<map width=\"2\"><data>\n1,0,\n0,1\n</data></map>", "TMX", "CSV"),
        ("P2\n# a maze\n2 2\n255\n0 255\n255 255", "PGM", "PNG"),
        ("P5 2 2 255\n\0\0\0\0", "PGM", "PNG"),
        (&"\u{e}\n\t\u{5}".repeat(64), ".maz", "text"),
        ("walls = [(1, 1), (2, 1), (3, 4)]", "coordinates", "format"),
        ("[[0 1 ... 0 0]\n ...\n [0 0 ... 1 0]]", "left cells out", "savetxt"),
        ("    0  1  ...  98  99\n0   0  1  ...   0   0\n1   0  1  ...   0   0", "left cells out", "to_csv"),
    ] {
        let error = read_with(text, &Options::default()).unwrap_err();
        assert!(error.contains(kind) && error.contains(advice), "{error}");
    }
}

#[test]
fn the_note_on_the_way_follows_the_world_s_moves() {
    for (text, has_way) in [
        ("SH\nHG", true),
        ("S#\n#G", false),
        ("S.H.G\n..H..", false),
        ("SIH.G", true),
        // Ice carries every move past the goal, and into the wall.
        ("SIG#", false),
    ] {
        assert_eq!(read(text).notes.iter().all(|note| !note.starts_with("No way")), has_way, "{text}");
    }
}

proptest! {
    #![proptest_config(testing::cases(200))]
    #[test]
    fn any_symbols_in_any_layout_come_back_by_their_legend(
        maze in testing::rows_of(prop::sample::select("...#H".chars().collect::<Vec<_>>()))
            .prop_filter("a table", |maze| maze.len() > 1 && maze[0].len() > 2),
        letters in Just("CDJKLNQUYZ~$&".chars().map(String::from).collect::<Vec<_>>()).prop_shuffle(),
        numbers in Just(["-100", "-1", "0.5", "7", "12", "40", "1000"].map(String::from).to_vec()).prop_shuffle(),
    ) {
        let meanings = [('.', "floor"), ('#', "wall"), ('H', "hole"), ('S', "start"), ('G', "goal")];
        let layouts = [(&letters, ""), (&letters, "  "), (&letters, ","), (&numbers, " "), (&numbers, ";")];
        for (symbols, separator) in layouts {
            let symbol = |letter| &symbols[meanings.iter().position(|entry| entry.0 == letter).unwrap()][..];
            let lines: Vec<_> = maze.iter().map(|row| row.chars().map(symbol).collect::<Vec<_>>().join(separator)).collect();
            let present = meanings.iter().filter(|entry| maze.concat().contains(entry.0));
            let legend: Vec<_> = present.map(|&(letter, meaning)| format!("{}={meaning}", symbol(letter))).collect();
            prop_assert_eq!(rows_by(&lines.join("\n"), &legend.join(",")), Ok(maze.join(" ")), "{:?}", lines);
        }
    }
}
