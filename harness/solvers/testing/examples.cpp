#include <algorithm>
#include <iostream>
#include <set>

#include "harness/core/store/corpus.h"
#include "sharkcheck/agreement.h"

namespace sharkcheck {
namespace {

std::vector<Example> examples_in(const Corpus& corpus) {
  require_right_answers(corpus.cases);
  for (const Message& sentence : corpus.left_out) std::cerr << "sharkcheck: " << sentence << '\n';
  std::vector<Example> examples;
  std::set<std::string> names;
  const auto add = [&](const fs::path& file, const Case& start, const std::string& record) {
    std::string stem = file.stem();
    std::replace_if(
        stem.begin(), stem.end(), [](char c) { return c < 0 || std::isalnum(c) == 0; }, '_');
    std::string name = stem;
    for (int copy = 2; !names.insert(name).second; ++copy) name = stem + "_" + std::to_string(copy);
    examples.push_back({name, start, record});
  };
  std::set<std::string> of_findings;
  for (const Finding& finding : corpus.findings) {
    if (!finding.start()) continue;
    add(finding.file, *finding.start(), to_record(finding, finding.file));
    if (!finding.subject.empty()) of_findings.insert(finding.file);
  }
  for (const StoredCase& stored : corpus.cases) {
    if (!of_findings.contains(stored.file)) add(stored.file, stored.start, "");
  }
  return examples;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Example& example) { return out << example.name; }

std::vector<Example> examples() { return examples_in(built_in_corpus()); }

std::vector<Example> examples(const fs::path& path) { return examples_in(load_corpus({path})); }

}  // namespace sharkcheck
