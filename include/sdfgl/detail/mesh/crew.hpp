#pragma once

#include <sdfgl/detail/core/parallel.hpp>
#include <sdfgl/mesh/options.hpp>

#include <chrono>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// The threads of one job, which report its progress and stop together.
class Crew {
 public:
  static constexpr std::uint32_t range_length = 512;

  Crew(int threads, const Progress& progress)
      : threads_(glm::min(thread_count(threads), std::size_t{1024})), progress_(progress) {}

  [[nodiscard]] std::size_t size() const { return threads_; }

  /// Calls `work(item, worker)` for each item, by which the job gets to the share `goal`.
  template <std::invocable<std::size_t, std::size_t> Work>
  void run(std::size_t count, double goal, const Work& work) {
    from_ = glm::max(from_, goal_);
    goal_ = glm::max(from_, goal);
    count_ = count;
    done_ = 0;
    team_.run(count, [&](std::size_t item, std::size_t worker) {
      try {
        check_in(worker);
        work(item, worker);
        ++done_;
      } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the cause is thrown elsewhere
      } catch (...) {
        stopped_ = true;
        throw;
      }
    });
  }

  /// Calls `work(first, end)` for runs of the numbers below `count`.
  template <std::invocable<std::uint32_t, std::uint32_t> Work>
  void run_ranges(std::uint32_t count, double goal, const Work& work) {
    run((count + range_length - 1) / range_length, goal, [&](std::size_t i, std::size_t) {
      const auto first = static_cast<std::uint32_t>(i) * range_length;
      work(first, count - first < range_length ? count : first + range_length);
    });
  }

  /// Long items call this now and then. It throws if the job is to stop.
  void check_in(std::size_t worker) {
    if (stopped_.load(std::memory_order_relaxed)) {
      throw Stopped{};
    }
    if (worker != 0) {
      return;
    }
    const double share =
        glm::mix(from_, goal_, static_cast<double>(done_) / static_cast<double>(count_));
    const auto now = std::chrono::steady_clock::now();
    if (share > reported_ + 0.02 || now > reported_at_ + std::chrono::milliseconds{50}) {
      reported_ = share;
      reported_at_ = now;
      progress_(static_cast<float>(share));
    }
  }

  [[nodiscard]] double share_done() const { return goal_; }

 private:
  struct Stopped {};

  std::size_t threads_;
  Team team_{threads_};
  const Progress& progress_;
  double from_ = 0, goal_ = 0, reported_ = -1;
  std::size_t count_ = 1;
  std::atomic<std::size_t> done_{0};
  std::atomic<bool> stopped_{false};
  std::chrono::steady_clock::time_point reported_at_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>
