// sdfgl in a GLFW window: window [SCENE.json]

#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/io/scene.hpp>

#include "editor.hpp"
#include "starter_scenes.hpp"

#include <GLFW/glfw3.h>

#include <cmath>
#include <functional>
#include <iostream>
#include <vector>

namespace {

constexpr const char* help =
    "click        select a blue shape\n"
    "drag         move it; elsewhere, orbit\n"
    "right drag   resize it\n"
    "scroll       zoom\n"
    "A            add a shape under the pointer\n"
    "Delete       remove the selected shape\n"
    "Escape       quit\n";

class App {
 public:
  App(GLFWwindow* window, const sdfgl::Scene& scene) : window_{window}, editor_{scene} {
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
      later(w, [=](App& app) { app.on_move(glm::dvec2{x, y}); });
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int) {
      later(w, [=](App& app) { app.on_button(button, action == GLFW_PRESS); });
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double, double clicks) {
      later(w, [=](App& app) { app.editor_.zoom(static_cast<float>(clicks)); });
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int, int action, int) {
      if (action == GLFW_PRESS) later(w, [=](App& app) { app.on_key(key); });
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { later(w, [](App&) {}); });
    measure();
    editor_.add(editor_.size * glm::vec2{0.43f, 0.3f});
    editor_.add(editor_.size * glm::vec2{0.7f, 0.65f});
  }

  void run() {
    while (!glfwWindowShouldClose(window_)) {
      draw();
      while (events_.empty() && !glfwWindowShouldClose(window_)) glfwWaitEvents();
      measure();
      for (const Event& event : std::exchange(events_, {})) event(*this);
    }
  }

 private:
  using Event = std::function<void(App&)>;
  enum class Drag { nothing, orbit, move, resize };

  /// An exception must not pass through GLFW, so events wait until it has returned.
  static void later(GLFWwindow* window, Event event) {
    static_cast<App*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
  }

  void measure() {
    glm::ivec2 size{0};
    glfwGetWindowSize(window_, &size.x, &size.y);
    editor_.size = glm::max(size, 1);
  }

  void on_move(glm::vec2 pointer) {
    if (drag_ == Drag::orbit) editor_.orbit(pointer - pointer_);
    if (drag_ == Drag::move) editor_.move(pointer_, pointer);
    if (drag_ == Drag::resize) editor_.resize(pointer - pointer_);
    pointer_ = pointer;
  }

  void on_button(int button, bool pressed) {
    if (!pressed) {
      drag_ = Drag::nothing;
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
      drag_ = editor_.pick(pointer_) ? Drag::move : Drag::orbit;
    } else {
      drag_ = Drag::resize;
    }
  }

  void on_key(int key) {
    if (key == GLFW_KEY_A) editor_.add(pointer_);
    if (key == GLFW_KEY_DELETE || key == GLFW_KEY_BACKSPACE) editor_.remove();
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window_, GLFW_TRUE);
  }

  void draw() {
    const double started = glfwGetTime();
    int width = 0, height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(0.17f, 0.2f, 0.25f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);

    renderer_.set_scene(editor_.tree);
    renderer_.draw(editor_.view.matrix(), editor_.projection());

    glFinish();
    const auto milliseconds = static_cast<float>(std::round(1e4 * (glfwGetTime() - started)) / 10);
    const std::string title =
        sdfgl::detail::concat({"sdfgl | frame ", milliseconds, " ms | compiles ",
                               renderer_.compile_count(), " | selected: ", editor_.selection()});
    glfwSetWindowTitle(window_, title.c_str());
    glfwSwapBuffers(window_);
  }

  GLFWwindow* window_;
  Editor editor_;
  sdfgl::gl::Renderer renderer_{glfwGetProcAddress, {.shader = starter::look}};
  std::vector<Event> events_;
  glm::vec2 pointer_{0};
  Drag drag_ = Drag::nothing;
};

GLFWwindow* open_window() {
  glfwSetErrorCallback([](int, const char* message) { std::cerr << "GLFW: " << message << '\n'; });
  if (!glfwInit()) sdfgl::detail::fail({"cannot open a display"});
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(960, 640, "sdfgl", nullptr, nullptr);
  if (window == nullptr) sdfgl::detail::fail({"cannot open a window with OpenGL 3.3"});
  glfwMakeContextCurrent(window);
  return window;
}

}  // namespace

int main(int argc, char** argv) try {
  const sdfgl::Scene scene = argc > 1 ? sdfgl::load_scene(argv[1]) : starter::pedestal();
  GLFWwindow* window = open_window();
  std::cout << help << std::flush;
  App{window, scene}.run();
  glfwTerminate();
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
