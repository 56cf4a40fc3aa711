#include <fmt/format.h>

#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/report/json_report.h"
#include "harness/report/text_report.h"
#include "harness/solvers/upkeep/bugs.h"
#include "harness/solvers/upkeep/distill.h"
#include "harness/solvers/upkeep/raw_inputs.h"
#include "harness/solvers/upkeep/upkeep.h"
#include "support/replacing.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::vector<fs::path> operands_from(const Arguments& arguments, size_t first) {
  return {arguments.operands.begin() + first, arguments.operands.end()};
}

/// The cases of `paths` or, with none, of the built-in corpus; and those of --corpus.
Corpus chosen_cases(const Arguments& arguments, std::vector<fs::path> paths) {
  const std::vector<StoredCase> built_in =
      paths.empty() ? built_in_corpus().cases : std::vector<StoredCase>{};
  for (const std::string& corpus : arguments.list("corpus")) paths.emplace_back(corpus);
  Corpus corpus = load_checked(paths);
  corpus.cases.insert(corpus.cases.begin(), built_in.begin(), built_in.end());
  return corpus;
}

int succeed(const Messages& left_out) {
  for (const Message& sentence : left_out) print_message(sentence);
  return kExitPass;
}

int add_cases(const Arguments& arguments) {
  const std::optional<std::string> named = arguments.get("corpus");
  require_operands(arguments, named ? 1 : 2, SIZE_MAX,
                   "a corpus folder, and then the files to add");
  const Changes changes =
      add_to_corpus(named.value_or(arguments.operands[0]), operands_from(arguments, named ? 0 : 1),
                    arguments.has("regression"));
  print_data(fmt::format("Added {}; {} already there.\n", counted(changes.added, "case"),
                         with_commas(changes.present)));
  return succeed(changes.left_out);
}

std::string describe_bugs(const fs::path& folder) {
  std::string text;
  const auto bugs = group_by_bug(OutFolder(folder).load_findings());
  for (const std::vector<Finding>& findings : bugs) {
    const Finding& first = findings.front();
    text += fmt::format(
        "  {}: {}{}\n    {}; the simplest is {}\n", printable_line(first.subject),
        first.diagnosis.mutant ? "like mutant:" + printable_line(*first.diagnosis.mutant)
                               : std::string(name_of(first.failure.kind)),
        first.failure.signature.empty() ? "" : " (" + printable_line(first.failure.signature) + ")",
        counted(findings.size(), "finding"), printable_line(first.file.string()));
  }
  return bugs.empty() ? ""
                      : "The findings that still fail look like " + counted(bugs.size(), "bug") +
                            ":\n" + text;
}

int merge(const Arguments& arguments) {
  require_operands(arguments, 2, SIZE_MAX, "the folder to merge into, and then those to merge");
  const Changes changes = merge_corpora(arguments.operands[0], operands_from(arguments, 1));
  print_data(fmt::format("Added {}; {} already there. Merged {}.\n", counted(changes.added, "case"),
                         with_commas(changes.present), counted(changes.findings, "finding")));
  print_report(describe_bugs(arguments.operands[0]));
  return succeed(changes.left_out);
}

int minimize(const Arguments& arguments) {
  require_operands(arguments, 1, 1, "the folder to minimize");
  const Changes changes = minimize_corpus(arguments.operands[0], read_jobs(arguments));
  print_data(fmt::format("Kept {}, removed {}.\n", counted(changes.present, "case"),
                         with_commas(changes.removed)));
  succeed(changes.left_out);
  const Changes raw = minimize_raw_inputs(arguments.operands[0]);
  if (raw.present + raw.removed > 0) {
    print_data(fmt::format("Kept {}, removed {}.\n", counted(raw.present, "raw input"),
                           with_commas(raw.removed)));
  }
  return succeed(raw.left_out);
}

int stats(const Arguments& arguments) {
  std::vector<Case> cases;
  const Corpus corpus = chosen_cases(arguments, operands_from(arguments, 0));
  for (const StoredCase& stored : corpus.cases) cases.push_back(stored.start);
  if (cases.empty()) throw InputError("there is no case here: a folder's cases end in .in or .pos");
  const CorpusStats found = summarize_corpus(weigh_cases(cases, read_jobs(arguments)));
  if (interrupted()) throw InputError("interrupted");
  if (arguments.has("json")) {
    print_data(json_corpus_stats(found));
    return succeed(corpus.left_out);
  }
  print_data(
      fmt::format("{} and {}. The widest tree has {}.\nCatches {} of {} mutants.\n{}Covers {}:\n{}",
                  counted(found.boards, "board"), counted(found.positions, "mid-game position"),
                  counted(found.widest_tree, "bite"), mutants().size() - found.survivors.size(),
                  mutants().size(), wrap(join(found.survivors, ", "), "  missing: "),
                  describe_coverage(found.covered).text(), coverage_table(found.covered)));
  return succeed(corpus.left_out);
}

