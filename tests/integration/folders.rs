//! What the command line leaves on disk when a folder is used again, or a write fails.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sightline");
const STORED: &str = "tests/stored/0.1/study-folder";

/// Two entries on two seeds at two points.
fn eight_runs() -> Value {
    serde_json::from_str(&fs::read_to_string(Path::new(STORED).join("study.json")).unwrap()).unwrap()
}

fn without_sweep() -> Value {
    let mut study = eight_runs();
    study["sweeps"] = json!([]);
    study
}

fn saved(study: &Value) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, study.to_string()).unwrap();
    file
}

/// The messages of a command that succeeds.
fn messages_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    messages
}

fn perform(study: &Value, out: &TempDir) -> String {
    messages_of(Command::new(PROGRAM).arg("study").arg(saved(study).path()).arg("--out").arg(out.path()))
}

/// Each file's text by its name, without subfolders.
fn files_in(folder: impl AsRef<Path>) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap())).collect()
}

fn fresh_files_of(study: &Value) -> BTreeMap<String, String> {
    let out = tempdir().unwrap();
    perform(study, &out);
    files_in(&out)
}

fn lines_in_journal(out: &TempDir) -> usize {
    files_in(out.path().join("journal/runs"))
        .values()
        .flat_map(|text| text.lines())
        .filter(|line| !line.is_empty())
        .count()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if file.path().is_dir() {
            copy_folder(&file.path(), &to.join(file.file_name()));
        } else {
            fs::copy(file.path(), to.join(file.file_name())).unwrap();
        }
    }
}

#[test]
fn an_edited_study_does_only_its_new_runs() {
    let out = tempdir().unwrap();
    let mut study = eight_runs();
    perform(&study, &out);
    let [cones, table] = [0, 1].map(|entry| study["entries"][entry].clone());
    for (pointer, value, new_runs) in [
        ("/entries/0/label", json!("Renamed"), 0),
        ("/seeds", json!([3, 1, 2]), 4),
        ("/entries", json!([{"agent": {"kind": "random"}}, table, cones, cones]), 6),
        ("/sweeps/0/values", json!([4]), 0),
        ("/entries/1/agent", json!({"kind": "q-learning", "rate": 0.25}), 3),
    ] {
        let before = lines_in_journal(&out);
        *study.pointer_mut(pointer).unwrap() = value;
        perform(&study, &out);
        assert_eq!(lines_in_journal(&out) - before, new_runs, "{pointer}");
        assert!(files_in(&out) == fresh_files_of(&study), "{pointer}");
    }
}

#[test]
fn a_line_with_one_wrong_digit_is_reported_and_its_run_done_again() {
    let out = tempdir().unwrap();
    perform(&eight_runs(), &out);
    let before = files_in(&out);
    let journal = out.path().join("journal/runs/1-of-1.jsonl");
    let lines = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, lines.replacen("\"optimum\":", "\"optimum\":1", 1).replace('\n', "\r\n")).unwrap();
    let messages = perform(&eight_runs(), &out);
    assert!(messages.contains("1 damaged line") && messages.contains("7 of 8 runs"), "{messages}");
    assert!(files_in(&out) == before);
}

#[test]
fn the_shards_of_a_stored_journal_are_read_and_outlive_their_study() {
    let out = tempdir().unwrap();
    copy_folder(&Path::new(STORED).join("journal"), &out.path().join("journal"));
    let mut study = eight_runs();
    assert!(perform(&study, &out).contains("8 of 8 runs"));
    let figures = |folder: &Path| -> Vec<String> {
        files_in(folder)["runs.csv"].lines().map(|row| row.split(',').skip(1).take(7).collect()).collect()
    };
    assert_eq!(figures(out.path()), figures(Path::new(STORED)));
    for label in ["Renamed", "Renamed again"] {
        study["entries"][0]["label"] = label.into();
        assert!(perform(&study, &out).contains("8 of 8 runs"));
    }
}

