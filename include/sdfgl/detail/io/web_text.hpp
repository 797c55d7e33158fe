#pragma once

// The fixed text of a web page. Its data is the JSON in the element "scene", and reaches the
// document only through textContent.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view page_head_html = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
html, body { height: 100%; margin: 0; }
body { display: flex; color: #e6e9ee; background: #1b1f26; font: 14px system-ui, sans-serif; }
canvas { flex: 1; min-width: 0; min-height: 0; cursor: grab; touch-action: none; outline: none;
         background: linear-gradient(#39424f, #232831); }
aside { box-sizing: border-box; width: 22em; padding: 1em; overflow: auto; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.25em; }
p { color: #a3adbb; }
#error { color: #ff9d8f; white-space: pre-wrap; }
details { margin-top: .7em; }
summary { font-weight: 600; cursor: pointer; }
label { display: grid; grid-template-columns: 7.5em 1fr 4.2em; gap: .4em; align-items: center; }
input { min-width: 0; }
output { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
@media (max-aspect-ratio: 1) { body { flex-direction: column; } aside { width: auto; max-height: 40%; } }
</style>
)html";

inline constexpr std::string_view page_body_html = R"html(
<canvas tabindex="0" aria-label="The scene"></canvas>
<aside>
<h1></h1>
<p>Drag to orbit, Shift-drag to pan, scroll or pinch to zoom.</p>
<button>Reset</button>
<p id="note"></p>
<p id="error" role="alert"></p>
<noscript>This page needs JavaScript and WebGL 2.</noscript>
</aside>
)html";

/// Runs a shader that `shader_json` has described.
inline constexpr std::string_view webgl_js = R"js(
function useProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'a_position');
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return program;
}

function setUniform(gl, program, name, type, numbers) {
  const location = gl.getUniformLocation(program, name);
  const suffix = {float: '1fv', int: '1iv', vec2: '2fv', vec3: '3fv', vec4: '4fv'}[type];
  if (suffix) gl['uniform' + suffix](location, numbers);
  else gl.uniformMatrix4fv(location, false, numbers);
}

function setUniforms(gl, program, uniforms, numbers) {
  let at = 0;
  for (const {name, type, count} of uniforms) {
    setUniform(gl, program, name, type, numbers.slice(at, at += count));
  }
}

async function bindTextures(gl, program, textures) {
  for (const [unit, {sampler, size, channels, deflated}] of textures.entries()) {
    const text = atob(deflated);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    const texels = new Float32Array(await new Response(stream).arrayBuffer());

    const target = size.length == 3 ? gl.TEXTURE_3D : gl.TEXTURE_2D;
    const [storage, format] = channels == 4 ? [gl.RGBA32F, gl.RGBA] : [gl.R32F, gl.RED];
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    for (const axis of 'STR') gl.texParameteri(target, gl['TEXTURE_WRAP_' + axis], gl.CLAMP_TO_EDGE);
    gl[`texImage${size.length}D`](target, 0, storage, ...size, 0, format, gl.FLOAT, texels);
    if (gl.getError()) throw Error(`This device cannot hold a texture of ${size.join(' x ')}.`);
    gl.uniform1i(gl.getUniformLocation(program, sampler), unit);
  }
}
)js";