int export_data(const Arguments& arguments) {
  require_operands(arguments, 1, SIZE_MAX, "the folder to export to");
  const std::string format = *arguments.get("format");
  if (format != "kattis" && format != "oj" && format != "online-judge-tools")
    throw InputError("--format needs kattis or oj, not '" + format + "'");
  Words sources = arguments.list("corpus");
  sources.insert(sources.end(), arguments.operands.begin() + 1, arguments.operands.end());
  for (const std::string& source : sources) {
    if (is_within(arguments.operands[0], source)) {
      throw InputError(
          fmt::format("{} would be read as a part of {}. Export to a folder outside it.",
                      arguments.operands[0], source));
    }
  }
  const Changes changes =
      export_corpus(arguments.operands[0], chosen_cases(arguments, operands_from(arguments, 1)),
                    format == "kattis" ? ExportLayout::kKattis : ExportLayout::kOnlineJudgeTools);
  print_data(fmt::format("Exported {}.\n", counted(changes.added, "board")));
  return succeed(changes.left_out);
}

int rebuild(const Arguments& arguments) {
  require_operands(arguments, 1, 1, "the folder to write");
  DistillOptions options;
  options.seed = *arguments.get<Seed>("seed");
  options.boards = *arguments.get<Count>("boards");
  options.jobs = read_jobs(arguments);
  options.log = print_message;
  const fs::path folder = arguments.operands[0];
  const std::vector<fs::path> earlier = distilled_files_in(folder);
  const Distillate distillate = distill(options);
  if (interrupted()) throw InputError("interrupted");
  save_distillate(folder, distillate.boards, earlier);
  print_data(fmt::format("Wrote {}.\n{}", counted(distillate.boards.size(), "board"),
                         wrap(join(distillate.unmet, ", "), "  short of: ")));
  return distillate.unmet.empty() ? kExitPass : kExitFinding;
}

}  // namespace

std::vector<Subcommand> corpus_commands() {
  po::options_description adding = own_options();
  adding.add_options()("regression", "keep these cases for good, like findings");
  adding.add_options()("corpus", value("DIR"), "the folder, in place of the first operand");
  po::options_description exporting = own_options({"corpus"});
  exporting.add_options()("format", value("NAME")->default_value("kattis"),
                          "kattis (data/*/NAME.in and .ans) or oj (test/NAME.in and .out)");
  const DistillOptions usual;
  po::options_description distilling = own_options({"jobs"});
  auto add = distilling.add_options();
  add("boards", value<Count>("N")->default_value({usual.boards}, std::to_string(usual.boards)),
      "how many directed boards to sift");
  add("seed", value<Seed>("N")->default_value({usual.seed}, std::to_string(usual.seed)),
      "of the search");
  return {
      {"corpus add",
       "DIR FILE...",
       "Promote a finding, or import cases",
       "The oracle gives the answer, and a stored answer that differs is an error. Findings go to "
       "DIR/regressions.",
       {"corpus add corpus sharkcheck-out/findings"},
       adding,
       add_cases},
      {"corpus merge",
       "DEST SRC...",
       "Join campaign folders or corpora",
       "No case is there twice afterwards, and no finding is dropped.",
       {"corpus merge merged shard-1 shard-2"},
       own_options(),
       merge},
      {"corpus minimize",
       "DIR",
       "Remove the cases and raw inputs that add no coverage",
       "Samples, regressions and findings always stay. A case that sharkcheck did not write is "
       "moved to DIR/.removed.",
       {"corpus minimize sharkcheck-out"},
       own_options({"jobs"}),
       minimize},
      {"corpus stats",
       "[DIR...]",
       "Show the situations covered and missing",
       "With no folder, it describes the built-in corpus.",
       {"corpus stats sharkcheck-out"},
       own_options({"corpus", "jobs", "json"}),
       stats},
      {"corpus export",
       "DEST [SRC...]",
       "Write test data for a judge",
       "With no source, it exports the built-in corpus.",
       {"corpus export problem --format kattis"},
       exporting,
       export_data},
      {"corpus distill",
       "DIR",
       "Search for a new distilled corpus",
       "It takes minutes, and replaces the boards that it wrote to DIR before. The exit status is "
       "1 if a situation or a mutant is met by fewer than three boards.",
       {"corpus distill corpus/distilled"},
       distilling,
       rebuild,
       true},
  };
}

}  // namespace sharkcheck
