#include "harness/core/store/own_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "harness/core/store/loader.h"

namespace sharkcheck {

bool has_digest_name(const fs::path& file) {
  const std::string stem = file.stem();
  return stem.size() == name_by_content("").size() && is_hexadecimal(stem);
}

bool is_totals(std::string_view text) {
  const auto json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_discarded()) {
    return json.contains("format") && json["format"].is_number_integer() && json.contains("runs") &&
           json["runs"].is_object();
  }
  // A power cut leaves a file short, or fills it with zeros.
  constexpr std::string_view kOpening = R"({"format":1,"runs":{)";
  std::string bare(text);
  std::erase_if(bare, [](char byte) { return byte == '\0' || std::isspace(byte & 0xff) != 0; });
  return bare.starts_with(kOpening) || kOpening.starts_with(bare);
}

std::optional<Finding> save_record(const fs::path& file, const Finding& finding) {
  std::optional<Finding> earlier;
  require_replaceable(file, [&](std::string_view old) {
    earlier = parse_record(old, file);
    return true;
  });
  // Another run may save the same finding meanwhile.
  replace_file(
      file, to_record(finding, file), [](std::string_view /*old*/) { return true; },
      Survives::kPowerCut);
  return earlier;
}

fs::path move_aside(const fs::path& file, const fs::path& target) {
  std::error_code error;
  fs::path moved = target;
  for (int number = 2; fs::exists(fs::symlink_status(moved, error)); ++number) {
    moved.replace_filename(
        fmt::format("{}-{}{}", target.stem().string(), number, target.extension().string()));
  }
  fs::create_directories(moved.parent_path(), error);
  fs::rename(file, moved, error);
  // Another run may have moved it meanwhile.
  if (error && is_there(file))
    throw_errno(say("cannot move {name}", {{"name", file.string()}}), error.value());
  return moved;
}

}  // namespace sharkcheck
