#include "harness/cli/language.h"

#include <boost/locale/gnu_gettext.hpp>
#include <glib.h>

#include "support/embedded.h"
#include "support/message.h"

namespace sharkcheck {

/// The gettext catalogues, each as LANGUAGE.mo.
std::span<const EmbeddedFile> catalogue_files();

namespace {

Translator read_catalogue(std::string_view bytes) {
  namespace gettext = boost::locale::gnu_gettext;
  gettext::messages_info info;
  info.encoding = "UTF-8";
  info.paths = {""};
  info.domains.emplace_back("sharkcheck");
  info.callback = [=](const std::string& /*path*/, const std::string& /*encoding*/) {
    return std::vector<char>(bytes.begin(), bytes.end());
  };
  const std::locale locale(std::locale::classic(), gettext::create_messages_facet<char>(info));
  return [locale](const char* english, uint64_t count) {
    return std::use_facet<boost::locale::message_format<char>>(locale).get(
        0, nullptr, english, static_cast<int>(std::min<uint64_t>(count, INT_MAX)));
  };
}

}  // namespace

bool use_language(const std::optional<std::string>& chosen) {
  g_auto(GStrv) variants = chosen ? g_get_locale_variants(chosen->c_str()) : nullptr;
  for (const char* const* name = chosen ? variants : g_get_language_names(); *name != nullptr;
       ++name) {
    if (std::string_view(*name) == "en") return true;
    for (const EmbeddedFile& file : catalogue_files()) {
      if (file.path != std::string(*name) + ".mo") continue;
      use_translator(read_catalogue(file.content));
      return true;
    }
  }
  return !chosen;
}

}  // namespace sharkcheck
