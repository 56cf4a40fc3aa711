#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

namespace sharkcheck {

/// A file that the build compiled in, through sharkcheck_embed() in CMake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

inline std::string_view embedded_content(std::span<const EmbeddedFile> files,
                                         std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.content;
  }
  throw std::logic_error("a file is missing from the build");
}

}  // namespace sharkcheck
