#include "properties/driver/uplink.h"

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>

#include "support/descriptor.h"
#include "support/errors.h"

namespace sharkcheck {

Uplink Uplink::through(Beacon* beacon, int pipe) {
  return {beacon, [pipe](const Message& message) {
            const bool supervisor_is_gone = !write_all(pipe, frame(message));
            if (supervisor_is_gone) _exit(EXIT_FAILURE);
          }};
}

std::optional<Uplink> Uplink::inherited() {
  const char* value = std::getenv(kUplinkVariable);
  int beacon = -1;
  int pipe = -1;
  if (value == nullptr || std::sscanf(value, "%d %d", &beacon, &pipe) != 2) return std::nullopt;
  return through(map_beacon(beacon), pipe);
}

Beacon* map_beacon(int fd) {
  void* memory = mmap(nullptr, sizeof(Beacon), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (memory == MAP_FAILED) throw_errno("cannot share memory with a worker");
  return static_cast<Beacon*>(memory);
}

}  // namespace sharkcheck
