#pragma once

#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/core/text.hpp>

#include <stdexcept>

namespace sdfgl {

/// What the library throws. The message names the node, the field and the value at fault.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// Throws an Error made of `parts`, which are strings and numbers.
[[noreturn]] SDFGL_COLD inline void fail(std::initializer_list<Text> parts) {
  throw Error(concat(parts));
}

}  // namespace detail

}  // namespace sdfgl
