#pragma once

#include <map>
#include <set>
#include <vector>

#include "harness/programs/locate/syntax/tree.h"

namespace sharkcheck::locating {

/// What each line of a program does, as its syntax trees have it. Lines are numbered as in a trace.
class Code {
 public:
  struct Line {
    /// The simple statements, tests and loop headers that lie on it, in order.
    std::vector<const syntax::Node*> parts;
    /// The variables that it assigns to, or that the branch which it decides on does.
    std::set<std::string> assigned;
    /// If it starts a list: the line of each item.
    std::vector<int> item_lines;
    /// The last line of the branch or loop that it decides on. 0 if it is no test.
    int governs_until = 0;
    /// The first line of the innermost loop that it is in, or heads. 0 if there is none.
    int loop = 0;
    bool is_loop = false;
    /// It heads a function with a parameter that is one of C++'s references.
    bool takes_reference = false;
    /// It decides whether a break, continue or return runs.
    bool guards_jump = false;

    bool is_test() const { return governs_until > 0; }
  };

  /// Adds a file whose line 1 is line `offset + 1` of the program.
  void add(syntax::Tree tree, int offset);

  size_t file_count() const { return trees_.size(); }
  const syntax::Tree& tree(size_t file) const { return trees_[file]; }
  const Line& operator[](int line) const;

 private:
  void add_statement(const syntax::Node& node);
  void add_decision(const syntax::Node& node);
  void add_part(const syntax::Node& node);
  int line_at(size_t offset) const { return offset_ + trees_.back().line_of(offset); }

  std::vector<syntax::Tree> trees_;
  std::map<int, Line> lines_;
  int offset_ = 0;
};

}  // namespace sharkcheck::locating
