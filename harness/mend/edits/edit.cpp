#include "harness/mend/edits/edit.h"

#include <algorithm>
#include <unordered_set>

#include "harness/mend/edits/proposals.h"
#include "support/random.h"

namespace sharkcheck::mending {
namespace {

/// How much likelier an edit is on the first suspect line than on any other.
constexpr double kFavour = 16;

void sort_by_place(std::vector<Splice>& splices) {
  std::stable_sort(splices.begin(), splices.end(), [](const Splice& left, const Splice& right) {
    return std::pair(left.begin, left.end) < std::pair(right.begin, right.end);
  });
}

double favour_of(const SyntaxTree& tree, const Edit& edit, std::span<const int> lines) {
  double favour = 1;
  for (const Splice& splice : edit.splices) {
    const int line = tree.line_of(splice.begin);
    for (size_t rank = 0; rank < lines.size(); ++rank) {
      const bool is_near = std::abs(lines[rank] - line) <= (splice.is_statement ? 1 : 0);
      if (is_near) favour = std::max(favour, 1 + kFavour / (1 + 0.5 * static_cast<double>(rank)));
    }
  }
  return favour;
}

}  // namespace

std::string spliced(std::string_view text, std::vector<Splice> splices, size_t offset) {
  sort_by_place(splices);
  std::string result;
  size_t done = 0;
  for (const Splice& splice : splices) {
    const size_t begin = std::max(done, splice.begin - offset);
    result.append(text.substr(done, begin - done)).append(splice.text);
    done = std::max(done, splice.end - offset);
    if (!splice.text.empty()) continue;
    const size_t next = std::min(text.find_first_not_of(" \t\r", done), text.size());
    const size_t kept = result.find_last_not_of(" \t") + 1;
    if (text.substr(next).starts_with('\n') && kept > 0 && result[kept - 1] == '\n') {
      result.resize(kept);
      done = next + 1;
    }
  }
  return result.append(text.substr(done));
}

std::vector<Edit> propose_edits(const SyntaxTree& tree, std::span<const int> lines) {
  Proposals proposals(tree);
  for (const Node& node : tree.nodes()) {
    propose_operators(proposals, node);
    propose_operands(proposals, node);
    propose_statements(proposals, node);
    propose_missing(proposals, node);
    propose_copies(proposals, node);
    propose_backups(proposals, node);
    propose_twins(proposals, node);
    propose_idioms(proposals, node);
  }
  propose_tables(proposals);

  std::vector<Edit> edits = std::move(proposals).take();
  for (Edit& both : pairs_among(tree, edits)) edits.push_back(std::move(both));
  for (Edit& edit : edits) edit.odds *= favour_of(tree, edit, lines);
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& left, const Edit& right) { return left.odds > right.odds; });
  std::unordered_set<uint64_t> seen = {hash_bytes(tree.text())};
  std::erase_if(edits, [&](const Edit& edit) {
    return !seen.insert(hash_bytes(spliced(tree.text(), edit.splices))).second;
  });
  return edits;
}

}  // namespace sharkcheck::mending