#[test]
fn a_stored_folder_serves_a_study_that_has_changed_since() {
    let out = tempdir().unwrap();
    copy_folder(Path::new(STORED), out.path());
    let mut study = eight_runs();
    study["entries"][0]["label"] = "Renamed".into();
    study["seeds"] = json!([5, 2, 1]);
    assert!(perform(&study, &out).contains("8 of 12 runs"));
    assert_eq!(files_in(&out)["episodes.csv"], fresh_files_of(&study)["episodes.csv"]);
}

#[test]
fn an_earlier_studys_charts_go_and_the_users_files_stay() {
    let out = tempdir().unwrap();
    perform(&eight_runs(), &out);
    let chart = files_in(&out)["regret-1.svg"].clone();
    let users: BTreeMap<String, String> = [
        ("regret-2.svg".into(), chart.replace("Cones", "Edited")),
        ("regret-9.svg".into(), chart.clone()),
        ("for the paper.svg".into(), chart),
        ("notes.txt".into(), "Mine".into()),
    ]
    .into();
    users.iter().for_each(|(name, text)| fs::write(out.path().join(name), text).unwrap());
    assert!(perform(&without_sweep(), &out).contains("regret-2.svg is of earlier results. It was edited"));
    let mut expected = fresh_files_of(&without_sweep());
    expected.extend(users);
    assert!(files_in(&out) == expected, "{:?}", files_in(&out).keys());
}

#[test]
fn without_a_manifest_old_charts_are_moved_and_nothing_is_removed() {
    let out = tempdir().unwrap();
    perform(&eight_runs(), &out);
    fs::remove_file(out.path().join(".sightline-study")).unwrap();
    fs::write(out.path().join("regret-3.svg"), "<svg/>").unwrap();
    perform(&without_sweep(), &out);
    let moved: Vec<_> = files_in(out.path().join("earlier")).into_keys().collect();
    assert_eq!(moved, ["episodes.csv", "link.txt", "regret-1.svg", "regret-2.svg", "runs.csv", "sweep.svg"]);
    assert_eq!(files_in(&out)["regret-3.svg"], "<svg/>");
}

#[test]
fn a_plot_leaves_no_chart_of_the_plot_before() {
    let plot = |experiment: &str, out: &TempDir| {
        messages_of(Command::new(PROGRAM).args(["plot", experiment, "--steps", "5", "--out"]).arg(out.path()));
        files_in(out)
    };
    let [used, fresh] = [(); 2].map(|()| tempdir().unwrap());
    let corridor = saved(&json!({"world": {"rows": ["S..G"]}, "episodes": 3}));
    let corridor = corridor.path().to_str().unwrap();
    let first = plot("oil", &used);
    let second = plot(corridor, &fresh);
    assert!(first.keys().any(|name| !second.contains_key(name)));
    assert!(plot(corridor, &used) == second);
}

fn refusal_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_file_that_was_never_ours_stops_the_command_and_nothing_changes() {
    let study = saved(&without_sweep());
    let study = ["study", study.path().to_str().unwrap(), "--jobs", "1"];
    let plot = ["plot", "oil", "--steps", "5"];
    for (arguments, name) in [(study, "runs.csv"), (study, "link.txt"), (study, "regret.svg"), (plot, "map.svg")] {
        let out = tempdir().unwrap();
        fs::write(out.path().join(name), "Mine").unwrap();
        let messages = refusal_of(Command::new(PROGRAM).args(arguments).arg("--out").arg(out.path()));
        assert!(messages.contains(&format!("{name} is in the way")), "{messages}");
        assert_eq!(files_in(&out), [(name.into(), "Mine".into())].into());
    }
}

#[test]
fn each_edit_of_our_own_file_is_moved_aside() {
    let out = tempdir().unwrap();
    perform(&without_sweep(), &out);
    let before = files_in(&out);
    for edit in ["First", "Second"] {
        fs::write(out.path().join("runs.csv"), edit).unwrap();
        assert!(perform(&without_sweep(), &out).contains("The old runs.csv may hold your edits"));
        assert!(files_in(&out) == before);
    }
    assert_eq!(files_in(out.path().join("earlier")), [("runs.csv".into(), "First".into())].into());
    assert_eq!(files_in(out.path().join("earlier/2")), [("runs.csv".into(), "Second".into())].into());
}

