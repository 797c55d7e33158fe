#pragma once

#include "support/scratch_folder.hpp"

#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace browser {

using nlohmann::json;

/// Headless Chromium, driven by the DevTools protocol over two pipes. The environment variable
/// CHROMIUM may name the browser.
class Chromium {
 public:
  /// The pages' uncaught exceptions so far.
  std::vector<std::string> exceptions;

  /// One browser serves all tests.
  static Chromium& shared() {
    static Chromium chromium;
    return chromium;
  }

  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;
  ~Chromium() {
    // The browser quits when its pipe closes.
    close(commands_);
    close(replies_);
    waitpid(process_, nullptr, 0);
  }

  /// Throws if the browser refuses, dies or hangs. Without a session the call is to the browser.
  json call(const std::string& method, const json& params, const std::string& session = {}) {
    json command{{"id", ++count_}, {"method", method}, {"params", params}};
    if (!session.empty()) command["sessionId"] = session;
    const std::string text = command.dump() + '\0';
    for (std::size_t sent = 0; sent < text.size();) {
      const ssize_t size = write(commands_, text.data() + sent, text.size() - sent);
      if (size <= 0) throw std::runtime_error{"Chromium has gone, before " + method};
      sent += static_cast<std::size_t>(size);
    }
    for (;;) {
      const json message = receive(method);
      if (message.value("method", "") == "Runtime.exceptionThrown") {
        exceptions.push_back(message["params"].dump());
      }
      if (message.value("id", 0) != count_) continue;
      if (message.contains("error")) throw std::runtime_error{method + ": " + message.dump()};
      return message["result"];
    }
  }

 private:
  Chromium() {
    const std::string command =
        "exec \"${CHROMIUM:-chromium}\" --headless --use-angle=swiftshader "
        "--enable-unsafe-swiftshader --disable-gpu-watchdog --no-first-run --disable-quic "
        "--disable-background-networking --disable-component-update --disable-sync "
        "--remote-debugging-pipe --user-data-dir=\"$0\" >/dev/null 2>&1" +
        std::string{geteuid() == 0 ? " --no-sandbox" : ""};
    const std::string profile = (folder_ / "profile").string();
    std::array<int, 2> in{}, out{};
    if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0) {
      throw std::runtime_error{"cannot make a pipe"};
    }
    std::signal(SIGPIPE, SIG_IGN);
    process_ = fork();
    if (process_ < 0) throw std::runtime_error{"cannot start a process"};
    if (process_ == 0) {
      // The browser reads descriptor 3 and writes 4, which the pipes themselves may have.
      const int reads = fcntl(in[0], F_DUPFD_CLOEXEC, 5),
                writes = fcntl(out[1], F_DUPFD_CLOEXEC, 5);
      dup2(reads, 3);
      dup2(writes, 4);
      execl("/bin/sh", "sh", "-c", command.c_str(), profile.c_str(), nullptr);
      _exit(127);
    }
    close(in[0]);
    close(out[1]);
    commands_ = in[1];
    replies_ = out[0];
  }

  json receive(const std::string& method) {
    std::size_t end = 0;
    while ((end = unread_.find('\0')) == std::string::npos) {
      std::array<char, 65536> block{};
      pollfd wanted{replies_, POLLIN, 0};
      const ssize_t size =
          poll(&wanted, 1, 300'000) > 0 ? read(replies_, block.data(), block.size()) : 0;
      if (size <= 0) throw std::runtime_error{"Chromium did not answer " + method};
      unread_.append(block.data(), static_cast<std::size_t>(size));
    }
    json message = json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return message;
  }

  ScratchFolder folder_;
  pid_t process_ = 0;
  int commands_ = -1, replies_ = -1, count_ = 0;
  std::string unread_;
};

}  // namespace browser
