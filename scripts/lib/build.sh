# shellcheck shell=bash disable=SC2154
# Keeps the folder build/ up to date for all the scripts.

is_cached() { grep -Eqs "^$1:[A-Z]+=$2\$" "$build/CMakeCache.txt"; }

# A copied or moved build folder would go on compiling the sources in their old place.
forget_foreign_build() {
  local home
  [[ -f $build/CMakeCache.txt ]] || return 0
  home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt")
  [[ $home -ef $root ]] || rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
}

# configure [OPTION=VALUE...]: runs CMake unless it has already run to the end with these.
# A script that has not installed the command line's packages sets with_command_line=OFF.
configure() {
  local setting log arguments=() current=true
  set -- "SHARKCHECK_COMMAND_LINE=${with_command_line-ON}" "$@"
  forget_foreign_build
  # The tests need more packages, so a new folder is without them until they are asked for.
  [[ -f $build/CMakeCache.txt ]] || arguments=(-G Ninja -DSHARKCHECK_TESTS=OFF)
  [[ -f $build/CMakeCache.txt && -f $build/cmake_install.cmake ]] || current=false
  for setting; do
    is_cached "${setting%%=*}" "${setting#*=}" || current=false
    arguments+=("-D$setting")
  done
  if $current; then return; fi
  say "configuring $build"
  rm -f "$build/cmake_install.cmake"
  log=$(cmake -S "$root" -B "$build" "${arguments[@]}" 2>&1) && return
  echo "$log"
  say "the build needs the equivalents of these Debian packages: ${build_packages[*]%:*}"
  if is_cached SHARKCHECK_TESTS ON; then say "and the tests need: ${gtest_packages[*]}"; fi
  return 1
}

# Condenses Ninja's output to a step count and the diagnostics, and to nothing if all is fresh.
show_progress() {
  local line erase="" steps=0
  while IFS= read -r line; do
    case $line in
      "ninja: no work to do." | *"Re-checking globbed directories..." | "-- "*) ;;
      "[step "*)
        if [[ -t 1 ]]; then
          erase=$'\r\e[K'
          printf '%s%s: building %s]' "$erase" "${0##*/}" "${line%%]*}"
        elif ((steps++ % 25 == 0)); then
          say "building ${line%%]*}]"
        fi
        ;;
      *) printf '%s%s\n' "$erase" "$line" ;;
    esac
  done
  printf '%s' "$erase"
}

# build_target "TARGET..." [OPTION=VALUE...]: configures with these options and builds, or exits.
build_target() {
  local targets
  read -ra targets <<<"$1"
  shift
  mkdir -p "$build" || die "cannot make $build"
  (
    if ! flock --wait 2 9; then
      say "waiting for another build in $build"
      flock 9 || exit
    fi
    configure "$@" || exit
    NINJA_STATUS='[step %f of %t] ' cmake --build "$build" --target "${targets[@]}" 2>&1 9>&- |
      show_progress
    exit "${PIPESTATUS[0]}"
  ) 9>>"$build/.lock" </dev/null >&2 || die "the build failed"
}
