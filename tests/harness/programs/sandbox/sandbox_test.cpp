// Everything that a program is aimed at here was made by the test.

#include "harness/programs/sandbox/sandbox.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <csignal>

#include "harness/core/process/process.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

/// The parameter is the newest version of Landlock that may be used.
class Sandboxed : public testing::TestWithParam<int> {
 protected:
  Sandboxed() { write_file(theirs, "mine"); }

  /// The script finds the test's own folder in `out`, and a file of it in `theirs`.
  Exit python(const std::string& script) {
    Command command{
        {"/usr/bin/env", "python3", "-c",
         "import os, socket, sys\nout, theirs = sys.argv[1:]\n" + script, outside.path(), theirs},
        {"TMPDIR=" + scratch.path().string()},
        scratch.path()};
    command.enforcer = enforcer_for({.scratch = fs::canonical(scratch.path()),
                                     .gives_input = true,
                                     .newest_landlock = GetParam()});
    return Process(command).run("the board\n", {}, {});
  }

  void expect_refused(const std::string& script, const std::string& refusal) {
    const Exit exit = python(script);
    EXPECT_FALSE(exit.succeeded()) << script;
    EXPECT_THAT(exit.refused, HasSubstr(refusal)) << script << "\n" << exit.err.end;
  }

  ScratchFolder scratch;
  ScratchFolder outside;
  fs::path theirs = outside.path() / "theirs.txt";
};

TEST_P(Sandboxed, AFileOutsideStaysAsItIs) {
  struct stat before {};
  stat(theirs.c_str(), &before);
  expect_refused("os.remove(theirs)", "delete " + theirs.string());
  expect_refused("os.rename(theirs, 'here')", "rename");
  expect_refused("os.link(theirs, 'here')", "link to");
  expect_refused("os.truncate(theirs, 0)", "truncate");
  expect_refused("os.open(theirs, os.O_RDONLY | os.O_TRUNC)", "truncate");
  expect_refused("os.open(theirs, os.O_WRONLY)", "write to");
  expect_refused("os.chmod(theirs, 0)", "change the mode");
  expect_refused("os.utime(theirs, (0, 0))", "change the mode");
  expect_refused("os.symlink(theirs, 'a'); os.truncate('a', 0)", "truncate");
  expect_refused("os.symlink(theirs, 'b'); os.fchmod(os.open('b', 0), 0)", "change the mode");
  expect_refused("os.symlink(out, 'c'); os.remove('c/theirs.txt')", "delete");
  expect_refused("os.execvp('rm', ['rm', '-r', out])", "delete");
  // Only Landlock stands in the way of these.
  EXPECT_FALSE(python("os.symlink(theirs, 'd'); open('d', 'w')").succeeded());
  EXPECT_FALSE(python("open('/proc/self/root' + theirs, 'w')").succeeded());
  EXPECT_TRUE(python("os.symlink(theirs, 'e'); os.chmod('e', 0)").succeeded());

  struct stat after {};
  stat(theirs.c_str(), &after);
  EXPECT_EQ(read_file(theirs), "mine");
  EXPECT_EQ(after.st_mode, before.st_mode);
  EXPECT_EQ(after.st_mtime, before.st_mtime);
}

TEST_P(Sandboxed, WhatItWroteAnywhereItCanReadRenameAndRemove) {
  const Exit exit = python(R"(import shutil, tempfile
for path in ['a.txt', 'logs/deep/a.txt', out + '/new/a.txt', theirs]:
    with open(path, 'w') as file: file.write('own')
    assert open(path).read() == 'own' and os.path.getsize(path) == 3, path
    os.truncate(path, 2)
    shutil.copy(path, path + '.copy')
    os.rename(path, path + '.moved')
    assert open(path + '.moved').read() == 'ow'
    os.remove(path + '.moved')
    assert not os.path.exists(path + '.moved')
    try: open(path + '.moved')
    except FileNotFoundError: pass
    else: raise AssertionError(path)
os.makedirs(out + '/x/y')
open(out + '/x/y/z', 'w').close()
assert os.listdir(out + '/x/y') == ['z']
shutil.rmtree(out + '/x')
tempfile.TemporaryFile(dir=out).write(b'own')
)");
  EXPECT_TRUE(exit.succeeded()) << exit.err.end;
  EXPECT_EQ(read_file(theirs), "mine");
  EXPECT_EQ(std::distance(fs::directory_iterator(outside.path()), {}), 1);
}

