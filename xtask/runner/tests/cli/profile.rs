//! `profile`, with scripts in place of the profilers.

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use crate::ran::Ran;
use crate::sandbox::Sandbox;

#[test]
fn the_day_is_repeated_under_the_first_profiler_that_is_there() {
    let sandbox = Sandbox::with_input("1 !sleep 1; !print ran|; !times 2");
    let install = |name: &str, script: &str| {
        sandbox.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(sandbox.path("bin").join(name), fs::Permissions::from_mode(0o755))
            .unwrap();
    };
    let profile = || {
        let path = format!("{}:{}", sandbox.path("bin").display(), env::var("PATH").unwrap());
        Ran::of(sandbox.command("profile 2020 1 --seconds 1 --set factor=3").env("PATH", path))
    };
    install("samply", "exit 127");
    install("perf", "exit 127");
    let ran = profile().fails().says("part 1 6").says("cargo install --locked samply");
    // The program's path is in quotes if it has a space in it.
    ran.says("profiling/day01-2020").says(" --repeat=1 --set=factor=3 -- inputs/2020/01/input.txt");

    let record = r#"[ "$1" = record ] || exit 0; while [ "$1" != -- ]; do shift; done; shift; "$@" > "$(basename "$0").out""#;
    for name in ["perf", "samply"] {
        install(name, record);
        profile().succeeds().says(&format!("under {name}"));
        assert!(sandbox.read(&format!("{name}.out")).matches("ran").count() > 1);
    }
    install("samply", r#"[ "$1" = --version ]"#);
    profile().succeeds().says("samply has failed").says("under perf");
}
