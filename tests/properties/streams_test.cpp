#include "properties/driver/streams.h"

#include <gtest/gtest.h>

#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

TEST(Volume, GivesOneSolverItsBoardsAndReportsWithAllThatItWasGiven) {
  const std::vector solvers = {&find_solver("simd"), &find_solver("mutant:work-limit-256")};
  for (const int subject : {0, 1}) {
    std::vector<Lead> leads;
    Driver driver(solvers, {std::make_shared<WorkerState>(), [&](const Packet& packet) {
                              leads.push_back(unpack_lead(packet.payload));
                            }});
    check_volume(driver, {subject, 1, 600});
    EXPECT_EQ(driver.tally().by_subject[subject], 600);
    EXPECT_EQ(driver.tally().by_subject[1 - subject], 0);
    ASSERT_EQ(leads.empty(), subject == 0);
    if (subject == 0) continue;
    EXPECT_GT(GameTree(leads[0].failure.start.value()).size(), 256);
    EXPECT_EQ(leads[0].experiment.length(), leads[0].after_cases);
  }
}

TEST(CallLog, CountsRepeatsInARowAsOneEntry) {
  const auto log = std::make_unique<CallLog>();
  const Case first = Board{};
  const Case second = Position{};
  for (int call = 0; call < 1'000'000; ++call) log->add(0, Call::Method::kSolve, 0, {&first, 1});
  log->add(1, Call::Method::kSolve, 0, {&first, 1});
  log->add(0, Call::Method::kSolve, 0, {&second, 1});
  const std::vector<Call> expected = {{Call::Method::kSolve, {first}, {}, 0, 1'000'000},
                                      {Call::Method::kSolve, {second}}};
  EXPECT_EQ(log->calls_of(0), expected);
}

}  // namespace
}  // namespace sharkcheck
