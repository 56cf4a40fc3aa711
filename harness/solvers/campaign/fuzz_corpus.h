#pragma once

#include <set>

#include "harness/core/session/session.h"

namespace sharkcheck {

/// libFuzzer's folders, which live in scratch space because it writes and deletes as it pleases.
/// They are filled from the stored cases, and what it adds is copied to the working corpus.
class FuzzCorpus {
 public:
  FuzzCorpus(Session& session, const std::vector<Case>& stored);

  fs::path folder(std::string_view target) const { return scratch_.path() / target; }

  void harvest();

 private:
  Session& session_;
  ScratchFolder scratch_;
  std::set<fs::path> harvested_;
};

}  // namespace sharkcheck
