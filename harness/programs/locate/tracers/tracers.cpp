#include "harness/programs/locate/tracers/tracers.h"

#include "support/embedded.h"

namespace sharkcheck {

std::span<const EmbeddedFile> tracer_files();

std::string_view tracer_source(std::string_view name) {
  return embedded_content(tracer_files(), name);
}

std::string write_tracer_source(std::string_view name, const fs::path& folder) {
  const fs::path path = folder / name;
  write_file(path, tracer_source(name));
  return path;
}

}  // namespace sharkcheck
