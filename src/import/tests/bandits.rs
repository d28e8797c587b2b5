//! Lists of arms' means.

use serde_json::json;

use super::mdps::{check_noted, world_of};
use super::refusals::check_refused;
use super::texts::{read, read_with};
use crate::import::{Format, Options};

#[test]
fn means_are_read_however_they_are_listed() {
    for text in [
        "0.25\n0.5\n0.125",
        "0.25 0.5 0.125",
        "0.25,0.5,0.125",
        "0.25, 0.5, 0.125,",
        "0,25\n0,5\n0,125",
        "0,25;0,5;0,125",
        "0,25 0,5 0,125",
        "25%\n50%\n12.5%",
        "1/4\n1/2\n1/8",
        "2.5e-01\n5.0e-01\n1.25e-01",
        "3\n0.25\n0.5\n0.125",
        "Week 3\n\n0.25\n0.5\n0.125\nFrom the lecture",
        "# three arms\n0.25\n0.5\n0.125",
        "mean\n0.25\n0.5\n0.125",
        "Mean (%)\n25\n50\n12.5",
        "A,0.25\nB,0.5\nC,0.125",
        "Arm 1,0.25\nArm 2,0.5\nArm 3,0.125",
        "A,B,C\n0.25,0.5,0.125",
        "means: 0.25 0.5 0.125",
        "1,0.25\n2,0.5\n3,0.125",
        "arm,mean\n0,0.25\n1,0.5\n2,0.125",
        ",p\n0,0.25\n1,0.5\n2,0.125",
        "Slots;;\nMean reward;Machine;Owner\n0,25;red;Al\n0,5;blue;Bo\n0,125;green;Cy",
        "arm,probability\nred,0.25\nblue,0.5\ngreen,0.125\nTotal,0.875",
        "| arm | mean |\n|---|---|\n| a | 0.25 |\n| b | 0.5 |\n| c | 0.125 |",
        "[0.25, 0.5, 0.125]",
        "[0.25  0.5   0.125]",
        "import numpy as np\nprobs = np.array([.25, .5,  # best\n .125], dtype=float)",
        "[np.float64(0.25), np.float64(0.5), np.float64(0.125)]",
        "mu <- c(0.25, 0.5, 0.125)",
        r#"{"means": [0.25, 0.5, 0.125]}"#,
        r#"{"red": 0.25, "blue": 0.5, "green": 0.125}"#,
    ] {
        for saved in [text.to_owned(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))] {
            assert_eq!(world_of(&read(&saved)), json!({"kind": "bandit", "means": [0.25, 0.5, 0.125]}), "{text}");
        }
    }
}

#[test]
fn means_that_are_no_chances_have_normal_arms() {
    for (text, means, deviation) in [
        ("10\n25\n40", json!([10, 25, 40]), 1.0),
        ("mean\n120\n340", json!([120, 340]), 1.0),
        ("mean\n-1,5\n2,25", json!([-1.5, 2.25]), 1.0),
        ("arm,mean,sd\na,0.5,2\nb,\"1,200.5\",2", json!([0.5, 1200.5]), 2.0),
        ("mean;variance\n0,5;0,25\n0,75;0,25", json!([0.5, 0.75]), 0.5),
        ("sigma = 3\n-0.5\n1.5\n0.25", json!([-0.5, 1.5, 0.25]), 3.0),
        ("means = [0, 1]\nsigma = 0.5", json!([0, 1]), 0.5),
    ] {
        let world = world_of(&read(text));
        let numbers = |list: &serde_json::Value| serde_json::from_value::<Vec<f64>>(list.clone()).unwrap();
        assert_eq!(
            (numbers(&world["means"]), world["deviation"].as_f64()),
            (numbers(&means), Some(deviation)),
            "{text}"
        );
    }
    check_noted("0.5\n-0.25\n2", "no deviation, and 1 was assumed");
    check_noted("mean,sd\n1,1\n2,3", "the largest, 3");
    check_noted("0.5\n0.25\n\n0.75", "from line 3");
    let options = Options { format: Some(Format::Means), deviation: Some(4.0), ..Options::default() };
    assert_eq!(world_of(&read_with("0\n1\n1", &options).unwrap())["deviation"], 4);
}

#[test]
fn a_damaged_or_doubtful_list_is_refused_with_its_cause() {
    check_refused(
        "is not a number",
        &[
            "inf\n0.5\n0.25",
            "mean\n#DIV/0!\n0.5\n0.25",
            "about 0.3\n0.5\n0.25",
            "0.5\n0.25\nNaN",
            "0.5\nlost\n0.25",
            "0.5\n0.25\n0.1x",
        ],
    );
    check_refused("Line 3 has no mean", &["arm,mean\na,0.5\nb,\nc,0.25", "arm,mean\na,0.5\nb,"]);
    check_refused("may be 1250 or 1.25", &["mean\n1,250\n2,500"]);
    check_refused("one number with a decimal comma, or two", &["0,35\n1,75\n0,25"]);
    check_refused("from 2 to 1,000", &["mean\n0.5", &"0.5\n0.25\n".repeat(501)]);
    check_refused("must be a number from 0 up", &["mean,sd\n1,-1\n2,-1"]);
}
