#pragma once

// A page's controls. Users' text reaches the document only as textContent and as attributes'
// values.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view inputs_js = R"js(
function element(parent, tag, properties = {}, name = '') {
  const made = Object.assign(document.createElement(tag), properties);
  if (name) made.setAttribute('aria-label', name);
  return parent ? parent.appendChild(made) : made;
}

const tidy = x => Number(x.toPrecision(12));

// 1, 2 or 5 times a power of ten, of which a slider has one or two hundred.
function stepOf({slider: [from, to], whole}) {
  const most = (to - from) / 100 || 1, power = 10 ** Math.floor(Math.log10(most));
  return whole ? 1 : tidy(power * [5, 2, 1].find(digit => digit * power <= most * 1.001));
}

// A browser moves a slider to wherever a finger lands, even if that finger then scrolls. So on a
// touch screen the slider takes no pointers, and its track moves it: after a sideways move, or a tap.
function slideByTrack(track, slider, slid, released) {
  let press = null, sliding = false;
  const slide = ({clientX}) => {
    const {left, width} = slider.getBoundingClientRect(), thumb = 16;
    const share = clamp((clientX - left - thumb / 2) / (width - thumb), 0, 1);
    slid(share * slider.max + (1 - share) * slider.min);
  };
  track.onpointerdown = event => {
    if (event.target != track || event.button != 0) return;
    press = event;
    sliding = event.pointerType == 'mouse';
    if (event.isTrusted) track.setPointerCapture(event.pointerId);
    if (sliding) slide(event);
  };
  track.onpointermove = event => {
    if (press?.pointerId != event.pointerId) return;
    const x = Math.abs(event.clientX - press.clientX), y = Math.abs(event.clientY - press.clientY);
    sliding ||= x > 8 && x > 2 * y;
    if (sliding) slide(event);
  };
  track.onpointerup = track.onpointercancel = () => {
    press = null;
    if (sliding) released();
  };
  track.onclick = event => {
    if (event.target != track || sliding) return;
    slide(event);
    released();
  };
}

// A slider and a box for control number `c`. `attempt(row, changes)` tries some values.
function numberRow(group, editor, c, attempt) {
  const control = editor.model.controls[c], {label, name, home, whole} = control;
  const step = stepOf(control);
  const from = tidy(Math.ceil(control.slider[0] / step - 1e-4) * step);
  const to = tidy(Math.floor(control.slider[1] / step + 1e-4) * step);
  const row = element(group, 'div', {className: 'row'});
  element(row, 'label', {textContent: label, htmlFor: `number-${c}`, title: `At first ${home}`});
  const track = element(row, 'span', {className: 'track'});
  const kind = {step: whole ? 1 : 'any', autocomplete: 'off'};
  const slider = element(track, 'input', {type: 'range', ...kind}, `${name} slider`);
  const box = element(row, 'input', {type: 'number', id: `number-${c}`, ...kind}, name);

  let least = Math.min(from, home), most = Math.max(to, home), text = '';
  const show = force => {
    const value = editor.value(c);
    if (text == String(value) && !force) return;
    // The slider grows to hold a typed value, and keeps its length while it is dragged back.
    if (value == home) [least, most] = [Math.min(from, home), Math.max(to, home)];
    [least, most] = [Math.min(least, value), Math.max(most, value)];
    Object.assign(slider, {min: least, max: most, value});
    box.value = box.defaultValue = text = String(value);
    row.classList.toggle('edited', value != home);
  };
  const set = value => {
    attempt(row, [[c, value]]);
    show(true);
  };
  const slid = value => {
    const atEnd = value <= least || value >= most;
    set(clamp(atEnd ? value : tidy(Math.round(value / step) * step), least, most));
  };
  slider.oninput = () => slid(slider.valueAsNumber);
  slider.onchange = slider.onpointerup = () => editor.commit();
  slideByTrack(track, slider, slid, () => editor.commit());
  box.onchange = () => {
    set(box.valueAsNumber);
    editor.commit();
  };
  row.onkeydown = event => {
    const ways = {ArrowUp: 1, ArrowDown: -1, ...(event.target == slider && {ArrowRight: 1, ArrowLeft: -1})};
    if (event.key == 'Escape') show(true);
    if (!ways[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const typed = event.target == box && Number.isFinite(box.valueAsNumber);
    const change = ways[event.key] * step * (event.shiftKey ? 10 : 1);
    const next = tidy((typed ? box.valueAsNumber : editor.value(c)) + change);
    set(event.target == box ? next : clamp(next, least, most));
    editor.commit(event.repeat);
  };
  return show;
}

// Paint is linear, and a picker is sRGB.
const toSrgb = x => x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055;
const fromSrgb = x => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4;
const toByte = x => Math.round(255 * clamp(toSrgb(x), 0, 1));
const fromByte = byte => Number(fromSrgb(byte / 255).toPrecision(4));

function colorRow(group, editor, node, field, attempt) {
  const row = element(group, 'div', {className: 'row'});
  const controls = controlsOf(field), id = `color-${field.first}`;
  element(row, 'label', {textContent: field.name, htmlFor: id});
  const picker = element(row, 'input', {type: 'color', id}, `${node.label} ${field.name}`);
  const byte = i => parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16);
  picker.oninput = () => attempt(row, controls.map((c, i) => [c, fromByte(byte(i))]));
  picker.onchange = () => editor.commit();
  return () => {
    const hex = '#' + controls.map(c => toByte(editor.value(c)).toString(16).padStart(2, '0')).join('');
    if (picker.value != hex) picker.value = hex;
  };
}
)js";

