//! Embedded folders are read at compile time, so a file added to one must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=static");
    println!("cargo::rerun-if-changed=src/web/languages");
}
