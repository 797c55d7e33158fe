#pragma once

// A page's camera, and the pointers and keys that steer it.

#include <string_view>

namespace sdfgl::detail {

/// Starts from what `view_json` has described.
inline constexpr std::string_view camera_js = R"js(
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [1, 2, 0].map(i => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
const along = (a, b, t) => a.map((x, i) => x + b[i] * t);
const turned = (v, axis, angle) => along(along(v.map(x => x * Math.cos(angle)), cross(axis, v),
    Math.sin(angle)), axis, dot(axis, v) * (1 - Math.cos(angle)));
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

// A turntable about the view's pole. Axes are the eye's right, up and back.
class Camera {
  constructor(home, canvas) {
    Object.assign(this, {home, canvas});
    this.state = null;
  }

  // All that a person can change, or null for the first view.
  get state() { return this.moved ? [this.yaw, this.pitch, this.magnified, ...this.target] : null; }
  set state(numbers) {
    [this.yaw, this.pitch, this.magnified, ...this.target] = numbers ?? [0, 0, 1, ...this.home.target];
    this.orbit(0, 0);
    this.zoom(1);
    this.moved = !!numbers;
  }

  // The eye stops straight above or below the target.
  orbit(yaw, pitch) {
    const {axes, pole} = this.home;
    const height = Math.atan2(dot(axes[2], pole), Math.abs(dot(axes[1], pole)));
    this.yaw = (this.yaw + yaw) % (2 * Math.PI);
    this.pitch = clamp(this.pitch + pitch, -Math.PI / 2 - height, Math.PI / 2 - height);
    this.axes = axes.map(axis => turned(turned(axis, axes[0], -this.pitch), pole, -this.yaw));
    this.moved = true;
  }

  // By fractions of the picture's height.
  pan(x, y) {
    const height = 2 * this.slopes()[1] * this.distance();
    this.target = along(along(this.target, this.axes[0], -x * height), this.axes[1], y * height);
    this.moved = true;
  }

  zoom(factor) {
    this.magnified = clamp(this.magnified * factor, 1e-2, 1e4);
    this.moved = true;
  }

  // Half the picture's width and height, one unit from the eye. Its shorter side has the view's angle.
  slopes() {
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    const y = Math.tan(this.home.fov * Math.PI / 360) / clamp(aspect, 1e-3, 1);
    return [y * clamp(aspect, 1e-3, 1e3), y];
  }

  // The view's own distance, or more if neither the model's box nor its ball would fit from there.
  fitted() {
    const {model, target, axes, distance} = this.home;
    if (!model) return distance;
    const needed = (point, radius) => Math.max(...this.slopes().map((slope, i) => {
      const offset = along(point, target, -1);
      const aside = Math.abs(dot(offset, axes[i])) + radius * Math.hypot(1, slope);
      return dot(offset, axes[2]) + aside / slope;
    }));
    const corner = bits => [0, 1, 2].map(i => model.box[bits >> i & 1][i]);
    const byBox = Math.max(...[0, 1, 2, 3, 4, 5, 6, 7].map(bits => needed(corner(bits), 0)));
    const least = Math.min(byBox, needed(model.center, model.radius));
    return least > 1.0001 * distance ? 1.05 * least : distance;
  }

  distance() { return this.fitted() / this.magnified; }
  eye() { return along(this.target, this.axes[2], this.distance()); }

  clip() {
    const backed = this.fitted() / this.home.distance;
    const [front, back] = this.home.clip;
    return [front / this.magnified, back * backed / Math.min(this.magnified, 1)];
  }

  view() {
    const eye = this.eye();
    const columns = [0, 1, 2].flatMap(i => [...this.axes.map(axis => axis[i]), 0]);
    return [...columns, ...this.axes.map(axis => -dot(axis, eye)), 1];
  }

  projection() {
    const [n, f] = this.clip(), [x, y] = this.slopes();
    return [1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, (f + n) / (n - f), -1, 0, 0, 2 * f * n / (n - f), 0];
  }

  // The point that a CSS pixel shows at a depth from 0 to 1, and the size of a pixel there.
  pointAt(x, y, depth) {
    const [n, f] = this.clip(), slopes = this.slopes(), {clientWidth, clientHeight} = this.canvas;
    const z = f * n / (f - depth * (f - n));
    const offsets = [((2 * x + 1) / clientWidth - 1) * slopes[0],
                     ((2 * y + 1) / clientHeight - 1) * slopes[1], -1];
    return {point: offsets.reduce((p, offset, i) => along(p, this.axes[i], offset * z), this.eye()),
            pixel: 2 * slopes[1] * z / clientHeight};
  }

  // As a scene file has it.
  asView() {
    const [near_clip, far_clip] = this.clip();
    const fov_y_degrees = Math.min(Math.atan(this.slopes()[1]) * 360 / Math.PI, 179);
    const up = dot(this.axes[1], this.home.pole) > 1e-3 ? this.home.pole : this.axes[1];
    return {eye: this.eye(), target: this.target, fov_y_degrees, up, near_clip, far_clip};
  }
}
)js";

inline constexpr std::string_view steer_js = R"js(
// Calls `moved()` after each move, and `clicked(x, y)` with a CSS pixel counted from the lower left.
function steer(canvas, camera, moved, clicked) {
  const pointers = new Map();
  let press = null;  // while it may still be a click
  canvas.onpointerdown = event => {
    pointers.set(event.pointerId, event);
    press = pointers.size == 1 && event.button == 0 ? event : null;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointercancel = event => void pointers.delete(event.pointerId);
  canvas.onpointerup = event => {
    const {left, bottom} = canvas.getBoundingClientRect();
    if (pointers.delete(event.pointerId) && press) {
      clicked(Math.floor(press.clientX - left), Math.floor(bottom - press.clientY));
    }
  };
  canvas.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!last || (press && apart(event, press) < (event.pointerType == 'touch' ? 8 : 3))) return;
    press = null;
    pointers.set(event.pointerId, event);
    const x = (event.clientX - last.clientX) / canvas.clientHeight;
    const y = (event.clientY - last.clientY) / canvas.clientHeight;
    const other = [...pointers.values()].find(pointer => pointer != event);
    if (other) {
      camera.zoom((apart(event, other) + 1) / (apart(last, other) + 1));
      camera.pan(x / 2, y / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      camera.pan(x, y);
    } else {
      camera.orbit(4 * x, 4 * y);
    }
    moved();
  };
  canvas.oncontextmenu = event => event.preventDefault();
  canvas.onwheel = event => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
    moved();
  };
  canvas.onkeydown = event => {
    const way = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
    const closer = {'+': 1, '=': 1, '-': -1, '_': -1}[event.key];
    if (event.key == 'Enter') clicked(canvas.clientWidth >> 1, canvas.clientHeight >> 1);
    if (!(way || closer) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (closer) camera.zoom(Math.exp(0.1 * closer));
    else if (event.shiftKey) camera.pan(0.05 * way[0], 0.05 * way[1]);
    else camera.orbit(0.1 * way[0], 0.1 * way[1]);
    moved();
  };
}
)js";

}  // namespace sdfgl::detail
