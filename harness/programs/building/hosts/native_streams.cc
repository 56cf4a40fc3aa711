// The part of the native host that only C++ programs need: cin and cout on the host's streams.

#include <cstdio>
#include <iostream>

namespace {

/// Keeps nothing itself, so that a program may mix cin with scanf.
class FileBuffer : public std::streambuf {
 public:
  explicit FileBuffer(FILE* file) : file_(file) {}

 private:
  int underflow() override { return ungetc(getc_unlocked(file_), file_); }
  int uflow() override { return last_ = getc_unlocked(file_); }
  int pbackfail(int character) override {
    return ungetc(character == EOF ? last_ : character, file_);
  }
  int overflow(int character) override {
    return character == EOF ? 0 : putc_unlocked(character, file_);
  }
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    return fwrite_unlocked(text, 1, size, file_);
  }

  FILE* file_;
  int last_ = EOF;
};

void reset(std::ios& stream, std::streambuf* buffer, std::ostream* tied) {
  stream.exceptions(std::ios::goodbit);
  stream.rdbuf(buffer);
  stream.tie(tied);
  stream.flags(std::ios::dec | std::ios::skipws);
  stream.width(0);
  stream.precision(6);
  stream.fill(' ');
}

bool in_process = false;

}  // namespace

extern "C" void sharkcheck_reset_streams() {
  static FileBuffer input(stdin);
  static FileBuffer output(stdout);
  static FileBuffer errors(stderr);
  in_process = true;
  reset(std::cin, &input, &std::cout);
  reset(std::cout, &output, nullptr);
  std::cerr.rdbuf(&errors);
}

// A program that unsyncs a stream and also uses stdio on its file does not run in process.
extern "C" bool hosted_sync_with_stdio(bool wanted) {
  return in_process || std::ios::sync_with_stdio(wanted);
}
