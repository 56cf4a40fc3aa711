#include "harness/repair/edits/edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "harness/repair/edits/proposals.h"

namespace sharkcheck::repairing {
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
    const int reach = splice.is_statement ? 1 : 0;
    const int first = tree.line_of(splice.begin) - reach;
    const int last = tree.line_of(splice.text.empty() ? splice.end : splice.begin) + reach;
    for (size_t rank = 0; rank < lines.size(); ++rank) {
      if (lines[rank] < first || lines[rank] > last) continue;
      favour = std::max(favour, 1 + kFavour / (1 + 0.5 * static_cast<double>(rank)));
      break;
    }
  }
  return favour;
}

/// The same for edits that give the same text, and empty for one that changes nothing.
std::string effect_of(std::string_view text, const Edit& edit) {
  const size_t first = std::ranges::min(edit.splices, {}, &Splice::begin).begin;
  const size_t last = std::ranges::max(edit.splices, {}, &Splice::end).end;
  // Whole lines, with the line feeds on both sides.
  const size_t begin = first == 0 ? 0 : std::min(first, text.rfind('\n', first - 1));
  std::string_view before =
      text.substr(begin, std::min(text.find('\n', last), text.size()) + 1 - begin);
  const std::string edited = spliced(before, edit.splices, begin);
  const size_t same = std::ranges::mismatch(before, edited).in1 - before.begin();
  std::string_view after = std::string_view(edited).substr(same);
  for (before.remove_prefix(same); !before.empty() && after.ends_with(before.back());) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  if (before == after) return "";
  return fmt::format("{} {} {}", begin + same, before.size(), after);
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

std::vector<Edit> propose_edits(const SyntaxTree& whole, std::span<const int> lines,
                                Deadline deadline) {
  const SyntaxTree tree(whole, lines);
  Proposals proposals(tree);
  for (const Node& node : tree.nodes()) {
    if (deadline.passed()) return {};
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
  std::unordered_set<std::string> seen = {""};
  std::erase_if(
      edits, [&](const Edit& edit) { return !seen.insert(effect_of(tree.text(), edit)).second; });
  return edits;
}

}  // namespace sharkcheck::repairing
