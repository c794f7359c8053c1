# shellcheck shell=bash
# What use-installed and scripts/check-packaging share. Everything happens in $work, outside the
# checkout. If that is empty, it becomes a temporary folder.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
if [[ -z $work ]]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
fi
mkdir -p "$work"
cp -r "$checkout/tests/package/user" "$work"
cd "$work" || exit
export CMAKE_GENERATOR=Ninja CALQUE_HEADLESS=1 CALQUE_FRAMES=2 CALQUE_SCREENSHOT=screenshot.png

die() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; die "$*"; }
}

# prints TEXT COMMAND...: the command succeeds, and prints that.
prints() {
  quietly "${@:2}"
  grep -qF -- "$1" "$work/log" || { cat "$work/log" >&2; die "no '$1' from: ${*:2}"; }
}

# refuses TEXT COMMAND...: the command fails, and prints that.
refuses() {
  if "${@:2}" >"$work/log" 2>&1; then die "this should have failed: ${*:2}"; fi
  tr -s ' \n' ' ' <"$work/log" | grep -F -- "$1" >/dev/null || die "no '$1' from: ${*:2}"
}

# links_none PATTERN FILE...: no file names such a library as one that it needs.
links_none() {
  if objdump -p "${@:2}" | grep -E "NEEDED +lib($1)"; then die "${*:2} should not link that"; fi
}

# build_user WAY CMAKE_OPTION...: builds and runs $work/WAY/render_map.
build_user() {
  quietly cmake -S user -B "$1" -DWAY="$1" "${@:2}"
  quietly cmake --build "$1"
  prints "cpu: ok" "$1/render_map"
}

# build_with_pkg_config PREFIX: builds and runs $work/by_hand.
build_with_pkg_config() {
  local -x PKG_CONFIG_PATH
  PKG_CONFIG_PATH=$(dirname "$(find "$1" -name calque.pc)")
  # shellcheck disable=SC2046,SC2086 # Each is a list of flags.
  quietly "${CXX:-c++}" -std=c++20 ${CXXFLAGS:-} -DWITH_GL user/render_map.cpp -o by_hand \
    ${LDFLAGS:-} $(pkg-config --cflags --libs "calque >= 0.1")
  prints "cpu: ok" env LD_LIBRARY_PATH="$(pkg-config --variable=libdir calque)" ./by_hand
}

# find_calque PREFIX ARGUMENT...: configures a project that only calls find_package.
find_calque() {
  mkdir -p finder
  printf 'cmake_minimum_required(VERSION 3.21)\nproject(finder CXX)\nfind_package(calque %s)\n' \
    "${*:2}" >finder/CMakeLists.txt
  cmake -S finder -B finder/build -U calque_DIR -DCMAKE_PREFIX_PATH="$1"
}

# command_renders PREFIX: the installed command draws the map that render_map wrote.
command_renders() {
  rm -f out.png
  quietly "$1/bin/calque" render --scale 16 map.tmx out.png
  [[ -s out.png ]] || die "calque render wrote nothing"
}
