#pragma once

#include <sdfgl/detail/trace/graph.hpp>
#include <sdfgl/kind/coat.hpp>
#include <sdfgl/kind/field_value.hpp>
#include <sdfgl/math/dual.hpp>
#include <sdfgl/math/pack.hpp>

#include <array>
#include <span>
#include <string>

namespace sdfgl {

/// A node's role is also its number of children.
enum class Role : std::uint8_t { primitive, modifier, combiner };

namespace detail {

class Record;
class Ref;

/// What a node's `parameters_from` must know of its child; see detail/kind/deriving.hpp.
inline constexpr std::size_t most_facts = 12;
using Facts = std::array<float, most_facts>;

/// The formulas that a kind of node may have, each with its inputs before the parameters.
enum class Stage : std::uint8_t {
  distance,    ///< point -> distance
  combine,     ///< a, b -> distance
  share,       ///< a, b -> b's share of the coat
  warp,        ///< point, sample number -> the child's point
  samples,     ///< point -> how many samples to take the least of
  finish,      ///< point, the child's distance -> distance
  coat,        ///< -> colour or tag
  accumulate,  ///< point, state, item -> state
  conclude,    ///< state -> distance
};
inline constexpr std::size_t kernel_count = 6;
inline constexpr std::size_t stage_count = 9;

/// In a stage's graph, parameters are the inputs from this number on.
inline constexpr std::size_t first_parameter = 3;

/// Runs one stage on `count` points, rounded up to whole packs. `a`, `b` and `out` are blocks of
/// values, or three blocks for a point; `out` may be one of the others. `frame`, which may be null,
/// is a matrix that a primitive applies to the point first.
template <class Number>
using Kernel = void (*)(const float* arguments, const float* frame, const Number* a,
                        const Number* b, Number* out, std::size_t count);

template <class Number>
using Kernels = std::array<Kernel<Number>, kernel_count>;

}  // namespace detail

/// Everything that back ends know of a type of node. `kind_of<N>()` makes it from N's declarations.
struct Kind {
  std::string_view name;    ///< in scene files and messages
  std::string_view prefix;  ///< in GLSL names
  Role role = Role::primitive;
  std::vector<FieldInfo> fields;
  std::vector<FieldInfo>
      parameters;                  ///< what formulas take: the fields, or values derived from them
  std::size_t argument_count = 0;  ///< numbers in all the parameters

  Channel channel = Channel::none;  ///< what a modifier coats its child with
  bool convex = false;              ///< see docs/writing-nodes.md for this and the next three
  bool exact = false;
  bool symmetric = false;
  bool steady = false;
  bool centered = false;          ///< a primitive uses the point only less its first parameter
  bool round = false;             ///< and that difference only through its length
  bool flat = false;              ///< a primitive is a 2D profile
  bool narrows = false;           ///< it declares `narrow`
  bool linear = false;            ///< a modifier has a Placement
  bool keeps_extent = false;      ///< that, or it changes only the value and declares no extent
  bool reads_point = false;       ///< a modifier's `finish` takes the point
  bool steep = false;             ///< its Lipschitz factor may differ from 1
  glm::vec2 start{0.0f};          ///< the state before the first item of an array
  std::string_view glsl;          ///< a primitive's own GLSL body, in place of a graph
  std::string_view glsl_helpers;  ///< definitions that the body needs

  std::array<detail::Graph, detail::stage_count> graphs;
  std::uint64_t hash = 0;  ///< equal for kinds that print the same GLSL

  detail::Kernels<float> single{}, packs{}, dual_packs{};
  detail::Kernels<double> doubles{};

  /// Constructs a node from checked values. Use `make_node`.
  detail::Ref (*make)(const detail::Ref* children, const FieldValue* values) = nullptr;

  /// Traces `parameters_from`, if there is one, for fields of the sizes of `values`, and returns
  /// the terms that it gives. Its inputs are the fields' numbers one by one, and then the facts.
  std::vector<int> (*trace_parameters)(const FieldValue* values) = nullptr;
  detail::Facts (*facts)(const detail::Record& node, const detail::Record& child) = nullptr;
  bool derives = false;  ///< it declares `parameters`

  [[nodiscard]] std::size_t arity() const { return static_cast<std::size_t>(role); }

  [[nodiscard]] const detail::Graph& graph(detail::Stage stage) const {
    return graphs[static_cast<std::size_t>(stage)];
  }
  [[nodiscard]] bool has(detail::Stage stage) const { return !graph(stage).empty(); }

  /// True for a modifier that must keep a point of its own while its child runs.
  [[nodiscard]] bool opens_scope() const {
    return !linear && (has(detail::Stage::warp) || reads_point);
  }

  template <Scalar T>
  [[nodiscard]] auto kernel(detail::Stage stage) const {
    const auto index = static_cast<std::size_t>(stage);
    if constexpr (std::same_as<T, F32>) {
      return single[index];
    } else if constexpr (std::same_as<T, F64>) {
      return doubles[index];
    } else if constexpr (std::same_as<T, Pack>) {
      return packs[index];
    } else {
      static_assert(std::same_as<T, Dual<Pack>>);
      return dual_packs[index];
    }
  }
};

}  // namespace sdfgl
