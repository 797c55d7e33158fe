#pragma once

#include <sdfgl/detail/io/file.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <nlohmann/json.hpp>

#include <unistd.h>
#include <cstdlib>
#include <string>

/// Opens `html` in headless Chromium, and returns what the body of an async function returns there.
/// The environment variable CHROMIUM may name the browser.
inline nlohmann::json run_in_chromium(const std::string& html, const std::string& function_body) {
  const ScratchFolder folder;
  // The page is dumped once it has loaded, and a frame whose document is open holds that back.
  sdfgl::detail::write_file(folder / "page.html", html + R"(<iframe hidden></iframe><script>
    const hold = document.querySelector('iframe').contentDocument.open();
    (async () => {)" + function_body + R"(})()
      .then(value => ({value}), error => ({error: String(error)}))
      .then(result => {
        document.documentElement.textContent = 'RESULT' + JSON.stringify(result).replace(
            /[<>&\xa0]/g, c => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0')) + '\n';
        hold.close();
      });
    </script>)");

  const auto path = [&](const char* name) { return "'" + (folder / name).string() + "'"; };
  const std::string command =
      "timeout 600 \"${CHROMIUM:-chromium}\" --headless --use-angle=swiftshader "
      "--enable-unsafe-swiftshader --disable-gpu-watchdog --no-first-run --disable-quic "
      "--disable-background-networking --disable-component-update --disable-sync --dump-dom " +
      std::string{geteuid() == 0 ? "--no-sandbox " : ""} + "--user-data-dir=" + path("profile") +
      " file://" + path("page.html") + " >" + path("dom") + " 2>" + path("log");
  const int status = std::system(command.c_str());
  INFO(sdfgl::detail::read_file(folder / "log", 1U << 24U));
  REQUIRE(status == 0);

  const std::string dom = sdfgl::detail::read_file(folder / "dom", 1U << 30U);
  const std::size_t start = dom.find("RESULT{");
  REQUIRE(start != std::string::npos);
  const auto result =
      nlohmann::json::parse(dom.substr(start + 6, dom.find('\n', start) - start - 6));
  REQUIRE(result.value("error", "") == "");
  return result.at("value");
}
