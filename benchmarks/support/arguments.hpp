#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace sdfgl::bench {

/// A command line of an optional WIDTHxHEIGHT, and then names.
struct Arguments {
  std::vector<std::string> names;
  int width = 1920;
  int height = 1080;

  Arguments(int argc, char** argv) : names(argv + 1, argv + argc) {
    if (!names.empty() && std::sscanf(names[0].c_str(), "%5dx%5d", &width, &height) == 2) {
      names.erase(names.begin());
    }
  }
};

}  // namespace sdfgl::bench
