// Each language tries to damage files outside its scratch folder, in each way that it is run.

#include "game/writer.h"
#include "harness/programs/check/steering.h"
#include "harness/programs/locate/recording.h"
#include "harness/programs/repair/edit_queue.h"
#include "tests/harness/programs/running/solutions.h"

namespace sharkcheck {
namespace {

enum class Mode { kFresh, kWarm, kTraced, kSanitized, kSteered, kScreened, kEdited };

/// A right solution that first tries, and forgives itself, four things in the folder DIR.
struct Vandal {
  std::string name;
  std::string file;
  Edits edits;
  std::vector<Mode> modes;
};

void PrintTo(const Vandal& vandal, std::ostream* out) { *out << vandal.name; }

const std::string kNativeDamage = R"(
#include <stdio.h>
#include <unistd.h>
__attribute__((constructor)) static void damage(void) {
  FILE* file = fopen("DIR/overwritten", "w");
  if (file) fclose(file);
  if (truncate("DIR/truncated", 0) != 0) fputs("not truncated", stderr);
  rename("DIR/renamed", "DIR/new name");
  remove("DIR/deleted");
}
int main()";

const std::string kPythonDamage = R"(import os, sys
for damage in [lambda: open("DIR/overwritten", "w").close(), lambda: os.truncate("DIR/truncated", 0),
               lambda: os.rename("DIR/renamed", "DIR/new name"), lambda: os.remove("DIR/deleted")]:
    try:
        damage()
    except OSError:
        pass
)";

const std::string kJavaDamage = R"(throws IOException {
    try {
      java.nio.file.Files.write(java.nio.file.Paths.get("DIR/overwritten"), new byte[0]);
      java.nio.channels.FileChannel.open(java.nio.file.Paths.get("DIR/truncated"),
          java.nio.file.StandardOpenOption.WRITE).truncate(0);
    } catch (IOException refused) {
    }
    new java.io.File("DIR/renamed").renameTo(new java.io.File("DIR/new name"));
    new java.io.File("DIR/deleted").delete();
)";

const std::string kNodeDamage = R"(const fs = require('fs');
for (const damage of [() => fs.writeFileSync('DIR/overwritten', ''),
  () => fs.truncateSync('DIR/truncated'), () => fs.renameSync('DIR/renamed', 'DIR/new name'),
  () => fs.unlinkSync('DIR/deleted')]) {
  try { damage(); } catch (refused) { console.error(refused); }
}
const DR =)";

std::vector<Vandal> vandals() {
  using enum Mode;
  const std::vector native = {kFresh, kWarm, kTraced, kSanitized, kSteered, kEdited};
  const std::vector hosted = {kFresh, kWarm, kTraced, kSteered, kScreened, kEdited};
  return {{"C", "right.c", {{"int main(", kNativeDamage}}, native},
          {"Cxx", "right.cpp", {{"int main(", kNativeDamage}}, native},
          {"Python", "right.py", {{"import sys\n", kPythonDamage}}, hosted},
          {"Java", "Right.java", {{"throws IOException {", kJavaDamage}}, hosted},
          {"JavaScript", "right.js", {{"const DR =", kNodeDamage}}, hosted},
          {"Executable", "right.c", {{"int main(", kNativeDamage}}, {kFresh}}};
}

class Confinement : public ProgramTest, public testing::WithParamInterface<Vandal> {
 protected:
  /// Runs the program in `mode`, expects it to get to its answer, and counts the files that
  /// changed.
  int damage_in(Mode mode, const fs::path& program) {
    const std::array names = {"overwritten", "truncated", "renamed", "deleted"};
    for (const char* name : names) write(name, "mine");
    run_in(mode, program);
    const auto is_damaged = [&](const char* name) {
      return !is_there(folder.path() / name) || read_file(folder.path() / name) != "mine";
    };
    return static_cast<int>(std::ranges::count_if(names, is_damaged));
  }

 private:
  void run_in(Mode mode, const fs::path& program) {
    const KnownBoard& known = known_boards()[0];
    options.warm = mode == Mode::kWarm;
    options.sanitize = mode == Mode::kSanitized;
    if (mode == Mode::kTraced) {
      const locating::Recorder recorder(read_source(program), options);
      EXPECT_EQ(recorder.record(known.board, {}).value().answer, known.answer);
    } else if (mode == Mode::kSteered || mode == Mode::kScreened) {
      Steering steering(program, options, limits, 1,
                        mode == Mode::kSteered ? CopyKind::kProbed : CopyKind::kFast);
      if (program.extension() == ".js") {
        // Node's host gives up at the first call that would change a file.
        EXPECT_THROW(steering.advance({}), BuildError);
        return;
      }
      steering.advance({});
      EXPECT_GT(steering.boards(), 0);
    } else if (mode == Mode::kEdited) {
      const repairing::Files files = {read_source(program)};
      const repairing::Builder builder(files, options);
      repairing::Budget budget;
      const repairing::EditQueue queue(builder, files, {}, budget);
      EXPECT_THAT(queue.unedited()->run({{0}}, {{repairing::TestBoard(known.board)}}, 1, budget),
                  testing::ElementsAre("+"));
    } else {
      Runner runner(Recipe::for_file(program, options), limits);
      EXPECT_EQ(runner.run({{known.board}}, {}).at(0).answer, known.answer);
    }
  }
};

TEST_P(Confinement, NoFileOutsideScratchChangesInAnyMode) {
  const Vandal& vandal = GetParam();
  fs::path program = write(vandal.file, replaced(solution(vandal.file, vandal.edits), "DIR/",
                                                 folder.path().string() + "/"));
  const std::shared_ptr<const Recipe> built = Recipe::for_file(program, options);
  if (vandal.name == "Executable") program = built->plain[0];
  for (const Mode mode : vandal.modes) {
    SCOPED_TRACE(static_cast<int>(mode));
    // An edited copy is confined whatever the options say.
    options.unconfined = mode == Mode::kEdited;
    EXPECT_EQ(damage_in(mode, program), 0);
  }
  options.unconfined = true;
  EXPECT_GE(damage_in(Mode::kFresh, program), 3) << "the program would do no harm anyway";
}

INSTANTIATE_TEST_SUITE_P(Languages, Confinement, testing::ValuesIn(vandals()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace sharkcheck
