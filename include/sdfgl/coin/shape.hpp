#pragma once

#include <sdfgl/coin/convert.hpp>
#include <sdfgl/core/bounds.hpp>
#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/coin/face_set.hpp>
#include <sdfgl/detail/coin/painter.hpp>
#include <sdfgl/detail/coin/per_context.hpp>
#include <sdfgl/detail/coin/pick.hpp>
#include <sdfgl/detail/coin/triangles.hpp>
#include <sdfgl/detail/coin/type.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/mesh/to_mesh.hpp>
#include <sdfgl/query/evaluator.hpp>

#include <Inventor/SbBox3f.h>
#include <Inventor/SbLine.h>
#include <Inventor/SoOutput.h>
#include <Inventor/SoPickedPoint.h>
#include <Inventor/actions/SoGLRenderAction.h>
#include <Inventor/actions/SoGetBoundingBoxAction.h>
#include <Inventor/actions/SoRayPickAction.h>
#include <Inventor/actions/SoWriteAction.h>
#include <Inventor/bundles/SoMaterialBundle.h>
#include <Inventor/elements/SoCacheElement.h>
#include <Inventor/elements/SoGLCacheContextElement.h>
#include <Inventor/elements/SoShapeStyleElement.h>
#include <Inventor/errors/SoDebugError.h>
#include <Inventor/nodes/SoShape.h>

#include <cstddef>
#include <exception>
#include <optional>
#include <string>
#include <utility>

namespace sdfgl::coin {

/// A Coin shape that shows a tree. It has true bounds, is picked on the CPU, and follows Coin's
/// transforms, lights, material and clip planes. Create it with `new`, after `SoDB::init()`.
class Shape : public SoShape {
 public:
  explicit Shape(const Sdf& tree = {}) {
    initClass();
    content_.tree = tree;
    content_.options.shader.shading = Shading::host;
  }

  /// Needs no OpenGL context. The next frame compiles only if the shader's text must change.
  void set_scene(const Sdf& tree) {
    content_.tree = tree;
    ++content_.revision;
    evaluator_.reset();
    mesh_.reset();
    touch();
  }
  const Sdf& scene() const { return content_.tree; }

  /// Start from `options()`, where `shading` is `Shading::host`.
  void set_options(gl::RendererOptions options) {
    detail::validate(options.shader);
    content_.options = std::move(options);
    ++content_.revision;
    touch();
  }
  const gl::RendererOptions& options() const { return content_.options; }

  /// Coin needs a finite box, so an unbounded tree reports this far beyond its finite sides, or
  /// from the origin on an axis that has none. The default is 10.
  void set_horizon(float distance) {
    if (!is_finite(distance) || distance <= 0) {
      detail::fail({"coin::Shape: the horizon must be finite and above 0, not ", distance});
    }
    horizon_ = distance;
    mesh_.reset();
    touch();
  }

  /// Queries in the shape's own space, such as the tag at a picked point.
  const Evaluator& evaluator() const {
    if (!evaluator_) evaluator_.emplace(content_.tree);
    return *evaluator_;
  }

  /// For `mesh()`. An unbounded tree is also cut down to the box that the horizon gives.
  void set_mesh_options(MeshOptions options) {
    mesh_options_ = std::move(options);
    mesh_.reset();
    touch();
  }

  /// The triangles that callback actions see and files hold, made on first use.
  const Mesh& mesh() const {
    if (!mesh_) {
      MeshOptions options = mesh_options_;
      if (content_.tree.bounds().intersected(options.region).unbounded()) {
        options.region = options.region.intersected(finite_bounds());
      }
      mesh_ = to_mesh(content_.tree, options);
    }
    return *mesh_;
  }

  /// Why the latest change could not be drawn or meshed, or empty. It is posted to `SoDebugError`
  /// too.
  const std::string& error() const { return error_; }
  /// The number of programs built so far, in all contexts.
  std::size_t compile_count() const { return compile_count_; }

  // Coin's type system. Its macros define statics that a header cannot hold.
  static void initClass() { getClassTypeId(); }
  static SoType getClassTypeId() {
    static const SoType type = detail::CoinShapeType::named("SdfglShape", &create);
    return type;
  }
  SoType getTypeId() const override { return getClassTypeId(); }

  void GLRender(SoGLRenderAction* action) override {
    if (!should_draw(action)) return;
    SoState* state = action->getState();
    // A display list would freeze the camera, which reaches the shader as uniforms.
    SoCacheElement::invalidate(state);
    SoGLCacheContextElement::shouldAutoCache(state, SoGLCacheContextElement::DONT_AUTO_CACHE);
    SoMaterialBundle material{action};
    material.sendFirst();

    detail::CoinPainter& painter = painters_[action->getCacheContext()];
    const std::size_t before = painter.compile_count();
    report_failure("GLRender", [&] {
      if (painter.update(content_, state)) error_.clear();
    });
    report_failure("GLRender", [&] { painter.draw(action); });
    compile_count_ += painter.compile_count() - before;
  }

