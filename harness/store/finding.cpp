#include "harness/store/finding.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "game/reader.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Json = nlohmann::json;

Json text_or_null(const std::optional<Case>& start) {
  return start ? Json(to_text(*start)) : Json();
}

std::optional<Case> case_or_null(const Json& text, const fs::path& file) {
  if (text.is_null()) return std::nullopt;
  return parse_case(text.get<std::string>(), file.string());
}

}  // namespace

std::string content_of(const Finding& finding) {
  return finding.start ? to_text(*finding.start)
                       : std::string(finding.bytes.begin(), finding.bytes.end());
}

std::string to_record(const Finding& finding) {
  Json record;
  record["format"] = kFormat;
  record["subject"] = finding.subject;
  record["verdict"] = name_of(finding.failure.verdict);
  record["kind"] = finding.failure.kind;
  record["status"] = finding.fixed ? "fixed" : "failing";
  record["seed"] = finding.seed;
  record["case"] = text_or_null(finding.start);
  record["original"] = text_or_null(finding.original);
  record["expected"] = finding.start ? Json(GameTree(*finding.start).answer()) : Json();
  record["actual"] = printable(finding.failure.actual);
  record["detail"] = printable(finding.failure.detail);
  record["bytes"] = finding.bytes;
  record["sanitized"] = finding.sanitized;
  record["intermittent"] = finding.intermittent;
  record["diagnosis"]["mutant"] =
      finding.diagnosis.mutant ? Json(*finding.diagnosis.mutant) : Json();
  record["diagnosis"]["text"] = finding.diagnosis.text;
  return record.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Finding parse_record(std::string_view record, const fs::path& file) {
  try {
    const Json json = Json::parse(record);
    if (const int format = json.at("format"); format != kFormat) {
      throw InputError(fmt::format("{}: is in format {}, and this version reads format {}",
                                   file.string(), format, kFormat));
    }
    const auto verdict = parse_verdict(json.at("verdict").get<std::string>());
    if (!verdict) throw InputError(file.string() + ": damaged finding: unknown verdict");
    Finding finding;
    finding.subject = json.at("subject");
    finding.failure = {*verdict, json.at("kind"), json.at("actual"), json.at("detail")};
    finding.start = case_or_null(json.at("case"), file);
    finding.original = case_or_null(json.at("original"), file);
    finding.bytes = json.at("bytes").get<Script>();
    finding.seed = json.at("seed");
    finding.sanitized = json.at("sanitized");
    finding.intermittent = json.at("intermittent");
    finding.fixed = json.at("status") == "fixed";
    const Json& diagnosis = json.at("diagnosis");
    if (!diagnosis.at("mutant").is_null()) finding.diagnosis.mutant = diagnosis.at("mutant");
    finding.diagnosis.text = diagnosis.at("text");
    return finding;
  } catch (const Json::exception& error) {
    throw InputError(file.string() + ": damaged finding: " + error.what());
  }
}

}  // namespace sharkcheck
