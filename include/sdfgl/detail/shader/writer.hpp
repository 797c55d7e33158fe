#pragma once

#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/core/hash.hpp>
#include <sdfgl/detail/core/text.hpp>
#include <sdfgl/detail/glsl/template.hpp>

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

namespace sdfgl::detail {

/// Where a shader's pieces go: into a string, or only into a hash. One routine therefore makes both
/// the text and its signature, and the two cannot disagree.
class Writer {
 public:
  /// Hashes.
  Writer() = default;
  /// Appends to `text`, with `prefix` in place of each `$`.
  Writer(std::string& text, std::string_view prefix) : text_(&text), prefix_(prefix) {}

  SDFGL_COLD void put(std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) {
      if (text_) {
        expand(*text_, piece, [&](std::string_view) { return prefix_; });
      } else {
        mix(piece);
      }
    }
  }

  /// For text that is not a template: the field's, or the user's.
  SDFGL_COLD void put_verbatim(std::string_view piece) {
    if (text_) {
      *text_ += piece;
    } else {
      mix(piece);
    }
  }

  std::uint64_t hash() const { return hash_; }

 private:
  // A word at a time: a signature is taken on every edit.
  void mix(std::string_view piece) {
    if (piece.empty()) return;
    std::uint64_t word = 0;
    for (; piece.size() >= sizeof word; piece.remove_prefix(sizeof word)) {
      std::memcpy(&word, piece.data(), sizeof word);
      hash_ = hash_mix(hash_, word);
    }
    word = piece.size();
    for (const char c : piece) word = word << 8U | static_cast<unsigned char>(c);
    hash_ = hash_mix(hash_, word);
  }

  std::string* text_ = nullptr;
  std::string_view prefix_;
  std::uint64_t hash_ = 0;
};

}  // namespace sdfgl::detail
