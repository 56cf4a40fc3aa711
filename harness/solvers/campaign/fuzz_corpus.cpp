#include "harness/solvers/campaign/fuzz_corpus.h"

#include "game/bytes.h"
#include "game/writer.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "support/errors.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

/// Each worker runs all seeds when it starts. A larger corpus has been replayed whole by then, and
/// the fuzzer gets a different sample of it in each run.
constexpr size_t kMostSeeds = 4000;
constexpr size_t kSeedsOfRawTargets = 8;

/// Nothing if libFuzzer has just replaced the file with a shorter one.
std::optional<std::string> read_if_there(const fs::path& file) {
  try {
    return read_file(file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

FuzzCorpus::FuzzCorpus(Session& session, const std::vector<Case>& stored) : session_(session) {
  std::vector<Case> seeds = stored;
  Random(session.seed_for(0)).shuffle(seeds);
  seeds.resize(std::min(seeds.size(), kMostSeeds));
  seeds.push_back(built_in_corpus().cases.front().start);
  std::string batch;
  for (size_t index = 0; index < seeds.size(); ++index) {
    const auto encoded = encode_case(seeds[index]);
    const std::string bytes(encoded.begin(), encoded.end());
    const std::string name = std::to_string(index);
    write_file(folder("differential") / name, bytes);
    if (index >= kSeedsOfRawTargets) continue;
    batch += bytes;
    write_file(folder("batch") / name, batch);
    write_file(folder("undo") / name,
               bytes + std::string(2 * kFishCount, static_cast<char>(index % 3)));
    write_file(folder("reader") / name, to_text(seeds[index]));
  }
  for (const FuzzInput& target : kFuzzInputs) {
    const fs::path kept = session.folder().inputs_folder(target.subject);
    if (target.is_case || !is_folder(kept)) continue;
    remove_abandoned_writes(kept);
    for (const fs::path& file : files_under(kept)) {
      if (const auto input = read_if_there(file)) {
        write_file(folder(target.subject) / ("kept-" + file.filename().string()), *input);
      } else {
        session.store([&] {
          session.report().remarks.skip("An input that cannot be read is now " +
                                        session.folder().set_aside(file).string() + ".");
        });
      }
    }
  }
}

void FuzzCorpus::harvest() {
  const OutFolder& out = session_.folder();
  for (const FuzzInput& target : kFuzzInputs) {
    for (const fs::path& file : files_under(folder(target.subject))) {
      if (!is_fuzzer_input_name(file.filename()) || harvested_.contains(file)) continue;
      const std::string input = read_if_there(file).value_or("");
      if (input.empty()) continue;  // It is being written.
      harvested_.insert(file);
      session_.store([&] {
        if (target.is_case) {
          add_case(out.corpus_folder(),
                   decode_case({reinterpret_cast<const uint8_t*>(input.data()), input.size()}));
        } else {
          write_file(out.inputs_folder(target.subject) / (name_by_content(input) + ".bin"), input);
        }
      });
    }
  }
}

}  // namespace sharkcheck
