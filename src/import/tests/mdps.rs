//! MDPs, in each of their formats.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::refusals::check_refused;
use super::texts::{read, read_with};
use crate::import::{Format, Imported, Options};
use crate::testing;

const HEADER: &str = "state,action,next_state,probability,reward\n";
const LAMP: &str = "0,0,0,0.75,1.5\n0,0,1,0.25,0\n0,1,1,1,0\n1,0,1,1,0\n1,1,0,1,-2";

pub fn world_of(imported: &Imported) -> Value {
    serde_json::from_str::<Value>(&imported.experiment().unwrap().to_json()).unwrap()["world"].take()
}

#[track_caller]
pub fn check_noted(text: &str, words: &str) {
    let notes = read(text).notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:#?}");
}

fn optimum(text: &str, horizon: usize) -> f64 {
    read(text).experiment().unwrap().with("horizon", &horizon.to_string()).unwrap().optimum().lower
}

#[test]
fn one_mdp_is_the_same_in_every_spelling() {
    let wanted = world_of(&read(&format!("{HEADER}{LAMP}")));
    assert_eq!(wanted["transitions"][0][0], json!([[0.75, 0, 1.5, false], [0.25, 1, 0, false]]));
    for text in [
        &format!("S,A,S2,P,R\n{LAMP}"),
        &format!("s1,a,s2,p,r\n{LAMP}"),
        &format!("s,a,s',\"P(s'|s,a)\",\"R(s,a,s')\"\n{LAMP}"),
        &format!(
            "The lamp: state, action and reward\n,,,,\nFrom State,Action ID,To State,Prob.,Reward ($)\n{LAMP}\nTotal,,,4,"
        ),
        &format!("# {HEADER}{LAMP}").replace(',', " "),
        &format!("{HEADER}{LAMP}").replace(',', ";").replace('.', ","),
        &format!("{HEADER}{LAMP}").replace(',', "\t"),
        "reward,to,chance (%),from,action\n1.5,1,75,1,1\n0,2,25,1,1\n0,2,100,1,2\n0,2,100,2,1\n−2,1,100,2,2",
        ",s,a,next,p,cost\n0,s2,a1,s1,1,2\n1,s2,a0,s2,1,0\n2,s1,a1,s2,1,0\n3,s1,a0,s1,3/4,-1.5\n4,s1,a0,s2,1/4,0",
        "   s  a  next  p  r\n0 0.0 0 0 .75 1.5\n1 0.0 0 1 .25 0\n2 0.0 1 1 1 0\n3 1.0 0 1 1 0\n4 1.0 1 0 1 -2",
        "from, action, to, p, r\n\"on, lit\", wait, \"on, lit\", .75, 1.5\n\"on, lit\", wait, off, .25, 0\n\"on, lit\", flip, off, 1, 0\n\
         off, wait, off, 1, 0\noff, flip, \"on, lit\", 1, -2",
        "A lamp\nnumStates 2\nnumActions 2\nend -1\ntransition 0 0 0 1.5 0.75\ntransition 0 0 1 0 0.25\ntransition 0 1 1 0 1\n\
         transition 1 0 1 0 1\ntransition 1 1 0 -2 1\nmdptype continuing\ndiscount  1.0",
        "# A lamp\nvalues: cost\nstates: on off\nactions: T R\nstart: 1.0 0.0\nT: * identity\nT: T : on\n0.75 0.25\nT:R\n0 1\n1 0\n\
         R: * : * : * : * 0\nR: T : on : on -1.5 # it shines\nR: 1 : off\n2 2",
        "states: 2\nactions: 2\nstart exclude: 1\nT: * uniform\nT: * : * : * 0\nT: * : * : 1 1\nT: 0 : 0 : 0 0.75\nT: 0 : 0 : 1 0.25\n\
         T: 1 : 1 reset\nR: 0\n1.5 0\n0 0\nR: 1 : 1 : * : * -2",
        "{0: {0: [(0.75, np.int64(0), 1.5, False), (np.float64(0.25), 1, 0, np.False_)], 1: [(1.0, 1, 0, False)]},\n \
         1: {0: [(1.0, 1, 0, False)], 1: [(1.0, 0, -2, False)]}}",
        r#"{"1": {"1": [[1, 0, -2, false]], "0": [[1, 1, 0, false]]}, "0": {"0": [[0.75, 0, 1.5, false], [0.25, 1, 0, false]], "1": [[1, 1, 0, false]]}}"#,
        "[[[[0.75, 0, 1.5], [0.25, 1, 0]], [[1, 1, 0]]], [[[1, 1, 0]], [[1, 0, -2]]]]",
        "P = {(0, 0): {'wait': [(3/4, (0, 0), 1.5, 0), (1/4, (0, 1), 0, 0)], 'flip': [(1, (0, 1), 0, 0)]},\n\
         (0, 1): {'wait': [(1, (0, 1), 0, 0)], 'flip': [(1, (0, 0), -2, 0)]}}",
    ] {
        for saved in [text.to_owned(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))] {
            assert_eq!(world_of(&read(&saved)), wanted, "{text}");
        }
    }
}

