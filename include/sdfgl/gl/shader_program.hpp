#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/gl/api.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace sdfgl::gl {

/// A linked program and the values of its uniforms. An attribute named `a_position` is at
/// location 0, where `FullScreen` supplies it.
class ShaderProgram {
 public:
  /// Throws an Error that holds the driver's log if a stage does not compile or link.
  ShaderProgram(const Api& api, std::string_view vertex, std::string_view fragment)
      : ShaderProgram(api) {
    attach(enums::vertex_shader, "vertex", vertex);
    attach(enums::fragment_shader, "fragment", fragment);
    api.bind_attribute(name_, 0, "a_position");
    api.link_program(name_);
    check(name_, enums::link_status, api.get_program, api.get_program_log,
          "the program did not link");
  }
  ShaderProgram(ShaderProgram&& other) noexcept
      : api_(other.api_), name_(std::exchange(other.name_, 0)), slots_(std::move(other.slots_)) {}
  ShaderProgram& operator=(ShaderProgram&& other) noexcept {
    std::swap(api_, other.api_);
    std::swap(name_, other.name_);
    std::swap(slots_, other.slots_);
    return *this;
  }
  ~ShaderProgram() {
    if (name_ != 0) api_->delete_program(name_);
  }

  unsigned name() const { return name_; }
  void use() const { api_->use_program(name_); }

  /// Makes the program current and sets uniforms. A value that has not changed is not sent again,
  /// and a name that the program lacks is ignored, because drivers drop unused uniforms.
  void set(const Params& params) {
    use();
    for (const auto& [uniform, value] : params) assign(uniform, value);
  }
  void set(std::string_view uniform, const Value& value) {
    use();
    assign(uniform, value);
  }

 private:
  struct Slot {
    std::string uniform;
    int location;
    Value value;
  };

  // Delegating here makes the destructor run if compiling throws.
  explicit ShaderProgram(const Api& api) : api_(&api), name_(api.create_program()) {}

  static void check(unsigned object, unsigned status, const auto& query, const auto& read_log,
                    std::string_view failure) {
    int succeeded = 0, length = 0;
    query(object, status, &succeeded);
    if (succeeded) return;
    query(object, enums::info_log_length, &length);
    std::string log(static_cast<std::size_t>(length) + 1, '\0');
    read_log(object, length, nullptr, log.data());
    detail::fail({failure, ":\n", log.c_str()});
  }

  void attach(unsigned stage, std::string_view stage_name, std::string_view source) const {
    const unsigned shader = api_->create_shader(stage);
    const detail::Finally release{[&] { api_->delete_shader(shader); }};
    const char* text = source.empty() ? "" : source.data();
    const auto length = static_cast<int>(source.size());
    api_->shader_source(shader, 1, &text, &length);
    api_->compile_shader(shader);
    check(shader, enums::compile_status, api_->get_shader, api_->get_shader_log,
          detail::concat({"the ", stage_name, " shader did not compile"}));
    api_->attach_shader(name_, shader);
  }

  // Uniforms arrive in the same order every time, so the search resumes where the last one ended.
  void assign(std::string_view uniform, const Value& value) {
    for (std::size_t tried = 0; tried < slots_.size(); ++tried) {
      if (next_ >= slots_.size()) next_ = 0;
      Slot& slot = slots_[next_++];
      if (slot.uniform != uniform) continue;
      if (slot.value != value) {
        slot.value = value;
        send(slot);
      }
      return;
    }
    std::string key(uniform);
    const int location = api_->uniform_location(name_, key.c_str());
    send(slots_.emplace_back(Slot{std::move(key), location, value}));
  }

  void send(const Slot& slot) const {
    std::visit([&](const auto& value) { send(slot.location, value); }, slot.value);
  }
  void send(int at, int value) const { api_->uniform_int(at, value); }
  void send(int at, float value) const { api_->uniform_float(at, 1, &value); }
  void send(int at, const glm::vec2& value) const { api_->uniform_vec2(at, 1, &value.x); }
  void send(int at, const glm::vec3& value) const { api_->uniform_vec3(at, 1, &value.x); }
  void send(int at, const glm::vec4& value) const { api_->uniform_vec4(at, 1, &value.x); }
  void send(int at, const glm::mat4& value) const { api_->uniform_mat4(at, 1, false, &value[0].x); }
  void send(int at, const std::vector<glm::vec4>& values) const {
    if (!values.empty()) api_->uniform_vec4(at, static_cast<int>(values.size()), &values[0].x);
  }

  const Api* api_;
  unsigned name_;
  std::vector<Slot> slots_;
  std::size_t next_ = 0;
};

}  // namespace sdfgl::gl
