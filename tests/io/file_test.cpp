#include <sdfgl/detail/io/file.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <sys/resource.h>
#include <csignal>

namespace file_test {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using sdfgl::detail::read_file;
using sdfgl::detail::write_file;

/// Makes writes past a size fail, as they do on a full disk.
class FileSizeCap {
 public:
  explicit FileSizeCap(rlim_t bytes) : handler_{std::signal(SIGXFSZ, SIG_IGN)} {
    getrlimit(RLIMIT_FSIZE, &old_);
    const rlimit cap{bytes, old_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &cap);
  }
  ~FileSizeCap() {
    setrlimit(RLIMIT_FSIZE, &old_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit old_{};
};

TEST_CASE("a write that fails halfway leaves the old file whole", "[io]") {
  const ScratchFolder folder;
  write_file(folder / "a", "old");
  const auto write_too_much = [&] {
    const FileSizeCap cap{1000};
    write_file(folder / "a", std::string(2000, 'x'));
  };
  CHECK_THROWS_WITH(write_too_much(), ContainsSubstring("File too large"));
  CHECK(read_file(folder / "a", 100) == "old");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("replacing a file keeps links to it and its permissions", "[io]") {
  const ScratchFolder folder;
  const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  write_file(folder / "a", "old");
  fs::permissions(folder / "a", private_file);
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(read_file(folder / "a", 100) == "new");
  CHECK(fs::status(folder / "a").permissions() == private_file);
}

TEST_CASE("file errors give the path and the cause", "[io]") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(read_file(folder / "absent", 100), ContainsSubstring("absent: No such file"));
  CHECK_THROWS_WITH(write_file(folder / "absent/a", ""), ContainsSubstring("a: No such file"));
  CHECK_THROWS_WITH(read_file(folder / ".", 100), ContainsSubstring("Is a directory"));
  CHECK_THROWS_WITH(write_file(folder / ".", ""), ContainsSubstring("Is a directory"));
  write_file(folder / "a", "1234");
  CHECK(read_file(folder / "a", 4) == "1234");
  CHECK_THROWS_WITH(read_file(folder / "a", 3), ContainsSubstring("limit of 3 bytes"));
}

}  // namespace file_test
