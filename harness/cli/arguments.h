#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sharkcheck {

struct Option {
  std::string name;
  /// What the help calls its value. Empty for a flag; it ends in "..." if it can be repeated.
  std::string value;
  std::string help;
};

/// A parsed command line. The getters throw an InputError that names the option.
class Arguments {
 public:
  /// Throws an InputError that suggests the nearest option for one that is unknown.
  Arguments(const std::vector<std::string>& words, const std::vector<Option>& options);

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  std::vector<std::string> list(const std::string& name) const;
  const std::vector<std::string>& operands() const { return operands_; }

  std::optional<uint64_t> number(const std::string& name, uint64_t least, uint64_t most) const;
  /// From "90", "1.5s", "500ms", "10m" or "2h".
  std::optional<double> seconds(const std::string& name) const;
  /// From "512" (megabytes), "64K", "512M" or "2GB".
  std::optional<uint64_t> bytes(const std::string& name) const;

  [[noreturn]] void reject(const std::string& name, const std::string& wanted) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

}  // namespace sharkcheck
