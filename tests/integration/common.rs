use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn sightline(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that reads no input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn printed(arguments: &[&str], input: &[u8]) -> String {
    let output = sightline(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a command prints for a document on standard input.
pub fn json_of(arguments: &[&str], document: &Value) -> Value {
    serde_json::from_str(&printed(arguments, document.to_string().as_bytes())).unwrap()
}
