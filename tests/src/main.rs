//! `cargo xtask` as the tests run it, without a second cargo in between.

fn main() -> std::process::ExitCode {
    xtask::cli::main()
}
