fn main() -> std::process::ExitCode {
    aoc_common::main(day25_2021::solve)
}