  void rayPick(SoRayPickAction* action) override {
    if (!shouldRayPick(action)) return;
    computeObjectSpaceRay(action);
    const SbLine& line = action->getLine();
    const auto hit = detail::pick(
        evaluator(), to_glm(line.getPosition()), to_glm(line.getDirection()),
        detail::with_coin_planes(content_.options.shader.clip_planes, action->getState()),
        [&](glm::vec3 point) { return action->isBetweenPlanes(to_coin(point)) != FALSE; });
    if (!hit) return;
    if (SoPickedPoint* picked = action->addIntersection(to_coin(hit->point))) {
      picked->setObjectNormal(to_coin(hit->normal));
    }
  }

  void getBoundingBox(SoGetBoundingBoxAction* action) override {
    // Separators cull frames and picks by the boxes that they cache, and this one is too small.
    if (content_.tree.bounds().unbounded()) SoCacheElement::invalidate(action->getState());
    SoShape::getBoundingBox(action);
  }

  void computeBBox(SoAction* /*action*/, SbBox3f& box, SbVec3f& center) override {
    box.makeEmpty();
    center.setValue(0, 0, 0);
    const Bounds bounds = finite_bounds();
    if (bounds.empty()) return;
    box.setBounds(to_coin(bounds.min), to_coin(bounds.max));
    center = box.getCenter();
  }

  /// Writes `mesh()` as an `IndexedFaceSet` under this node's name, so that plain Coin reads the
  /// file. If meshing fails, that is reported and the face set is empty.
  void write(SoWriteAction* action) override {
    SoOutput* out = action->getOutput();
    if (out->getStage() == SoOutput::COUNT_REFS) return addWriteReference(out, FALSE);
    if (writeHeader(out, FALSE, FALSE)) return;  // A later use of a shared node.
    report_failure("write", [&] { mesh(); });
    if (mesh_) {
      report_failure("write", [&] { detail::write_face_set(action, *mesh_, ""); });
    } else {
      detail::write_face_set(action, {}, "sdfgl could not mesh this shape: " + error_);
    }
    writeFooter(out);
  }

  /// Coin would make the copy with the code of whichever plug-in registered the type.
  SoNode* addToCopyDict() const override {
    if (SoFieldContainer* known = checkCopy(this)) return static_cast<SoNode*>(known);
    auto* blank = new Shape;
    blank->ref();
    addCopy(this, blank);
    blank->unrefNoDelete();
    return blank;
  }

  void copyContents(const SoFieldContainer* from, SbBool connections) override {
    SoShape::copyContents(from, connections);
    const auto& other = *static_cast<const Shape*>(from);
    set_scene(other.scene());
    set_options(other.options());
    horizon_ = other.horizon_;
    mesh_options_ = other.mesh_options_;
  }

  /// A frame draws none of the triangles, and a viewer may count in every frame.
  void getPrimitiveCount(SoGetPrimitiveCountAction* /*action*/) override {}

 protected:
  ~Shape() override = default;

  const char* getFileFormatName() const override { return "IndexedFaceSet"; }

  void generatePrimitives(SoAction* action) override {
    report_failure("generatePrimitives", [&] {
      detail::each_coin_triangle(
          mesh(), [&](auto* a, auto* b, auto* c) { invokeTriangleCallbacks(action, a, b, c); });
    });
  }

 private:
  static void* create() { return new Shape; }

  Bounds finite_bounds() const {
    Bounds box = content_.tree.bounds();
    for (int i = 0; i < 3 && !box.empty(); ++i) {
      const bool has_low = is_finite(box.min[i]), has_high = is_finite(box.max[i]);
      if (!has_low) box.min[i] = (has_high ? box.max[i] : 0) - horizon_;
      if (!has_high) box.max[i] = (has_low ? box.min[i] : 0) + horizon_;
    }
    return box;
  }

  // SoShape::shouldGLRender would draw the shape's triangles in its place in some modes, such as
  // sorted transparency.
  static bool should_draw(SoGLRenderAction* action) {
    using Style = SoShapeStyleElement;
    const unsigned flags = Style::get(action->getState())->getFlags();
    if (flags & (Style::INVISIBLE | Style::SHADOWMAP)) return false;
    return !action->handleTransparency((flags & Style::TRANSP_MATERIAL) != 0);
  }

  // An exception must not unwind through Coin's traversal.
  void report_failure(const char* member, const std::invocable auto& action) {
    try {
      action();
    } catch (const std::exception& failure) {
      error_ = failure.what();
      SoDebugError::post(detail::concat({"sdfgl::coin::Shape::", member}).c_str(), "%s",
                         error_.c_str());
    }
  }

  detail::CoinContent content_;
  float horizon_ = 10;
  mutable std::optional<Evaluator> evaluator_;
  MeshOptions mesh_options_;
  mutable std::optional<Mesh> mesh_;
  detail::PerContext<detail::CoinPainter> painters_;
  std::string error_;
  std::size_t compile_count_ = 0;
};

}  // namespace sdfgl::coin
