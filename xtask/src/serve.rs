//! A static server for dist/, on the loopback address only.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

pub fn serve(port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}. Choose another with --port."))?;
    println!("Sightline is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let response =
            file_at(request.url()).unwrap_or_else(|| Response::from_string("Not found").with_status_code(404).boxed());
        // A browser that went away is no error of ours.
        let _ = request.respond(response);
    }
    Ok(())
}

fn file_at(url: &str) -> Option<ResponseBox> {
    let path = Path::new(url.split('?').next()?.trim_start_matches('/'));
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let mut path = Path::new("dist").join(path);
    if path.is_dir() {
        path.push("index.html");
    }
    let kind =
        Header::from_bytes("Content-Type", mime_guess::from_path(&path).first_or_octet_stream().as_ref()).ok()?;
    let fresh = Header::from_bytes("Cache-Control", "no-cache").ok()?;
    Some(Response::from_file(File::open(path).ok()?).with_header(kind).with_header(fresh).boxed())
}
