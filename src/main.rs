fn main() -> std::process::ExitCode {
    doline::main()
}
