#include "harness/report/pages.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "harness/programs/repair/inspection.h"
#include "harness/report/drawing_data.h"
#include "harness/report/json_report.h"
#include "harness/report/mutants_table.h"
#include "harness/report/summary.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> page_files();

namespace {

using Json = nlohmann::ordered_json;

/// A program's own divergence if one was seen, and else that of the mutant that it answers like.
Contender contender_of(const GameTree& tree, const Result& result, const Finding& finding) {
  Contender own{.name = result.subject, .inspection = finding.inspection.get()};
  if (own.inspection != nullptr && own.inspection->has_diverged()) {
    own.divergence = own.inspection->location.picture;
    return own;
  }
  const bool is_mutant = result.subject.starts_with("mutant:");
  const Mutant* mutant =
      find_mutant(is_mutant ? result.subject : finding.diagnosis.mutant.value_or(""));
  if (mutant == nullptr) return own;
  const Contender shown{.name = mutant->solver.name,
                        .divergence = explain::find_divergence(tree, mutant->solver),
                        .inspection = own.inspection,
                        .is_model = !is_mutant};
  return shown.divergence.kind == explain::DivergencePicture::Kind::kNone ? own : shown;
}

std::string files_ending_in(std::string_view extension) {
  std::string text;
  for (const EmbeddedFile& file : page_files()) {
    if (file.path.ends_with(extension)) text += file.content;
  }
  return text;
}

/// `entry` is the function of the script that draws `data`.
std::string page(const std::string& entry, Json data) {
  const std::string script = files_ending_in(".js") + entry + "();";
  const std::string_view call = "say(\"";
  for (size_t at = script.find(call); at != std::string::npos; at = script.find(call, at)) {
    at += call.size();
    const std::string english = script.substr(at, script.find('"', at) - at);
    data["texts"][english] = translation_of(english.c_str());
  }
  // Without a "<", the data can neither end its element nor open a comment in it.
  const std::string safe_data =
      replaced(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
  // Translators: the code of your language, for <html lang>.
  const Message language = say("en");
  const Message noscript = say("This page draws itself with JavaScript, which is switched off.");
  return fmt::format(fmt::runtime(embedded_content(page_files(), "page.html")),
                     fmt::arg("language", language.text()), fmt::arg("noscript", noscript.text()),
                     fmt::arg("style", files_ending_in(".css")), fmt::arg("data", safe_data),
                     fmt::arg("script", script));
}

}  // namespace

std::string explain_page(const GameTree& tree, const std::optional<Contender>& contender) {
  const Translating for_the_user;
  Json data = {{"game", game_data(tree)}, {"input", to_text(tree.start())}};
  if (contender) {
    data["drawing"] = drawing_data(tree, *contender);
    data["diagnosis"] = Json::parse(json_diagnosis(contender->inspection));
    if (contender->answer)
      data.update({{"expected", tree.answer()}, {"actual", printable(*contender->answer)}});
  }
  return page("explainPage", std::move(data));
}

std::string report_page(const Report& report) {
  const Translating for_the_user;
  Json data = Json::parse(json_report(report));
  const Tone tone = tone_of(report);
  data["tone"] = tone == Tone::kGood ? "good" : tone == Tone::kWarning ? "warn" : "bad";
  // The descriptions have no translation, and `check` speaks the user's language.
  if (report.command == "check") {
    for (Json& situation : data["coverage"]["missing"]) situation.erase("description");
  }
  for (size_t index = 0; index < report.results.size(); ++index) {
    const Result& result = report.results[index];
    for (size_t at = 0; at < result.findings.size(); ++at) {
      const Finding& finding = result.findings[at];
      if (!finding.start()) continue;
      const GameTree tree(*finding.start());
      if (Json& game = data["games"][to_text(tree.start())]; game.is_null()) game = game_data(tree);
      data["results"][index]["findings"][at]["drawing"] =
          drawing_data(tree, contender_of(tree, result, finding));
    }
  }
  return page("reportPage", std::move(data));
}

std::string mutants_page(const std::vector<MutantScore>& scores, uint64_t seed, double seconds,
                         const std::string& invocation) {
  const Translating for_the_user;
  Json data = Json::parse(json_mutants(hardest_first(scores), seed, seconds));
  data["seed"] = std::to_string(seed);  // A number of JavaScript has only 53 bits.
  data["invocation"] = invocation;
  for (const std::string& method : kMethods) data["methods"][method] = describe_method(method);
  return page("mutantsPage", std::move(data));
}

}  // namespace sharkcheck
