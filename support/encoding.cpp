#include "support/encoding.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <span>

#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kSampleSize = 1 << 16;
/// What ICU gives to UTF-16 when nothing speaks for it.
constexpr int kNoConfidence = 10;
constexpr UChar32 kDosEndOfFile = 0x1a;

/// Such text needs no conversion, which keeps `solve` at its speed. The loop is vectorised.
bool is_plain_ascii(std::string_view bytes) {
  uint8_t highest = 0;  // With NUL, which is a sign of UTF-16, wrapped round to the top.
  for (const uint8_t byte : bytes) highest = std::max<uint8_t>(highest, byte - 1);
  return highest < 0x7f;
}

/// ICU's guesses at older encodings are not taken: a few words in a comment are too little for it.
const char* encoding_of(std::string_view start, const char* otherwise) {
  if (is_plain_ascii(start)) return kUtf8;
  UErrorCode status = U_ZERO_ERROR;
  const std::shared_ptr<UCharsetDetector> detector(ucsdet_open(&status), ucsdet_close);
  ucsdet_setText(detector.get(), start.data(), static_cast<int>(start.size()), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF") && ucsdet_getConfidence(match, &status) > kNoConfidence) {
      return name.data();
    }
  }
  return otherwise;
}

void keep_illegal_bytes(const void*, UConverterToUnicodeArgs* output, const char* bytes, int size,
                        UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  for (const UChar character : std::span(reinterpret_cast<const uint8_t*>(bytes), size)) {
    ucnv_cbToUWriteUChars(output, &character, 1, 0, status);
  }
}

}  // namespace

TextDecoder::TextDecoder(std::string_view start, const char* otherwise)
    : encoding_(encoding_of(start.substr(0, kSampleSize), otherwise)) {
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(encoding_.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter_.get(), keep_illegal_bytes, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status))
    throw HarnessError(say("cannot read {name}", {{"name", encoding_}}) + ": " +
                       u_errorName(status));
}

std::string_view TextDecoder::decode(std::string_view bytes, bool is_last) {
  UErrorCode status = U_ZERO_ERROR;
  const int pending = ucnv_toUCountPending(converter_.get(), &status);
  if (encoding_ == kUtf8 && pending == 0 && is_plain_ascii(bytes)) return bytes;
  std::u16string wide(pending + bytes.size(), 0);
  UChar* end = wide.data();
  const char* next = bytes.data();
  ucnv_toUnicode(converter_.get(), &end, end + wide.size(), &next, next + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  text_.resize(3 * wide.size());
  int size = 0;
  u_strToUTF8(text_.data(), static_cast<int>(text_.size()), &size, wide.data(),
              static_cast<int>(end - wide.data()), &status);
  if (U_FAILURE(status))
    throw InputError(say("cannot read {name}", {{"name", encoding_}}) + ": " + u_errorName(status));
  return std::string_view(text_).substr(0, size);
}

std::string encoded(std::string_view utf8, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  std::string bytes(4 * utf8.size(), 0);
  const int size =
      ucnv_convert(encoding.c_str(), kUtf8, bytes.data(), static_cast<int>(bytes.size()),
                   utf8.data(), static_cast<int>(utf8.size()), &status);
  if (U_FAILURE(status))
    throw HarnessError(say("cannot write {name}", {{"name", encoding}}) + ": " +
                       u_errorName(status));
  bytes.resize(size);
  return bytes;
}

char32_t take_plain_character(std::string_view& utf8) {
  if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
  size_t length = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(utf8, length, utf8.size(), code);
  utf8.remove_prefix(length);
  if (code == '\n' || code == '\r' || code == u'\u2028' || code == u'\u2029') return '\n';
  if (code >= u'０' && code <= u'９') return '0' + (code - u'０');
  const bool is_invisible = code > 0xff && u_charType(code) == U_FORMAT_CHAR;
  return u_isUWhiteSpace(code) || is_invisible || code == kDosEndOfFile ? ' ' : code;
}

std::string to_plain_text(std::string_view bytes) {
  TextDecoder decoder(bytes);
  std::string plain;
  for (std::string_view text = decoder.decode(bytes); !text.empty();) {
    const char32_t code = take_plain_character(text);
    plain += code < 0x80 ? static_cast<char>(code) : '?';
  }
  return plain;
}

}  // namespace sharkcheck
