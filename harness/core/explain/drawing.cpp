#include "harness/core/explain/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace sharkcheck {
namespace explain {
namespace {

constexpr size_t kTextWidth = 76;
constexpr size_t kTileWidth = 7;
/// The row numbers, a space and the frame's two sides add four columns.
constexpr size_t kGridWidth = kSide * kTileWidth + 4;
constexpr size_t kGap = 3;
constexpr size_t kLongestTitle = 38;

struct Glyphs {
  std::array<const char*, kDirections + 1> arrows;  ///< Two columns each; [0] is for a bad one.
  const char* empty;
  const char* across;
  const char* down;
  std::array<const char*, 4> corners;
};

constexpr Glyphs kUnicode = {
    {"? ", "↑ ", "↖ ", "← ", "↙ ", "↓ ", "↘ ", "→ ", "↗ "}, "·", "─", "│", {"┌", "┐", "└", "┘"}};
constexpr Glyphs kAscii = {
    {"? ", "^ ", "<^", "< ", "<v", "v ", "v>", "> ", "^>"}, ".", "-", "|", {"+", "+", "+", "+"}};

constexpr const char* kBold = "1";
constexpr const char* kSharkColour = "1;36";
constexpr const char* kMarkColour = "1;7";

std::string wrapped_to(size_t width, const Message& text) {
  return replaced(wrap(text.text(), "", width), kNoBreakSpace, " ");
}

std::string tile(const Scene& scene, Cell cell, const Glyphs& glyphs, Style style) {
  const auto arrow = [&](Direction direction) {
    return glyphs.arrows[number_of(direction) <= kDirections ? number_of(direction) : 0];
  };
  const Square square = scene.position.grid[cell];
  const std::string fish = square.fish < 100 ? std::to_string(square.fish) : "??";
  const bool shark = scene.position.shark == cell;
  std::string text = fmt::format("  {}  ", glyphs.empty);
  if (!scene.labels.empty()) {
    const std::string& label = scene.labels[cell.index];
    text = fmt::format("{:^5}", label.size() > kTileWidth - 2 ? "..." : label);
  } else if (shark && square.has_fish()) {
    text = fmt::format(" S+{:<2}", fish);
  } else if (shark) {
    text = fmt::format(" S {}", arrow(scene.position.shark_direction));
  } else if (square.fish == kExtraShark) {
    text = fmt::format(" S {}", arrow(square.direction));
  } else if (square.has_fish()) {
    text = fmt::format("{:>2} {}", fish, arrow(square.direction));
  }
  if (scene.marks[cell.index]) return painted("[" + text + "]", kMarkColour, style);
  return " " + (shark ? painted(text, kSharkColour, style) : text) + " ";
}

/// Each is kGridWidth columns wide, but for a longer title.
std::vector<std::string> lines_of(const Scene& scene, Style style) {
  const Glyphs& glyphs = style.unicode ? kUnicode : kAscii;
  std::string top = std::string("  ") + glyphs.corners[0];
  std::string bottom = std::string("  ") + glyphs.corners[2];
  for (size_t at = 0; at < kSide * kTileWidth; ++at) {
    top += at % kTileWidth == kTileWidth / 2 ? std::to_string(at / kTileWidth) : glyphs.across;
    bottom += glyphs.across;
  }
  std::vector<std::string> lines;
  if (!scene.title.empty()) {
    lines.push_back("  " + padded(cut_to(scene.title.text(), kLongestTitle), kGridWidth - 2));
  }
  lines.push_back(top + glyphs.corners[1]);
  for (int row = 0; row < kSide; ++row) {
    std::string line = fmt::format("{} {}", row, glyphs.down);
    for (int column = 0; column < kSide; ++column) {
      line += tile(scene, Cell::at(row, column), glyphs, style);
    }
    lines.push_back(line + glyphs.down);
  }
  lines.push_back(bottom + glyphs.corners[3]);
  return lines;
}

std::string beside(std::vector<std::string> left, const std::vector<std::string>& right) {
  left.resize(std::max(left.size(), right.size()), std::string(kGridWidth, ' '));
  std::string text;
  for (size_t at = 0; at < left.size(); ++at) {
    text += left[at];
    if (at < right.size()) text += std::string(kGap, ' ') + right[at];
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string paragraph(const Message& text) { return wrapped_to(kTextWidth, text); }

std::string heading(const Message& text, Style style) {
  const std::string wrapped = paragraph(text);
  std::string result;
  for (const std::string_view line : split(wrapped, '\n')) {
    result += painted(line, kBold, style) + '\n';
  }
  return result;
}

std::string draw(const std::vector<Scene>& scenes, Style style) {
  const bool shares_a_cell = std::ranges::any_of(scenes, [](const Scene& scene) {
    const Cell shark = scene.position.shark;
    return scene.labels.empty() && shark != kNowhere && scene.position.grid[shark].has_fish();
  });
  return beside(lines_of(scenes.at(0), style),
                scenes.size() > 1 ? lines_of(scenes[1], style) : std::vector<std::string>{}) +
         (shares_a_cell ? paragraph(say("S+N is the shark and fish N on one cell.")) : "");
}

std::string draw_with_note(const Scene& scene, const Message& note, Style style) {
  const std::string wrapped = wrapped_to(kTextWidth - kGridWidth - kGap, note);
  std::vector<std::string> right(1);
  for (const std::string_view line : split(wrapped, '\n')) right.emplace_back(line);
  return beside(lines_of(scene, style), right);
}

}  // namespace explain

std::string draw_case(const Case& start, Style style) {
  return explain::draw({{"", explain::as_given(start)}}, style);
}

}  // namespace sharkcheck
