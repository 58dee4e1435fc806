fn main() -> std::process::ExitCode {
    demur::cli::main()
}
