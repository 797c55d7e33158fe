#include <sdfgl/detail/io/file.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <csignal>
#include <functional>
#include <vector>

namespace file_test {
/// Returns an errno for the sync to fail with, or 0.
std::function<int(int)> before_sync;
}  // namespace file_test

// The program's own definition comes before the C library's.
extern "C" int fsync(int file) {
  errno = file_test::before_sync ? file_test::before_sync(file) : 0;
  return errno != 0 ? -1 : static_cast<int>(syscall(SYS_fsync, file));
}

namespace file_test {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using sdfgl::detail::read_file;
using sdfgl::detail::write_file;

/// Makes writes past a size fail, as they do on a full disk.
class FileSizeCap {
 public:
  explicit FileSizeCap(rlim_t bytes, void (*on_failure)(int) = SIG_IGN)
      : handler_{std::signal(SIGXFSZ, on_failure)} {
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

TEST_CASE("a file is on disk before it replaces the old one", "[io]") {
  const ScratchFolder folder;
  write_file(folder / "a", "old");
  std::vector<std::string> syncs;
  before_sync = [&](int file) {
    struct stat status {};
    fstat(file, &status);
    syncs.push_back((S_ISDIR(status.st_mode) ? "folder" : std::to_string(status.st_size)) + ", " +
                    read_file(folder / "a", 100));
    return 0;
  };
  CHECK_NOTHROW(write_file(folder / "a", "newer"));
  CHECK(syncs == std::vector<std::string>{"5, old", "folder, newer"});

  before_sync = [](int) { return EIO; };
  CHECK_THROWS_WITH(write_file(folder / "a", "lost"), ContainsSubstring("Input/output error"));
  before_sync = nullptr;
  CHECK(read_file(folder / "a", 100) == "newer");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("a private file is private while it is written", "[io]") {
  const ScratchFolder folder;
  const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  const mode_t old_mask = umask(022);
  write_file(folder / "a", "old");
  CHECK(fs::status(folder / "a").permissions() == fs::perms{0644});
  fs::permissions(folder / "a", private_file);

  static fs::path watched;
  static std::vector<fs::perms> seen;
  watched = folder / ".";
  const auto write_and_look_halfway = [&] {
    const FileSizeCap cap{1000, [](int) {
                            seen.clear();
                            for (const auto& entry : fs::directory_iterator{watched}) {
                              seen.push_back(entry.status().permissions());
                            }
                          }};
    write_file(folder / "a", std::string(2000, 'x'));
  };
  CHECK_THROWS(write_and_look_halfway());
  umask(old_mask);
  CHECK(seen == std::vector{private_file, private_file});
}

TEST_CASE("writing through dangling links makes the file that they name", "[io]") {
  const ScratchFolder folder;
  fs::create_directory(folder / "inner");
  fs::create_symlink("inner/second", folder / "first");
  fs::create_symlink("../a", folder / "inner/second");
  write_file(folder / "first", "new");
  CHECK(fs::is_symlink(folder / "first"));
  CHECK(fs::is_symlink(folder / "inner/second"));
  CHECK(read_file(folder / "a", 100) == "new");

  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_WITH(write_file(folder / "loop", ""), ContainsSubstring("symbolic links"));
  fs::create_symlink("absent/a", folder / "astray");
  CHECK_THROWS_WITH(write_file(folder / "astray", ""), ContainsSubstring("No such file"));
  CHECK(fs::is_symlink(folder / "astray"));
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
