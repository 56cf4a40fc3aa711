#pragma once

#include "harness/locate/syntax/tree.h"
#include "support/clock.h"

namespace sharkcheck::repairing {

using namespace syntax;
using Language = Dialect;
using SyntaxTree = Tree;

}  // namespace sharkcheck::repairing
