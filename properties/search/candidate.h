#pragma once

#include "properties/search/summary.h"
#include "support/random.h"

namespace sharkcheck {

using Candidate = SummarizedBoard;

}  // namespace sharkcheck
