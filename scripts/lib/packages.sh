# shellcheck shell=bash disable=SC2034,SC2154
# The Debian packages that each job needs. PACKAGE:PROGRAM is not needed if PROGRAM is on PATH.

library_packages=(
  clang:clang++ libclang-rt-dev llvm:llvm-symbolizer g++:g++ cmake:cmake ninja-build:ninja
  libfmt-dev libhwy-dev nlohmann-json3-dev librapidcheck-dev libboost-dev libicu-dev
)
command_line_packages=(
  libpugixml-dev libboost-program-options-dev libboost-locale-dev libelf-dev libdw-dev
  libglib2.0-dev libseccomp-dev pkg-config:pkg-config libasm-java python3-clang gettext:msgfmt
)
build_packages=("${library_packages[@]}" "${command_line_packages[@]}")
gtest_packages=(libgtest-dev libgmock-dev)
language_packages=(
  gcc:gcc binutils:objcopy python3:python3 pypy3:pypy3 default-jdk-headless:javac nodejs:node
  rustc:rustc patch:patch git:git
)
browser_packages=(
  chromium:chromium chromium-driver:chromedriver firefox-esr:firefox python3-selenium
)
bench_packages=(libbenchmark-dev)
test_packages=(
  "${gtest_packages[@]}" "${language_packages[@]}" "${browser_packages[@]}" "${bench_packages[@]}"
)
lint_packages=(
  git:git python3:python3 clang-format:clang-format clang-tidy:clang-tidy flake8:flake8
  mypy:mypy shellcheck:shellcheck eslint node-js-yaml node-chalk node-strip-ansi node-text-table
)
deb_packages=(dpkg-dev:dpkg-shlibdeps file:file)

# is_like debian|ubuntu: whether the system is that one or derives from it.
is_like() { grep -Eqs "^ID(_LIKE)?=.*\b$1\b" /etc/os-release; }

# missing_packages PACKAGE[:PROGRAM]...: one a line. Without dpkg, only programs can be missed.
missing_packages() {
  local entry installed=""
  if is_like debian; then
    installed=$(dpkg-query -W -f '${db:Status-Status}=${Package} ' "${@%:*}" 2>/dev/null || true)
  fi
  for entry; do
    if [[ $entry == *:* ]]; then
      has "${entry#*:}" || local_name "${entry%:*}"
    elif [[ " $installed" != *" installed=$entry "* ]] && is_like debian; then
      local_name "$entry"
    fi
  done
}

local_name() {
  if [[ $1 == chromium ]] && is_like ubuntu; then
    echo chromium-browser
  elif [[ $1 == chromium-driver ]] && is_like ubuntu; then
    echo chromium-chromedriver
  elif [[ $1 == firefox-esr ]] && is_like ubuntu; then
    echo firefox
  else
    echo "$1"
  fi
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    has sudo || return
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, though the others may well have the packages.
  "${apt[@]}" update || say "apt-get update failed; trying with the lists at hand"
  "${apt[@]}" install -y --no-install-recommends "$@"
}

# need_packages PACKAGE[:PROGRAM]...: installs those that are missing, or lists them and exits.
need_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  is_like debian || die "missing: ${missing[*]}. Install your system's equivalents of these" \
    "Debian packages: ${*%:*}"
  say "installing ${missing[*]}"
  apt_install "${missing[@]}" </dev/null >&2 ||
    die "could not install them. As root, run: apt-get install ${missing[*]}" \
      "(Debian 12, 13 and Ubuntu 24.04 have them all; on older systems, see docs/installing.md)"
  # CMake may have gone on without one of them.
  rm -f "$build/cmake_install.cmake"
}
