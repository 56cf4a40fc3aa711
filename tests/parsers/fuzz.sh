#!/usr/bin/env bash
# fuzz.sh TARGET LIBFUZZER-OPTION...: fuzzes each parser of parsers.cpp, starting from real inputs.
# A failing input is left in the current folder, as PARSER-crash-HASH.
set -euo pipefail
here=$(dirname -- "$(readlink -f -- "$0")")
root=$here/../..
target=$(readlink -f -- "$1")
artifacts=$PWD

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$here/seeds" "$work"
mkdir "$work"/{empty,seeds/{corpus,encoding,record,reply}}
cp "$root"/examples/programs/*.{c,cpp} "$work/seeds/native"
cp "$root"/tests/commands/format-*/findings/*.json "$work/seeds/record"
cp "$root"/corpus/samples/*.ans "$work/seeds/reply"
for answers in 1 2; do
  { cat "$root/corpus/samples/sample-1.in" && echo @ && seq "$answers"; } >"$work/seeds/corpus/$answers"
done
for encoding in UTF-8 UTF-16 UTF-32BE CP949; do
  iconv -f UTF-8 -t "$encoding" -o "$work/seeds/encoding/$encoding" <<<$'// 청소년 상어\r\nint n = １６;'
done

# Some parsers look for the files that their input names.
cd "$work/empty"
failed=()
for folder in "$work"/seeds/*; do
  parser=${folder##*/}
  echo "fuzzing the parser '$parser'"
  SHARKCHECK_PARSER=$parser "$target" -timeout=60 -verbosity=0 -print_final_stats=1 \
    "-artifact_prefix=$artifacts/$parser-" "${@:2}" "$folder" || failed+=("$parser")
done
((${#failed[@]} == 0)) || echo "FAILED: ${failed[*]}"
((${#failed[@]} == 0))
