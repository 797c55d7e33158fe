#pragma once

#include <sdfgl/io/web_page.hpp>
#include <sdfgl/sdfgl.hpp>

#include "browser/chromium.hpp"
#include "browser/pictures.hpp"

#include <chrono>
#include <thread>

namespace browser {

struct Device {
  int width = 800, height = 600;
  bool touch = false;
  bool little_canvas = true;  ///< of `side` pixels, which a software driver draws quickly
};
inline constexpr Device phone{360, 640, true};

inline constexpr int control_key = 2, shift_key = 8;

/// A tab that shows a file, and a person's hands: all input goes through the browser's own events,
/// and controls are found by the names that a screen reader would say.
class Page {
 public:
  explicit Page(std::string html, const Device& device = {}) {
    if (device.little_canvas) {
      html.insert(
          std::min(html.find("<main>"), html.size()),
          detail::concat({"<style>canvas { width: ", side, "px; height: ", side, "px; }</style>"}));
    }
    detail::write_file(folder_ / "page.html", html);
    detail::write_file(folder_ / "other.html", "<p>Elsewhere");
    target_ = chromium_.call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    session_ = chromium_.call("Target.attachToTarget",
                              {{"targetId", target_}, {"flatten", true}})["sessionId"];
    chromium_.call("Browser.setDownloadBehavior",
                   {{"behavior", "allow"}, {"downloadPath", (folder_ / "").string()}});
    call("Runtime.enable");
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    use(device);
    go(url("page.html"));
  }

  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() {
    CHECK(std::exchange(chromium_.exceptions, {}) == std::vector<std::string>{});
    CHECK_NOTHROW(chromium_.call("Target.closeTarget", {{"targetId", target_}}));
  }

  json call(const std::string& method, const json& params = json::object()) {
    return chromium_.call(method, params, session_);
  }

  /// What the body of an async function returns in the page.
  json run(const std::string& body) {
    json reply = call("Runtime.evaluate", {{"expression", "(async () => {" + body + "\n})()"},
                                           {"awaitPromise", true},
                                           {"returnByValue", true}});
    if (reply.contains("exceptionDetails")) throw std::runtime_error{reply.dump()};
    return reply["result"]["value"];
  }
  bool is(const std::string& condition) { return run("return !!(" + condition + ");"); }
  std::string text(const std::string& selector) {
    return run("return document.querySelector('" + selector + "')?.textContent ?? '';");
  }