inline constexpr std::string_view panel_js = R"js(
// A group of rows for each node. Named nodes come first and open, after the part that was clicked.
class Panel {
  constructor(editor, picked, named, others) {
    Object.assign(this, {editor, sections: {picked, named, others}, groups: new Map, shows: []});
    this.refusal = element(null, 'p', {className: 'refusal'});
    this.refusal.setAttribute('role', 'alert');
    const {nodes, uses, controls} = editor.model, owners = new Map;
    for (const use of uses) {
      const above = nodes[use.parent?.node];
      if (!owners.has(use.node)) owners.set(use.node, above?.named ? above : owners.get(use.parent?.node));
    }
    nodes.forEach((node, n) => {
      if (node.fields.length || node.fixed) this.groups.set(node, this.group(node, owners.get(n)));
    });
    for (const [node, group] of this.groups) group.open = node.named || controls.length <= 30;
    this.arrange([]);
  }

  group(node, owner) {
    const {editor} = this, {controls} = editor.model, group = element(null, 'details');
    const summary = element(group, 'summary');
    element(summary, 'span', {textContent: node.label});
    element(summary, 'small', {textContent: node.named ? node.type : owner ? `in ${owner.label}` : ''});
    const attempt = this.attempt.bind(this), lacking = new Map;
    for (const field of node.fields) {
      if (field.form == 'color' && controlsOf(field).every(c => !controls[c].fixed)) {
        this.shows.push(colorRow(group, editor, node, field, attempt));
      }
      for (const c of controlsOf(field)) {
        const {fixed, label} = controls[c];
        if (fixed) lacking.set(fixed, [...lacking.get(fixed) ?? [], label]);
        else this.shows.push(numberRow(group, editor, c, attempt));
      }
    }
    if (node.fixed) lacking.set(node.fixed, ['this node']);
    for (const [why, labels] of lacking) {
      element(group, 'p', {textContent: `No control for ${labels.join(', ')}: ${why}.`});
    }
    this.shows.push(() => group.classList.toggle('edited', node.controls.some(c => editor.edits.has(c))));
    return group;
  }

  attempt(row, changes) {
    try {
      this.editor.set(changes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal.textContent = error.message;
      row.after(this.refusal);
      this.refusal.scrollIntoView({block: 'nearest'});
    }
  }

  show() {
    if (this.shown == this.editor.edits) return;
    this.shown = this.editor.edits;
    this.refusal.remove();
    for (const show of this.shows) show();
  }

  arrange(chosen) {
    const {picked, named, others} = this.sections;
    for (const [node, group] of this.groups) (node.named ? named : others).append(group);
    picked.append(...chosen.map(node => this.groups.get(node)));
    for (const section of [picked, named, others]) section.hidden = !section.querySelector('details');
  }

  // Lifts a shape to the top, with its modifiers, the named nodes above it and its nearest blend.
  // The shape, its paint and the named nodes open.
  reveal(shape) {
    if (!shape && this.sections.picked.hidden) return;
    const path = [];
    for (let use = shape; use; use = use.parent) path.push(use);
    const {nodes} = this.editor.model, nodeOf = use => nodes[use.node];
    const shown = path.filter(use => this.groups.has(nodeOf(use)));
    const blend = shown.find(use => use.children.length == 2);
    const paint = shown.find(use => nodeOf(use).fields.some(({form}) => form == 'color'));
    const chosen = shown.filter(use => use.children.length < 2 || use == blend || nodeOf(use).named);
    for (const use of chosen) {
      if (use == chosen[0] || use == paint || nodeOf(use).named) this.groups.get(nodeOf(use)).open = true;
    }
    this.arrange(chosen.map(nodeOf));
    if (chosen.length) this.sections.picked.scrollIntoView({block: 'start'});
  }
}
)js";

}  // namespace sdfgl::detail
