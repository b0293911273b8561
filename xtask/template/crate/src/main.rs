fn main() -> std::process::ExitCode {
    aoc_common::main(dayDD_YYYY::solve)
}
