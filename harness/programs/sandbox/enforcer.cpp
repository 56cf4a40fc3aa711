// Joins the kernel's limits and the supervisor into the Enforcer that a keeper calls.

#include <seccomp.h>
#include <sys/socket.h>

#include <cstring>

#include "harness/programs/sandbox/confinement.h"
#include "harness/programs/sandbox/supervisor.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Carries one descriptor from the keeper's child to the keeper.
class DescriptorChannel {
 public:
  DescriptorChannel() {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data());
    sender_ = Descriptor(ends[0]);
    receiver_ = Descriptor(ends[1]);
  }

  bool send(const Descriptor& descriptor) {
    const msghdr message = blank_message();
    *CMSG_FIRSTHDR(&message) = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    const int number = descriptor.get();
    std::memcpy(CMSG_DATA(CMSG_FIRSTHDR(&message)), &number, sizeof number);
    return descriptor && sendmsg(sender_.get(), &message, 0) == 0;
  }

  /// Empty if nothing was sent.
  Descriptor receive() {
    msghdr message = blank_message();
    int number = -1;
    if (recvmsg(receiver_.get(), &message, MSG_CMSG_CLOEXEC) == 0 && message.msg_controllen > 0)
      std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof number);
    return Descriptor(number);
  }

 private:
  msghdr blank_message() { return {.msg_control = room_.data(), .msg_controllen = room_.size()}; }

  Descriptor sender_;
  Descriptor receiver_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> room_{};
};

class KernelEnforcer : public Enforcer {
 public:
  explicit KernelEnforcer(const Sandbox& sandbox)
      : sandbox_(sandbox),
        filter_(system_call_filter(sandbox.confines, !sandbox.file_log.empty())) {}

  // The keeper changes files on the program's behalf, and so gets the same limits.
  bool confine_keeper() override {
    channel_.emplace();
    return !sandbox_.confines || restrict_files(sandbox_);
  }

  // Nothing that the filter holds back may follow before the exec, since the keeper waits for that.
  bool confine_command() override {
    return (!sandbox_.confines || restrict_files(sandbox_)) &&
           channel_->send(restrict_calls(sandbox_, filter_));
  }

  int begin_run() override {
    return supervisor_.emplace(sandbox_, channel_->receive()).descriptor();
  }
  void answer_call() override { supervisor_->answer_next(); }

  Refusal end_run() override {
    const Refusal last = supervisor_->last_refusal();
    supervisor_.reset();
    return last;
  }

  Message describe(const Refusal& refusal) const override {
    if (refusal.call < 0) return {};
    if (refusal.action != nullptr)
      return say(refusal.action, {{"path", printable_line(refusal.path.data())}});
    const std::unique_ptr<char, void (*)(void*)> name(
        seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, refusal.call), std::free);
    return say("make the system call {name}",
               {{"name", name ? name.get() : std::to_string(refusal.call)}});
  }

 private:
  Sandbox sandbox_;
  std::span<const sock_filter> filter_;
  std::optional<DescriptorChannel> channel_;
  std::optional<Supervisor> supervisor_;
};

}  // namespace

std::shared_ptr<Enforcer> enforcer_for(const Sandbox& sandbox) {
  return std::make_shared<KernelEnforcer>(sandbox);
}

}  // namespace sharkcheck
