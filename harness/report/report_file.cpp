#include "harness/report/report_file.h"

#include "support/text.h"

namespace sharkcheck {

bool is_report(std::string_view text) {
  const auto has = [&](std::string_view part) { return contains(text, part); };
  if (text.starts_with("<!DOCTYPE html>"))
    return has("<title>sharkcheck</title>") && has(R"(<script id="data" type="application/json">)");
  // With a second suite, it has been merged with another tool's.
  if (text.starts_with("<?xml")) {
    return has(R"(<testsuite name="sharkcheck.)") &&
           text.find("<testsuite ") == text.rfind("<testsuite ");
  }
  // A merged tracefile names a test before each of its parts.
  return text.starts_with("TN:sharkcheck\nSF:") && !has("\nTN:");
}

}  // namespace sharkcheck
