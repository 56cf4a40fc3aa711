#include "sharkcheck/solvers/registry.h"

#include <algorithm>

#include "solvers/mutants/catalogue.h"
#include "support/errors.h"
#include "support/text.h"

// Declares and calls a solver file's one function, so that the file needs no header.
#define SOLVER(describe)          \
  [] {                            \
    extern SolverInfo describe(); \
    return describe();            \
  }()

namespace sharkcheck {

/// sharkcheck_add_harness() defines it for a harness that is given sources, or only libraries.
extern "C" [[gnu::weak]] void sharkcheck_has_own_solvers();

[[gnu::weak]] std::vector<SolverInfo> own_solvers() {
  if (&sharkcheck_has_own_solvers == nullptr) return {};
  throw InputError("none of this harness's sources defines sharkcheck::own_solvers()");
}

const std::vector<SolverInfo>& real_solvers() {
  static const std::vector<SolverInfo> solvers = [] {
    const std::vector<SolverInfo> built_in = {
        SOLVER(recursive_solver),
        SOLVER(iterative_solver),
        SOLVER(memoized_solver),
        SOLVER(simd_solver),
    };
    std::vector<SolverInfo> all = own_solvers();
    all.insert(all.end(), built_in.begin(), built_in.end());
    for (auto solver = all.begin(); solver != all.end(); ++solver) {
      const auto same_name = [&](const SolverInfo& other) { return other.name == solver->name; };
      if (std::any_of(all.begin(), solver, same_name)) {
        throw InputError("two solvers are named '" + solver->name + "'");
      }
    }
    return all;
  }();
  return solvers;
}

const SolverInfo& find_solver(std::string_view name) {
  std::vector<std::string> names;
  for (const SolverInfo& solver : real_solvers()) {
    if (solver.name == name) return solver;
    names.push_back(solver.name);
  }
  for (const Mutant& mutant : mutants()) {
    if (mutant.solver.name == name) return mutant.solver;
    names.push_back(mutant.solver.name);
  }
  throw InputError(say("there is no solver '{name}'.", {{"name", name}}) + suggestion(name, names) +
                   " " + say("`sharkcheck solvers` lists them."));
}

std::vector<const SolverInfo*> select_solvers(const std::vector<std::string>& names) {
  std::vector<const SolverInfo*> chosen;
  for (const std::string& name : names) {
    const SolverInfo* solver = &find_solver(name);
    if (std::find(chosen.begin(), chosen.end(), solver) == chosen.end()) chosen.push_back(solver);
  }
  if (names.empty()) {
    for (const SolverInfo& solver : real_solvers()) chosen.push_back(&solver);
  }
  return chosen;
}

}  // namespace sharkcheck
