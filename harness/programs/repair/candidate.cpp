#include "harness/programs/repair/candidate.h"

namespace sharkcheck::repairing {
namespace {

/// Where `text` has what is at `offset` once `splices` are made. New text is where it was put.
size_t offset_before(std::string_view text, std::vector<Splice> splices, size_t offset) {
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  size_t size = text.size();
  for (auto splice = splices.begin(); splice != splices.end(); ++splice) {
    const size_t size_after = spliced(text, {splices.begin(), splice + 1}).size();
    if (offset + text.size() < splice->end + size_after)
      return std::min(offset + text.size() - size, splice->begin);
    size = size_after;
  }
  return offset + text.size() - size;
}

/// Where the user's `file` has what `candidate` has at `offset`.
size_t users_offset(const Candidate& candidate, size_t file, size_t offset) {
  for (const Candidate* at = &candidate; at->parent != nullptr; at = at->parent) {
    if (at->screen->file() != file) continue;
    offset = offset_before(at->parent->files[file].text, at->screen->edit_of(at->number).splices,
                           offset);
  }
  return offset;
}

}  // namespace

size_t Candidate::failures_passed_by(const Candidate& other) const {
  size_t count = 0;
  for (size_t at = 0; at < scorecard.size(); ++at)
    count += scorecard[at] != '+' && other.scorecard.at(at) == '+';
  return count;
}

Candidate Candidate::edited(const Builder& builder, const std::shared_ptr<const Screen>& batch,
                            size_t edit) const {
  const size_t file = batch->file();
  const std::string& text = files[file].text;
  PlacedEdit placed{file, batch->edit_of(edit).splices};
  Candidate child{files, edits, this, batch, edit};
  child.files[file].text = spliced(text, placed.splices);
  child.files = builder.write_copy(std::move(child.files));
  child.turns = turns;

  const Candidate* root = this;
  while (root->parent != nullptr) root = root->parent;
  const Source& users = root->files[file];
  const Splice& first = placed.splices[0];
  const size_t start = std::min(first.end, text.find_first_not_of(" \t\r\n", first.begin));
  const std::string before = users.text.substr(0, users_offset(*this, file, start));
  placed.change = {1 + static_cast<int>(std::ranges::count(before, '\n')),
                   batch->edit_of(edit).what, users.path};
  for (Splice& splice : placed.splices) {
    splice.begin = users_offset(*this, file, splice.begin);
    splice.end = users_offset(*this, file, splice.end);
  }
  child.edits.push_back(std::move(placed));
  return child;
}

Candidate Candidate::with(const Builder& builder, std::vector<PlacedEdit> some) const {
  Files edited = files;
  for (size_t file = 0; file < files.size(); ++file) {
    std::vector<Splice> splices;
    for (const PlacedEdit& each : some) {
      if (each.file == file) std::ranges::copy(each.splices, std::back_inserter(splices));
    }
    edited[file].text = spliced(files[file].text, splices);
  }
  return {builder.write_copy(std::move(edited)), std::move(some)};
}

}  // namespace sharkcheck::repairing
