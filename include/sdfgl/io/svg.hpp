#pragma once

// Outlines as SVG. Needs only GLM.

#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/io/unit.hpp>
#include <sdfgl/mesh/mesh.hpp>

#include <utility>

namespace sdfgl {

/// One filled path, on a page of its true size. SVG's y runs down, so each y is negated.
inline std::string svg_text(const Outlines& outlines, Unit unit = Unit::millimeter) {
  using detail::append;
  Bounds box;
  std::string path;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    if (outlines[i].size() < 3) {
      detail::fail({"save_svg: outline ", i, " has ", outlines[i].size(),
                    " points, but must have at least 3"});
    }
    const char* command = "M";
    for (const glm::vec2& point : outlines[i]) {
      if (!is_finite(point.x) || !is_finite(point.y)) {
        detail::fail({"save_svg: outline ", i, " has the point (", point.x, ", ", point.y,
                      "), which must be finite"});
      }
      const glm::vec3 p{point.x, 0 - point.y, 0};
      box = box.merged({p, p});
      append(path, {std::exchange(command, " L"), p.x, " ", p.y});
    }
    path += " Z\n";
  }
  if (outlines.empty()) {
    detail::fail({"save_svg: there are no outlines"});
  }
  const glm::vec3 size = box.size();
  const float scale = detail::facts_of(unit).millimeters;
  return detail::concat({R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", size.x * scale,
                         R"(mm" height=")", size.y * scale, R"(mm" viewBox=")", box.min.x, " ",
                         box.min.y, " ", size.x, " ", size.y, "\">\n<path d=\"", path,
                         "\"/>\n</svg>\n"});
}

/// A failure leaves any old file whole.
inline void save_svg(const std::filesystem::path& path, const Outlines& outlines,
                     Unit unit = Unit::millimeter) {
  detail::write_file(path, svg_text(outlines, unit));
}

}  // namespace sdfgl
