//! The `cardroom` command.

/// With thousands of tables, glibc's spends a twelfth of a move's time searching its lists.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cardroom::main()
}
