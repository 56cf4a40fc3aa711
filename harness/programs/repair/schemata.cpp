#include "harness/programs/repair/schemata.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

using syntax::Dialect;
using syntax::Kind;
using syntax::Node;
using syntax::Role;

/// The piece of a program in whose place an edited one can be chosen while it runs.
struct Site {
  enum class Form { kInsertion, kStatement, kExpression };

  size_t begin;
  size_t end;
  Form form;

  /// Outer sites come before those inside them, and an insertion before what starts at its place.
  bool operator<(const Site& other) const {
    return std::tuple(begin, form != Form::kInsertion, other.end, form) <
           std::tuple(other.begin, other.form != Form::kInsertion, end, other.form);
  }
};
using Form = Site::Form;

std::optional<Site> site_of(const syntax::Tree& tree, const Splice& splice) {
  if (splice.is_statement) return Site{splice.begin, splice.end, Form::kInsertion};
  std::optional<Site> site;
  bool is_initializer = false;
  for (const Node* node = &tree.root();;) {
    // The names of `int a = 1, b = 2` all start at the type, so the first that fits is the one.
    const auto found = std::ranges::find_if(node->children, [&](const Node* child) {
      return child->begin <= splice.begin && splice.end <= child->end;
    });
    if (found == node->children.end()) return site;
    node = *found;
    const bool is_value = node->role == Role::kValue || node->role == Role::kTest ||
                          (is_initializer && node->is_in(Kind::kList));
    const bool is_part = site && site->form == Form::kExpression;
    is_initializer = is_value && !is_part && node->kind == Kind::kList;
    if (node->role == Role::kFixed || node->role == Role::kSize) return std::nullopt;
    // The compiler must know the entries of a constexpr table, and in C of any global one.
    const bool is_global = node->enclosing(Kind::kFunction) == nullptr;
    if (is_initializer && ((is_global && tree.dialect() == Dialect::kC) ||
                           contains(node->parent->text, "constexpr ")))
      return std::nullopt;
    const bool is_statement = node->is_in(Kind::kBlock) || node->role == Role::kBody;
    const bool declares = node->kind == Kind::kDeclaration || node->kind == Kind::kVariable ||
                          node->kind == Kind::kFunction || node->kind == Kind::kRecord;
    if (is_statement && !node->is_in(Kind::kFunction)) {
      site = declares || is_global ? std::nullopt
                                   : std::optional(Site{node->begin, node->end, Form::kStatement});
    } else if (is_value && !is_initializer && !is_part && !node->is_in(Kind::kChoice)) {
      site = Site{node->begin, node->end, Form::kExpression};
    }
  }
}

/// Splices that count steps at the start of each loop's body and each branch.
std::vector<Splice> step_counters(const syntax::Tree& tree) {
  std::vector<Splice> splices;
  const bool is_java = tree.dialect() == Dialect::kJava;
  if (!is_java && tree.dialect() != Dialect::kJavaScript) return splices;
  const std::string count =
      fmt::format("if (--sharkcheck.{}fuel < 0) throw null; else ", is_java ? "ScreenJava." : "");
  for (const Node& node : tree.nodes()) {
    if (node.role == Role::kBody && (node.is_in(Kind::kLoop) || node.is_in(Kind::kIf))) {
      splices.push_back({node.begin, node.begin, count});
    }
  }
  return splices;
}

