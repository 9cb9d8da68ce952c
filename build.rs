//! Tells the code which Python it is built for: `Py_GIL_DISABLED` is set for a free-threaded one.

fn main() {
    // Without this, a change to any file of the project builds everything again.
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "python")]
    pyo3_build_config::use_pyo3_cfgs();
}
