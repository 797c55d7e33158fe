#pragma once

#include <filesystem>
#include <iterator>
#include <random>
#include <string>

/// A new, empty folder that goes away with the test.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  auto file_count() const { return std::distance(std::filesystem::directory_iterator{path_}, {}); }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("sdfgl-test-" + std::to_string(std::random_device{}()));
};
