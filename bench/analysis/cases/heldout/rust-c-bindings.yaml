skill: |
  ---
  name: rust-c-bindings
  description: Wrap a C library in a safe Rust crate.
  ---
  # Rust bindings for a C library

  ## Crate layout

  Use two crates in one workspace. `foo-sys` holds the raw declarations and the build script, and `foo` holds the safe API. Set `links = "foo"` in the sys crate so that Cargo refuses two copies of the native library. Keep `unsafe` out of the public API wherever the C contract allows it.

  ## Generating declarations

  Install the generator and run it on a wrapper header that includes only what you need:

  ```bash
  cargo install bindgen-cli
  bindgen wrapper.h --whitelist-function 'foo_.*' -o src/bindings.rs
  ```

  Commit the output so that users do not need libclang. Regenerate it whenever the vendored library is upgraded, and read the diff for changed struct layouts.

  ## Building and linking

  Compile the vendored sources from `build.rs` with the `cc` crate:

  ```rust
  fn main() {
      println!("cargo:rerun-if-changed=build.rs");
      cc::Build::new().file("vendor/foo.c").compile("foo");
  }
  ```

  Cargo will rebuild the library whenever it needs to. Offer a `system` feature that uses `pkg-config` instead, for distribution packagers.

  ## Passing strings

  C expects a terminating zero, so convert before the call:

  ```rust
  let ptr = CString::new(name)?.as_ptr();
  unsafe { foo_set_name(self.raw, ptr) };
  ```

  For strings coming back, check for null, wrap the pointer with `CStr::from_ptr`, and copy it into a `String`. Return an error for invalid UTF-8 rather than guessing an encoding.

  ## Handles and ownership

  Wrap each opaque pointer in a struct:

  - store it as `NonNull<T>` and fail construction on null
  - call the library's free function in `Drop`
  - add `#[derive(Clone, Debug)]` so that callers can pass it around easily
  - implement `Send` only if the library documents that handles may move between threads

  Map the integer status codes to an error enum, with a catch-all variant for unknown values.

  ## Testing

  Write at least one test for each wrapped function, including its error path. Run the suite under AddressSanitizer on nightly in CI, since Miri cannot execute the C code. Put a short, runnable example in the crate's top-level documentation, and give every `unsafe` block a comment explaining why it is sound.
cases:
  - name: "renamed flag"
    section: "Generating declarations"
    evidence:
      - [DID_NOT_HELP, "error: unexpected argument '--whitelist-function' found"]
      - [MISLEADING, "Current bindgen calls it --allowlist-function."]
      - [DID_NOT_HELP, "Freshly installed CLI rejects the command as given, no bindings.rs written."]
      - [PARTIALLY_HELPED, "One option in the generator command has been renamed; --help gave me the new spelling and the rest went fine."]
    noise:
      - [HELPED, "Two-crate split is clean."]
      - [PARTIALLY_HELPED, "Could cover C++ as well."]
      - [DID_NOT_HELP, "nope"]
  - name: "stale native build"
    section: "Building and linking"
    evidence:
      - [DID_NOT_HELP, "Patched vendor/foo.c, cargo test still showed the old behaviour. Only cargo clean helped."]
      - [MISLEADING, "That rerun-if-changed line restricts reruns to build.rs alone, so edits to C sources are never noticed. Add the vendor directory."]
      - [HARMFUL, "Cached CI build shipped without the upstream security fix even though the vendored files had been updated."]
    noise:
      - [HELPED, "Error enum with catch-all was a good idea."]
      - [DID_NOT_HELP, "Registry mirror returned 503 for a while."]
      - [HELPED, "Worked on Linux and macOS."]
      - [PARTIALLY_HELPED, "Nightly isn't allowed in this company's CI."]
  - name: "dangling pointer"
    section: "Passing strings"
    evidence:
      - [HARMFUL, "Names arrive on the C side as random bytes, and some were written into the user's data file."]
      - [MISLEADING, "The CString is a temporary dropped at the semicolon, so ptr dangles. Bind it to a variable first."]
      - [DID_NOT_HELP, "ASan: heap-use-after-free in strlen, called from foo_set_name. My code is the snippet unchanged."]
      - [DID_NOT_HELP, "set_name followed by get_name returns garbage or empty, varies per run."]
      - [PARTIALLY_HELPED, "Compiler warned about a dangling pointer from a temporary in the example; fixed with a let binding."]
      - [MISLEADING, "The as_ptr() one-liner is UB."]
    noise:
      - [HELPED, "links key explained well."]
      - [HELPED, "Sanitizer advice paid off."]
  - name: "double free"
    section: "Handles and ownership"
    evidence:
      - [HARMFUL, "free(): double free detected in tcache 2, as soon as a caller copies the context."]
      - [MISLEADING, "Deriving Clone on a type that frees its pointer in Drop is unsound. Removed it and used Rc."]
      - [DID_NOT_HELP, "Test putting two clones of a handle in a Vec aborts at end of scope."]
      - [HARMFUL, "Service segfaulted after one worker dropped its copy of the wrapper while another was still using it. I'd added the derives from the list."]
    noise:
      - [PARTIALLY_HELPED, "Want a section on callbacks."]
      - [DID_NOT_HELP, "Didn't do it for me."]
      - [HELPED, "pkg-config feature made the packager happy."]
  - name: "wrong direction"
    noise:
      - [DID_NOT_HELP, "Task was exposing Rust to Python. Doesn't apply."]
      - [DID_NOT_HELP, "I needed a C header generated from a Rust crate, the reverse of this."]
      - [DID_NOT_HELP, "User asked about key bindings in a terminal UI written in Rust."]
      - [DID_NOT_HELP, "Loaded for a wasm-bindgen problem; different tool entirely."]
  - name: "two on sanitizer"
    noise:
      - [PARTIALLY_HELPED, "ASan on nightly didn't catch an overflow in the C part, because that also needs CFLAGS=-fsanitize=address. Not mentioned."]
      - [DID_NOT_HELP, "Testing section's sanitizer run leaves the vendored C uninstrumented, missed a bug there."]
      - [HELPED, "Layout advice followed as is."]
      - [HELPED, "Doc example and safety comments pleased the reviewer."]
      - [DID_NOT_HELP, "no good"]
      - [HELPED, "Solid."]
