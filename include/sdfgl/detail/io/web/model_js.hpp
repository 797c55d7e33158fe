#pragma once

// Turns the values of a page's controls into uniforms. It knows no node: their maths is in
// `formulas`, which formula_js.hpp prints, and the rest is in the data of model_data.hpp.

#include <string_view>

namespace sdfgl::detail {

/// Reads the tables of table.hpp. The header that makes each kind says why its rule holds.
inline constexpr std::string_view tables_js = R"js(
// The rows on either side of a value, which are one row if it has its own; the straight line between
// them; and how many rows from home the further one lies.
function lookUp({values, rows, home}, value) {
  const x = clamp(value, values[0], values.at(-1));
  const high = values.findIndex(next => next >= x), low = values[high] == x ? high : high - 1;
  const share = low == high ? 0 : (x - values[low]) / (values[high] - values[low]);
  return {sides: [rows[low], rows[high]], steps: Math.max(home - low, high - home), beyond: x != value,
          row: rows[low].map((a, i) => a + share * (rows[high][i] - a))};
}

// `edits` maps each control that has left home to its value.
const editedTables = (tables, edits) => tables.filter(({control}) => edits.has(control));

function sideAfter(home, tables, edits) {
  return editedTables(tables, edits).reduce((side, table) => {
    const {row} = lookUp(table, edits.get(table.control));
    return side.map((x, i) => x + row[i] - home[i]);
  }, home);
}

// A core's facts are its low corner, its high corner, its middle, and whether it is even about that.
const noCore = [-1e18, -1e18, -1e18, 1e18, 1e18, 1e18, 0, 0, 0, 0, 0, 0];

function coreAfter(home, {tables, wild}, edits) {
  if (wild.some(control => edits.has(control))) return noCore;
  const moved = editedTables(tables, edits), n = moved.length, core = [...home];
  for (const table of moved) {
    const value = edits.get(table.control), start = table.values[table.home];
    const own = lookUp(table, value), scaled = lookUp(table, start + n * (value - start));
    for (let i = 0; i < 6; ++i) {
      const outward = i < 3 ? -1 : 1, growth = outward * (scaled.row[i] - home[i]);
      const endless = scaled.sides.some(row => row[i] == noCore[i]);
      if (endless || (scaled.beyond && (own.beyond || growth > 0))) core[i] = noCore[i];
      else if (core[i] != noCore[i]) core[i] += outward * (n > 1 ? Math.max(growth, 0) : growth) / n;
    }
    for (let i = 6; i < 9; ++i) {
      core[i] += own.row[i] - home[i];
      if (own.beyond || own.sides.some(row => !row[i + 3])) core[i + 3] = 0;
    }
  }
  return core;
}

// 0 if no edit bears on the slope, and undefined if the edits go beyond the levels.
function slopeAfter({tables, levels}, edits) {
  const found = editedTables(tables, edits).map(table => lookUp(table, edits.get(table.control)));
  const alone = Math.max(0, ...found.flatMap(({sides}) => sides.flat()));
  if (found.length < 2) return 1.02 * alone;
  const together = levels[Math.max(...found.map(({steps}) => steps))];
  return together && 1.1 * Math.max(together, alone);
}
)js";

inline constexpr std::string_view model_js = R"js(
class Refusal extends Error {}

// Samples of a repetition for one point, counting those around it. More could hang a GPU.
const mostSamples = 512;

const shown = x => (Math.abs(x) < 1e7 ? String(x) : x.toExponential()).replace('e+', 'e');
const controlsOf = ({first, count}) => Array.from({length: count}, (_, i) => first + i);

function numberLabel({name, form, count}, i) {
  if (form == 'pose') return `${['move', 'turn', 'scale'][Math.floor(i / 3)]} ${'xyz'[i % 3]}`;
  if (form == 'points') return `${name} ${(i >> 1) + 1} ${'xy'[i % 2]}`;
  return count > 1 ? `${name} ${(form == 'color' ? 'rgb' : 'xyzw')[i]}` : name;
}