#[test]
fn a_plot_and_a_study_can_share_a_folder() {
    let out = tempdir().unwrap();
    for _ in 0..2 {
        perform(&without_sweep(), &out);
        messages_of(Command::new(PROGRAM).args(["plot", "oil", "--steps", "5", "--out"]).arg(out.path()));
    }
    assert!(!out.path().join("earlier").exists());
}

#[cfg(unix)]
#[test]
fn a_trace_never_replaces_its_experiment() {
    let out = tempdir().unwrap();
    fs::write(out.path().join("e.json"), r#"{"world": {"kind": "oil"}, "episodes": 2}"#).unwrap();
    std::os::unix::fs::symlink("e.json", out.path().join("link")).unwrap();
    let before = files_in(&out);
    let from_input = cfg!(target_os = "linux").then_some(["-", "e.json"]);
    for [source, trace] in
        [["e.json", "./e.json"], ["e.json", "link"], ["link", "e.json"]].into_iter().chain(from_input)
    {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&out).stdin(fs::File::open(out.path().join("e.json")).unwrap());
        assert!(refusal_of(command.args(["run", source, "--trace", trace])).contains("input"));
        assert!(files_in(&out) == before);
    }
}

/// The program, under limits that the shell sets.
#[cfg(unix)]
fn limited(limits: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("trap '' XFSZ; ulimit {limits}; exec \"$0\" \"$@\""), PROGRAM]);
    command
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_changes_no_file() {
    let out = tempdir().unwrap();
    let mut study = eight_runs();
    study["episodes"] = 200.into();
    perform(&study, &out);
    fs::write(out.path().join("trace.jsonl"), "An earlier trace").unwrap();
    fs::write(out.path().join("map.svg"), "An earlier map").unwrap();
    let before = files_in(&out);
    study["entries"][0]["label"] = "Renamed".into();
    let renamed = saved(&study);
    let trace = out.path().join("trace.jsonl");
    for (arguments, target, name) in [
        (["study", renamed.path().to_str().unwrap(), "--out"], out.path(), "episodes.csv"),
        (["run", "oil", "--trace"], &trace, "trace.jsonl"),
        (["plot", "oil", "--out"], out.path(), ".svg"),
    ] {
        let output = limited("-f 16").args(arguments).arg(target).output().unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && messages.contains("cannot write") && messages.contains(name),
            "{messages}"
        );
        assert!(files_in(&out) == before, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_trace_goes_through_a_symbolic_link_or_into_a_pipe() {
    let out = tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| out.path().join(name));
    fs::write(&file, "").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    messages_of(Command::new(PROGRAM).args(["run", "oil", "--trace"]).arg(&link));
    let trace = fs::read(&file).unwrap();
    assert!(link.is_symlink() && trace.starts_with(b"{\"episode\":1"));
    assert!(
        Command::new(PROGRAM)
            .args(["run", "oil", "--trace", "/dev/stdout"])
            .output()
            .unwrap()
            .stdout
            .starts_with(&trace)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_memory_overrules_the_number_of_jobs() {
    let messages =
        messages_of(limited("-v 2000000").arg("study").arg(saved(&eight_runs()).path()).args(["--jobs", "64"]));
    assert!(messages.contains("1 run at a time"), "{messages}");
}

#[test]
fn results_that_were_stored_under_former_names_are_found() {
    for (name, found) in [("alone", "4 of 4 runs"), ("beside-metric-e3", "8 of 8 runs")] {
        let (stored, out) = (format!("tests/stored/0.1-second/{name}"), tempdir().unwrap());
        copy_folder(Path::new(&format!("{stored}-folder")), out.path());
        let study = serde_json::from_str(&fs::read_to_string(format!("{stored}.json")).unwrap()).unwrap();
        assert!(perform(&study, &out).contains(found), "{name}");
    }
}
