#pragma once

// Whether this machine can give a program a Sandbox.

#include "support/message.h"

namespace sharkcheck {

/// What this machine lacks for a Sandbox of any kind. Empty if it lacks nothing.
const Message& supervision_obstacle();

/// The same for one that confines.
Message confinement_obstacle();

}  // namespace sharkcheck
