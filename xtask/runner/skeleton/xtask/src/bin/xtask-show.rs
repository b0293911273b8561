fn main() -> std::process::ExitCode {
    aoc_show::main()
}
