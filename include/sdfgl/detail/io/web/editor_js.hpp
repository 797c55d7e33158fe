#pragma once

// What a person has done in a page: the edits, the steps to undo, and the address that keeps them.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view address_js = R"js(
function checksum(text, seed = 0x811c9dc5) {
  let sum = seed;
  for (let i = 0; i < text.length; ++i) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193) >>> 0;
  return sum;
}

// "#ball.radius=2&view=...&check=...". The check covers the model too, so an address that was cut
// short, or made for another model, is never half applied.
class Address {
  constructor(controls, file) {
    this.controls = controls;
    this.seed = checksum(file);
  }

  checkOf(entries) { return checksum(String(entries), this.seed).toString(36); }

  write(edits, view) {
    const entries = new URLSearchParams([...edits].map(([c, value]) => [this.controls[c].key, value]));
    if (view) entries.append('view', view.map(x => Number(x.toPrecision(8))).join('_'));
    if (String(entries)) entries.append('check', this.checkOf(entries));
    return `#${entries}`.replace(/^#$/, '');
  }

  read(hash) {
    const entries = new URLSearchParams(hash.slice(1)), check = entries.get('check');
    entries.delete('check');
    if (hash.length > 1 && check != this.checkOf(entries)) throw new Refusal('its check does not match');
    const view = entries.get('view')?.split('_').map(Number) ?? null;
    if (view && !(view.length == 6 && view.every(x => Math.abs(x) < 1e15))) {
      throw new Refusal('its view is no view');
    }
    entries.delete('view');
    const numbers = new Map(this.controls.map(({key}, c) => [key, c]));
    const edits = new Map([...entries].map(([key, value]) => {
      if (!numbers.has(key)) throw new Refusal('it names a field that the model lacks');
      return [numbers.get(key), value.trim() ? Number(value) : NaN];
    }));
    return {edits, view};
  }
}
)js";

inline constexpr std::string_view editor_js = R"js(
// `edits` maps each control that has left home to its value, and `numbers` are the uniforms for them.
// Each finished edit is an entry of the browser's history, which also keeps the steps to undo.
class Editor {
  constructor(model, camera, address, changed) {
    Object.assign(this, {model, camera, address, changed, edits: new Map, numbers: null});
  }

  value(c) { return this.edits.get(c) ?? this.model.controls[c].home; }

  // Throws a Refusal, and then changes nothing.
  show(edits) {
    const away = new Map([...edits].filter(([c, value]) => value !== this.model.controls[c]?.home));
    this.numbers = this.model.solve(away);
    this.edits = away;
    this.changed();
  }

  // Part of a step, such as one move of a drag.
  set(changes) { this.show(new Map([...this.edits, ...changes])); }

  // Ends a step, or with `goesOn`, the latest part of the one before.
  commit(goesOn) {
    if (String([...this.edits].sort()) == String([...this.kept].sort())) return;
    if (!goesOn) this.past = [...this.past, this.kept].slice(-100);
    this.future = [];
    this.keep(!goesOn);
  }

  undo() { this.travel('past', 'future'); }
  redo() { this.travel('future', 'past'); }

  travel(source, sink) {
    this.commit();
    const from = this[source], to = this[sink];
    if (from.length == 0) return;
    this.show(from.at(-1));
    from.pop();
    to.push(this.kept);
    this.keep(true);
  }

  reset() {
    this.show([]);
    this.commit();
  }

  keep(isStep) {
    this.kept = [...this.edits];
    this.record(isStep);
    this.changed();
  }

  record(isStep) {
    const {past, future, address} = this;
    const url = location.href.split('#')[0] + address.write(this.kept, this.camera.state);
    try {
      const method = isStep || this.damaged ? 'pushState' : 'replaceState';
      history[method]({seed: address.seed, past, future}, '', url);
      this.damaged = this.unkept = false;
    } catch {
      this.unkept = true;  // as in a sandboxed frame, or after too many calls
    }
  }

  // Shows what the address says. A damaged one stays in the history, for its owner to repair.
  load() {
    const steps = history.state?.seed === this.address.seed ? history.state : {past: [], future: []};
    Object.assign(this, {past: [...steps.past], future: [...steps.future], damaged: false});
    try {
      const {edits, view} = this.address.read(location.hash);
      this.show(edits);
      this.camera.state = view;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.damaged = true;
      this.show([]);
      this.camera.state = null;
    }
    this.kept = [...this.edits];
    this.changed();
  }
}
)js";

}  // namespace sdfgl::detail
