#include "harness/programs/repair/edits/edit.h"

#include <array>

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

template <Kind... kKinds>
bool is(const Node& node) {
  return ((node.kind == kKinds) || ...);
}
bool is_operation(const Node& node) { return is<Kind::kBinary, Kind::kAssign, Kind::kUnary>(node); }
bool is_jump(const Node& node) { return node.is_jump(); }
bool is_test(const Node& node) { return node.role == Role::kTest; }
bool is_any(const Node& /*node*/) { return true; }

/// The size of an array and the entries of a table have operators of their own.
bool is_operand(const Node& node) {
  for (const Node* inner = &node; inner->is_in(Kind::kList); inner = inner->parent) {
    if (inner->parent->children.size() >= kDirections) return false;
  }
  return node.role != Role::kSize;
}

/// Whether `gap` is where one phase of the work ends and the next begins. Elsewhere, a new
/// statement would most likely do the same as it does there.
bool is_seam(const Gap& gap) {
  const auto is_phase = [](const Node* statement) {
    return statement->kind == Kind::kLoop ||
           (statement->kind != Kind::kIf && !statement->all(Kind::kCall).empty());
  };
  const Node& last = *gap.neighbour;
  if (last.parent->children.size() == 1 && (last.is_jump() || last.kind == Kind::kLoop))
    return false;
  return !gap.is_after || gap.ends_block() || is_phase(&last) || is_phase(gap.next()) ||
         (last.kind == Kind::kIf && gap.next()->kind != Kind::kIf);
}

/// Applies an operator to the gap after a statement, and to the one before the first of a block.
template <OnGap kPropose, bool kOnlyAtSeams = false>
void beside(Proposals& out, const Node& statement) {
  for (const Gap gap : {Gap{&statement, false}, Gap{&statement, true}}) {
    const bool is_own = gap.is_after || sibling(statement, -1) == nullptr;
    if (is_own && gap.is_open() && (!kOnlyAtSeams || is_seam(gap))) kPropose(out, gap);
  }
}
template <OnGap kPropose>
constexpr OnNode* kAtSeams = beside<kPropose, true>;

struct Operator {
  /// From 0. A later tier has many more edits, each less likely to be the cure.
  size_t tier;
  bool (*applies_to)(const Node&);
  OnNode* propose;
};

// clang-format off
constexpr auto kOperators = std::to_array<Operator>({
    {0, is_jump, other_jump},                     // break           -> continue
    {0, is<Kind::kBinary>, shift_bound},          // n < 16          -> n <= 16
    {0, is_any, copy_deeply},                     // sea[:]          -> deepcopy(sea)
    {0, is<Kind::kCall>, make_local},             // static int old  -> int old, in the search
    {0, is<Kind::kVariable>, toggle_reference},   // dfs(Sea& sea)   -> dfs(Sea sea)
    {0, is<Kind::kCall>, copy_fields},            // new Fish(f.dir) -> that, and its `alive`
    {0, is_any, own_rows},                        // [[0] * 4] * 4   -> a new row each time
    {0, is_any, fix_compass},                     // {-1, 1, 0, ...} -> {-1, -1, 0, ...}
    {0, is_any, wrap_around},                     // (d + 1) % 8     -> d % 8 + 1
    {0, is<Kind::kAssign>, keep_greatest},        // best = sum      -> best = max(best, sum)
    {0, is_statement, beside<undo>},              // adds `sum -= n` after the recursive call
    {0, is_statement, kAtSeams<store_direction>}, // adds `fish.dir = turned`
    {0, is_statement, beside<count_from_zero>},   // adds `dir[n] -= 1` after it is read
    {0, is_operand, off_by_one},                  // 3               -> 4
    {0, is<Kind::kNumber>, enlarge},              // int sea[16][4]  -> int sea[17][4]
    {0, is_statement, remove_statement},          // return;         -> nothing
    {0, is_statement, move_past},                 // aim(); swim();  -> swim(); aim();
    {0, is_statement, beside<add_jump>},          // adds `break` at the end of a block
    {0, is<Kind::kIf>, loosen_if},                // if (blocked)    -> while (blocked)
    {0, is<Kind::kBinary>, drop_operand},         // wall || empty   -> wall
    {0, is_any, fix_order},                       // in fish         -> in sorted(fish)
    {0, is<Kind::kLoop>, test_inside},            // while (a && b)  -> while (a) if (b)

    {1, is_operation, other_operator},            // n == 0          -> n <= 0
    {1, is_operand, other_name},                  // sea[r][c]       -> copy[r][c]
    {1, is_operand, other_place},                 // dfs(r, c, 0)    -> dfs(r, c, first)
    {1, is_operand, other_pair},                  // sea[r][c]       -> sea[nr][nc]
    {1, is_operand, other_constant},              // EMPTY           -> SHARK
    {1, is_statement, true_swap},                 // a = b; b = a;   -> swap(a, b);
    {1, is<Kind::kStatement>, reverse_copy},      // old = sea       -> sea = old
    {1, is_statement, beside<add_twin>},          // adds `f.c = nc` beside `f.r = nr`
    {1, is_statement, kAtSeams<store_sentinel>},  // adds `sea[r][c] = EMPTY`
    {1, is_statement, move_across},               // further, or into a loop or out of it
    {1, is_statement, move_several},              // the same for statements in a row
    {1, is_operand, add_one},                     // dir             -> dir - 1
    {1, is_test, negate},                         // dead            -> !dead

    {2, is_statement, kAtSeams<store_variable>},  // adds `sea[r][c] = other`
    {2, is_statement, beside<store_pair>},        // adds `other.r = r; other.c = c`
    {2, is_statement, beside<add_guard>},         // adds `if (dead[n]) continue`
    {2, is_statement, guard_writes},              // f[n].r = r      -> if (n != EMPTY) f[n].r = r
    {2, is_test, add_test},                       // r > 3           -> r > 3 || r < 0
    {2, is_statement, kAtSeams<copy_statement>},  // adds one from elsewhere
    {2, is_statement, kAtSeams<call_unused>},     // adds `restore()`, which nothing calls
    {2, is_statement, save_and_restore},          // a new backup around the recursive call

    {3, is_operand, any_place},                   // dir             -> dirs[r][c]
    {3, is_statement, kAtSeams<store_anything>},  // adds `sum += n`
});
// clang-format on

