#pragma once

// A web page's style and elements, around its data and its script.

#include <sdfgl/detail/io/web/camera_js.hpp>
#include <sdfgl/detail/io/web/editor_js.hpp>
#include <sdfgl/detail/io/web/json_text.hpp>
#include <sdfgl/detail/io/web/model_js.hpp>
#include <sdfgl/detail/io/web/page_js.hpp>
#include <sdfgl/detail/io/web/painter_js.hpp>
#include <sdfgl/detail/io/web/panel_js.hpp>

namespace sdfgl::detail {

inline constexpr std::string_view page_head_html = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
)html";

inline constexpr std::string_view layout_css = R"css(
:root { color-scheme: dark; accent-color: #7db4ff; }
html, body { height: 100%; margin: 0; overflow: hidden; }
body { display: flex; color: #e6e9ee; background: #1b1f26; font: 14px system-ui, sans-serif; }
[hidden], p:empty { display: none !important; }
:focus-visible { outline: 2px solid #7db4ff; }
main { position: relative; flex: 1; min-width: 0; min-height: 0; }
canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none;
         background: linear-gradient(#39424f, #232831); }
canvas:focus { outline: 1px solid #7db4ff; outline-offset: -1px; }
canvas:focus-visible { outline-width: 3px; outline-offset: -3px; }
aside { display: flex; flex-direction: column; width: min(25em, 55%); overflow-wrap: anywhere; }
header { padding: .7em 1em; border-bottom: 1px solid #333b47; }
#controls { flex: 1; min-height: 0; padding: 0 1em 1em; overflow: auto; overscroll-behavior: contain; }
@media (max-aspect-ratio: 1) {
  body { flex-direction: column; }
  aside { width: auto; max-height: 50%; }
  .editable aside { height: 50%; }
  #controls { flex: auto; }
}
)css";

/// Messages and hints lie over the canvas, so they never change its size.
inline constexpr std::string_view messages_css = R"css(
p { margin: .5em 0; color: #a3adbb; }
#messages, #hints { position: absolute; left: 0; right: 0; padding: .3em 1em; text-align: center; }
#messages p { padding: .6em; border-radius: 6px; color: #e6e9ee; background: #1b1f26e0; }
#messages #error { max-height: 8em; overflow: auto; white-space: pre-wrap; }
#messages #error, .refusal { color: #ff9d8f; }
#hints { bottom: 0; font-size: .9em; pointer-events: none; text-shadow: 0 0 3px #000; }
#hints p { color: #c5ccd6; }
.touch, .keys, body:not(.editable) .parts { display: none; }
@media (pointer: coarse) { .mouse { display: none; } .touch { display: block; } }
canvas:focus-visible ~ #hints p { display: none; }
canvas:focus-visible ~ #hints .keys { display: block; }
)css";

inline constexpr std::string_view controls_css = R"css(
h1 { margin: 0 0 .4em; font-size: 1.2em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
h2 { margin: 0; padding: 1em 0 .2em; color: #a3adbb; font-size: .8em; text-transform: uppercase; }
nav { display: grid; grid-template-columns: repeat(3, auto); gap: .3em; }
button, input[type=number] { border: 1px solid #485363; border-radius: 4px; color: inherit; font: inherit; }
button { padding: .35em .3em; background: #2b323d; cursor: pointer; }
button:disabled { opacity: .45; cursor: default; }
#picked details { padding-left: .6em; border-left: 2px solid #7db4ff; }
summary { padding: .35em 0; font-weight: 600; cursor: pointer; }
small { margin-left: .6em; color: #a3adbb; font-weight: 400; }
.edited > label, .edited > summary { color: #ffd479; }
.row { display: grid; grid-template-columns: 7.6em 1fr 6em; gap: .4em; align-items: center;
       padding: 1px 0; }
.track { display: flex; align-items: center; align-self: stretch; min-width: 0; touch-action: pan-y; }
input { box-sizing: border-box; width: 100%; min-width: 0; margin: 0; }
input[type=number] { padding: .2em .3em; background: #12151a; text-align: right; appearance: textfield; }
input::-webkit-inner-spin-button { display: none; }
input[type=color] { grid-column: 2 / 4; padding: 0; border: 0; background: none; cursor: pointer; }
@media (any-pointer: coarse) { input[type=range] { pointer-events: none; } }
@media (pointer: coarse) {
  button, .row { min-height: 36px; }
  summary { padding: .6em 0; }
  input[type=number] { font-size: 16px; }
}
)css";

inline constexpr std::string_view page_body_html = R"html(
<main>
<canvas tabindex="0" role="application" aria-label="The scene"
        aria-describedby="keys" aria-busy="true"></canvas>
<div id="messages">
<p id="error" role="alert"></p>
<p id="status" role="status"></p>
<noscript><p>This page needs JavaScript and WebGL 2.</p></noscript>
</div>
<div id="hints">
<p class="mouse">Drag to orbit, Shift-drag to pan, scroll to zoom.
  <span class="parts">Click a part to edit it.</span></p>
<p class="touch">Drag to orbit, two fingers to pan, pinch to zoom.
  <span class="parts">Tap a part to edit it.</span></p>
<p class="keys" id="keys">Arrows orbit, Shift and arrows pan, + and - zoom.
  <span class="parts">Enter picks the part in the middle.</span></p>
</div>
</main>
<aside>
<header>
<h1></h1>
<nav aria-label="Actions">
<button id="undo">Undo</button>
<button id="reset-view">Reset view</button>
<button id="save-scene">Download scene</button>
<button id="redo">Redo</button>
<button id="reset-model">Reset model</button>
<button id="save-png">Download PNG</button>
</nav>
</header>
<div id="controls">
<p id="note"></p>
<section id="picked" hidden><h2>Picked part</h2></section>
<section id="named" hidden><h2>Named parts</h2></section>
<section id="others" hidden><h2>Unnamed parts</h2></section>
</div>
</aside>
)html";

/// `data` is JSON, and `formulas` the script that was generated for it.
inline std::string web_document(std::string_view title, std::string_view data,
                                std::string_view formulas) {
  std::string out =
      concat({page_head_html, "<title>", replace_all(replace_all(title, "&", "&amp;"), "<", "&lt;"),
              "</title>\n"});
  append(out, {"<style>", layout_css, messages_css, controls_css, "</style>"});
  append(out, {page_body_html, json_element("scene", data)});
  append(out, {"<script>\n'use strict';", formulas, webgl_js, painter_js, camera_js, steer_js,
               tables_js, model_js, pick_js, address_js, editor_js, inputs_js, panel_js, stage_js,
               page_js, "</script>\n"});
  return out;
}

}  // namespace sdfgl::detail