  template <class Condition>
  static void wait_for(const std::string& what, const Condition& holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes{4};
    while (!holds()) {
      if (std::chrono::steady_clock::now() > end) throw std::runtime_error{"gave up on " + what};
      std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
  }
  void wait_until(const std::string& condition) {
    wait_for(condition, [&] { return is(condition); });
  }

  // Going places.

  void use(const Device& device) {
    call("Emulation.setDeviceMetricsOverride", {{"width", device.width},
                                                {"height", device.height},
                                                {"deviceScaleFactor", 1},
                                                {"mobile", device.touch}});
    call("Emulation.setTouchEmulationEnabled", {{"enabled", device.touch}});
  }

  [[nodiscard]] std::string url(const std::string& file) const {
    return "file://" + (folder_ / file).string();
  }
  std::string address() { return run("return location.href;"); }

  void go(const std::string& address) {
    call("Page.navigate", {{"url", address}});
    wait_for_load("location.href == " + json(address).dump());
  }

  void reload() {
    run("window.stale = true;");
    call("Page.reload");
    wait_for_load("!window.stale");
  }

  void back() {
    const json history = call("Page.getNavigationHistory");
    const json& entry = history["entries"][history["currentIndex"].get<std::size_t>() - 1];
    call("Page.navigateToHistoryEntry", {{"entryId", entry["id"]}});
    wait_for_load("location.href == " + entry["url"].dump());
  }

  // Hands.

  /// The shown element with this accessible name and role, for `call`.
  json named(const std::string& name, const std::string& role) {
    const json root = call("Runtime.evaluate", {{"expression", "document"}})["result"]["objectId"];
    const json found =
        call("Accessibility.queryAXTree",
             {{"objectId", root}, {"accessibleName", name}, {"role", role}})["nodes"];
    if (found.size() != 1) throw std::runtime_error{"not just one " + role + " is named " + name};
    return {{"backendNodeId", found[0]["backendDOMNodeId"]}};
  }

  /// Scrolls to an element, and gives the point at this share of its width.
  glm::vec2 place_of(const json& element, float share = 0.5f) {
    call("DOM.scrollIntoViewIfNeeded", element);
    const std::vector<float> quad = call("DOM.getContentQuads", element)["quads"][0];
    return {glm::mix(quad[0], quad[2], share), 0.5f * (quad[1] + quad[5])};
  }

  /// The value of the input with this label.
  std::string value(const std::string& name) {
    return run("return [...document.querySelectorAll('input')].find(input => input.ariaLabel == " +
               json(name).dump() + ").value;");
  }

  void drag(glm::vec2 from, glm::vec2 to) {
    mouse("mousePressed", from);
    for (int i = 1; from != to && i <= 4; ++i) {
      mouse("mouseMoved", glm::mix(from, to, 0.25f * static_cast<float>(i)));
    }
    mouse("mouseReleased", to);
  }
  void click(glm::vec2 at) { drag(at, at); }
  void press_button(const std::string& name) { click(place_of(named(name, "button"))); }

  void swipe(glm::vec2 from, glm::vec2 to) {
    for (int i = 0; i <= (from == to ? 0 : 10); ++i) {
      const glm::vec2 at = glm::mix(from, to, 0.1f * static_cast<float>(i));
      call("Input.dispatchTouchEvent", {{"type", i == 0 ? "touchStart" : "touchMove"},
                                        {"touchPoints", {{{"x", at.x}, {"y", at.y}}}}});
    }
    // A finger that rests before it lifts flings nothing.
    std::this_thread::sleep_for(std::chrono::milliseconds{from == to ? 0 : 200});
    call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", json::array()}});
  }

  /// `code` is the key's Windows code, by which the browser's own editing goes.
  void key(const std::string& name, int code, int modifiers = 0) {
    json event{{"type", "keyDown"},
               {"key", name},
               {"windowsVirtualKeyCode", code},
               {"modifiers", modifiers}};
    if (name == "Enter") event["text"] = "\r";
    call("Input.dispatchKeyEvent", event);
    event["type"] = "keyUp";
    call("Input.dispatchKeyEvent", event);
  }

  void type(const std::string& name, const std::string& typed) {
    click(place_of(named(name, "spinbutton")));
    key("a", 'A', control_key);
    key("Backspace", 8);
    for (const char c : typed) {
      call("Input.dispatchKeyEvent", {{"type", "char"}, {"text", std::string(1, c)}});
    }
    key("Enter", 13);
  }

  std::string download(const std::string& button, const std::string& file) {
    press_button(button);
    // The browser gives the file its name once it is whole, over an empty one.
    wait_for(file, [&] {
      std::error_code missing;
      return std::filesystem::file_size(folder_ / file, missing) > 0 && !missing;
    });
    const std::string bytes = detail::read_file(folder_ / file, 1U << 28U);
    std::filesystem::remove(folder_ / file);
    return bytes;
  }

  // Eyes.

  /// The canvas's pixels, bottom row first, once the page has drawn them by itself.
  json pixels() {
    return run(R"(const {gl} = await started;
      await new Promise(requestAnimationFrame);
      while (gl.canvas.ariaBusy == 'true') {
        if (/cannot/.test(find('#error').textContent)) throw Error(find('#error').textContent);
        await new Promise(done => setTimeout(done, 20));
      }
      const bytes = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
      gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return [...bytes];)");
  }

  /// Compares the canvas with gl::Renderer's picture, from `view` or else from the page's camera.
  void check_shows(const Sdf& tree, const std::optional<View>& view = {}) {
    const json shown = pixels();
    const std::vector<float> camera =
        run("const {camera} = await started; return [...camera.view(), ...camera.projection()];");
    const Picture mesa =
        on_mesa(tree, view ? view->matrix() : detail::from_numbers<glm::mat4>(&camera[0]),
                view ? view->projection(1) : detail::from_numbers<glm::mat4>(&camera[16]),
                WebOptions{}.shader, gl::Method::automatic);
    check_match(with_bytes(mesa, shown), mesa);
  }

 private:
  void mouse(const char* type, glm::vec2 at) {
    call("Input.dispatchMouseEvent",
         {{"type", type}, {"x", at.x}, {"y", at.y}, {"button", "left"}, {"clickCount", 1}});
  }

  void wait_for_load(const std::string& condition) {
    wait_for(condition, [&] {
      try {
        return is(condition + " && document.readyState == 'complete'");
      } catch (const std::runtime_error& error) {
        // The old document may go while it is being asked.
        const std::string what = error.what();
        if (what.find("\"error\"") == std::string::npos || !what.starts_with("Runtime.evaluate"))
          throw;
        return false;
      }
    });
  }

  Chromium& chromium_ = Chromium::shared();
  ScratchFolder folder_;
  std::string target_, session_;
};

}  // namespace browser
