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

/// Calls `work(item, worker)` for each item below `count`, on at most `threads` threads, the
/// caller's among them. No two calls with one `worker` overlap. The first exception stops the rest
/// and is thrown here.
template <std::invocable<std::size_t, std::size_t> Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
  std::atomic<std::size_t> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr error;
  const auto run = [&](std::size_t worker) {
    try {
      for (std::size_t item = next++; item < count && !failed; item = next++) {
        work(item, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) {
        error = std::current_exception();
      }
    }
  };
  std::vector<std::thread> others;
  for (std::size_t worker = 1; worker < threads && worker < count; ++worker) {
    try {
      others.emplace_back(run, worker);
    } catch (const std::system_error&) {
      break;  // the threads that did start do all the work
    }
  }
  run(0);
  for (std::thread& thread : others) {
    thread.join();
  }
  if (error) {
    std::rethrow_exception(error);
  }
}

}  // namespace sdfgl::detail