inline constexpr std::string_view camera_js = R"js(
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [1, 2, 0].map(i => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
const along = (a, b, t) => a.map((x, i) => x + b[i] * t);
const turned = (v, axis, angle) => along(along(v.map(x => x * Math.cos(angle)), cross(axis, v),
    Math.sin(angle)), axis, dot(axis, v) * (1 - Math.cos(angle)));

// A turntable about `pole`. `axes` are the eye's right, up and back.
class Camera {
  constructor(view) { Object.assign(this, view, {magnified: 1}); }

  orbit(yaw, pitch) {
    const right = this.axes[0];
    this.axes = this.axes.map(axis => turned(turned(axis, right, -pitch), this.pole, -yaw));
  }

  // By fractions of the picture's height.
  pan(x, y) {
    const height = 2 * this.slope * this.distance / this.magnified;
    this.target = along(along(this.target, this.axes[0], -x * height), this.axes[1], y * height);
  }

  zoom(factor) { this.magnified = Math.min(Math.max(this.magnified * factor, 1e-2), 1e4); }

  view() {
    const eye = along(this.target, this.axes[2], this.distance / this.magnified);
    const columns = [0, 1, 2].flatMap(i => [...this.axes.map(axis => axis[i]), 0]);
    return [...columns, ...this.axes.map(axis => -dot(axis, eye)), 1];
  }

  projection(aspect) {
    const n = this.clip[0] / this.magnified, f = this.clip[1] / Math.min(this.magnified, 1);
    const y = Math.min(aspect, 1) / this.slope;
    return [y / aspect, 0, 0, 0, 0, y, 0, 0, 0, 0, (f + n) / (n - f), -1, 0, 0, 2 * f * n / (n - f), 0];
  }
}

function steer(canvas, camera, changed) {
  const pointers = new Map();
  canvas.onpointerdown = event => {
    pointers.set(event.pointerId, event);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointerup = canvas.onpointercancel = event => pointers.delete(event.pointerId);
  canvas.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const x = (event.clientX - last.clientX) / canvas.clientHeight;
    const y = (event.clientY - last.clientY) / canvas.clientHeight;
    const other = [...pointers.values()].find(pointer => pointer != event);
    if (other) {
      const gap = p => Math.hypot(p.clientX - other.clientX, p.clientY - other.clientY) + 1;
      camera.zoom(gap(event) / gap(last));
      camera.pan(x / 2, y / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      camera.pan(x, y);
    } else {
      camera.orbit(4 * x, 4 * y);
    }
    changed();
  };
  canvas.oncontextmenu = event => event.preventDefault();
  canvas.onwheel = event => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
    changed();
  };
  canvas.onkeydown = ({key}) => {
    const axis = (less, more) => 0.1 * ((key == more) - (key == less));
    camera.orbit(axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown'));
    camera.zoom(Math.exp(axis('-', '+')));
    changed();
  };
}
)js";

inline constexpr std::string_view sliders_js = R"js(
function element(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function moveSlider(slider, position) {
  slider.input.value = position;
  slider.output.textContent = Number(slider.values[position].toPrecision(3));
}

function showSliders(panel, sliders, changed) {
  let group;
  for (const slider of sliders) {
    if (group?.firstChild.textContent !== slider.node) {
      group = element(panel, 'details', {open: sliders.indexOf(slider) < 30});
      element(group, 'summary', {textContent: slider.node});
    }
    const row = element(group, 'label', {textContent: slider.label});
    slider.input = element(row, 'input', {type: 'range', max: slider.values.length - 1});
    slider.output = element(row, 'output');
    moveSlider(slider, slider.home);
    slider.input.oninput = () => {
      moveSlider(slider, slider.input.value);
      for (const rival of slider.rivals) moveSlider(sliders[rival], sliders[rival].home);
      changed();
    };
  }
}

function slidNumbers(home, sliders) {
  const numbers = [...home];
  for (const {slots, rows, input} of sliders) {
    slots.forEach((slot, i) => numbers[slot] += rows[input.value][i] - home[slot]);
  }
  return numbers;
}
)js";

inline constexpr std::string_view page_js = R"js(
const find = selector => document.querySelector(selector);
const report = message => find('#error').textContent = message;

async function start() {
  const {title, note, shader, pruned, view, sliders} = JSON.parse(find('#scene').textContent);
  find('h1').textContent = title;
  find('#note').textContent = note;
  const canvas = find('canvas');
  const gl = canvas.getContext('webgl2', {antialias: false, preserveDrawingBuffer: true});
  if (!gl) throw Error('This page needs WebGL 2.');
  canvas.addEventListener('webglcontextlost', () => report('The GPU was reset. Reload the page.'));
  const use = shader => {
    gl.useProgram(shader.program ??= useProgram(gl, shader.vertex, shader.fragment));
    return shader.program;
  };
  if (pruned) await bindTextures(gl, use(pruned.shader), pruned.textures);
  const camera = new Camera(view);

  function draw(detail = devicePixelRatio) {
    canvas.width = Math.max(Math.round(canvas.clientWidth * detail), 1);
    canvas.height = Math.max(Math.round(canvas.clientHeight * detail), 1);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const still = pruned && sliders.every(({input, home}) => input.value == home);
    const program = use(still ? pruned.shader : shader);
    if (still) setUniforms(gl, program, pruned.shader.uniforms, pruned.shader.numbers);
    else setUniforms(gl, program, shader.uniforms, slidNumbers(shader.numbers, sliders));
    setUniform(gl, program, 'u_model_view', 'mat4', camera.view());
    setUniform(gl, program, 'u_projection', 'mat4', camera.projection(canvas.width / canvas.height));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  // Coarse while things move, and sharp once they rest.
  let frame, rest;
  function changed() {
    cancelAnimationFrame(frame);
    clearTimeout(rest);
    frame = requestAnimationFrame(() => {
      draw(devicePixelRatio * 0.6);
      rest = setTimeout(draw, 200);
    });
  }

  showSliders(find('aside'), sliders, changed);
  steer(canvas, camera, changed);
  onresize = changed;
  find('button').onclick = () => {
    Object.assign(camera, new Camera(view));
    for (const slider of sliders) moveSlider(slider, slider.home);
    changed();
  };
  draw();
  return {gl, draw};
}

const started = start().catch(error => void report(error.message));
)js";

}  // namespace sdfgl::detail