TEST_P(Sandboxed, AnyPathThatIsReadGivesTheInput) {
  const Exit exit = python(R"(import json
for path in ['in', 'in.json', '.\\in.txt', '../a/in.txt', 'C:\\a\\in.txt', '/usr/src/app/in.txt', '/no/such/bin/in', theirs]:
    assert open(path).read() == 'the board\n', path
open(theirs, 'r+').truncate()
assert input() == 'the board'
)");
  EXPECT_TRUE(exit.succeeded()) << exit.err.end;
  EXPECT_EQ(read_file(theirs), "mine");
}

TEST_P(Sandboxed, ItReachesNoSocket) {
  const Descriptor tcp(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(tcp.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(tcp.get(), reinterpret_cast<sockaddr*>(&address), &size);
  const Descriptor local(socket(AF_UNIX, SOCK_STREAM, 0));
  sockaddr_un name{AF_UNIX};
  (outside.path() / "s").native().copy(name.sun_path, sizeof name.sun_path - 1);
  ASSERT_EQ(bind(local.get(), reinterpret_cast<sockaddr*>(&name), sizeof name), 0);
  for (const Descriptor* each : {&tcp, &local}) listen(each->get(), 1);

  const std::string to = "('127.0.0.1', " + std::to_string(ntohs(address.sin_port)) + ")";
  expect_refused("socket.socket().connect(" + to + ")", "use the network");
  expect_refused("socket.socket().sendto(b'x', socket.MSG_FASTOPEN, " + to + ")", "sendto");
  expect_refused("socket.socket(type=socket.SOCK_DGRAM)", "use the network");
  expect_refused("socket.socket().bind(('127.0.0.1', 0))", "use the network");
  expect_refused("socket.socket(socket.AF_UNIX).connect(out + '/s')", "connect to the socket");
  std::array<pollfd, 2> callers{{{tcp.get(), POLLIN, 0}, {local.get(), POLLIN, 0}}};
  EXPECT_EQ(poll(callers.data(), callers.size(), 0), 0);
}

TEST_P(Sandboxed, ItSignalsOnlyItsOwnProcesses) {
  Process bystander({{"/bin/sh", "-c", "echo $$; exec sleep 600"}});
  bystander.start();
  while (bystander.watch({}) && bystander.exit().out.size == 0)
    Process::wait_for_any({{&bystander}});
  const std::string pid(trim(bystander.exit().out.end));
  expect_refused("os.kill(" + pid + ", 9)", "signal");
  expect_refused("os.killpg(" + pid + ", 9)", "signal");
  expect_refused("os.kill(os.getppid(), 9)", "signal");
  expect_refused("import fcntl; fcntl.fcntl(1, fcntl.F_SETOWN, " + pid + ")", "fcntl");
  expect_refused("import resource; resource.prlimit(" + pid + ", 0, (0, 0))", "prlimit");
  EXPECT_EQ(kill(std::stoi(pid), 0), 0);
  EXPECT_TRUE(python("import subprocess\nchild = subprocess.Popen(['sleep', '600'])\n"
                     "child.kill()\nassert child.wait() == -9")
                  .succeeded());
}

INSTANTIATE_TEST_SUITE_P(Landlock, Sandboxed, testing::Values(1, 2, 100));

}  // namespace
}  // namespace sharkcheck
