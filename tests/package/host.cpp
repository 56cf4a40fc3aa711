void print_scores(const char* board);

int main(int argc, char** argv) {
  for (int at = 1; at < argc; ++at) print_scores(argv[at]);
}