class Model {
  constructor(data, numbers) {
    Object.assign(this, data, {numbers});
    for (const node of this.nodes) {
      node.controls = node.fields.flatMap(controlsOf);
      for (const field of node.fields) {
        const several = field.form == 'pose' && node.fields.filter(({pose}) => pose).length > 1;
        controlsOf(field).forEach((c, i) => {
          const label = (several ? `${field.name} ` : '') + numberLabel(field, i);
          Object.assign(this.controls[c], {label, name: `${node.label} ${label}`,
                                           key: `${node.label}.${label}`});
        });
      }
    }
    for (const use of this.uses) {
      for (const child of use.children) this.uses[child].parent = use;
      if (use.cores) this.fixCostly(use);
    }
  }

  // Takes away the controls whose every change would cost a repetition too many samples.
  fixCostly(use) {
    const costly = core => this.derive(use, new Map, core).at(-1) > mostSamples;
    const within = ({node, children}) =>
        [...this.nodes[node].controls, ...children.flatMap(child => within(this.uses[child]))];
    for (const c of costly(use.extra) ? within(use) : costly(noCore) ? use.cores.wild : []) {
      if (!this.controls[c].paints) this.controls[c].fixed ??= 'too many copies would have to be compared';
    }
  }

  // A field's numbers, as a scene file and a node's formulas have them.
  fieldNumbers(field, edits) {
    const numbers = controlsOf(field).map(c => edits.get(c) ?? this.controls[c].home);
    return field.pose ? formulas[field.pose.formula]([...numbers, ...field.pose.rest]) : numbers;
  }

  derive({node, derive}, edits, extra = []) {
    const own = this.nodes[node].fields.flatMap(field => this.fieldNumbers(field, edits));
    const inputs = [...own, ...extra].map(Math.fround);
    return derive === undefined ? inputs : formulas[derive](inputs);
  }

  check(c, value) {
    const {name, limits: [low, high] = [], words, whole, fixed} = this.controls[c];
    const refuse = rule => { throw new Refusal(`${name} cannot be ${shown(value)}: ${rule}.`); };
    if (!Number.isFinite(value)) throw new Refusal(`${name} must be a number.`);
    if (fixed) refuse(fixed);
    if (Math.fround(value) < Math.fround(low) || Math.fround(value) > Math.fround(high)) {
      const [from, to] = [low, high].map(x => shown(Number(x.toPrecision(6))));
      refuse(words ? `it must be ${words}` : `this page can draw it only from ${from} to ${to}`);
    }
    if (whole && !Number.isInteger(value)) refuse('it must be a whole number');
  }

  // The inline shader's numbers after these edits, or null if there are none. Throws a Refusal.
  solve(edits) {
    if (edits.size == 0) return null;
    for (const [c, value] of edits) this.check(c, value);
    const {uses} = this, numbers = [...this.numbers];
    const changes = this.nodes.map(({controls}) => controls.filter(c => edits.has(c)));
    const shaped = use => changes[use.node].some(c => !this.controls[c].paints);
    for (const use of [...uses].reverse()) {
      use.below = shaped(use) || use.children.some(child => uses[child].below);
    }
    for (const use of uses) {
      use.above = use.parent && (use.parent.above || shaped(use.parent));
      use.samples = use.parent?.samples ?? 1;
      if (changes[use.node].length || (use.cores && use.below) || (use.sides?.length && use.above)) {
        const parameters = this.parametersOf(use, edits);
        use.slots.forEach((slot, i) => numbers[slot] = parameters[i]);
      }
    }
    for (const {use, slots, numbers: open} of this.openings) {
      if (uses[use].below || uses[use].above) slots.forEach((slot, i) => numbers[slot] = open[i]);
    }

    const slope = slopeAfter(this.slopes, edits);
    if (slope === undefined) {
      throw new Refusal('Together these values may warp the model too steeply to draw here. ' +
                        'Keep them nearer to their sliders.');
    }
    if (slope) for (const slot of this.slopes.slots) numbers[slot] = slope;
    for (const table of editedTables(this.rounding.tables, edits)) {
      const {slot} = this.rounding, {row} = lookUp(table, edits.get(table.control));
      row.forEach((x, i) => numbers[slot + i] = Math.max(numbers[slot + i], x));
    }
    return numbers;
  }

