#pragma once

// Runs a node's `parameters_from`: on doubles for its constructor, and on symbols for a web page.
//
// The library's own nodes may also declare `facts(child)`, a few numbers that the formula must know
// of the child, which it takes last. It may give numbers after the parameters.

#include <sdfgl/detail/kind/stages.hpp>
#include <sdfgl/kind/derived.hpp>

namespace sdfgl::detail {

// clang-format off
template <class N> concept Derives = requires { &N::template parameters_from<F64>; };
template <class N> concept HasFacts = Derives<N> && requires { &N::facts; };
// clang-format on

/// A field as `parameters_from` takes it, given its `count` numbers.
template <Scalar T, FieldData M, class Next>
auto field_from(const Next& next, [[maybe_unused]] std::size_t count) {
  if constexpr (field_type<M> == FieldType::points) {
    std::vector<Vec2<T>> points(count / 2);
    for (Vec2<T>& point : points) {
      point = {next(), next()};
    }
    return points;
  } else if constexpr (field_type<M> == FieldType::mat4) {
    MatrixColumns<T> matrix;
    for (Vec4<T>& column : matrix) {
      column = {next(), next(), next(), next()};
    }
    return matrix;
  } else if constexpr (number_count(field_type<M>) == 1) {
    return next();
  } else {
    return Vec<T, static_cast<int>(number_count(field_type<M>))>::make(
        [&]<int>() { return next(); });
  }
}

template <FieldData M>
auto lift_field(const M& value) {
  if constexpr (field_type<M> == FieldType::points) {
    const std::size_t count = 2 * value.size();
    std::size_t i = 0;
    const auto next = [&] {
      const std::size_t at = i++;
      return F64{at % 2 == 0 ? value[at / 2].x : value[at / 2].y};
    };
    return field_from<F64, M>(next, count);
  } else if constexpr (field_type<M> == FieldType::mat4) {
    return MatrixColumns<F64>{lift<F64>(value[0]), lift<F64>(value[1]), lift<F64>(value[2]),
                              lift<F64>(value[3])};
  } else {
    return lift<F64>(value);
  }
}

/// Sets the members that are N's parameters, and returns all that the formula gave.
template <class N>
std::vector<float> set_parameters(N& node) {
  constexpr auto fields = fields_of<N>();
  std::vector<float> numbers = fields([&](const auto&... f) {
    return N::template parameters_from<F64>(lift_field(node.*f.member)...).numbers;
  });
  if (numbers.size() < argument_count<N>) {
    fail({N::name, ": parameters_from gives ", numbers.size(), " numbers, but the parameters hold ",
          argument_count<N>});
  }
  const float* next = numbers.data();
  constexpr auto parameters = parameters_of<N>();
  parameters([&]<class... F>(const F&... f) {
    ((node.*f.member = from_numbers<typename F::Type>(next), next += number_count(f.type)), ...);
  });
  if constexpr (HasItems<N>) {
    node.items.resize((numbers.size() - argument_count<N>) / 4);
    for (glm::vec4& item : node.items) {
      item = from_numbers<glm::vec4>(next);
      next += 4;
    }
  }
  return numbers;
}

/// A Kind's `trace_parameters`.
template <class N>
SDFGL_COLD std::vector<int> trace_parameters([[maybe_unused]] const FieldValue* values) {
  std::size_t index = 0;
  [[maybe_unused]] const auto next = [&] { return Sym::input(index++); };
  const auto formula = [&](const auto&... x) {
    if constexpr (HasFacts<N>) {
      std::array<Sym, most_facts> facts;
      for (Sym& fact : facts) {
        fact = next();
      }
      return N::template parameters_from<Sym>(x..., facts.data()).numbers;
    } else {
      return N::template parameters_from<Sym>(x...).numbers;
    }
  };
  [[maybe_unused]] const auto count = [&] { return (values++)->numbers().size(); };
  constexpr auto fields = fields_of<N>();
  return fields([&]<class... F>(const F&...) {
    return InOrder<std::vector<int>>{formula, field_from<Sym, typename F::Type>(next, count())...}
        .result;
  });
}

}  // namespace sdfgl::detail