/// The ranks at which the bands of lines end. The last band has no end.
constexpr std::array<size_t, 3> kBandEnds = {3, 10, 30};
/// About 500 lines' worth. It keeps the time linear in the source.
constexpr size_t kMostNodes = 3000;

/// In bytes. Of a longer statement or table, only the parts that are whole in themselves are
/// edited.
constexpr size_t kLongestEdited = 4000;

/// A rank says how suspect a node is, from 0 for the most. Lines that the trace has not ranked
/// follow those that it has, the nearest to its first line first.
class NodeRanks {
 public:
  NodeRanks(const Proposals& program, std::span<const int> lines)
      : tree_(program.tree), names_(program.names), lines_(lines) {
    for (size_t rank = 0; rank < lines.size(); ++rank) by_line_.emplace(lines[rank], rank);
    for (const Node& node : tree_.nodes()) {
      const Node* named =
          node.kind == Kind::kCall ? names_.function_called(node) : names_.variable_of(node);
      size_t& best = by_use_.emplace(named, at(node.begin)).first->second;
      best = std::min(best, at(node.begin));
    }
    by_use_.erase(nullptr);
  }

  size_t of(const Node& node) const {
    size_t rank = at(node.begin);
    // What a statement lacks or has in the wrong place shows on the lines around it.
    if (is_statement(node)) {
      rank = std::min({rank, at(node.end - 1), sibling(node, -1) ? rank : at(node.parent->begin)});
      if (const Node* next = sibling(node, 1)) rank = std::min(rank, at(next->begin));
    }
    // A declaration does not run, and is as suspect as the lines that use it.
    const Node* function = node.enclosing(Kind::kFunction);
    const Node* declared = &node;
    while ((function == nullptr || declared->role == Role::kSize) && declared->parent != nullptr &&
           declared->kind != Kind::kVariable && declared->kind != Kind::kAssign)
      declared = declared->parent;
    if (function == nullptr && declared->kind == Kind::kAssign && !declared->children.empty())
      declared = declared->children[0];
    if (by_use_.contains(declared)) rank = std::min(rank, by_use_.at(declared));
    // In a long program, what has not run is worth editing only if it is called from nearby.
    if (by_use_.contains(function)) rank = std::min(rank, lines_.size() + by_use_.at(function));
    return rank;
  }

 private:
  size_t at(size_t offset) const {
    const int line = tree_.line_of(offset);
    const auto found = by_line_.find(line);
    if (found != by_line_.end()) return found->second;
    return lines_.size() + std::abs(line - (lines_.empty() ? 1 : lines_[0]));
  }

  const Tree& tree_;
  const Names& names_;
  std::span<const int> lines_;
  std::map<int, size_t> by_line_;
  /// For a variable or function, the best rank of a line that names it.
  std::map<const Node*, size_t> by_use_;
};

/// The nodes that are edited, by the band of their rank, and in the order of their ranks.
std::vector<Nodes> bands_of(const Proposals& program, std::span<const int> lines) {
  const NodeRanks ranks(program, lines);
  std::vector<std::pair<size_t, const Node*>> ranked;
  for (const Node& node : program.tree.nodes()) {
    // What lies within a name is a template's argument, and within a number its digits.
    if (node.parent == nullptr || node.is_in(Kind::kName) || value_of(*node.parent)) continue;
    const Node& whole = node.is_in(Kind::kBlock) ? node : *node.parent;
    const bool is_header =
        whole.kind == Kind::kLoop || whole.kind == Kind::kIf || whole.kind == Kind::kFunction;
    if ((is_header ? node : whole).text.size() <= kLongestEdited)
      ranked.emplace_back(ranks.of(node), &node);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<size_t, const Node*>::first);
  ranked.resize(std::min(ranked.size(), kMostNodes));
  std::vector<Nodes> bands(kBandEnds.size() + 1);
  for (const auto& [rank, node] : ranked) {
    const size_t band = std::ranges::upper_bound(kBandEnds, rank) - kBandEnds.begin();
    bands[rank < lines.size() ? band : kBandEnds.size()].push_back(node);
  }
  return bands;
}

}  // namespace

std::string spliced(std::string_view text, std::vector<Splice> splices, size_t offset) {
  std::ranges::stable_sort(splices, {},
                           [](const Splice& each) { return std::pair(each.begin, each.end); });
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

std::vector<Edit> propose_edits(const Tree& tree, std::span<const int> lines, Deadline deadline) {
  Proposals out(tree);
  const std::vector<Nodes> bands = bands_of(out, lines);
  for (const Nodes& band : bands) out.focus.insert(out.focus.end(), band.begin(), band.end());
  for (size_t wave = 0; wave < bands.size() + kOperators.back().tier; ++wave) {
    for (const Operator& each : kOperators) {
      if (each.tier > wave || wave - each.tier >= bands.size()) continue;
      for (const Node* node : bands[wave - each.tier]) {
        if (deadline.passed()) return {};
        if (each.applies_to(*node) && !out.is_full()) each.propose(out, *node);
      }
    }
  }
  return std::move(out.edits);
}

}  // namespace sharkcheck::repairing
