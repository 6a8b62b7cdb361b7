# From version 22 clang-tidy passes over system headers, which makes it several times faster. It cannot share an
# environment with Emscripten's older LLVM.
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clang-22
