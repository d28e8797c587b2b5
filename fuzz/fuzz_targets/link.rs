//! The input as a link, as a link's payload, and as the document inside one, which gets past the checksum.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sightline::Experiment;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let link_of = |payload: &[u8]| format!("#v1.{}", URL_SAFE_NO_PAD.encode(payload));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0);
    for link in [String::from_utf8_lossy(bytes).into_owned(), link_of(bytes), link_of(&packed)] {
        if let Ok(experiment) = Experiment::from_link(&link) {
            assert_eq!(Experiment::from_link(&experiment.to_link()).unwrap().to_json(), experiment.to_json());
        }
    }
});
