#include "harness/programs/running/quick_replies.h"

namespace sharkcheck {

std::vector<Reply> quick_replies(ProgramSubject& program, std::span<const Board> boards,
                                 const IsCharge& is_charge, Deadline deadline) {
  Runner& runner = program.runner();
  std::vector<Reply> replies;
  while (replies.size() < boards.size() && !deadline.passed()) {
    std::vector<Reply> batch = runner.run(boards.subspan(replies.size()), deadline);
    for (size_t index = 0; index < batch.size(); ++index) {
      Reply& reply = batch[index];
      const bool charges = is_charge(replies.size(), reply);
      // The runner has already weighed a warm reply that is no answer.
      if (charges && reply.warm && reply.ending == Ending::kAnswered &&
          program.run(Experiment::on(boards[replies.size()]), {}).passed &&
          runner.blame_mode(index, reply, {}))
        break;
      replies.push_back(std::move(reply));
      if (charges || replies.back().ending == Ending::kTimedOut) return replies;
    }
  }
  return replies;
}

Outcome ProgramSubject::run_quickly(const Experiment& experiment, Deadline deadline) {
  if (experiment.sanitized || built_.options.build.sanitize) return run(experiment, deadline);
  std::vector<Board> boards;
  for (const Call& call : experiment.calls) {
    if (call.cases.size() != 1 || !is_board(call.cases[0])) return run(experiment, deadline);
    boards.push_back(std::get<Board>(call.cases[0]));
  }
  const auto fails = [&](size_t at, const Reply& reply) {
    return judge_reply(reply, boards[at]).has_value();
  };
  const std::vector<Reply> replies = quick_replies(*this, boards, fails, deadline);
  if (replies.empty() || !fails(replies.size() - 1, replies.back()))
    return {replies.size(), replies.size() == boards.size()};
  return {replies.size() - 1, false, judge_reply(replies.back(), boards[replies.size() - 1])};
}

}  // namespace sharkcheck
