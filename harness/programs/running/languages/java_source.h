#pragma once

#include "harness/programs/running/languages/source.h"

namespace sharkcheck {

/// What must be known of a Java source before javac sees it. Its class files tell the rest.
struct JavaSource {
  /// javac wants the file named after the public top-level type.
  std::string file_name = "Main.java";
  /// Whether main() stands outside any class, as it may since Java 25.
  bool is_compact = false;
};

JavaSource survey_java(const Source& source);

}  // namespace sharkcheck
