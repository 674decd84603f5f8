//! The `doline` program. All of its work is done by the library.

fn main() -> std::process::ExitCode {
    doline::main()
}
