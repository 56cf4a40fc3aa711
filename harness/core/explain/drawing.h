#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/core/explain/explain.h"
#include "harness/core/explain/scene.h"

namespace sharkcheck::explain {

/// Wrapped a little short of 80 columns, so that a report may indent it.
std::string paragraph(const Message& text);

/// A paragraph that stands out where there is colour.
std::string heading(const Message& text, Style style);

/// One or two scenes side by side, under their titles. Marked cells are in [brackets].
std::string draw(const std::vector<Scene>& scenes, Style style);

/// A scene with `note` wrapped at its right.
std::string draw_with_note(const Scene& scene, const Message& note, Style style);

}  // namespace sharkcheck::explain
