#pragma once

// The part of writing a file that standard C++ cannot say: who may read it, and when it is on disk.

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

namespace sdfgl::detail {

// Each of these sets errno when it fails.
#ifdef _WIN32

/// A new file takes its access rules from its folder.
inline int create_new(const std::filesystem::path& path, bool /*is_private*/) {
  int file = -1;
  _wsopen_s(&file, path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
            _SH_DENYRW, _S_IREAD | _S_IWRITE);
  return file;
}
inline std::ptrdiff_t write_some(int file, std::string_view bytes) {
  return _write(file, bytes.data(), static_cast<unsigned>(bytes.size()));
}
inline bool copy_access(int /*file*/, const std::filesystem::path& /*from*/) { return true; }
inline bool sync_file(int file) { return _commit(file) == 0; }
inline bool close_file(int file) { return _close(file) == 0; }
inline void sync_folder(const std::filesystem::path& /*folder*/) {}

#else

inline int create_new(const std::filesystem::path& path, bool is_private) {
  return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
}

inline std::ptrdiff_t write_some(int file, std::string_view bytes) {
  return ::write(file, bytes.data(), bytes.size());
}

/// Gives `file` the permissions of `from`, and as much of its ownership as this user may.
inline bool copy_access(int file, const std::filesystem::path& from) {
  struct stat old {};
  if (::stat(from.c_str(), &old) != 0) return false;
  unsigned mode = old.st_mode & 07777u;
  if (::fchown(file, old.st_uid, old.st_gid) != 0 &&
      ::fchown(file, static_cast<uid_t>(-1), old.st_gid) != 0) {
    mode &= ~070u | (mode & 07u) << 3;  // Another group gets no more than everyone had.
  }
  return ::fchmod(file, static_cast<mode_t>(mode)) == 0;
}

/// A file system that has no way to sync is no failure.
inline bool sync_file(int file) {
#ifdef F_FULLFSYNC  // Apple's fsync stops at the drive's cache.
  if (::fcntl(file, F_FULLFSYNC) == 0) return true;
#endif
  while (::fsync(file) != 0) {
    if (errno != EINTR) return errno == EINVAL || errno == ENOTSUP;
  }
  return true;
}

inline bool close_file(int file) { return ::close(file) == 0 || errno == EINTR; }

/// Makes a rename last, where the folder allows that. Either name holds a whole file meanwhile.
inline void sync_folder(const std::filesystem::path& folder) {
  const int file = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  sync_file(file);
  close_file(file);
}

#endif

inline bool write_all(int file, std::string_view bytes) {
  constexpr std::size_t most = std::size_t{1} << 30;  // Some systems count in an int.
  while (!bytes.empty()) {
    const std::ptrdiff_t count = write_some(file, bytes.substr(0, most));
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

/// Makes a new file that is whole and on disk, or else leaves none. If it is to replace `old`, only
/// its owner can open it until it has that file's permissions.
inline std::error_code write_draft(const std::filesystem::path& draft, std::string_view bytes,
                                   const std::filesystem::path* old) {
  const auto cause = [] { return std::error_code{errno, std::generic_category()}; };
  const int file = create_new(draft, old != nullptr);
  if (file < 0) return cause();
  std::error_code error, ignored;
  if (!write_all(file, bytes) || (old && !copy_access(file, *old)) || !sync_file(file)) {
    error = cause();
  }
  if (!close_file(file) && !error) error = cause();
  if (error) std::filesystem::remove(draft, ignored);
  return error;
}

}  // namespace sdfgl::detail
