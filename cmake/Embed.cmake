# Writes STEM.cpp from the files named in STEM.list. Run by sharkcheck_embed().
file(READ "${STEM}.list" files)
string(STRIP "${files}" files)
set(rows "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH name "${FOLDER}" "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" bytes HEX)
  string(HEX "${name}" name)
  string(REGEX REPLACE "(..)" "\\\\x\\1" name "${name}")
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${STEM}.cpp" "#include \"support/embedded.h\"
namespace sharkcheck {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile kEmbedded[] = {
${rows}  };
  return kEmbedded;
}
}  // namespace sharkcheck
")
