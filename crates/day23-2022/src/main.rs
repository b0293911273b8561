fn main() -> std::process::ExitCode {
    aoc_common::main(day23_2022::solve)
}
