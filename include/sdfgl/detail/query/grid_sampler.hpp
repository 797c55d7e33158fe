#pragma once

#include <sdfgl/detail/core/parallel.hpp>
#include <sdfgl/detail/query/octree.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Throws unless `box` is finite and not empty.
inline void check_box(const char* query, const Bounds& box) {
  for (int i = 0; i < 3; ++i) {
    const bool finite = is_finite(box.min[i]) && is_finite(box.max[i]);
    if (!finite || box.min[i] > box.max[i] || glm::max(-box.min[i], box.max[i]) > far_away) {
      fail({query, ": box must be bounded and not empty, but runs from ", box.min[i], " to ",
            box.max[i], " in ", std::string_view{"xyz"}.substr(static_cast<std::size_t>(i), 1)});
    }
  }
}

/// The number of points in a grid. Throws if that is not within the limit.
inline std::size_t grid_points(glm::ivec3 size) {
  const glm::dvec3 sides{size};
  if (size.x < 1 || size.y < 1 || size.z < 1 ||
      sides.x * sides.y * sides.z > static_cast<double>(limits::grid_points)) {
    fail({"sample_grid: size is (", size.x, ", ", size.y, ", ", size.z,
          "), but must be at least 1 each way and within the limit of ", limits::grid_points,
          " points"});
  }
  return static_cast<std::size_t>(sides.x * sides.y * sides.z);
}

/// Fills a grid slab by slab. Each slab prunes the list of the larger one that it is part of.
template <Scalar T>
class GridSampler {
 public:
  GridSampler(const Program& program, SubdividerPool& subdividers, const Bounds& box,
              glm::ivec3 size, float* out)
      : program_(program), subdividers_(subdividers), size_(size), out_(out) {
    for (int i = 0; i < 3; ++i) {
      const double low = box.min[i];
      const double high = box.max[i];
      origin_[i] = size[i] > 1 ? low : (low + high) / 2;
      spacing_[i] = size[i] > 1 ? (high - low) / (size[i] - 1) : 0;
    }
  }

  void run(StepList whole, int thread_limit) const {
    // Starting a thread costs about as much as this many points in a small scene.
    constexpr std::size_t points_for_a_thread = 32768;
    const Slab all{glm::ivec3{0}, size_};
    const std::size_t worth = all.count() / points_for_a_thread;
    const std::size_t threads = worth < 2 ? 1 : glm::min(worth, thread_count(thread_limit));
    std::array<Slab, 256> tiles{all};
    const std::size_t count = divide(tiles, threads == 1 ? 1 : 16 * threads);
    parallel_for(count, threads, [&](std::size_t tile, std::size_t) {
      Worker worker{Runner<T>{program_}, SubdividerPool::Loan{subdividers_}};
      fill(worker, tiles[tile], whole);
    });
  }

 private:
  struct Slab {
    glm::ivec3 first{0}, size{0};
    [[nodiscard]] std::size_t count() const {
      return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y * size.z);
    }
  };

  struct Worker {
    Runner<T> runner;
    SubdividerPool::Loan kit;
  };

  /// Halves `slabs[0]` again and again along its longest side, into at most `most` slabs.
  std::size_t divide(std::span<Slab> slabs, std::size_t most) const {
    std::size_t count = 1;
    while (2 * count <= glm::min(most, slabs.size())) {
      const glm::ivec3 size = slabs[0].size;  // the smallest of them
      const glm::dvec3 reach = glm::dvec3{size - 1} * (spacing_ + 1e-300);
      const int axis = reach.z >= glm::max(reach.x, reach.y) ? 2 : reach.y >= reach.x ? 1 : 0;
      if (size[axis] < 2) {
        break;
      }
      for (std::size_t i = 0; i < count; ++i) {
        Slab& second = slabs[count + i] = slabs[i];
        slabs[i].size[axis] /= 2;
        second.first[axis] += slabs[i].size[axis];
        second.size[axis] -= slabs[i].size[axis];
      }
      count *= 2;
    }
    return count;
  }

  void fill(Worker& worker, const Slab& slab, StepList list) const {
    // Pruning for one part costs about as much as running the list on a few packs.
    const std::size_t most_parts = slab.count() / (32 * T::width);
    if (most_parts < 2 || work_of(list) <= short_list) {
      return sample(worker.runner, slab, list);
    }

    std::array<Slab, 16> parts{slab};
    const std::size_t count = divide(parts, most_parts);
    std::array<glm::vec3, parts.size()> centers{};
    glm::dvec3 largest{0.0};
    for (std::size_t i = 0; i < count; ++i) {
      const glm::dvec3 half = glm::dvec3{parts[i].size - 1} / 2.0;
      centers[i] = glm::vec3{origin_ + (glm::dvec3{parts[i].first} + half) * spacing_};
      largest = glm::max(largest, half * spacing_);
    }
    const auto split = worker.kit->subdivider.split(list, std::span{centers}.first(count), largest);
    const GrowingStore::Mark before = worker.kit->scratch.mark();
    for (std::size_t i = 0; i < count; ++i) {
      fill(worker, parts[i], split.exact_list(i).steps);
      worker.kit->scratch.rewind(before);
    }
  }

  [[nodiscard]] float coordinate(int axis, int index) const {
    return static_cast<float>(origin_[axis] + index * spacing_[axis]);
  }

  /// Lays the slab's rows end to end in blocks, so that short rows still fill packs.
  void sample(Runner<T>& runner, const Slab& slab, StepList list) const {
    struct Row {
      float* out;
      std::size_t length;
    };
    std::array<Row, block_size> rows;  // NOLINT(*-member-init): written before it is read
    std::array<float, block_size> xs;  // NOLINT(*-member-init)
    std::size_t row_count = 0;
    std::size_t count = 0;
    const auto flush = [&] {
      const float* from = runner.run_filled(list, count).value;
      for (const Row& row : std::span{rows}.first(row_count)) {
        for (std::size_t i = 0; i < row.length; ++i) {
          row.out[i] = *from++;
        }
      }
      count = row_count = 0;
    };

    const glm::ivec3 last = slab.first + slab.size;
    for (int x = slab.first.x; x < last.x; x += int{block_size}) {
      const std::size_t length = glm::min(block_size, static_cast<std::size_t>(last.x - x));
      for (std::size_t i = 0; i < length; ++i) {
        xs[i] = coordinate(0, x + static_cast<int>(i));
      }
      for (int z = slab.first.z; z < last.z; ++z) {
        for (int y = slab.first.y; y < last.y; ++y) {
          if (count + length > block_size) {
            flush();
          }
          const glm::vec2 yz{coordinate(1, y), coordinate(2, z)};
          float* to = runner.points() + count;
          for (std::size_t i = 0; i < length; ++i) {
            to[i] = xs[i];
            to[i + block_size] = yz.x;
            to[i + 2 * block_size] = yz.y;
          }
          rows[row_count++] = {out_ + (std::ptrdiff_t{z} * size_.y + y) * size_.x + x, length};
          count += length;
        }
      }
    }
    flush();
  }

  const Program& program_;
  SubdividerPool& subdividers_;
  glm::ivec3 size_;
  glm::dvec3 origin_{0.0}, spacing_{0.0};
  float* out_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>
