#include "support/catch.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace layers_test {

namespace fs = std::filesystem;
using Includes = std::map<std::string, std::vector<std::string>>;

/// A folder, or a header beside the folders, includes only from itself and from earlier rows. Its
/// private headers are in the folder of the same name under detail/.
const std::vector<std::set<std::string>> rows{
    {"core"},
    {"math"},
    {"trace"},
    {"kind"},
    {"tree"},
    {"analysis"},
    {"program"},
    {"glsl"},
    {"node"},
    {"toolkit"},
    {"shapes", "ops", "prune"},
    {"catalogue.hpp", "cells"},
    {"query", "shader"},
    {"sdfgl.hpp", "mesh"},
    {"mesh.hpp"},
    {"gl", "io"},
    {"coin", "testing"},
};

std::string layer_of(const std::string& header) {
  const fs::path path{header};
  const auto first = std::next(path.begin());
  return (*first == "detail" ? std::next(first) : first)->string();
}

std::size_t row_of(const std::string& header) {
  std::size_t row = 0;
  while (row < rows.size() && !rows[row].contains(layer_of(header))) ++row;
  return row;
}

/// What each of the library's headers includes, by the names that #include uses.
Includes read_includes() {
  const fs::path root = fs::path{SDFGL_SOURCE_DIR} / "include";
  Includes includes;
  for (const auto& entry : fs::recursive_directory_iterator{root}) {
    if (entry.path().extension() != ".hpp") continue;
    auto& list = includes[entry.path().lexically_relative(root).generic_string()];
    std::ifstream file{entry.path()};
    for (std::string line; std::getline(file, line);) {
      const std::string directive = "#include ";
      if (!line.starts_with(directive)) continue;
      const std::size_t first = directive.size() + 1;
      list.push_back(line.substr(first, line.find_first_of(">\"", first) - first));
    }
  }
  return includes;
}

std::set<std::string> reached_from(const std::string& header, const Includes& includes) {
  std::set<std::string> reached;
  std::vector<std::string> pending{header};
  while (!pending.empty()) {
    const auto found = includes.find(pending.back());
    pending.pop_back();
    if (found == includes.end()) continue;
    for (const std::string& next : found->second) {
      if (reached.insert(next).second) pending.push_back(next);
    }
  }
  return reached;
}

TEST_CASE("includes run one way", "[layers]") {
  const Includes includes = read_includes();
  for (const auto& entry : includes) {
    const std::string& header = entry.first;
    CAPTURE(header);
    CHECK(row_of(header) < rows.size());
    CHECK_FALSE(reached_from(header, includes).contains(header));
    for (const std::string& included : entry.second) {
      CAPTURE(included);
      CHECK_FALSE(included.starts_with("."));
      if (!included.starts_with("sdfgl/") || layer_of(included) == layer_of(header)) continue;
      CHECK(row_of(included) < row_of(header));
    }
  }
}

TEST_CASE("a header that declares nothing public is under detail/", "[layers]") {
  for (const auto& entry : read_includes()) {
    std::ifstream file{fs::path{SDFGL_SOURCE_DIR} / "include" / entry.first};
    bool has_private = false;
    bool has_public = false;
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("namespace sdfgl")) continue;
      (line.starts_with("namespace sdfgl::detail") ? has_private : has_public) = true;
    }
    CAPTURE(entry.first);
    CHECK((has_public || !has_private || entry.first.starts_with("sdfgl/detail/")));
  }
}

TEST_CASE("sdfgl.hpp needs only GLM and the cheap standard headers", "[layers]") {
  const std::set<std::string> costly{"filesystem", "fstream", "future",  "iostream",   "map",
                                     "random",     "regex",   "sstream", "glm/ext.hpp"};
  const std::set<std::string> libraries{"sdfgl", "glm", "xsimd"};
  const std::set<std::string> reached = reached_from("sdfgl/sdfgl.hpp", read_includes());
  REQUIRE(reached.contains("sdfgl/core/error.hpp"));
  for (const std::string& header : reached) {
    CAPTURE(header);
    CHECK_FALSE(costly.contains(header));
    CHECK_FALSE(header.starts_with("glm/gtx/"));
    const std::size_t slash = header.find('/');
    if (slash != std::string::npos) CHECK(libraries.contains(header.substr(0, slash)));
  }
}

}  // namespace layers_test
