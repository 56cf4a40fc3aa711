#pragma once

#include "harness/core/store/finding.h"
#include "support/text.h"

// A folder of findings can be shared by several subjects, and moved. A finding's owner is the
// subject that it was made for, and only that one can mend it.

namespace sharkcheck {

/// Whether a stored finding is about this subject, under whatever path either is named.
bool is_about(const Finding& stored, const Subject& subject);
/// What names a stored finding's subject on a command line.
Words arguments_of(const Finding& stored);

}  // namespace sharkcheck
