# shellcheck shell=bash
# Finds the tools that the players are built with. What is missing comes from conda-forge and npm.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/gridling-dist

fail() {
  echo "$1" >&2
  exit 2
}

# Puts the conda-forge packages $3... on the PATH, in the folder $1. $2 says what else would do.
use_conda() {
  local prefix=$tools/$1 otherwise=$2
  shift 2
  if [ ! -d "$prefix/bin" ]; then
    command -v micromamba >/dev/null || fail "$otherwise, or install micromamba, which can fetch it."
    micromamba create -y -q -p "$prefix" -c conda-forge "$@"
  fi
  export PATH=$prefix/bin:$PATH
}

# Sets `std` to the arguments that cargo needs for the target $1.
# shellcheck disable=SC2034
use_rust_for() {
  std=(--quiet)
  [ ! -d "$(rustc --print target-libdir --target "$1")" ] || return 0
  use_conda rust "Run \`rustup target add $1\`" rust=1.95.0 rust-src=1.95.0
  export RUSTC_BOOTSTRAP=1
  std+=(-Zbuild-std)
}

use_emscripten() {
  ! command -v emcc >/dev/null || return 0
  use_conda emscripten "Install Emscripten 4" emscripten=4.0.9
  # conda-forge's Binaryen is too old for its Emscripten to optimise with.
  export EM_BINARYEN_ROOT=$PWD/web/node_modules/binaryen
}

use_node_tools() {
  command -v npm >/dev/null || fail "Install Node.js and npm."
  [ web/node_modules/.package-lock.json -nt web/package.json ] || npm install --silent --prefix web
}
