// Linked into a C++ program that prints through both stdio and an unsynced cout. When debug prints
// are ignored, the last number must be the one printed last, whichever buffer it would have sat in.

#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace {

const struct InOrder {
  InOrder() {
    if (std::getenv("SHARKCHECK_PRINT_IN_ORDER") == nullptr) return;
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout.setf(std::ios::unitbuf);
  }
} kInOrder;

}  // namespace
