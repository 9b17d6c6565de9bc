fn main() -> std::process::ExitCode {
    trikit::run(std::env::args_os())
}
