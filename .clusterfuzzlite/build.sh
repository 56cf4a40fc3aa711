#!/bin/bash
# Builds the fuzz targets into $OUT with $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE. Run it from the
# top of the checkout. It needs only Highway, ICU, and the headers of fmt and Boost, and so does not
# configure the whole project.
set -euo pipefail

read -ra compile <<<"$CXX $CXXFLAGS"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
# Newer releases of clang reject fmt 9's compile-time checks, which the ordinary build makes.
compile+=(-std=c++20 -pthread -I. -Iinclude -DFMT_HEADER_ONLY -DFMT_CONSTEVAL=)
work=$(mktemp -d -p "${WORK:-${TMPDIR:-/tmp}}")

echo "$PWD/properties/search/bank.txt" >"$work/bank.list"
cmake -DFUNCTION=bank_files "-DFOLDER=$PWD/properties/search" "-DSTEM=$work/bank" -P cmake/Embed.cmake

# No target needs parallel.cpp, whose std::jthread libc++ 19 lacks.
mapfile -t sources < <(find support game solvers oracle properties/{search,driver} fuzz \
  "$work/bank.cpp" -name '*.cpp' -not -path '*/targets/*' -not -path 'properties/*/tools/*' \
  -not -name parallel.cpp)
objects=("${sources[@]/#/$work/}")
objects=("${objects[@]/%/.o}")
mkdir -p "$OUT" "${objects[@]%/*}"
printf '%s\n' "${sources[@]}" | xargs -P "$(nproc)" -I {} "${compile[@]}" -c {} -o "$work/{}.o"
ar qcs "$work/libsharkcheck.a" "${objects[@]}"

for target in differential batch undo reader; do
  # shellcheck disable=SC2016
  "${compile[@]}" "fuzz/targets/$target.cpp" "$work/libsharkcheck.a" -lhwy -licui18n -licuuc \
    "${engine[@]}" -Wl,--disable-new-dtags,-rpath,'$ORIGIN/lib' -o "$OUT/$target"
done

# The targets run on a machine without these libraries, so shared copies have to travel with them.
for library in $(ldd "$OUT/reader" "$OUT/differential" | awk '$1 ~ /^lib(hwy|icu)/ { print $3 }'); do
  [[ $library -ef $OUT/lib/${library##*/} ]] || install -D -m 644 -t "$OUT/lib" "$library"
done

cp fuzz/reader.dict "$OUT"
python3 .clusterfuzzlite/seeds.py corpus "$OUT"
