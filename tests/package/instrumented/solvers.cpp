#include <sharkcheck/oracle/rules.h>

#include <vector>

bool prepare() {
  return true;  // Once, in the test
}

int right(const sharkcheck::Board& board) {
  return sharkcheck::answer(board);  // Only in a worker
}

int overruns(const sharkcheck::Board& board) {
  const std::vector<int> none(1);
  return none[sharkcheck::answer(board)];
}
