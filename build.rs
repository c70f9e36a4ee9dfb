//! Tells the crate if it is built without optimisation. Forced inlining would then gain nothing, and
//! give each temporary of a vector loop its own place on the stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let names = "unoptimised, disable_dispatch_avx2, disable_dispatch_avx512";
    println!("cargo::rustc-check-cfg=cfg({names})");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
