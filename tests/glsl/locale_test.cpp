#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <clocale>
#include <cstdlib>
#include <locale>

namespace locale_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

/// Gives C and C++ a decimal comma, as Qt does. Few machines have such a locale, so it makes one.
class CommaLocale {
 public:
  CommaLocale() {
    detail::write_file(folder_ / "source",
                       "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                       "END LC_NUMERIC\n");
    detail::write_file(folder_ / "map",
                       "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U0000>..<U007F> \\x00\n"
                       "END CHARMAP\n");
    const std::string path = (folder_ / "").string();
    // It warns about the categories that are left out, and says so in its status.
    [[maybe_unused]] const int status = std::system(
        ("cd \"" + path + "\" && localedef -c -i ./source -f ./map ./comma 2> log").c_str());
    setenv("LOCPATH", path.c_str(), 1);
    std::locale::global(std::locale{std::locale::classic(), new Comma});
    std::setlocale(LC_NUMERIC, "comma");
  }
  ~CommaLocale() {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

 private:
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };

  ScratchFolder folder_;
};

TEST_CASE("a decimal comma changes no text", "[glsl]") {
  const Sdf tree = Tag{Sphere{{0.5f, 1, 1e-7f}, 1234.5f} | Sphere{{-0.0f, 0, 0}, 1}, 100'000};
  const auto text = [&] { return assemble(tree, {.storage = Storage::baked}).fragment; };
  const std::string plain = text();
  CHECK_THAT(plain, ContainsSubstring("vec3(0.5, 1.0, 1.0e-07)") && ContainsSubstring("(-0.0, "));

  const CommaLocale comma;
  REQUIRE(std::to_string(0.5) == "0,500000");
  CHECK(text() == plain);
  CHECK_THROWS_WITH((Sphere{{0, 0, 0}, -1234.5f}), ContainsSubstring("-1234.5"));
}

}  // namespace locale_test
