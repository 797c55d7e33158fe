#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace sdfgl::bench {

double milliseconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The median of up to `count` runs, or of as many as fit in a second.
double median_milliseconds(std::size_t count, const auto& work) {
  std::vector<double> times;
  for (double total = 0; times.size() < count && total < 1000; total += times.back()) {
    times.push_back(milliseconds(work));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// Repeats `frame` for a while, because a GPU slows its clock while the driver compiles.
void warm_up(const auto& frame) {
  for (double total = 0; total < 300;) total += milliseconds(frame);
}

}  // namespace sdfgl::bench
