#pragma once

#include <functional>

namespace sharkcheck {

/// Calls `work` with each index below `count`, on up to `jobs` threads, and waits. The first
/// exception stops further calls and is thrown again here.
void parallel_for(size_t count, int jobs, const std::function<void(size_t)>& work);

/// The cores that this process may use.
int available_cores();

}  // namespace sharkcheck
