// Whole solutions, right and wrong, for toolchains that Debian 12 does not have.

#include "tests/harness/programs/running/solutions.h"

namespace sharkcheck {
namespace {

using testing::ElementsAre;

class Newest : public SolutionTest {
 protected:
  Newest() { options.warm = true; }

  Messages warnings_of(const std::string& name, const Edits& edits) {
    return expect_right_and_wrong(name, solution(name, edits), "in-process");
  }
};

const std::string kKotlinMain = "fun main() = solve()";

TEST_F(Newest, Kotlin) { EXPECT_THAT(warnings_of("right.kt", {}), IsEmpty()); }

TEST_F(Newest, KotlinInAPackageWithAnObjectInBackticks) {
  EXPECT_THAT(warnings_of("right.kt", {{"val DR", "package `19236 상어`.boj\nval DR"},
                                       {kKotlinMain, R"(object `청소년 상어` {
                                          @JvmStatic fun main(args: Array<String>) {
                                            solve(); kotlin.system.exitProcess(0) } })"}}),
              ElementsAre(HasSubstr("package 19236 상어.boj"), HasSubstr("청소년 상어")));
}

TEST_F(Newest, KotlinWithACompanionThatReadsAFile) {
  EXPECT_THAT(warnings_of("right.kt", {{"val DR", "import java.io.*\nval DR"},
                                       {kKotlinMain, R"(class Boj { companion object {
                                          @JvmStatic fun main(args: Array<String>) {
                                            System.setIn(FileInputStream("res/in.txt"))
                                            solve() } } })"}}),
              ElementsAre(HasSubstr("main class is Boj,"), HasSubstr("opens a file")));
}

TEST_F(Newest, KotlinThatCannotBeBuilt) {
  EXPECT_THAT(build_error("a.kt", "\nfun main() { oops }"), HasSubstr("Main.kt:2"));
  EXPECT_THAT(build_error("a.kt", "fun solve() {}"), HasSubstr("no main function"));
}

const std::string kJavaMain = "public static void main(String[] args)";

TEST_F(Newest, JavaWithAnInstanceMain) {
  EXPECT_THAT(warnings_of("Right.java", {{kJavaMain, "void main()"}}),
              ElementsAre(HasSubstr("needs Java 25")));
}

TEST_F(Newest, JavaAsACompactSource) {
  EXPECT_THAT(warnings_of("Right.java", {{"class Main {", ""},
                                         {kJavaMain, "void main()"},
                                         {"in.readLine()", "IO.readln()"},
                                         {"System.out.println(best);\n  }", "IO.println(best);"}}),
              ElementsAre(HasSubstr("does not compile as Java 11")));
}

}  // namespace
}  // namespace sharkcheck
