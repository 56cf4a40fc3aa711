#include "harness/solvers/upkeep/distill.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "game/bytes.h"
#include "game/reader.h"
#include "game/writer.h"
#include "harness/core/store/corpus.h"
#include "harness/solvers/upkeep/cover.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/situations.h"
#include "solvers/mutants/catalogue.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/replacing.h"

namespace sharkcheck {
namespace {

constexpr std::string_view kNamePrefix = "distilled-";
constexpr uint64_t kBoardsInStream = 250'000;
constexpr size_t kBatch = 1000;
/// From each stream, for each goal. Streams are unrelated, so a goal's boards are varied.
constexpr int kKeptForGoal = 2;
constexpr int kNeighbourTries = 200'000;

/// What the corpus keeps a record of.
constexpr int (*kRecords[])(const Survey&) = {
    [](const Survey& found) { return found.tree_size; },
    [](const Survey& found) { return found.routes; },
    [](const Survey& found) { return found.breadth; },
    [](const Survey& found) { return found.pending; },
    [](const Survey& found) { return found.bites_before_best[kNearestFirst]; },
    [](const Survey& found) { return found.bites_before_best[kFarthestFirst]; },
    [](const Survey& found) { return found.best_routes; },
    [](const Survey& found) { return found.answer == kFullScore ? found.best_routes : 0; },
    [](const Survey& found) { return found.answer == kFullScore ? found.tree_size : 0; },
    [](const Survey& found) { return found.transpositions; },
    [](const Survey& found) { return found.longer_by; },
    [](const Survey& found) { return found.best.worst_rank; },
    [](const Survey& found) { return found.best.worst_deficit; },
    [](const Survey& found) { return found.best.sacrifices; },
    [](const Survey& found) { return found.best.long_jumps; },
    [](const Survey& found) { return found.best.returns; },
};

/// The best of `cases` by each of kRecords. A tie goes to the earlier.
std::vector<Case> record_holders(const std::vector<Case>& cases) {
  std::vector<Survey> surveys(cases.size());
  std::ranges::transform(cases, surveys.begin(), [](const Case& start) { return survey(start); });
  std::vector<Case> holders;
  for (const auto record : kRecords)
    holders.push_back(cases[std::ranges::max_element(surveys, {}, record) - surveys.begin()]);
  return holders;
}

/// The first boards of one stream that meet each goal.
std::vector<Case> sift(uint64_t seed, uint64_t boards) {
  std::vector<std::unique_ptr<Solver>> solvers;
  for (const Mutant& mutant : mutants()) solvers.push_back(mutant.solver.make());
  const auto generator = find_profile("mixed").make(seed);
  std::vector<int> kept_for(goal_count());
  std::vector<Case> kept;
  std::vector<Board> batch(std::min<uint64_t>(kBatch, boards));
  for (uint64_t done = 0; done < boards && generator->fill(batch, {}) == batch.size();
       done += batch.size()) {
    for (const Board& board : batch) {
      const Survey found = survey(board);
      const SituationSet seen = situations_in(found);
      bool wanted = false;
      for (size_t goal = 0; goal < kept_for.size(); ++goal) {
        if (kept_for[goal] == kKeptForGoal) continue;
        const bool meets =
            is_mutant_goal(goal)
                ? solvers[goal - situations().size()]->solve(board).score != found.answer
                : seen[goal];
        kept_for[goal] += meets ? 1 : 0;
        wanted = wanted || meets;
      }
      if (wanted) kept.emplace_back(board);
    }
  }
  return kept;
}

/// More boards that a mutant gets wrong, from a walk that starts at one.
std::vector<Case> more_witnesses(const Mutant& mutant, Case witness, Random& random) {
  const auto solver = mutant.solver.make();
  std::vector<Case> found;
  for (int tries = 0; tries < kNeighbourTries && found.size() < 4 * kTimesWanted; ++tries) {
    Case neighbour = witness;
    mutate(neighbour, random);
    if (solver->solve(neighbour).score != GameTree(neighbour).answer())
      found.push_back(witness = neighbour);
  }
  return found;
}

/// Adds boards until no two mutants answer alike, where the pool can tell them apart, so that a
/// diagnosis can too.
void tell_mutants_apart(const std::vector<Contribution>& pool, std::vector<Board>& boards) {
  std::vector<std::unique_ptr<Solver>> solvers;
  for (const Mutant& mutant : mutants()) solvers.push_back(mutant.solver.make());
  for (size_t first = 0; first < solvers.size(); ++first) {
    for (size_t second = 0; second < first; ++second) {
      const auto tells = [&](const Case& start) {
        return solvers[first]->solve(start).score != solvers[second]->solve(start).score;
      };
      if (std::any_of(boards.begin(), boards.end(), tells)) continue;
      const Contribution* smallest = nullptr;
      for (const Contribution& weighed : pool) {
        if ((smallest == nullptr || weighed.tree_size < smallest->tree_size) &&
            tells(weighed.start))
          smallest = &weighed;
      }
      if (smallest != nullptr) boards.push_back(std::get<Board>(smallest->start));
    }
  }
}

fs::path distilled_stem(const fs::path& folder, size_t number) {
  return folder / fmt::format("{}{:03}", kNamePrefix, number);
}

/// Whether the text is one board or one answer, spelled just as we spell it.
bool is_distilled(std::string_view text) {
  return text == fmt::format("{}\n", std::atoi(std::string(text).c_str())) ||
         text == to_text(parse_case(text, ""));
}

}  // namespace

Distillate distill(const DistillOptions& options) {
  std::vector<Contribution> pool;
  std::set<std::array<uint8_t, kCaseBytes>> pooled;
  const auto add = [&](std::vector<Case> cases) {
    std::erase_if(cases,
                  [&](const Case& start) { return !pooled.insert(encode_case(start)).second; });
    for (Contribution& weighed : weigh_cases(cases, options.jobs))
      pool.push_back(std::move(weighed));
  };

  options.log("sifting directed boards");
  std::vector<std::vector<Case>> sifted((options.boards + kBoardsInStream - 1) / kBoardsInStream);
  parallel_for(sifted.size(), options.jobs, [&](size_t stream) {
    sifted[stream] =
        sift(derive_seed(options.seed, stream), std::min(options.boards, kBoardsInStream));
  });
  std::vector<Case> found;
  for (const std::vector<Case>& cases : sifted)
    found.insert(found.end(), cases.begin(), cases.end());

  // The built-in corpus competes for the records, so that none is ever lost.
  std::vector<Case> rivals = found;
  for (const Board& board : built_in_boards()) rivals.emplace_back(board);
  add(record_holders(rivals));
  const size_t required = pool.size();
  add(std::move(found));

  Random random(options.seed);
  const std::vector<int> counts = count_goals(pool);
  for (size_t goal = situations().size(); goal < goal_count(); ++goal) {
    if (counts[goal] == 0 || counts[goal] >= kTimesWanted) continue;
    const auto witness = std::find_if(pool.begin(), pool.end(), [&](const Contribution& weighed) {
      return std::count(weighed.goals.begin(), weighed.goals.end(), goal) > 0;
    });
    add(more_witnesses(mutants()[goal - situations().size()], witness->start, random));
  }

  options.log(fmt::format("choosing among {} boards", pool.size()));
  Distillate result;
  for (const size_t index : choose_cover(pool, required))
    result.boards.push_back(std::get<Board>(pool[index].start));
  tell_mutants_apart(pool, result.boards);
  const std::vector<int> met = count_goals(pool);
  for (size_t goal = 0; goal < goal_count(); ++goal) {
    if (met[goal] < kTimesWanted) result.unmet.push_back(goal_name(goal));
  }
  return result;
}

std::vector<fs::path> distilled_files_in(const fs::path& folder) {
  std::error_code unknown;
  if (!fs::exists(folder, unknown)) return {};
  std::vector<fs::path> files = files_under(folder);
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    const size_t number = name.starts_with(kNamePrefix) ? std::atoi(&name[kNamePrefix.size()]) : 0;
    const std::string stem = distilled_stem(folder, number);
    if (file != stem + ".in" && file != stem + ".ans") {
      throw InputError(file.string() +
                       ": is no distilled board, so this folder is left alone. Name another "
                       "folder, or move it away.");
    }
    require_replaceable(file, is_distilled);
  }
  return files;
}

void save_distillate(const fs::path& folder, const std::vector<Board>& boards,
                     const std::vector<fs::path>& earlier) {
  std::set<fs::path> stems;
  for (const Board& board : boards) {
    const fs::path stem = distilled_stem(folder, stems.size() + 1);
    replace_file(stem.string() + ".ans", fmt::format("{}\n", answer_of(board)), is_distilled);
    replace_file(stem.string() + ".in", to_text(board), is_distilled);
    stems.insert(stem.filename());
  }
  for (const fs::path& file : earlier) {
    if (!stems.contains(file.stem())) fs::remove(file);
  }
}

}  // namespace sharkcheck
