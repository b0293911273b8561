//! `init`, and the workspaces that it has written.

use std::fs;
use std::path::Path;
use std::process::Command;

use toml_edit::{DocumentMut, Item};

use crate::ran::Ran;
use crate::sandbox::{Sandbox, real};

fn git(folder: &Path, arguments: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
    git.args(["-c", "commit.gpgsign=false"]).args(arguments.split(' '));
    Ran::of(git.current_dir(folder)).succeeds().out.trim().into()
}

fn commit(folder: &Path) -> String {
    git(folder, "add .");
    git(folder, "commit --allow-empty --message=Change");
    git(folder, "rev-parse HEAD")
}

/// The repository has empty crates with the real names, so nothing is downloaded or compiled.
#[test]
fn the_lock_is_at_the_commit_that_ran_and_a_failure_leaves_nothing() {
    let (sandbox, outside) = (Sandbox::new(), tempfile::tempdir().unwrap());
    let (ours, clone) = (sandbox.path("our tool"), sandbox.path("clone"));
    sandbox.write("our tool/xtask/Cargo.toml", "[package]\nname = 'xtask'\n[workspace]");
    for name in ["bits", "common", "runner", "show", "site"] {
        let manifest = format!("[package]\nname = 'aoc-{name}'\n[workspace]");
        sandbox.write(&format!("our tool/xtask/{name}/Cargo.toml"), manifest);
        sandbox.write(&format!("our tool/xtask/{name}/src/lib.rs"), "");
    }
    git(&ours, "init");
    let first = commit(&ours);
    git(&ours, "clone . ../clone");
    let second = commit(&ours);

    let init = |within: &Path, name: &str, flags: &str| {
        let mut command = sandbox.command(&format!("init {flags}"));
        command.env("CARGO_HOME", sandbox.path("cargo")).env("CARGO_NET_OFFLINE", "false");
        Ran::of(command.arg(outside.path().join(name)).current_dir(within))
    };
    let lock = |name| fs::read_to_string(outside.path().join(name).join("Cargo.lock")).unwrap();

    init(&clone, "a", "").succeeds().says("cargo xtask solve").never_says("uncommitted");
    assert_eq!(lock("a").matches(&format!("our%20tool#{first}")).count(), 5);
    assert!(git(&outside.path().join("a"), "status --short").contains("?? Cargo.lock"));
    init(&outside.path().join("a"), "b", "").succeeds();
    assert_eq!(lock("b"), lock("a"));

    sandbox.write("clone/own.txt", "");
    commit(&clone);
    sandbox.write("clone/xtask/runner/src/lib.rs", "// Changed.");
    init(&clone, "c", "").succeeds().says("does not have the commit").says("uncommitted");
    assert!(lock("c").contains(&second));

    init(&clone, "a", "").fails().says("is not empty");
    init(&clone, "a/README.md", "").fails().says("is not a folder");
    init(&clone, "a/inputs", "").fails().says("inside the Cargo workspace");
    init(&clone, "d/e", "--from missing").fails().says("cannot get the tool from");
    let mut without_git = sandbox.command("init");
    Ran::of(without_git.arg(outside.path().join("d")).env("PATH", ""))
        .fails()
        .says("cannot run git");
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 3);
}

/// `fixtures/workspace-1` is what `init` first wrote. Never edit it.
#[test]
fn a_workspace_of_the_first_format_runs_a_day() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture("workspace-1", "own");
    sandbox.write("own/Cargo.lock", sandbox.read("Cargo.lock"));
    // Today's crates stand in for the git repository, as after `cargo update`.
    let mut manifest: DocumentMut = sandbox.read("own/Cargo.toml").parse().unwrap();
    let today = root_manifest();
    for (name, dependency) in
        manifest["workspace"]["dependencies"].as_table_mut().unwrap().iter_mut()
    {
        if dependency.as_table_like_mut().and_then(|table| table.remove("git")).is_some() {
            let path = today["workspace"]["dependencies"][name.get()]["path"].as_str().unwrap();
            dependency["path"] = real(path).to_str().unwrap().into();
        }
    }
    sandbox.write("own/Cargo.toml", manifest.to_string());

    let xtask = |arguments| Ran::of(sandbox.command(arguments).current_dir(sandbox.path("own")));
    xtask("new 2016 9").succeeds().never_says("warning");
    sandbox.write("own/inputs/2016/09/input.txt", "1");
    xtask("run --json").succeeds().never_says("warning").gives(&["1 - unsolved, 2 - unsolved"]);
    // Compiling its programs would take minutes, but they equal ours, which are compiled.
    for path in ["Cargo.toml", "src/main.rs", "src/bin/xtask-show.rs", "src/bin/xtask-site.rs"] {
        assert_has_lines(&format!("xtask/{path}"), &sandbox.path("own/xtask").join(path));
    }
}

/// The skeleton repeats files of this repository. Users of a clone may add to those.
#[test]
fn the_skeleton_agrees_with_this_repository() {
    let skeleton = real("xtask/runner/skeleton");
    for (ours, theirs) in [
        (".cargo/config.toml", "config.toml"),
        (".gitignore", "gitignore"),
        ("xtask/Cargo.toml", "xtask/Cargo.toml.in"),
        ("xtask/src/main.rs", "xtask/src/main.rs"),
        ("xtask/src/bin/xtask-show.rs", "xtask/src/bin/xtask-show.rs"),
        ("xtask/src/bin/xtask-site.rs", "xtask/src/bin/xtask-site.rs"),
    ] {
        assert_has_lines(ours, &skeleton.join(theirs));
    }
    let theirs: DocumentMut =
        fs::read_to_string(skeleton.join("Cargo.toml.in")).unwrap().parse().unwrap();
    let ours = root_manifest();
    assert_has_values(&ours["profile"], &theirs["profile"]);
    assert_has_values(&theirs["profile"]["xtask"], &ours["profile"]["xtask"]);
    for key in ["resolver", "lints"] {
        assert_has_values(&ours["workspace"][key], &theirs["workspace"][key]);
    }
}

fn root_manifest() -> DocumentMut {
    fs::read_to_string(real("Cargo.toml")).unwrap().parse().unwrap()
}

/// Comments may differ.
fn assert_has_lines(ours: &str, theirs: &Path) {
    let text = fs::read_to_string(real(ours)).unwrap();
    for line in fs::read_to_string(theirs).unwrap().lines().filter(|line| !line.starts_with('#')) {
        assert!(text.lines().any(|own| own == line), "{ours} lacks `{line}`");
    }
}

fn assert_has_values(whole: &Item, part: &Item) {
    match part.as_table_like() {
        Some(table) => {
            for (key, value) in table.iter() {
                assert!(whole.get(key).is_some(), "only one of the two manifests has `{key}`");
                assert_has_values(&whole[key], value);
            }
        }
        None => assert_eq!(whole.to_string().trim(), part.to_string().trim()),
    }
}
