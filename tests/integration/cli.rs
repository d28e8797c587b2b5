//! The command line, as a script would use it.

use crate::common::{json_of, printed, sightline};
use serde_json::{Value, json};

fn corridor() -> Value {
    json!({"world": {"rows": ["S..G"], "moves": 2, "goal_radius": 1}, "horizon": 6, "episodes": 3})
}

#[test]
fn run_reports_the_optimum_returns_and_regret() {
    let report = json_of(&["run", "-", "--json"], &corridor());
    assert_eq!(report["optimum"], json!({"lower": 3.0, "upper": 3.0}));
    let earned: f64 = report["returns"].as_array().unwrap().iter().filter_map(Value::as_f64).sum();
    assert_eq!(
        (&report["regret"], &report["returns"][2], &report["unknown_visits"]),
        (&json!(9.0 - earned), &json!(3.0), &json!(1))
    );
    assert!(report["halted_after"].is_u64() && report["escapes"].is_u64());
    let summary = printed(&["run", "-"], corridor().to_string().as_bytes());
    assert!(summary.contains("3.00 (exact)") && summary.contains(report["digest"].as_str().unwrap()));
}

#[test]
fn a_trace_has_a_line_for_each_step() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut document = corridor();
    document["agent"] = json!({"kind": "ucrl-fa", "ties": "first"});
    json_of(&["run", "-", "--json", "--trace", file.path().to_str().unwrap()], &document);
    let trace = std::fs::read_to_string(file.path()).unwrap();
    assert_eq!(trace.lines().count(), 18);
    let first = r#"{"episode":1,"step":1,"state":[0.5,0.5],"action":0,"reward":0.0,"next":[1.5,0.5],"q":[6.0,6.0],"#;
    let link = printed(&["link", "-"], document.to_string().as_bytes());
    assert_eq!(trace.lines().next().unwrap(), format!(r#"{first}"link":"{}"}}"#, link.trim()));
}

#[test]
fn a_name_a_link_and_a_file_however_saved_are_the_same_experiment() {
    let shown = printed(&["show", "gallery"], b"");
    let link = printed(&["link", "gallery", "--base", "https://example.org/course/#old"], b"");
    assert!(link.starts_with("https://example.org/course/#v1."));
    assert_eq!(printed(&["show", link.trim()], b""), shown);
    let windows = format!("\u{feff}{}", shown.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [shown.as_bytes(), windows.as_bytes(), &utf16, link.as_bytes()] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(printed(&["show", file.path().to_str().unwrap()], b""), shown);
    }
}

#[test]
fn cover_brackets_a_convex_room_exactly() {
    let room = json!({"world": {"rows": ["S...", "...G"]}, "metric": {"kind": "sight"}});
    let cover = json_of(&["cover", "-", "--alpha", "2", "--json"], &room);
    assert_eq!((cover["packing"].as_array().unwrap().len(), &cover["upper"]), (1, &json!(1)));
}

#[test]
fn bad_input_exits_with_2_and_a_message() {
    for (arguments, input, expected) in [
        (&["run", "galery"][..], "", "Did you mean \"gallery\"?"),
        (&["run", "missing.json"], "", "missing.json: no such file"),
        (&["run", "-"], "", "not valid JSON"),
        (&["show", "#v1.AAAA"], "", "damaged"),
        (&["cover", "gallery", "--alpha", "NaN"], "", "alpha must be"),
        (&["cover", "gallery", "--alpha", "-1"], "", "alpha must be"),
        (&["run", "gallery", "--trace", "no/such/folder/trace"], "", "cannot write"),
    ] {
        let output = sightline(arguments, input.as_bytes());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(expected), "{message}");
    }
}

#[test]
fn import_prints_an_experiment_and_its_notes_and_takes_corrections() {
    let rows = |output: &std::process::Output| {
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["world"]["rows"].take()
    };
    let utf16: Vec<u8> = "\u{feff}0;1;1\r\n0;0;1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let guessed = sightline(&["import", "-"], &utf16);
    assert_eq!(rows(&guessed), json!(["S##", ".G#"]));
    assert!(String::from_utf8_lossy(&guessed.stderr).contains("Note: No start is marked"));
    let told =
        sightline(&["import", "-", "--format", "matrix", "--wall", "0", "--start", "2,1", "--goal", "1,0"], &utf16);
    assert_eq!(rows(&told), json!(["#G.", "##S"]));

    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("a.scen");
    std::fs::write(&scenario, "version 1\n0\tmaps/a.map\t3\t1\t2\t0\t1\t0\t1\n").unwrap();
    let import = || sightline(&["import", scenario.to_str().unwrap()], b"");
    assert!(import().status.code() == Some(2) && String::from_utf8_lossy(&import().stderr).contains("needs its map"));
    std::fs::write(folder.path().join("a.map"), "type octile\nheight 1\nwidth 3\nmap\n...\n").unwrap();
    assert_eq!(rows(&import()), json!([".GS"]));
}

