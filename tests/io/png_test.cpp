#include <sdfgl/io/png.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_SIMD
#include <stb_image.h>

// A host's own copy, with settings that must not reach sdfgl's.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <vector>

TEST_CASE("a PNG reads back pixel for pixel, top row first", "[io]") {
  const ScratchFolder folder;
  std::vector<std::uint8_t> pixels(3 * 2 * 4);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<std::uint8_t>(i * 10);
  stbi_flip_vertically_on_write(1);
  sdfgl::write_png(folder / "a.png", 3, 2, pixels);

  int width = 0, height = 0, channels = 0;
  stbi_uc* read = stbi_load((folder / "a.png").c_str(), &width, &height, &channels, 0);
  REQUIRE(read != nullptr);
  REQUIRE(std::vector{width, height, channels} == std::vector{3, 2, 4});
  CHECK(std::vector<std::uint8_t>(read, read + pixels.size()) == pixels);
  stbi_image_free(read);
}

TEST_CASE("write_png refuses a size that does not match the pixels", "[io]") {
  using Catch::Matchers::ContainsSubstring;
  const ScratchFolder folder;
  const std::vector<std::uint8_t> pixels(16);
  CHECK_THROWS_WITH(sdfgl::write_png(folder / "a", 3, 2, pixels), ContainsSubstring("24 bytes"));
  CHECK_THROWS_WITH(sdfgl::write_png(folder / "a", -2, -2, pixels), ContainsSubstring("-2 x -2"));
  CHECK(folder.file_count() == 0);
}
