#include "harness/core/store/finding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "game/reader.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Json = nlohmann::json;
using Method = Call::Method;

constexpr std::array<std::string_view, 8> kMethodNames = {
    "every-check", "solve", "observe", "observe-steps", "batch", "script", "text", "property"};

Json text_or_null(const std::optional<Case>& start) {
  return start ? Json(to_text(*start)) : Json();
}

std::optional<Case> case_or_null(const Json& text, const fs::path& file) {
  if (text.is_null()) return std::nullopt;
  return parse_case(text.get<std::string>(), file.string());
}

/// What a record means that lists none.
std::vector<Call> implied_calls(const std::optional<Case>& start, const Script& bytes) {
  return {start ? Call{Method::kEveryCheck, {*start}, bytes} : Call{Method::kText, {}, bytes}};
}

Script last_bytes(const Finding& finding) {
  return finding.experiment.calls.empty() ? Script{} : finding.experiment.calls.back().bytes;
}

/// Null if they go without saying.
Json calls_of(const Finding& finding) {
  Json calls;
  if (finding.experiment.calls == implied_calls(finding.start(), last_bytes(finding))) return calls;
  for (const Call& call : finding.experiment.calls) {
    Json& entry = calls.emplace_back();
    entry["method"] = kMethodNames.at(static_cast<size_t>(call.method));
    for (const Case& start : call.cases) entry["cases"].push_back(to_text(start));
    if (!call.bytes.empty()) entry["bytes"] = call.bytes;
    if (call.setup != 0) entry["variant"] = call.setup;
    if (call.times != 1) entry["times"] = call.times;
  }
  return calls;
}

[[noreturn]] void reject(const fs::path& file, const Message& cause) {
  throw InputError(
      say("{file}: damaged finding: {cause}", {{"file", file.string()}, {"cause", cause}}));
}

Call parse_call(const Json& entry, const fs::path& file) {
  const auto* name =
      std::find(kMethodNames.begin(), kMethodNames.end(), entry.at("method").get<std::string>());
  if (name == kMethodNames.end()) reject(file, say("unknown method"));
  Call call{static_cast<Method>(name - kMethodNames.begin()),
            {},
            entry.value("bytes", Script{}),
            entry.value("variant", size_t{0})};
  for (const std::string& text : entry.value("cases", std::vector<std::string>{})) {
    call.cases.push_back(parse_case(text, file.string()));
  }
  const auto times = entry.value("times", int64_t{1});
  if (times < 1 || times > Call::kMostTimes)
    reject(file, say("a call is repeated too often, or never"));
  call.times = times;
  if (call.cases.empty() && call.method != Method::kText) reject(file, say("a call has no case"));
  return call;
}

}  // namespace

std::string content_of(const Finding& finding) {
  const Script bytes = last_bytes(finding);
  return finding.start() ? to_text(*finding.start()) : std::string(bytes.begin(), bytes.end());
}

std::string name_by_content(std::string_view content) {
  return fmt::format("{:016x}", hash_bytes(content));
}

std::string name_of(const Finding& finding) {
  const Json calls = calls_of(finding);
  return name_by_content(fmt::format("{}{}\n{}{}{}", content_of(finding), finding.subject,
                                     name_of(finding.failure.kind), finding.failure.signature,
                                     calls.is_null() ? "" : calls.dump()));
}

std::string to_record(const Finding& finding, const fs::path& file) {
  const Failure& failure = finding.failure;
  const Identity& identity = finding.identity;
  Json record;
  if (const Json calls = calls_of(finding); !calls.is_null()) record["calls"] = calls;
  record["format"] = record.contains("calls") ? kFormatWithCalls : kFormat;
  if (finding.experiment.length() > finding.experiment.calls.size())
    record["format"] = kFormatWithRepeats;
  record["subject"] = finding.subject;
  record["arguments"] = identity.arguments;
  record["options"] = identity.options;
  // Relative, so that it holds when the project moves, and tells nothing of the machine.
  record["source"] = identity.file.lexically_normal().lexically_relative(
      fs::absolute(file).lexically_normal().parent_path());
  record["fingerprint"] = identity.fingerprint;
  record["commit"] = finding.commit;
  record["verdict"] = name_of(failure.verdict());
  record["kind"] = name_of(failure.kind);
  record["signature"] = failure.signature;
  record["status"] = finding.fixed ? "fixed" : "failing";
  record["seed"] = finding.seed;
  record["case"] = text_or_null(failure.start);
  record["original"] = text_or_null(finding.original);
  record["expected"] = failure.start ? Json(answer_of(*failure.start)) : Json();
  record["actual"] = printable(failure.actual);
  record["detail"] = printable(failure.detail.english());
  record["bytes"] = last_bytes(finding);
  record["sanitized"] = finding.experiment.sanitized;
  record["intermittent"] = finding.intermittent;
  record["one_in"] = finding.one_in;
  record["diagnosis"]["mutant"] =
      finding.diagnosis.mutant ? Json(*finding.diagnosis.mutant) : Json();
  record["diagnosis"]["text"] = finding.diagnosis.text.english();
  return record.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Finding parse_record(std::string_view record, const fs::path& file) {
  try {
    const Json json = Json::parse(record);
    require_format(json.at("format"), kFormatWithRepeats, file);
    const std::optional<Kind> kind = parse_kind(json.at("kind").get<std::string>());
    if (!kind) reject(file, say("unknown kind"));
    Finding finding{json.at("subject").get<std::string>(),
                    {*kind, json.at("actual"), json.at("detail").get<std::string>(),
                     case_or_null(json.at("case"), file), json.value("signature", "")}};
    for (const Json& entry : json.value("calls", Json::array()))
      finding.experiment.calls.push_back(parse_call(entry, file));
    if (finding.experiment.calls.empty()) {
      if (json.at("format") != kFormat) reject(file, say("it lists no call"));
      finding.experiment.calls = implied_calls(finding.start(), json.at("bytes").get<Script>());
    }
    finding.experiment.sanitized = json.at("sanitized");
    finding.original = case_or_null(json.at("original"), file);
    const std::string source = json.value("source", "");
    finding.identity = {json.value("arguments", Words{}), json.value("options", Words{}),
                        source.empty() ? fs::path() : fs::absolute(file).parent_path() / source,
                        json.value("fingerprint", "")};
    finding.commit = json.value("commit", "");
    finding.seed = json.at("seed");
    finding.intermittent = json.at("intermittent");
    finding.one_in = json.value("one_in", uint64_t{0});
    finding.fixed = json.at("status") == "fixed";
    const Json& diagnosis = json.at("diagnosis");
    if (!diagnosis.at("mutant").is_null()) finding.diagnosis.mutant = diagnosis.at("mutant");
    finding.diagnosis.text = diagnosis.at("text").get<std::string>();
    return finding;
  } catch (const Json::exception& error) {
    reject(file, error.what());
  }
}

void require_format(int format, int latest, const fs::path& file) {
  if (format >= kFormat && format <= latest) return;
  throw InputError(
      say("{file}: is in format {format}, and this version reads up to format {latest}",
          {{"file", file.string()}, {"format", format}, {"latest", latest}}));
}

}  // namespace sharkcheck
