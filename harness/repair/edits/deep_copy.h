#pragma once

#include "harness/repair/edits/proposals.h"

namespace sharkcheck::repairing {

/// The name of deepcopy in a Python program, once add_python_import() has added what it takes.
std::string python_deep_copy(const Proposals& proposals);
void add_python_import(const Proposals& proposals, Edit& edit);
/// Expressions that copy `value`, of the Java type `type`, all the way down.
std::vector<std::string> deep_java_copies(const SyntaxTree& tree, const std::string& type,
                                          const std::string& value);

}  // namespace sharkcheck::repairing
