#pragma once

// Whether this machine can give a program a Sandbox.

#include "support/message.h"

namespace sharkcheck {

/// What this machine lacks for a Sandbox of any kind. Empty if it lacks nothing.
const Message& why_not_supervised();

/// The same for one that confines.
Message why_not_confined();

}  // namespace sharkcheck
