fn main() -> std::process::ExitCode {
    aoc_runner::main()
}
