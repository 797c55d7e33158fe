#pragma once

// Rebuilds an sdfgl tree in another library, to time that on the same scene.

#include <sdfgl/node/sdf.hpp>

#include <algorithm>

namespace sdfgl::bench {

/// `Peer` makes each of the nodes that blobs are made of. Any other node is an Error.
template <class Peer>
typename Peer::Shape rebuild(const Sdf& root) {
  std::vector<Sdf> order{root};  // each node, then its second child's subtree, then its first's
  for (std::vector<Sdf> waiting = root.children(); !waiting.empty();) {
    order.push_back(waiting.back());
    waiting.pop_back();
    const std::vector<Sdf> children = order.back().children();
    waiting.insert(waiting.end(), children.begin(), children.end());
  }
  std::reverse(order.begin(), order.end());

  std::vector<typename Peer::Shape> made;
  const auto pop = [&] {
    auto last = std::move(made.back());
    made.pop_back();
    return last;
  };
  for (const Sdf& node : order) {
    const std::string_view kind = node.kind();
    const auto number = [&](std::string_view name) { return node.field(name).as<float>(); };
    const auto vector = [&](std::string_view name) { return node.field(name).as<glm::vec3>(); };
    const auto blend = [&](const auto& make, auto... k) {
      auto b = pop();
      made.push_back(make(pop(), std::move(b), k...));
    };
    if (kind == "sphere") {
      made.push_back(Peer::sphere(vector("center"), number("radius")));
    } else if (kind == "box") {
      made.push_back(Peer::box(vector("center"), vector("half_extents")));
    } else if (kind == "cylinder") {
      made.push_back(Peer::cylinder(vector("center"), number("radius"), number("half_height")));
    } else if (kind == "transform" && node.record().placement().scale == 1) {
      made.push_back(Peer::moved(pop(), node.record().placement().to_child));
    } else if (kind == "union") {
      blend(Peer::join);
    } else if (kind == "subtraction") {
      blend(Peer::cut);
    } else if (kind == "smooth_union") {
      blend(Peer::smooth_join, number("k"));
    } else if (kind == "smooth_subtraction") {
      blend(Peer::smooth_cut, number("k"));
    } else {
      sdfgl::detail::fail({"the baselines have no such ", kind});
    }
  }
  return pop();
}

}  // namespace sdfgl::bench
