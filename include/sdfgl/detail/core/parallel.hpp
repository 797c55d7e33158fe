#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace sdfgl::detail {

/// The threads to use when the host allows `limit`, where 0 means one for each core.
inline std::size_t thread_count(int limit) {
  const std::size_t cores = std::thread::hardware_concurrency();
  return limit > 0 ? static_cast<std::size_t>(limit) : cores > 0 ? cores : 1;
}

/// Threads that start when they are first needed, and wait between one loop and the next.
class Team {
 public:
  /// Of at most `threads`, the caller's among them.
  explicit Team(std::size_t threads) : most_(threads) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() {
    call_ = nullptr;
    begin_round();
    for (std::thread& thread : others_) {
      thread.join();
    }
  }

  /// Calls `work(item, worker)` for each item below `count`. The caller is worker 0, and no two
  /// calls with one `worker` overlap. The first exception stops the rest and is thrown here.
  template <std::invocable<std::size_t, std::size_t> Work>
  void run(std::size_t count, const Work& work) {
    work_ = &work;
    call_ = [](const void* any, std::size_t item, std::size_t worker) {
      (*static_cast<const Work*>(any))(item, worker);
    };
    run(count);
  }

 private:
  void run(std::size_t count) {
    count_ = count;
    next_ = 0;
    if (count > 1) {
      hire();
      busy_ = static_cast<unsigned>(others_.size());
      begin_round();
    }
    take_items(0);
    for (unsigned busy = busy_; busy != 0; busy = busy_) {
      await_change(busy_, busy);
    }
    if (failed_.exchange(false)) {
      std::rethrow_exception(error_);
    }
  }

  /// A thread that sleeps takes longer to wake than most gaps between loops last.
  static void await_change(const std::atomic<unsigned>& value, unsigned old) {
    for (int turn = 0; turn < 4000 && value == old; ++turn) {
      std::this_thread::yield();
    }
    value.wait(old);
  }

  void hire() {
    while (others_.size() + 1 < most_ && others_.size() + 1 < count_) {
      try {
        others_.emplace_back([this, worker = others_.size() + 1, seen = round_.load()]() mutable {
          for (await_change(round_, seen++); call_ != nullptr; await_change(round_, seen++)) {
            take_items(worker);
            --busy_;
            busy_.notify_one();
          }
        });
      } catch (const std::system_error&) {
        most_ = 0;  // the threads that did start do all the work
      }
    }
  }

  void begin_round() {
    if (!others_.empty()) {
      ++round_;
      round_.notify_all();
    }
  }

  void take_items(std::size_t worker) {
    try {
      for (std::size_t item = next_++; item < count_ && !failed_; item = next_++) {
        call_(work_, item, worker);
      }
    } catch (...) {
      if (!failed_.exchange(true)) {
        error_ = std::current_exception();
      }
    }
  }

  std::size_t most_;
  std::vector<std::thread> others_;
  const void* work_ = nullptr;
  void (*call_)(const void*, std::size_t, std::size_t) = nullptr;  ///< null tells them to end
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_{0};
  std::atomic<unsigned> round_{0}, busy_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

/// One loop of a Team.
template <std::invocable<std::size_t, std::size_t> Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
  Team{threads}.run(count, work);
}

}  // namespace sdfgl::detail