  parametersOf(use, edits) {
    const node = this.nodes[use.node];
    const refuse = why => { throw new Refusal(`${node.label} refuses that: ${why}.`); };
    for (const field of node.fields) {
      const numbers = this.fieldNumbers(field, edits).map(Math.fround);
      if (field.zero && numbers.every(x => x == 0)) refuse(field.zero.replace(/^\w+: /, ''));
      if (!numbers.every(x => Math.abs(x) <= 1e12)) refuse(`its ${field.name} would exceed 1e12`);
    }
    const extra = use.cores ? coreAfter(use.extra, use.cores, edits)
                : use.sides ? sideAfter(use.extra, use.sides, edits) : use.extra;
    const parameters = this.derive(use, edits, extra);
    if (!parameters.every(x => Number.isFinite(Math.fround(x)))) refuse('these values give it no shape');
    if (use.cores && (use.samples *= parameters.at(-1)) > mostSamples) {
      refuse(`up to ${use.samples} copies would have to be compared, ` +
             `and this page can compare ${mostSamples}`);
    }
    return parameters;
  }

  // The scene file after these edits. After its first three lines, it has one node a line.
  fileAfter(file, edits) {
    const lines = file.split('\n');
    this.nodes.forEach(({fields}, n) => {
      const changed = fields.filter(field => controlsOf(field).some(c => edits.has(c)));
      if (changed.length == 0) return;
      const [, json, comma] = lines[n + 3].match(/^([^]*?)(,?)$/), node = JSON.parse(json);
      for (const field of changed) {
        const numbers = this.fieldNumbers(field, edits);
        const points = () => numbers.flatMap((x, i) => i % 2 ? [] : [[x, numbers[i + 1]]]);
        node[field.key] = field.form == 'points' ? points() : field.count > 1 ? numbers : numbers[0];
      }
      lines[n + 3] = `  ${JSON.stringify(node)}${comma}`;
    });
    return lines.join('\n');
  }
}
)js";

inline constexpr std::string_view pick_js = R"js(
// The field's value at a point, and the use of the shape that shows there. A shape that has only GLSL
// of its own is taken to lie `unknown` away, so it is chosen where no other is nearer.
function fieldAt({uses}, numbers, point, unknown) {
  function run(use, p) {
    const kind = formulas[use.kind], stored = use.slots.map(slot => numbers[slot]);
    const parameters = stored.slice(0, kind.parameters);
    const call = (formula, ...inputs) => formula([
      ...[0, 1, 2].flatMap(i => [inputs[i] ?? [], 0, 0, 0, 0].flat().slice(0, 4)), ...parameters]);
    const [a, b] = use.children.map(child => uses[child]);
    let found = {value: unknown, shape: use};
    if (b) {
      const both = [run(a, p), run(b, p)], values = both.map(({value}) => value);
      const {shape} = both[call(kind.share, ...values)[0] > 0.5 ? 1 : 0];
      found = {value: call(kind.combine, ...values)[0], shape};
    } else if (a) {
      for (let i = 0, count = kind.samples ? call(kind.samples, p)[0] : 1; i == 0 || i < count; ++i) {
        const next = run(a, kind.warp ? call(kind.warp, p, i) : p);
        if (i == 0 || next.value < found.value) found = next;
      }
      if (kind.finish) [found.value] = call(kind.finish, p, found.value);
    } else if (kind.accumulate) {
      let state = kind.start;
      for (let i = kind.parameters; i < stored.length; i += 4) {
        state = call(kind.accumulate, p, state, stored.slice(i, i + 4));
      }
      [found.value] = call(kind.conclude, state);
    } else if (kind.distance) {
      [found.value] = call(kind.distance, p);
    }
    return found;
  }
  return run(uses[0], point);
}
)js";

}  // namespace sdfgl::detail
