#pragma once

#include <type_traits>

#include "sharkcheck/generators.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// A RapidCheck property of any solver, which `verify` runs.
struct Property {
  /// `check` takes a Solver& and then a const Board&, Position& or Case&, which comes from
  /// rc::gen::arbitrary and is what a finding stores. It may draw further values, and use
  /// RC_ASSERT, RC_PRE, RC_CLASSIFY and RC_TAG.
  template <class Function>
  Property(std::string short_name, std::string what_holds, Function check)
      : name(std::move(short_name)), description(std::move(what_holds)) {
    take(std::function(std::move(check)));
  }

  std::string name;
  std::string description;
  bool takes_boards = true;
  bool takes_positions = true;
  std::function<void(Solver&, const Case&)> body;

 private:
  template <class Sort>
  void take(std::function<void(Solver&, const Sort&)> check) {
    if constexpr (std::is_same_v<Sort, Case>) {
      body = std::move(check);
    } else {
      takes_boards = std::is_same_v<Sort, Board>;
      takes_positions = !takes_boards;
      body = [check](Solver& solver, const Case& start) { check(solver, std::get<Sort>(start)); };
    }
  }
};

/// Another project defines this to have its properties run after the built-in ones. See
/// sharkcheck_add_harness() in CMake.
std::vector<Property> own_properties();

}  // namespace sharkcheck
