#include "harness/core/explain/trace.h"

#include "game/reader.h"
#include "game/writer.h"
#include "harness/core/explain/scene.h"
#include "oracle/rules.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/mutants/catalogue.h"
#include "support/errors.h"
#include "tests/harness/core/explain/fixtures.h"

namespace sharkcheck {
namespace {

using explain::Observation;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

/// Prints a trace from inside a solver, as a contestant would.
class Printer : public Observer {
 public:
  explicit Printer(bool steps) : steps_(steps) {}
  bool wants_steps() const override { return steps_; }
  void see(const Event& event) override {
    Observation line{event.moment, explain::position_of(event.state), event.state.score};
    if (event.moment == Moment::kStepped) line = {event.moment, line.position, {}, event.fish};
    if (event.moment != Moment::kRestored && event.moment != Moment::kSkipped) {
      text += explain::to_text(line) + '\n';
    }
  }
  std::string text;

 private:
  bool steps_;
};

std::string trace_of(const SolverInfo& solver, const Case& start, bool steps = false) {
  Printer printer(steps);
  solver.make()->observe(start, printer);
  return printer.text;
}

Explanation against(const std::string& trace, const Case& start = first_sample()) {
  Explanation shown = draw(explain::follow_trace(GameTree(start), trace, "흔적.txt"), kPlain);
  // A user's own words are not spelled out, even beside pictures in ASCII.
  expect_fits(replaced(shown.text, "흔적", "name"), kPlain);
  shown.text = flowed(shown.text);
  return shown;
}

void expect_accepted(const std::string& trace, const Case& start = first_sample()) {
  const Explanation shown = against(trace, start);
  EXPECT_FALSE(shown.found_fault) << to_text(start) << shown.text;
}

TEST(Trace, HasALineForEachBiteAndSwimWithin80Columns) {
  EXPECT_THAT(
      plain_trace(first_sample()),
      StartsWith("bite 7 S:6 2:3 15:6 9:8 3:1 1:8 14:7 10:1 6:1 13:6 4:3 11:4 16:1 8:7 5:2 "
                 "12:2\nswim 7 S:6 2:4 9:3 10:1 6:1 12:2 1:8 14:7 16:1 5:2 15:6 13:1 3:4 "));
  for (const KnownBoard& known : known_boards()) {
    EXPECT_EQ(split(plain_trace(known.board), '\n').size(), 2 * known.tree_size);
    expect_fits(plain_trace(known.board, true), kPlain);
  }
}

TEST(Against, AcceptsEveryRealSolverWhateverItsOrderOrMemo) {
  for (const SolverInfo& solver : real_solvers()) {
    for (size_t board = 0; board < 10; ++board) {
      const Board& start = known_boards()[board].board;
      expect_accepted(trace_of(solver, start, board % 2 == 0), start);
    }
  }
}

TEST(Against, AcceptsFarthestFirstWithOnlyTheSwimsThatMatter) {
  for (const KnownBoard& known : known_boards()) {
    const GameTree tree(known.board);
    std::string trace;
    for (std::vector<int> stack = {0}; !stack.empty();) {
      const GameTree::Node& node = tree[stack.back()];
      stack.pop_back();
      stack.insert(stack.end(), node.children().begin(), node.children().end());
      if (node.parent >= 0 && !rules::ahead(node.swum.shark, node.swum.shark_direction)) continue;
      trace += explain::to_text({Moment::kSwum, node.swum}) + '\n';
    }
    expect_accepted(trace, known.board);
  }
}

TEST(Against, AcceptsStoppingAtAFullClear) {
  const GameTree tree(known_boards()[kFullClearBoard].board);
  std::string trace;
  for (int node = 0; node <= tree.best_leaf(); ++node) {
    trace += explain::to_text({Moment::kBitten, tree[node].position, tree[node].score}) + '\n';
  }
  ASSERT_LT(tree.best_leaf() + 1, tree.size());
  expect_accepted(trace, tree.start());
}

TEST(Against, AcceptsPythonListsWithDirectionsFrom0) {
  const std::string line =
      "bite [[['S', 3], [12, 6], [6, 1], [13, 3]], [[15, 0], [11, 3], [16, 6], [1, 4]], "
      "[[8, 2], [7, 6], [2, 2], [10, 1]], [[14, 2], [5, 7], [4, 2], [3, 2]]]";
  expect_accepted(line, known_boards()[7].board);
}

TEST(Against, ShowsASharkThatIsLeftBehindOrLostAsAFault) {
  const std::string trace = plain_trace(first_sample());
  const Explanation two = against(replaced(trace, "bite 19 0:0", "bite 19 S:6"));
  EXPECT_TRUE(two.found_fault);
  EXPECT_THAT(two.text, HasSubstr("line 3:"));
  EXPECT_THAT(two.text, HasSubstr("The shark is at (0,0), (1,1) and should be at (1,1)."));
  EXPECT_THAT(two.text, HasSubstr("[ S v>]"));
  const Explanation none = against(replaced(trace, "swim 7 S:6", "swim 7 0:0"));
  EXPECT_TRUE(none.found_fault);
  EXPECT_THAT(none.text, HasSubstr("The shark is missing and should be at (0,0)."));
}

TEST(Against, AcceptsUtf16WithOtherLinesAndRepeats) {
  const std::string trace = "swim done\n\n" + plain_trace(first_sample());
  std::string bytes = "\xff\xfe";
  for (const char letter : trace + trace + "33\n") {
    if (letter == '\n') bytes.append({'\r', '\0'});
    bytes.append({letter, '\0'});
  }
  expect_accepted(bytes);
}

TEST(Against, FindsTheFirstWrongLineAndWhatItShouldBe) {
  const SolverInfo& solver = find_solver("mutant:turns-clockwise");
  const Explanation coarse = against("debug\n" + trace_of(solver, first_sample()));
  EXPECT_TRUE(coarse.found_fault);
  EXPECT_THAT(coarse.text, HasSubstr("line 3: This is the first line"));
  EXPECT_THAT(coarse.text, HasSubstr("is the swim on route (0,0)."));
  const Explanation fine = against(trace_of(solver, first_sample(), true));
  EXPECT_THAT(fine.text, HasSubstr("is the turn of fish 2 on route (0,0)."));
  EXPECT_THAT(fine.text, HasSubstr("Fish 2 is at (0,2) facing right (7) and should be at (1,0)"));
  const Explanation undo =
      against(trace_of(find_solver("mutant:undo-misses-score"), first_sample()));
  EXPECT_THAT(undo.text, HasSubstr("is the bite on route (0,0) (2,2)."));
  EXPECT_THAT(undo.text, HasSubstr("The score is 40 and should be 22."));
}

TEST(Against, SaysThatASwimEndsEarlyOnlyIfItDoes) {
  EXPECT_THAT(against(trace_of(find_solver("mutant:stops-at-eaten-fish"), first_sample())).text,
              HasSubstr("Its swim ends before fish 8 has moved."));
  // In the swim at 74, fish 14 and 16 trade places and trade back.
  const Case start =
      parse_case("13 5 5 8 10 3 2 2\n11 1 16 8 8 2 4 4\n7 6 3 3 15 5 14 8\n1 5 12 8 9 8 6 4");
  const Explanation shown = against(replaced(plain_trace(start), "swim 74", "swim 75"), start);
  EXPECT_THAT(shown.text, HasSubstr("The score is 75 and should be 74."));
  EXPECT_THAT(shown.text, Not(HasSubstr("ends before")));
}

TEST(Against, FaultsEveryMutantThatPlaysWrongly) {
  for (const Mutant& mutant : mutants()) {
    if (mutant.family != "swimming" && mutant.family != "shark" &&
        mutant.family != "backtracking") {
      continue;
    }
    int tested = 0;
    for (const KnownBoard& known : known_boards()) {
      if (tested == 3 || mutant.solver.make()->solve(known.board).score == known.answer) continue;
      ++tested;
      EXPECT_TRUE(against(trace_of(mutant.solver, known.board), known.board).found_fault)
          << mutant.name << '\n'
          << to_text(known.board);
    }
  }
}

TEST(Against, ReportsATraceThatEndsEarlyOrRunsOn) {
  const std::string whole = plain_trace(first_sample());
  const Explanation early = against(whole.substr(0, whole.find("bite 19") + 60));
  EXPECT_TRUE(early.found_fault);
  EXPECT_THAT(early.text, HasSubstr("It never tries bite 2, fish 15 at (2,2)"));
  EXPECT_THAT(early.text, HasSubstr("may have been cut short"));
  const Explanation late = against(whole.substr(0, whole.find("bite 15")));
  EXPECT_TRUE(late.found_fault);
  EXPECT_THAT(late.text, HasSubstr("does not change the answer"));
  const Explanation extra = against(whole + plain_trace(known_boards()[1].board));
  EXPECT_THAT(extra.text, HasSubstr("line 13:"));
  EXPECT_THAT(extra.text, HasSubstr("already cover the whole search"));
}

TEST(Against, RejectsWhatIsNoTrace) {
  const auto rejects = [](const std::string& trace, const char* cause) {
    EXPECT_THAT([&] { against(trace); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  std::string cells;
  for (int cell = 1; cell < kCells; ++cell) cells += " 1:1";
  rejects("33\n", "has no trace line");
  rejects("\nswim 7" + cells + "\n", ".txt:2: expected the score and 16 pairs");
  rejects("swim 7 0:0" + cells + "\n", "no cell is marked S");
  rejects("swim 7 shark:1" + cells + "\n", "'shark' is not a number");
}

}  // namespace
}  // namespace sharkcheck
