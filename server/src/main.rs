//! The `cardroom` command.

fn main() -> std::process::ExitCode {
    cardroom::main()
}
