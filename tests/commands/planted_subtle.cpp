// A solver for each way to be wrong without crashing, and a fault for the text reader.

#include <sys/random.h>

#include "planted.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

/// The iterative solver, but for the hooks that are set.
struct Fault {
  void (*solution)(const Case&, Solution&) = nullptr;
  /// False hides the event.
  bool (*event)(Event&) = nullptr;
  bool in_long_batches = false;
  bool keeps_best = false;
  bool in_undo = false;
};

class Relay : public Observer {
 public:
  Relay(Observer& next, bool (*change)(Event&)) : next_(next), change_(change) {}
  bool wants_steps() const override { return next_.wants_steps(); }
  void see(const Event& event) override {
    Event shown = event;
    if (change_ == nullptr || change_(shown)) next_.see(shown);
  }

 private:
  Observer& next_;
  bool (*change_)(Event&);
};

/// Shows a wrong score from its third undo on.
class Forgetful : public UndoMachine {
 public:
  explicit Forgetful(std::unique_ptr<UndoMachine> inner) : inner_(std::move(inner)) {}
  void swim() override { inner_->swim(); }
  void bite(Cell cell) override { inner_->bite(cell); }
  void undo() override {
    inner_->undo();
    ++undone_;
  }
  Snapshot state() const override {
    Snapshot shown = inner_->state();
    shown.score += undone_ >= 3 ? 1 : 0;
    return shown;
  }

 private:
  std::unique_ptr<UndoMachine> inner_;
  int undone_ = 0;
};

class Faulty : public Solver {
 public:
  explicit Faulty(const Fault& fault) : fault_(is_mended() ? Fault{} : fault) {}

  bool takes_positions() const override { return !fault_.keeps_best; }
  Solution solve(const Case& start) override { return changed(start, inner_->solve(start)); }
  Solution observe(const Case& start, Observer& observer) override {
    Relay relay(observer, fault_.event);
    return changed(start, inner_->observe(start, relay));
  }
  void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
    Solver::solve_batch(starts, solutions);
    for (size_t at = 32; fault_.in_long_batches && at < starts.size(); ++at) ++solutions[at].score;
  }
  std::unique_ptr<UndoMachine> undo_machine(const Position& start) override {
    if (fault_.in_undo) return std::make_unique<Forgetful>(inner_->undo_machine(start));
    return inner_->undo_machine(start);
  }

 private:
  Solution changed(const Case& start, Solution solution) {
    if (fault_.solution != nullptr) fault_.solution(start, solution);
    if (fault_.keeps_best) solution.score = best_ = std::max(best_, solution.score);
    return solution;
  }

  Fault fault_;
  std::unique_ptr<Solver> inner_ = find_solver("iterative").make();
  int best_ = 0;
};

/// Reads one past a table that has a place for every score but a full clear's.
void peek(const Case& /*start*/, Solution& solution) {
  static const std::unique_ptr<volatile char[]> table(new char[kFullScore]());
  static_cast<void>(table[solution.score] + 0);
}

/// Marks its last large game with a short count of calls, and trusts the mark when that goes round.
template <class Count>
void stale(const Case& start, Solution& solution) {
  static Count calls = 0;
  static std::pair<Case, Count> marked;
  if (std::pair(start, ++calls) == marked) --solution.score;
  if (solution.tree_size > kSide) marked = {start, calls};
}

/// Gives its last solution again if the case is the same but for the last square.
void loose_cache(const Case& start, Solution& solution) {
  static std::pair<Case, Solution> last;
  Case key = start;
  grid_of(key).squares.back() = {};
  if (is_board(start) && key == last.first) solution = last.second;
  last = {key, solution};
}

void sometimes_wrong(const Case& /*start*/, Solution& solution) {
  uint8_t chance = 1;
  if (getrandom(&chance, sizeof chance, 0) == 1 && chance == 0) ++solution.score;
}

template <Moment moment, void (*change)(Snapshot&)>
bool at(Event& event) {
  if (event.moment == moment) change(event.state);
  return true;
}

void add_point(Snapshot& state) { ++state.score; }
void lose_cell(Snapshot& state) { state.occupant.fill(0); }
void stack_fish(Snapshot& state) {
  for (FishRecord& fish : state.fish) fish.cell = fish.alive() ? state.shark : kNowhere;
}
void turn_fish(Snapshot& state) {
  for (FishRecord& fish : state.fish)
    fish.direction = fish.alive() ? Direction::kUp : fish.direction;
}

}  // namespace

std::vector<SolverInfo> subtle_solvers() {
  const std::vector<std::pair<const char*, Fault>> faults = {
      {"wrong-score", {[](const Case&, Solution& s) { ++s.score; }}},
      {"wrong-route", {[](const Case&, Solution& s) { s.route = Route{Cell::at(3, 3)}; }}},
      {"wrong-tree-size", {[](const Case&, Solution& s) { ++*s.tree_size; }}},
      {"wrong-subtree", {[](const Case& c, Solution& s) { *s.tree_size += is_board(c) ? 0 : 1; }}},
      {"wrong-conservation", {.event = at<Moment::kSwum, lose_cell>}},
      {"wrong-occupancy", {.event = at<Moment::kSwum, stack_fish>}},
      {"wrong-swim", {.event = at<Moment::kSwum, add_point>}},
      {"wrong-state", {.event = at<Moment::kSwum, turn_fish>}},
      {"wrong-undo", {.event = at<Moment::kRestored, add_point>}},
      {"wrong-bite",
       {.event =
            [](Event& e) { return e.route.size() != 2 || at<Moment::kBitten, add_point>(e); }}},
      {"wrong-missed-bite", {.event = [](Event& e) { return e.route.size() < 3; }}},
      {"wrong-illegal-bite",
       {.event =
            [](Event& e) {
              if (e.route.size() == 2) e.route = {e.route[0], e.route[0]};
              return true;
            }}},
      {"long-batches", {.in_long_batches = true}},
      {"keeps-best", {.keeps_best = true}},
      {"undoes-wrongly", {.in_undo = true}},
      {"peeks", {peek}},
      {"stale-8", {stale<uint8_t>}},
      {"stale-16", {stale<uint16_t>}},
      {"loose-cache", {loose_cache}},
      {"flaky", {sometimes_wrong}},
  };
  std::vector<SolverInfo> solvers;
  solvers.reserve(faults.size());
  for (const auto& row : faults) {
    solvers.push_back(
        {row.first, "", [fault = row.second] { return std::make_unique<Faulty>(fault); }});
  }
  return solvers;
}

#define PARSE_CASES                                                                              \
  "_ZN10sharkcheck11parse_casesESt17basic_string_viewIcSt11char_traitsIcEERKNSt7__cxx1112basic_" \
  "stringIcS2_SaIcEEE"
std::vector<Case> real_parse(std::string_view, const std::string&) __asm__("__real_" PARSE_CASES);
std::vector<Case> faulty_parse(std::string_view, const std::string&) __asm__("__wrap_" PARSE_CASES);

/// With PLANTED_READER=reader..., it loses the positions in a text that is no file's.
std::vector<Case> faulty_parse(std::string_view text, const std::string& name) {
  const char* fault = std::getenv("PLANTED_READER");
  std::vector<Case> cases = real_parse(text, name);
  if (fault != nullptr && std::string_view(fault).starts_with("reader") && !is_mended() &&
      name == "text") {
    std::erase_if(cases, [](const Case& start) { return !is_board(start); });
  }
  return cases;
}

}  // namespace sharkcheck
