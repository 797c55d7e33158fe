#pragma once

// The types of a node's `parameters_from`; see docs/writing-nodes.md.

#include <sdfgl/math/vec.hpp>

#include <array>
#include <type_traits>
#include <vector>

namespace sdfgl {

/// What a `glm::mat4` field becomes in `parameters_from`.
template <class T>
using MatrixColumns = std::array<Vec4<T>, 4>;

/// A node's parameters in the order of their list, and then any items of its array.
template <Scalar T>
class DerivedParameters {
 public:
  /// Floats, or while the formula is traced, the ids of their terms.
  std::vector<std::conditional_t<T::symbolic, int, float>> numbers;

  template <class... Values>
  DerivedParameters(const Values&... values) {
    numbers.reserve(20);
    (add(values), ...);
  }

  [[gnu::noinline]] void add(const T& x) {
    if constexpr (T::symbolic) {
      numbers.push_back(x.id);
    } else {
      numbers.push_back(static_cast<float>(x.raw));
    }
  }

  template <int N>
  [[gnu::noinline]] void add(const Vec<T, N>& v) {
    add(v.x);
    add(v.y);
    if constexpr (N > 2) {
      add(v.z);
    }
    if constexpr (N > 3) {
      add(v.w);
    }
  }

  void add(const MatrixColumns<T>& matrix) {
    for (const Vec4<T>& column : matrix) {
      add(column);
    }
  }
};

}  // namespace sdfgl
