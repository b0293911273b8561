//! The program that this crate's tests start. A workspace has its own, in `xtask/src`.

fn main() -> std::process::ExitCode {
    aoc_runner::main()
}
