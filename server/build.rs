//! Rebuilds the binary when a web file is added or removed, which embedding alone does not notice.

fn main() {
    println!("cargo::rerun-if-changed=../web-client");
}