#[test]
fn what_is_assumed_is_noted() {
    let robot = "state,action,next,reward,remark\nlow,search,low,-2,x\nlow,charge,high,-1,\nhigh,search,flat,-3,";
    for words in [
        "0 is \"low\", 1 is \"high\", 2 is \"flat\"",
        "every transition is certain",
        "not used: \"remark\"",
        "ends the episode: flat",
        "Nothing is listed for action \"charge\" in state \"high\"",
        "begin in state \"low\"",
    ] {
        check_noted(robot, words);
    }
    // A missing action that paid 0 would make this −1.
    assert_eq!(optimum(robot, 10), -4.0);
    check_noted(&format!("{HEADER}1,1,1,1,0\n1,2,2,1,1"), "counts states from 1");
    check_noted(&format!("{HEADER}0,0,0,0.33,1\n0,0,1,0.33,1\n0,0,2,0.33,1\n0,1,0,1,0"), "sum to 0.99, from line 2");
    check_noted(&format!("{HEADER}0,0,0,0.5,1\n0,0,0,0.5,3\n0,1,0,1,0"), "Lines 2 and 3");
    check_noted("states: hot cold\nactions: wait heat\nstart: uniform\nT: * uniform", "any of 2 states");
}

#[test]
fn a_files_discount_start_and_ends_are_kept() {
    for text in [
        &format!("# discount: 0.5\nstart,1\n{HEADER}0,0,2,1,4\n0,1,2,1,0\n1,0,0,1,1\n1,1,0,1,0"),
        "start = 1\ns,a,s',r,done,gamma\n0,0,0,4,true,0.5\n0,1,0,0,true,\n1,0,0,1,false,0.5\n1,1,0,0,false,0.5",
        "numStates 3\nnumActions 2\nstart 1\nend 2\ntransition 0 0 2 4 1\ntransition 1 0 0 1 1\ntransition 2 0 2 9 1\ndiscount 0.5",
        "discount: 0.5\nstates: a b c\nactions: 2\nstart: b\nT: * : b : a 1\nT: * : a : c 1\nT: * : c : c 1\nR: 0 : a : * 4\nR: 0 : b : * 1",
        "gamma = 0.5\nstart = 1\nP = {0: {0: [(1, 2, 4, True)]}, 1: {0: [(1, 0, 1, False)], 1: [(1, 0, 0, False)]}, 2: {0: [(1, 2, 9, True)]}}",
    ] {
        assert_eq!((world_of(&read(text))["discount"].as_f64(), optimum(text, 10)), (Some(0.5), 3.0), "{text}");
    }
    let options = Options { start_state: Some("1".into()), deviation: Some(1.0), ..Options::default() };
    let imported = read_with(&format!("{HEADER}{LAMP}"), &options).unwrap();
    assert!(
        world_of(&imported)["start"] == 1
            && imported.notes == ["The deviation was not used, since it is only for a bandit."]
    );
}

#[test]
fn a_faulty_mdp_is_refused_with_its_cause() {
    let edges = |rows: &str| format!("{HEADER}{rows}");
    let cassandra = |entries: &str| format!("states: 2\nactions: 2\nT: * identity\n{entries}");
    let courses = |lines: &str| format!("numStates 2\nnumActions 2\ntransition 0 0 1 0 1\n{lines}");
    for (words, text) in [
        ("Line 7 repeats the transition of line 6", edges(&format!("{LAMP}\n1,1,0,1,-2"))),
        ("action \"0\" in state \"0\" sum to 0.75, from line 2", edges("0,0,0,0.75,1\n0,1,0,1,0")),
        ("Line 2 has a chance of 75", edges("0,0,0,75,1\n0,1,0,100,0")),
        ("put semicolons between", edges("0,0,0,1,0,5\n0,1,0,1,0,25")),
        ("may be 1250 or 1.25", edges("0,0,0,1,\"1,250\"\n0,1,0,1,0")),
        ("has no state", edges("0,0,0,1,1\n,1,0,1,0")),
        ("Line 3 has no reward", edges("0,0,0,1,1\n0,1,0,1")),
        ("\"on\" and \"On\" are nearly the same", edges("on,a,on,1,1\non,b,On,1,0")),
        ("only one action", edges("0,0,1,1,1\n1,0,0,1,0")),
        ("2,002 states", edges(&(0..2001).map(|state| format!("{state},0,{},1,0\n", state + 1)).collect::<String>())),
        ("no column for the reward", "state,action,next,p\n0,0,0,1".into()),
        ("no column for the next state", "state,action,where,prob,reward\n0,0,0,1,1".into()),
        ("seem to hold the same thing", "state,action,next,p,prob,r\n0,0,0,1,1,1".into()),
        ("A record of an agent's steps", "state,action,reward,next_state\n0,1,0,1\n1,0,0,0\n0,1,1,0".into()),
        ("This is a POMDP", cassandra("observations: 2\nO: * uniform")),
        ("This is a POMDP", "<?xml version=\"1.0\"?>\n<pomdpx version=\"1.0\">".into()),
        ("line 4 needs 4 chances, and has 3", cassandra("T: 0\n1 0\n1")),
        ("Line 4 names the state \"2\"", cassandra("R: 0 : 2 : * 1")),
        ("Line 4 has \"Q\"", cassandra("Q: 0")),
        ("discount is 1.5", cassandra("discount: 1.5")),
        ("limit of 100,000", "states: 2000\nactions: 100\nT: * uniform".into()),
        ("4,000,000,000 states", "states: 4000000000\nactions: 2\nT: * uniform".into()),
        ("Line 4 must have five numbers", courses("transition 0 1 1 1")),
        ("Line 4 names the action \"2\"", courses("transition 0 2 1 0 1")),
        ("is a terminal state", courses("start 1\nend 1")),
        ("before its brackets are closed", "{0: {0: [(1.0, 0, 0.0, False)], 1: [(1.0, 0".into()),
        ("shortened with ...", "{0: {0: [(1.0, 0, 0.0, False)], 1: [...]}}".into()),
        ("names the state \"1\"", "{0: {0: [(1.0, 0, 0.0, False)], 1: [(1.0, 1, 1.0, True)]}}".into()),
        ("An MDP can be read as an edge list", LAMP.into()),
    ] {
        check_refused(words, &[&text]);
    }
}