#[test]
fn import_reads_an_mdp_a_bandit_and_a_gridworld() {
    let world = |flags: &[&str], file: &str| {
        let printed = printed(&[&["import", "-"], flags].concat(), file.as_bytes());
        serde_json::from_str::<Value>(&printed).unwrap()["world"].take()
    };
    let mdp = world(&["--start-state", "off"], "from,action,to,reward\non,wait,on,1\non,flip,off,0\noff,flip,on,-2");
    assert_eq!((&mdp["kind"], &mdp["start"]), (&json!("mdp"), &json!(1)));
    assert_eq!(
        world(&["--deviation", "2"], "0.25\n0.5"),
        json!({"kind": "bandit", "means": [0.25, 0.5], "deviation": 2})
    );
    assert_eq!(world(&["--gridworld"], "SFH\nFFG")["kind"], "gridworld");
    let as_maze = sightline(&["import", "-"], b"SFH\nFFG");
    assert!(String::from_utf8_lossy(&as_maze.stderr).contains("add --gridworld"));
}

#[test]
fn import_prints_its_legend_and_takes_another() {
    let output = sightline(&["import", "-", "--legend", "C=mud,x=start"], b"..L.\nxCCG\n");
    let notes = String::from_utf8_lossy(&output.stderr);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["world"]["rows"], json!(["..H.", "SMMG"]));
    assert!(notes.contains("C = mud (2 cells)\n") && notes.contains("L = hole (1 cell, a guess)"), "{notes}");
}

#[test]
fn import_knows_a_png_by_its_signature_whatever_follows() {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 3, 2);
    encoder.add_text_chunk("Comment".into(), "#v1.abc".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[255, 0, 255, 255, 255, 255]).unwrap();
    let experiment: Value = serde_json::from_str(&printed(&["import", "-"], &picture)).unwrap();
    assert_eq!(experiment["world"]["rows"], json!(["S#G", "..."]));
}

#[test]
fn a_generated_maze_can_be_run() {
    let experiment = printed(&["generate", "rooms", "--width", "13", "--height", "9", "--seed", "4"], b"");
    let report = json_of(&["run", "-", "--json"], &serde_json::from_str(&experiment).unwrap());
    assert!(report["halted_after"].is_u64() && report["optimum"]["lower"].as_f64().unwrap() > 10.0);
}

#[test]
fn shards_and_an_interrupted_study_give_the_same_bytes_as_one_go() {
    let entries = json!([{"agent": {"kind": "ucrl-fa"}}, {"agent": {"kind": "net-q"}}]);
    let sweeps = json!([{"path": "world.lambda", "values": [1, 4]}]);
    let study = json!({"world": {"kind": "oil"}, "episodes": 15, "entries": entries, "sweeps": sweeps}).to_string();
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = |folder: &tempfile::TempDir, flags: &[&str]| {
        sightline(&[&["study", "-", "--out", folder.path().to_str().unwrap()], flags].concat(), study.as_bytes())
    };
    let table = run(&whole, &["--jobs", "1"]).stdout;
    for shard in ["1/3", "2/3", "3/3"] {
        assert!(run(&parts, &["--shard", shard]).status.success() && !parts.path().join("runs.csv").exists());
    }
    let journal =
        std::fs::read_dir(parts.path().join("journal")).unwrap().next().unwrap().unwrap().path().join("2-of-3.jsonl");
    let lines = std::fs::read(&journal).unwrap();
    std::fs::write(&journal, &lines[..lines.len() - 20]).unwrap();
    let merged = run(&parts, &[]);
    assert!(
        merged.stdout == table && String::from_utf8_lossy(&merged.stderr).contains("19 of 20 runs are in the journal")
    );
    for name in ["runs.csv", "episodes.csv", "regret-1.svg", "regret-2.svg", "sweep.svg", "link.txt"] {
        assert_eq!(
            std::fs::read(whole.path().join(name)).unwrap(),
            std::fs::read(parts.path().join(name)).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn plot_draws_the_map_and_each_chart_with_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = printed(&["link", "oil"], b"");
    let names = printed(
        &["plot", "oil", "--steps", "52", "--layers", "value,samples", "--out", folder.path().to_str().unwrap()],
        b"",
    );
    assert!(names.lines().all(|name| std::fs::read_to_string(name).unwrap().contains(link.trim())));
    for (name, words) in [("map", "Q at step 3"), ("regret", "this run"), ("slice", "true Q*")] {
        assert!(std::fs::read_to_string(folder.path().join(format!("{name}.svg"))).unwrap().contains(words), "{name}");
    }
}

#[test]
fn a_run_prints_the_same_on_one_core_as_on_all() {
    let all = crate::common::printed(&["run", "skier", "--json"], b"");
    assert_eq!(crate::common::printed(&["run", "skier", "--json", "--jobs", "1"], b""), all);
}
