#pragma once

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/core/error.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <type_traits>

namespace sdfgl {

/// What a job throws when its Progress asks it to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// A function that is told the share of a job that is done, which rises from 0 to 1. It is called
/// on the thread that started the job. If it returns false, the job throws Cancelled.
class Progress {
 public:
  Progress() = default;

  template <std::invocable<float> Report>
  requires(!std::same_as<Report, Progress>) Progress(Report report) {
    if constexpr (std::is_constructible_v<bool, Report&>) {
      if (!report_is_set(report)) {
        return;
      }
    }
    report_ = [report = std::move(report)](float share) mutable {
      if constexpr (std::is_void_v<std::invoke_result_t<Report&, float>>) {
        report(share);
        return true;
      } else {
        return static_cast<bool>(report(share));
      }
    };
  }

  void operator()(float share) const {
    if (report_ && !report_(share)) {
      throw Cancelled{};
    }
  }

 private:
  template <class Report>
  static bool report_is_set(Report report) {
    return static_cast<bool>(report);
  }

  std::function<bool(float)> report_;
};

struct MeshOptions {
  /// The furthest that the mesh may be from the surface, in the model's units. By default it is
  /// 1/2,000 of the longest side of the solid's bounds.
  std::optional<float> tolerance{};
  /// Only the solid within this box is meshed, and flat caps close it.
  Bounds region = Bounds::everywhere();
  int threads = 0;  ///< the most to use; 0 means one for each core
  Progress progress{};
};

}  // namespace sdfgl
