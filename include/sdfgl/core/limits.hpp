#pragma once

#include <cstddef>

/// Input past one of these is refused with an Error that names it.
namespace sdfgl::limits {

/// The largest magnitude of a number in a node's field.
inline constexpr float magnitude = 1e12f;

/// Nodes in a tree, counting a shared subtree once for each use.
inline constexpr std::size_t nodes = 4'000'000;

/// Formulas run for one point, counting each sample of a repetition and each item of an array.
inline constexpr std::size_t work = 64'000'000;

/// Samples that one modifier takes of its child for one point.
inline constexpr int samples = 4096;

/// Points in one array field, such as a polygon's vertices.
inline constexpr std::size_t array_length = 100'000;

/// Nodes in a shader that holds the whole tree as text.
inline constexpr std::size_t inline_nodes = 16'384;

/// Nodes that matter in one cell of a pruned scene.
inline constexpr std::size_t cell_steps = 4096;

/// Characters in a node id or a prefix.
inline constexpr std::size_t id_length = 96;

/// Points in one call of `sample_grid`.
inline constexpr std::size_t grid_points = std::size_t{1} << 30U;

/// Triangles that the mesher holds before it simplifies them, which is two to four times what it
/// gives for a curved solid. Each takes about 250 bytes.
inline constexpr std::size_t mesh_triangles = 24'000'000;

/// Bytes of pruned programs that an Evaluator keeps. At the limit it just stops pruning further.
inline constexpr std::size_t query_cache_bytes = std::size_t{256} << 20U;

}  // namespace sdfgl::limits
