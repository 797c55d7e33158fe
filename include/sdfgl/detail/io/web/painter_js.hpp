#pragma once

// The part of a page's script that talks to WebGL.

#include <string_view>

namespace sdfgl::detail {

/// Runs a shader that `shader_json` has described.
inline constexpr std::string_view webgl_js = R"js(
// The driver may go on with this in the background, until finishProgram.
function startProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'a_position');
  gl.linkProgram(program);
  return program;
}

function finishProgram(gl, program) {
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(program).map(shader => gl.getShaderInfoLog(shader));
    throw Error(`This device cannot run the scene. ${logs.join('')}${gl.getProgramInfoLog(program)}`);
  }
  gl.useProgram(program);
  return program;
}

function bindTriangle(gl) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
}

function setUniform(gl, program, name, type, numbers) {
  if (type == 'block') return gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(numbers), gl.DYNAMIC_DRAW);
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

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Float32Array(await new Response(stream).arrayBuffer());
}

function bindTexture(gl, unit, {size, channels}, texels) {
  const target = size.length == 3 ? gl.TEXTURE_3D : gl.TEXTURE_2D;
  const [storage, format] = channels == 4 ? [gl.RGBA32F, gl.RGBA] : [gl.R32F, gl.RED];
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, gl.createTexture());
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  for (const axis of 'STR') gl.texParameteri(target, gl['TEXTURE_WRAP_' + axis], gl.CLAMP_TO_EDGE);
  gl[`texImage${size.length}D`](target, 0, storage, ...size, 0, format, gl.FLOAT, texels);
  const error = gl.getError();
  if (error && error != gl.CONTEXT_LOST_WEBGL) {
    throw Error(`This device cannot hold a texture of ${size.join(' x ')}.`);
  }
}
)js";

inline constexpr std::string_view painter_js = R"js(
// Holds all that lives on the GPU, so after a reset the page just makes another. Wherever a method
// takes `numbers`, they are the inline shader's, or null for the scene as it was written.
class Painter {
  static async make(gl, {shader, pruned}) {
    const textures = pruned?.textures ?? [];
    const texels = await Promise.all(textures.map(({deflated}) => inflate(deflated)));
    textures.forEach((texture, unit) => bindTexture(gl, unit, texture, texels[unit]));
    bindTriangle(gl);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    return Object.assign(new Painter, {gl, shader, pruned, parallel, programs: new Map});
  }

  shaderFor(numbers) { return numbers || !this.pruned ? this.shader : this.pruned.shader; }

  programFor(numbers) {
    const shader = this.shaderFor(numbers);
    if (!this.programs.has(shader)) {
      this.programs.set(shader, startProgram(this.gl, shader.vertex, shader.fragment));
    }
    return this.programs.get(shader);
  }

  // Whether drawing would start at once. If not, its shader begins to compile.
  ready(numbers) {
    const begun = this.programs.has(this.shaderFor(numbers));
    const program = this.programFor(numbers);
    const status = this.parallel?.COMPLETION_STATUS_KHR;
    return status ? this.gl.getProgramParameter(program, status) : begun;
  }

  use(numbers, camera) {
    const {gl} = this, shader = this.shaderFor(numbers);
    const program = finishProgram(gl, this.programFor(numbers));
    setUniforms(gl, program, shader.uniforms, numbers ?? shader.numbers);
    setUniform(gl, program, 'u_model_view', 'mat4', camera.view());
    setUniform(gl, program, 'u_projection', 'mat4', camera.projection());
    this.pruned?.textures.forEach(({sampler}, unit) => setUniform(gl, program, sampler, 'int', [unit]));
  }

  // `detail` is the number of pixels to a CSS pixel.
  draw(numbers, camera, detail) {
    const {gl} = this, {canvas} = gl;
    for (const [side, length] of [['width', canvas.clientWidth], ['height', canvas.clientHeight]]) {
      const pixels = Math.max(Math.round(length * detail), 1);
      if (canvas[side] != pixels) canvas[side] = pixels;
    }
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.use(numbers, camera);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  // The depth, from 0 to 1, at a CSS pixel counted from the lower left; or null if it shows nothing.
  // WebGL cannot read depths, so this draws that one pixel against the depth test, and bisects.
  depthAt(numbers, camera, x, y) {
    const {gl} = this, target = gl.createFramebuffer(), pixel = new Uint8Array(4);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    const parts = [[gl.COLOR_ATTACHMENT0, gl.RGBA8], [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F]];
    const buffers = parts.map(([attachment, format]) => {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, 1, 1);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      return buffer;
    });
    gl.viewport(-x, -y, gl.canvas.clientWidth, gl.canvas.clientHeight);
    gl.enable(gl.DEPTH_TEST);
    this.use(numbers, camera);
    const before = depth => {
      gl.clearDepth(depth);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel.some(byte => byte > 0);
    };
    let depth = before(1) ? 0.5 : null;
    for (let step = 0.25; depth && step > 2e-8; step /= 2) depth += before(depth) ? -step : step;
    gl.disable(gl.DEPTH_TEST);
    gl.deleteFramebuffer(target);
    buffers.forEach(buffer => gl.deleteRenderbuffer(buffer));
    return depth;
  }
}
)js";

}  // namespace sdfgl::detail
