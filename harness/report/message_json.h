#pragma once

#include "support/message.h"

namespace sharkcheck {

/// Lets nlohmann::json take a Message.
template <class Json>
void to_json(Json& json, const Message& message) {
  json = message.text();
}

}  // namespace sharkcheck
