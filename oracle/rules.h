#pragma once

#include "sharkcheck/oracle/rules.h"

namespace sharkcheck::rules {

inline constexpr Cell kFirstBite = Cell::at(0, 0);

}  // namespace sharkcheck::rules
