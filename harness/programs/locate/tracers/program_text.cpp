#include "harness/programs/locate/tracers/program_text.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck {

ProgramText::ProgramText(const Source& main) { append(main, 0); }

const ProgramText::File& ProgramText::file_at(int line) const {
  return *std::find_if(files_.rbegin(), files_.rend() - 1,
                       [&](const File& file) { return file.offset < line; });
}

int ProgramText::add(const fs::path& path, int offset) {
  // It is named from where the user named the main file.
  const Source& main = files_[0].source;
  const fs::path from_main =
      fs::absolute(path).lexically_normal().lexically_relative(main.folder().lexically_normal());
  const fs::path name = (main.path.parent_path() / from_main).lexically_normal();
  for (const File& file : files_) {
    if (file.source.path == name) return file.offset;
  }
  append({name, read_source(path).text}, offset);
  return offset;
}

void ProgramText::append(const Source& source, int offset) {
  files_.push_back({source, offset});
  lines.resize(offset + 1);
  const std::string text = replaced(replaced(source.text, "\r\n", "\n"), "\r", "\n");
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
}

}  // namespace sharkcheck
