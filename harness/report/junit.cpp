#include "harness/report/junit.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <map>
#include <sstream>

#include "harness/report/text_report.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// It keeps to Jenkins' junit-10.xsd, which allows no attribute that it does not list.
class Suite {
 public:
  explicit Suite(const Report& report) : name_("sharkcheck." + report.command) {
    if (report.shard.count > 1)
      name_ += fmt::format(".shard-{}-of-{}", report.shard.index, report.shard.count);
    suite_ = document_.append_child("testsuites").append_child("testsuite");
    suite_.append_attribute("name") = name_.c_str();
    suite_.append_attribute("time") = fmt::format("{:.3f}", report.seconds).c_str();
  }

  /// GitLab drops a case whose name it has seen, so repeats are numbered.
  pugi::xml_node add_case(std::string name, double seconds) {
    if (const int count = ++uses_[name]; count > 1) name += fmt::format(" #{}", count);
    ++counts_["tests"];
    pugi::xml_node test = suite_.append_child("testcase");
    test.append_attribute("classname") = name_.c_str();
    test.append_attribute("name") = printable_line(name).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    return test;
  }

  /// `element` is "failure" or "error".
  void fail(pugi::xml_node test, const std::string& element, std::string_view type,
            const Message& message, const Message& body) {
    ++counts_[element + "s"];
    pugi::xml_node node = test.prepend_child(element.c_str());
    node.append_attribute("type") = std::string(type).c_str();
    node.append_attribute("message") = printable_line(message.english()).c_str();
    node.text() = printable(body.english()).c_str();
  }

  void skip(pugi::xml_node test, const Message& message) {
    ++counts_["skipped"];
    test.prepend_child("skipped").append_attribute("message") =
        printable_line(message.english()).c_str();
  }

  std::string finish() {
    for (const char* count : {"tests", "failures", "errors"}) {
      suite_.append_attribute(count) = counts_[count];
      suite_.parent().append_attribute(count) = counts_[count];
    }
    suite_.append_attribute("skipped") = counts_["skipped"];
    std::ostringstream text;
    document_.save(text, "  ");
    return text.str();
  }

 private:
  std::string name_;
  pugi::xml_document document_;
  pugi::xml_node suite_;
  std::map<std::string, int> uses_;
  std::map<std::string, int> counts_;
};

}  // namespace

std::string junit_report(const Report& report) {
  Suite suite(report);
  for (const Result& result : report.results) {
    const auto add_case = [&] {
      pugi::xml_node test = suite.add_case(result.subject, result.seconds);
      const std::string output =
          fmt::format("{}, with seed {}\n{}", describe_tried(result).english(), report.seed,
                      joined(result.remarks.warnings, "\n").english());
      test.append_child("system-out").text() = printable(output).c_str();
      return test;
    };
    for (const Finding& finding : result.findings) {
      suite.fail(add_case(), "failure", name_of(finding.failure.verdict()), headline(finding),
                 describe_alone(report, result, finding));
    }
    if (result.findings.empty()) {
      const pugi::xml_node test = add_case();
      if (result.verdict() != Verdict::kPass) {
        suite.fail(test, "error", name_of(result.verdict()), headline(result),
                   result.build_error.value_or(joined(result.remarks.warnings, "\n")));
      }
    }
    if (!result.baseline) continue;
    for (const Finding& finding : result.baseline->known) {
      suite.skip(
          suite.add_case(result.subject + " (known)", 0),
          fmt::format("{}, as {} does", headline(finding).english(), result.baseline->baseline));
    }
  }
  for (const Message& error : report.errors) {
    suite.fail(suite.add_case("the run", 0), "error", "harness", split(error.english(), '\n').at(0),
               error);
  }
  const Messages& missed = report.remarks.missed;
  for (const Message& sentence : report.remarks.skipped) {
    const pugi::xml_node test = suite.add_case("left out", 0);
    if (std::find(missed.begin(), missed.end(), sentence) == missed.end()) {
      suite.skip(test, sentence);
    } else {
      suite.fail(test, "error", "incomplete", sentence, sentence);
    }
  }
  if (report.strict && !report.complete() && report.finding_count() == 0) {
    suite.fail(suite.add_case("the run", 0), "error", "incomplete", "incomplete",
               "Something was left unrun or skipped.");
  }
  if (report.interrupted)
    suite.fail(suite.add_case("the run", 0), "error", "interrupted", "interrupted",
               "The run was interrupted.");
  return suite.finish();
}

}  // namespace sharkcheck