/// javac refuses a method that may end without a result and a variable that may be unset, whichever
/// edit makes it so.
std::vector<Splice> java_allowances(const syntax::Tree& tree) {
  std::vector<Splice> splices;
  for (const Node* function : tree.root().all(Kind::kFunction)) {
    const Node* body = function->part(Role::kBody);
    if (body == nullptr || function->name.empty()) continue;
    if (function->name != "<init>") {
      splices.push_back({body->begin, body->begin, "{ if (true) "});
      splices.push_back({body->end, body->end, function->type == "void" ? " }" : " throw null; }"});
    }
    // A lambda may use only variables that are set once.
    if (function->all(Kind::kFunction).size() > 1) continue;
    for (const Node* variable : body->all(Kind::kVariable)) {
      if (!variable->is_in(Kind::kBlock) || !variable->children.empty() ||
          variable->text.starts_with("final"))
        continue;
      const bool is_object =
          variable->type.find_first_of(".[ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos;
      splices.push_back({variable->end - 1, variable->end - 1,
                         is_object                     ? " = null"
                         : variable->type == "boolean" ? " = false"
                                                       : " = 0"});
    }
  }
  return splices;
}

/// `splices`, after those of `extra` that lie within the range and clear of them.
std::vector<Splice> joined(const std::vector<Splice>& extra, const std::vector<Splice>& splices,
                           size_t begin, size_t end) {
  std::vector<Splice> all;
  for (const Splice& each : extra) {
    const bool is_covered = std::ranges::any_of(splices, [&](const Splice& splice) {
      return splice.begin < each.end && each.begin < splice.end;
    });
    if (begin < each.begin && each.end < end && !is_covered) all.push_back(each);
  }
  all.insert(all.end(), splices.begin(), splices.end());
  return all;
}

class SchemaWriter {
 public:
  SchemaWriter(const syntax::Tree& tree, std::span<const Edit* const> edits)
      : tree_(tree),
        is_java_(tree.dialect() == Dialect::kJava),
        pick_(is_java_ ? "sharkcheck.ScreenJava.pick" : "sharkcheck_pick"),
        extra_(is_java_ ? java_allowances(tree) : std::vector<Splice>()) {
    std::ranges::move(step_counters(tree), std::back_inserter(extra_));
    std::ranges::stable_sort(extra_, {}, &Splice::begin);
    for (size_t index = 0; index < edits.size(); ++index) {
      if (edits[index] == nullptr) continue;
      for (const Splice& splice : edits[index]->splices) {
        sites_[site_of(tree, splice).value()][index + 1].push_back(splice);
      }
    }
    next_ = sites_.begin();
  }

  Schema finish() && {
    schema_.lines.emplace_back();
    if (!is_java_) write("extern int sharkcheck_pick;\n");
    write_up_to(tree_.text().size() + 1);
    return std::move(schema_);
  }

 private:
  /// By the number of the edit.
  using Choices = std::map<size_t, std::vector<Splice>>;

  void write(std::string_view text, size_t edit = 0) {
    schema_.text += text;
    schema_.lines.insert(schema_.lines.end(), std::ranges::count(text, '\n'), {edit, done_});
  }

  void copy_up_to(size_t end) {
    end = std::min(end, tree_.text().size());
    for (;; ++done_) {
      while (extra_done_ < extra_.size() && extra_[extra_done_].begin <= done_)
        write(extra_[extra_done_++].text);
      if (done_ >= end) return;
      write(tree_.between(done_, done_ + 1));
    }
  }

  /// Writes the program, with the sites that start before `end`.
  void write_up_to(size_t end) {
    while (next_ != sites_.end() && next_->first.begin < end) {
      const auto& [site, choices] = *next_++;
      copy_up_to(site.begin);
      write_site(site, choices);
    }
    copy_up_to(end);
  }

  std::string edited(const Site& site, const std::vector<Splice>& splices) const {
    return spliced(tree_.between(site.begin, site.end),
                   joined(extra_, splices, site.begin, site.end), site.begin);
  }

  /// Each choice has lines of its own, so that a compiler's error tells which edit it is about.
  void write_site(const Site& site, const Choices& choices) {
    const bool is_expression = site.form == Form::kExpression;
    // An insertion may follow a comment that runs to the end of its line.
    write(is_expression ? "(" : "\n{ ");
    for (const auto& [edit, splices] : choices) {
      const std::string test = fmt::format("{} == {}", pick_, edit);
      write(is_expression ? fmt::format("\n{} ? ({}) :", test, edited(site, splices))
                          : fmt::format("\nif ({}) {{ {} }} else", test, edited(site, splices)),
            edit);
    }
    write(is_expression ? "\n(" : "\n{ ");
    if (site.form != Form::kInsertion) write_up_to(site.end);
    write(is_expression ? "))" : " } }");
  }

  const syntax::Tree& tree_;
  bool is_java_;
  std::string_view pick_;
  /// The insertions that the text needs beside the edits, in order.
  std::vector<Splice> extra_;
  size_t extra_done_ = 0;
  std::map<Site, Choices> sites_;
  std::map<Site, Choices>::const_iterator next_;
  size_t done_ = 0;
  Schema schema_;
};

}  // namespace

bool is_switchable(const syntax::Tree& tree, const Edit& edit) {
  return !edit.needs_own_build && std::ranges::all_of(edit.splices, [&](const Splice& splice) {
    return site_of(tree, splice).has_value();
  });
}

Schema schema_of(const syntax::Tree& tree, std::span<const Edit* const> edits) {
  return SchemaWriter(tree, edits).finish();
}

std::string runnable_text(const syntax::Tree& tree, const std::vector<Splice>& splices) {
  return spliced(tree.text(), joined(step_counters(tree), splices, 0, tree.text().size()));
}

}  // namespace sharkcheck::repairing
