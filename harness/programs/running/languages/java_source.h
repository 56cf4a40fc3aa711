#pragma once

#include "harness/programs/running/languages/source.h"

namespace sharkcheck {

/// Every class path resource that a source asks for is renamed to this.
constexpr const char* kBoardResource = "board.txt";

/// What it takes to compile and start a Java or Kotlin source, however it is named.
struct JavaSource {
  /// With each class path resource that it names replaced by kBoardResource.
  std::string text;
  bool opens_files = false;
  std::string package;
  /// The public top-level type, after which javac wants the file named. May be empty.
  std::string public_type;
  /// The class that has main(), without the package: "Main" or "Outer$Inner". May be empty.
  std::string main_class;
  /// Whether that main() is static and takes arguments, as it must before Java 25.
  bool has_classic_main = false;
  /// Whether it stands outside any class, as it may since Java 25.
  bool is_compact = false;
};

JavaSource survey_java(const Source& source);

}  // namespace sharkcheck
