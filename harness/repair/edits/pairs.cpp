#include <algorithm>
#include <map>

#include "harness/repair/edits/proposals.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// A slip that is made twice is less likely than the same slip made once.
constexpr double kShareOfOdds = 0.6;
constexpr double kLeastOdds = 0.015;

/// The same for code about a row and for its counterpart about the column.
std::string without_axis(std::string_view code) {
  std::string text(trim(code));
  for (const auto& [column, row] : {std::pair("column", "row"),
                                    {"col", "row"},
                                    {"Col", "Row"},
                                    {"second", "first"},
                                    {"[1]", "[0]"}})
    text = replaced(text, column, row);
  constexpr std::string_view kColumns = "ycjYCJ";
  constexpr std::string_view kRows = "xriXRI";
  for (char& letter : text) {
    if (const size_t at = kColumns.find(letter); at != std::string_view::npos) letter = kRows[at];
  }
  return text;
}

/// What an edit does, and to code that follows what, but not on which axis.
std::string key_of(const SyntaxTree& tree, const Edit& edit) {
  std::string key;
  for (const Splice& splice : edit.splices) {
    const std::string_view before = trim(tree.between(0, splice.begin));
    const bool is_whole = splice.is_statement || splice.text.empty();
    key += is_whole ? "" : without_axis(before.substr(std::max<size_t>(before.size(), 1) - 1));
    key += '\0' + without_axis(tree.between(splice.begin, splice.end)) + '\0' +
           without_axis(splice.text) + '\0';
  }
  return key;
}

bool are_side_by_side(const SyntaxTree& tree, const Edit& first, const Edit& second) {
  bool differ = false;
  for (size_t at = 0; at < first.splices.size(); ++at) {
    const Splice& one = first.splices[at];
    const Splice& other = second.splices[at];
    if (one.is_statement ? one.begin != other.begin
                         : std::abs(tree.line_of(one.begin) - tree.line_of(other.begin)) > 1)
      return false;
    differ |= !one.is_statement || one.text != other.text;
    for (const Splice& any : second.splices) {
      if (one.begin < any.end && any.begin < one.end) return false;
    }
  }
  return differ;
}

}  // namespace

std::vector<Edit> pairs_among(const SyntaxTree& tree, std::span<const Edit> edits) {
  std::map<std::string, std::multimap<int, const Edit*>> alike;
  std::vector<Edit> pairs;
  for (const Edit& edit : edits) {
    if (edit.odds < kLeastOdds) continue;
    std::multimap<int, const Edit*>& earlier = alike[key_of(tree, edit)];
    const int line = tree.line_of(edit.splices[0].begin);
    const auto far = std::make_reverse_iterator(earlier.lower_bound(line - 1));
    // Only the nearest, or a table would give a pair for every two entries.
    const auto twin = std::find_if(
        std::make_reverse_iterator(earlier.upper_bound(line + 1)), far,
        [&](const auto& other) { return are_side_by_side(tree, *other.second, edit); });
    if (twin != far) {
      Edit& both = pairs.emplace_back(*twin->second);
      both.splices.insert(both.splices.end(), edit.splices.begin(), edit.splices.end());
      both.what += both.what == edit.what ? ", twice" : ", and " + edit.what;
      both.odds = kShareOfOdds * std::min(both.odds, edit.odds);
      both.needs_own_build |= edit.needs_own_build;
    }
    earlier.emplace(line, &edit);
  }
  return pairs;
}

}  // namespace sharkcheck::repairing
