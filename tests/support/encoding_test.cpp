#include "support/encoding.h"

#include <gtest/gtest.h>

namespace sharkcheck {
namespace {

using namespace std::string_view_literals;

TEST(Encoding, TellsUnicodeFromTheOlderEncoding) {
  for (const auto& [bytes, encoding, text] : std::vector<std::array<std::string_view, 3>>{
           {"", "UTF-8", ""},
           {"int 상어;", "UTF-8", "int 상어;"},
           {"int \xbb\xf3\xbe\xee; // \x8c\x63", kCp949, "int 상어; // 똠"},
           {"// caf\xe9\nx", kCp949, "// café\nx"},
           {"\xff\xfe\xc1\xc0", "UTF-16LE", "\ufeff상"},
           {"\0a\0b"sv, "UTF-16BE", "ab"},
           {"\xff\xfe\0\0z\0\0\0"sv, "UTF-32LE", "\ufeffz"}}) {
    TextDecoder decoder(bytes, kCp949);
    EXPECT_EQ(decoder.encoding(), encoding) << text;
    EXPECT_EQ(decoder.decode(bytes), text);
  }
}

TEST(Encoding, JoinsACharacterThatTwoPiecesShare) {
  TextDecoder decoder("plain");
  EXPECT_EQ(decoder.decode("a\xec\x83", false), "a");
  EXPECT_EQ(decoder.decode("\x81\xec", false), "상");
  EXPECT_EQ(decoder.decode("b"), "ìb");
}

TEST(Encoding, PlainTextKeepsOnlyWhatMatters) {
  EXPECT_EQ(to_plain_text("\ufeff１\u200b2\u3000상\r\n\r\u2028\x1a"), " 1 2 ?\n\n\n ");
  EXPECT_EQ(to_plain_text("1\xa0\xa0S"), "1  S");
  EXPECT_EQ(to_plain_text("\xff\xfe"
                          "3\0"
                          "3\0\n"sv),
            " 33\n");
}

}  // namespace
}  // namespace sharkcheck
