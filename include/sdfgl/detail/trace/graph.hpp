#pragma once

#include <sdfgl/detail/core/hash.hpp>
#include <sdfgl/math/operations.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <vector>

namespace sdfgl::detail {

/// One operation of a traced formula.
struct Term {
  Op op = Op::constant;
  int width = 1;  ///< components: 0 for a condition, 16 for a matrix
  std::array<int, 4> operands{-1, -1, -1, -1};
  /// An input's number, a constant's bits, or a swizzle's components at two bits each.
  std::uint32_t detail = 0;

  bool operator==(const Term&) const = default;
};

/// A formula as operations on whole vectors. Equal terms are stored once.
class Graph {
 public:
  int result = -1;

  [[nodiscard]] bool empty() const { return result < 0; }
  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  const Term& operator[](int id) const { return terms_[static_cast<std::size_t>(id)]; }

  SDFGL_COLD int add(const Term& term) {
    std::size_t id = 0;
    while (id < size() && !(terms_[id] == term)) {
      ++id;
    }
    if (id == size()) {
      terms_.push_back(term);
    }
    return static_cast<int>(id);
  }

  /// Adds `op` on operands of `width` components. A scalar operand stands for a vector of copies,
  /// and is widened only where GLSL demands it.
  SDFGL_COLD int operation(Op op, int width, std::initializer_list<int> operands) {
    Term term{op, width};
    std::size_t count = 0;
    int wide = 0;
    bool wide_tail = false;
    for (const int id : operands) {
      const bool is_wide = (*this)[id].width > 1;
      wide += is_wide ? 1 : 0;
      wide_tail = wide_tail || (is_wide && count >= first_scalar_operand(op));
      term.operands[count++] = id;
    }
    const bool reduces = op == Op::length || op == Op::dot;
    term.width = wide == 0 || reduces ? 1 : width;
    if ((wide > 0 || reduces) && op > Op::negate) {
      for (std::size_t i = op == Op::select ? 1 : 0; i < count; ++i) {
        if (i < first_scalar_operand(op) || wide_tail) {
          term.operands[i] = widen(term.operands[i], width);
        }
      }
    }
    return add(term);
  }

  SDFGL_COLD int widen(int id, int width) {
    return (*this)[id].width == width ? id : add({Op::construct, width, {id, -1, -1, -1}});
  }

  SDFGL_COLD int component(int id, int index) {
    const auto which = static_cast<std::uint32_t>(index);
    return (*this)[id].width == 1 ? id : add({Op::swizzle, 1, {id, -1, -1, -1}, which});
  }

  /// The vector of these scalars: the one that they came from, a swizzle, or a constructor.
  SDFGL_COLD int gather(const std::array<int, 4>& scalars, int width) {
    const auto count = static_cast<std::size_t>(width);
    Term whole{Op::construct, width};
    std::size_t parts = 0;
    bool copies = true;
    for (std::size_t i = 0; i < count; ++parts) {
      Term run = (*this)[scalars[i++]];
      for (; i < count && extends(run, (*this)[scalars[i]]); ++i) {
        run.detail |= (*this)[scalars[i]].detail << (2 * run.width++);
      }
      whole.operands[parts] = is_identity(run) ? run.operands[0] : add(run);
    }
    for (std::size_t i = 1; i < count; ++i) {
      copies = copies && scalars[i] == scalars[0];
    }
    if (copies) {
      return scalars[0];
    }
    return parts == 1 ? whole.operands[0] : add(whole);
  }

  /// Depends on the formula alone, not on the order in which a compiler ran its arguments.
  [[nodiscard]] SDFGL_COLD std::uint64_t hash() const {
    std::vector<std::uint64_t> hashes;
    for (const Term& term : terms_) {
      std::uint64_t h = hash_mix(static_cast<std::uint64_t>(term.op), term.detail);
      h = hash_mix(h, static_cast<std::uint64_t>(term.width));
      for (const int id : term.operands) {
        h = hash_mix(h, id < 0 ? 0 : hashes[static_cast<std::size_t>(id)]);
      }
      hashes.push_back(h);
    }
    return empty() ? 0 : hashes[static_cast<std::size_t>(result)];
  }

 private:
  /// From this operand on, GLSL takes all scalars as well as all vectors.
  static constexpr std::size_t first_scalar_operand(Op op) {
    if (op == Op::min || op == Op::max || op == Op::clamp || op == Op::mod) {
      return 1;
    }
    return op == Op::mix ? 2 : 4;
  }

  static bool extends(const Term& run, const Term& next) {
    return run.op == Op::swizzle && next.op == Op::swizzle && run.operands == next.operands;
  }

  [[nodiscard]] bool is_identity(const Term& run) const {
    constexpr std::uint32_t xyzw = 0b11'10'01'00;
    return run.op == Op::swizzle && run.width == (*this)[run.operands[0]].width &&
           run.detail == (xyzw & ((1U << (2 * run.width)) - 1));
  }

  std::vector<Term> terms_;
};

}  // namespace sdfgl::detail
