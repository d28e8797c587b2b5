//! Installing the crate, the wheel and the npm package as users do, far from the checkout, and running each.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::process::{command, output, root, run, target_dir};

/// Each install compiles the core again. It gives the same runs without optimisation, and is built much sooner.
const QUICK_BUILDS: [(&str, &str); 5] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
    // The site's build runs every example for its picture, which would take minutes at level 0.
    ("CARGO_PROFILE_WEB_OPT_LEVEL", "1"),
    ("CARGO_INCREMENTAL", "0"),
];
const IN_PYTHON: &str = "import sys, sightline
sightline.Playground(sys.argv[1])
print(sightline.run(sys.argv[1]).digest)";
const IN_NODE: &str = "import('sightline').then(({ run }) => console.log(run(process.argv[1]).digest))";
const LESSON: &str = "# A lesson\n\n```sightline\nexample: gallery\n```\n";

/// An empty folder to install into, and a stored run that every install must repeat.
struct Elsewhere {
    folder: TempDir,
    link: String,
    digest: String,
}

/// The wheel and the site must have been built.
pub fn from_packages(wheel: &Path) -> Result<()> {
    let place = Elsewhere::new()?;
    place.try_wheel(&wheel.to_string_lossy())?;

    let tarball = output(command("npm pack --ignore-scripts --silent --pack-destination")?.arg(place.path("")))?;
    place.try_npm_package(&place.path(&tarball).to_string_lossy())?;

    run(command("cargo package --locked --allow-dirty --no-verify --quiet --target-dir")?.arg(place.path("built")))?;
    let packed = glob::glob(&place.path("built/package/*.crate").to_string_lossy())?.next().context("no crate")??;
    // The time of unpacking tells cargo that these sources are new.
    run(place.command("tar --extract --touch --strip-components 1 --file")?.arg(packed))?;
    place.try_crate(&["--path", "."])
}

/// It builds the site twice, which takes too long for every run of the checks.
pub fn from_git() -> Result<()> {
    let place = Elsewhere::new()?;
    let url = place.commit_working_tree()?;
    place.try_crate(&["--git", &url, "sightline"])?;
    place.try_wheel(&format!("git+{url}"))?;
    place.try_npm_package(&format!("git+{url}"))
}

impl Elsewhere {
    fn new() -> Result<Self> {
        let links = fs::read_to_string("tests/links.tsv")?;
        let mut fields = links.split(['\t', '\n']).skip(1).map(String::from);
        let (digest, link) = fields.next().zip(fields.next()).context("tests/links.tsv has no link")?;
        Ok(Self { folder: TempDir::new()?, link, digest })
    }

    /// A git URL shows only commits, and the checks are of the files as they are. Returns the URL.
    fn commit_working_tree(&self) -> Result<String> {
        let repository = self.path("sightline.git");
        run(command("git init --quiet --bare")?.arg(&repository))?;
        let git = |words: &str| {
            let mut git = command(&format!("git -c user.name=xtask -c user.email= -c commit.gpgsign=false {words}"))?;
            run(git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", root()))
        };
        git("add --all")?;
        git("commit --quiet --message Snapshot")?;
        Ok(format!("file://{}", repository.display()))
    }

    fn try_crate(&self, source: &[&str]) -> Result<()> {
        run(self.command("cargo install --locked --quiet --root .")?.args(source))?;
        self.check(Command::new(self.path("bin/sightline")).args(["run", "--json"]))
    }

    fn try_wheel(&self, source: &str) -> Result<()> {
        run(&mut self.command("python3 -m venv venv")?)?;
        let python = || self.inside(Command::new(self.path("venv/bin/python")));
        run(python().args(["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", source]))?;
        self.check(python().args(["-c", IN_PYTHON]))
    }

    fn try_npm_package(&self, source: &str) -> Result<()> {
        fs::write(self.path("package.json"), "{}")?;
        run(self.command("npm install --allow-git=all --prefer-offline --no-audit --no-fund")?.arg(source))?;
        fs::write(self.path("lesson.md"), LESSON)?;
        run(&mut self.command("npx --no sightline lesson lesson.md")?)?;
        self.check(self.command("node --eval")?.arg(IN_NODE))
    }

    /// Gives the program the stored link.
    fn check(&self, program: &mut Command) -> Result<()> {
        let printed = output(program.arg(&self.link))?;
        ensure!(printed.contains(&self.digest), "an installed package did not give the digest {}", self.digest);
        Ok(())
    }

    fn command(&self, line: &str) -> Result<Command> {
        Ok(self.inside(command(line)?))
    }

    /// The installs share their compiled dependencies with each other, and never with the checkout.
    fn inside(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", target_dir().join("installs")).envs(QUICK_BUILDS);
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