/// State, action, next state, chance and reward.
type Edge = (usize, usize, usize, f64, f64);

fn written(edges: &[Edge], [states, actions, start]: [usize; 3], discount: f64) -> [(Format, String); 4] {
    let each = |line: &dyn Fn(&Edge) -> String| edges.iter().rev().map(line).collect::<String>();
    let outcomes = |state: usize, action: usize| {
        let own = edges.iter().filter(|edge| (edge.0, edge.1) == (state, action));
        let own: String = own.map(|(_, _, next, p, r)| format!("({p}, np.int64({next}), {r}, False), ")).collect();
        format!("{action}: [{own}], ")
    };
    let of_state =
        |state| format!("{state}: {{{}}},\n", (0..actions).map(|action| outcomes(state, action)).collect::<String>());
    let rows = each(&|(s, a, next, p, r)| format!("{r};room {};go {a};room {};{p}\n", s + 1, next + 1));
    let lines = each(&|(s, a, next, p, r)| format!("transition {s} {a} {next} {r} {p}\n"));
    let entries = each(&|(s, a, next, p, r)| format!("T: {a} : {s} : {next} {p}\nR: {a} : {s} : {next} : * {}\n", -r));
    [
        (
            Format::Edges,
            format!("gamma;{discount}\nstart;room {}\nr;from;action;to;p\n{rows}", start + 1).replace('.', ","),
        ),
        (
            Format::NumStates,
            format!("numStates {states}\nnumActions {actions}\nstart {start}\n{lines}discount {discount}"),
        ),
        (
            Format::Cassandra,
            format!(
                "discount: {discount}\nvalues: cost\nstates: {states}\nactions: {actions}\nstart: {start}\n{entries}"
            ),
        ),
        (
            Format::EnvP,
            format!("gamma = {discount}\nstart = {start}\nP = {{{}}}", (0..states).map(of_state).collect::<String>()),
        ),
    ]
}

proptest! {
    #![proptest_config(testing::cases(30))]
    #[test]
    fn an_mdp_written_in_any_format_keeps_its_optimum(mut world in testing::any_mdp(1..12, 20.0), discount in prop_oneof![Just(1.0), 0.5..1.0]) {
        let chances: Vec<Vec<Vec<f64>>> = serde_json::from_value(world["transitions"].clone()).unwrap();
        let mut rewards = chances.clone();
        let mut edges = Vec::new();
        for (state, actions) in chances.iter().enumerate() {
            for (action, row) in actions.iter().enumerate() {
                for (next, &chance) in row.iter().enumerate().filter(|entry| *entry.1 > 0.0) {
                    rewards[state][action][next] = world["rewards"][state][action].as_f64().unwrap() - 3.0 * next as f64;
                    edges.push((state, action, next, chance, rewards[state][action][next]));
                }
            }
        }
        let sizes = [chances.len(), chances[0].len(), world["start"].as_u64().unwrap() as usize];
        (world["rewards"], world["discount"]) = (json!(rewards), json!(discount));
        let wanted = testing::experiment(json!({"world": world, "horizon": 7})).optimum().lower;
        for (format, text) in written(&edges, sizes, discount) {
            prop_assert_eq!(read(&text).format, format);
            prop_assert!((optimum(&text, 7) - wanted).abs() < 1e-9, "{}", text);
        }
    }
}
