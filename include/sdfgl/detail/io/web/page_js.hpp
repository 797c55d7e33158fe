#pragma once

// Puts a page's parts together. Its data is the JSON in the element "scene".

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view stage_js = R"js(
const find = selector => document.querySelector(selector);
const report = message => find('#error').textContent = message;

// Keeps the canvas up to date with `numbers()` and the camera, also through a reset of the GPU.
class Stage {
  constructor(gl, data, camera, numbers) {
    Object.assign(this, {gl, data, camera, numbers});
    gl.canvas.addEventListener('webglcontextlost', event => {
      event.preventDefault();  // or the context would never come back
      this.painter = null;
      this.changed();
    });
    gl.canvas.addEventListener('webglcontextrestored', () => {
      this.prepare().catch(error => report(error.message));
    });
    new ResizeObserver(() => this.changed()).observe(gl.canvas);
  }

  async prepare() {
    this.painter = await Painter.make(this.gl, this.data);
    this.changed();
  }

  draw(detail = devicePixelRatio) { this.painter?.draw(this.numbers(), this.camera, detail); }

  // Coarse while things move, and sharp once they rest.
  changed() {
    this.gl.canvas.setAttribute('aria-busy', true);
    clearTimeout(this.rest);
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      const lost = this.gl.isContextLost(), ready = !lost && this.painter?.ready(this.numbers());
      find('#status').textContent =
          lost ? 'The GPU was reset. Your edits are safe, and the picture comes back with it.'
               : ready ? '' : 'Preparing the picture\u2026';
      if (lost || !this.painter) return;
      if (!ready) return this.rest = setTimeout(() => this.changed(), 30);
      try {
        this.draw(devicePixelRatio * 0.6);
      } catch (error) {
        return report(error.message);
      }
      this.rest = setTimeout(() => {
        this.draw();
        this.gl.canvas.setAttribute('aria-busy', false);
      }, 200);
    });
  }
}
)js";

inline constexpr std::string_view page_js = R"js(
const damagedMessage = 'This address is damaged, or was made for another model, so this is the original.';
const unkeptMessage = 'The browser did not put this change in the address. Download the scene to keep it.';

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element(null, 'a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A page with no controls, or with more than this device can hold, gets an empty model.
function modelFor(gl, {model, shader, pruned}) {
  const block = shader?.uniforms.find(({type}) => type == 'block');
  const fits = !pruned || !block || 4 * block.count <= gl.getParameter(gl.MAX_UNIFORM_BLOCK_SIZE);
  if (model && !fits) find('#note').textContent = 'This scene is too large to edit on this device.';
  return new Model(model && fits ? model : {controls: [], nodes: [], uses: []}, shader?.numbers);
}

function addButtons({title, file}, editor, stage, viewMoved) {
  const {camera, model} = editor, stem = title || 'scene';
  find('#undo').onclick = () => editor.undo();
  find('#redo').onclick = () => editor.redo();
  find('#reset-model').onclick = () => editor.reset();
  find('#reset-view').onclick = () => {
    camera.state = null;
    viewMoved();
  };
  find('#save-scene').onclick = () => {
    let text = model.fileAfter(file, editor.edits);
    if (camera.moved) text = text.replace(/\n.*/, `\n "view": ${JSON.stringify(camera.asView())},`);
    download(new Blob([text], {type: 'application/json'}), `${stem}.json`);
  };
  find('#save-png').onclick = () => {
    if (!stage.painter) return report('There is no picture until the GPU is back.');
    stage.draw();
    stage.gl.canvas.toBlob(blob => download(blob, `${stem}.png`));
  };
  find('#save-scene').hidden = !file;
  for (const id of ['#undo', '#redo', '#reset-model']) find(id).hidden = model.controls.length == 0;

  onkeydown = event => {
    const key = event.key?.toLowerCase(), {target} = event;
    const typing = target.type == 'number' && target.value != target.defaultValue;
    if (!(event.ctrlKey || event.metaKey) || (key != 'z' && key != 'y') || typing) return;
    event.preventDefault();
    if (key == 'y' || event.shiftKey) editor.redo();
    else editor.undo();
  };
}

async function start() {
  const data = JSON.parse(find('#scene').textContent), canvas = find('canvas');
  find('h1').textContent = document.title = data.title;
  find('#note').textContent = data.note ?? '';
  const gl = canvas.getContext('webgl2', {antialias: false, depth: false, preserveDrawingBuffer: true});
  if (!gl) throw Error('This page needs WebGL 2.');

  const camera = new Camera(data.view, canvas), model = modelFor(gl, data);
  const stage = new Stage(gl, data, camera, () => editor.numbers);
  const editor = new Editor(model, camera, new Address(model.controls, data.file ?? ''), changed);
  const panel = new Panel(editor, find('#picked'), find('#named'), find('#others'));
  document.body.classList.toggle('editable', model.controls.length > 0);

  function showState() {
    find('#undo').disabled = !editor.past?.length;
    find('#redo').disabled = !editor.future?.length;
    report(editor.damaged ? damagedMessage : editor.unkept ? unkeptMessage : '');
  }

  function changed() {
    panel.show();
    showState();
    stage.changed();
  }

  // Browsers limit how often a page may change its address.
  let recording;
  function viewMoved() {
    stage.changed();
    clearTimeout(recording);
    recording = setTimeout(() => {
      editor.record();
      showState();
    }, 150);
  }

  function clicked(x, y) {
    if (!stage.painter || model.uses.length == 0) return;
    const depth = stage.painter.depthAt(editor.numbers, camera, x, y);
    const hit = depth && camera.pointAt(x, y, depth);
    panel.reveal(hit && fieldAt(model, editor.numbers ?? model.numbers, hit.point, hit.pixel).shape);
  }

  steer(canvas, camera, viewMoved, clicked);
  addButtons(data, editor, stage, viewMoved);
  onpopstate = () => {
    clearTimeout(recording);
    editor.load();
  };
  editor.load();
  await stage.prepare();
  return {gl, camera, editor, stage};
}

const started = start().catch(error => void report(error.message));
)js";

}  // namespace sdfgl::detail
