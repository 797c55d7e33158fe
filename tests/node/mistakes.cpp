// This must not compile. mistakes.cmake checks that each `expect:` comment has one error that
// holds its words, and that there is no other.

#include <sdfgl/shapes/sphere.hpp>

using namespace sdfgl;

const Sphere ball{{0, 0, 0}, 1};

/// Uses a node in every way.
template <Node N>
void use(const N& node) {
  static_cast<void>(node.eval(glm::vec3{0}));
  static_cast<void>(node.eval(glm::dvec3{0}));
  static_cast<void>(Sdf{node}.to_glsl());
}

template <class N>
struct Named : Primitive<N> {
  static constexpr std::string_view name = "named";
};

template <class N>
struct Floor : Named<N> {
  static constexpr auto fields = field_list();
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return p.y;
  }
};

template <class N, class Child>
struct Wrapper : Modifier<N> {
  Child child;
  static constexpr std::string_view name = "wrapper";
  static constexpr auto fields = field_list();
  explicit Wrapper(Child child_) : child(child_) { this->validate(); }
};

// expect: cannot branch
struct Branches : Named<Branches> {
  static constexpr auto fields = field_list();
  template <Scalar T>
  static T distance(Vec3<T> p) {
    if (p.y < 0) return p.x;
    return p.y > 1 ? p.y : p.z;
  }
};

// expect: has no field list
struct Unlisted : Named<Unlisted> {
  float radius;
  explicit Unlisted(float radius_) : radius(radius_) { validate(); }
  template <Scalar T>
  static T distance(Vec3<T> p, T r) {
    return length(p) - r;
  }
};

// expect: has no name
struct Nameless : Primitive<Nameless> {
  static constexpr auto fields = field_list();
  Nameless() { validate(); }
};

// expect: needs a constructor
struct Aggregate : Named<Aggregate> {
  float radius = 1;
  static constexpr auto fields = field_list(field("radius", &Aggregate::radius));
};

// expect: a modifier is a
struct Untemplated : Wrapper<Untemplated, Sphere> {
  using Wrapper::Wrapper;
};

// expect: has no formula
template <Node Child>
struct Misspelt : Wrapper<Misspelt<Child>, Child> {
  using Misspelt::Wrapper::Wrapper;
  template <Scalar T>
  static Vec3<T> wrap(Vec3<T> p) {
    return -p;
  }
};

// expect: a formula of this node has the wrong form
template <Node Child>
struct PlainFloats : Wrapper<PlainFloats<Child>, Child> {
  using PlainFloats::Wrapper::Wrapper;
  static float adjust(float d) { return -d; }
};

// expect: a formula of this node has the wrong form
struct ForgetsAField : Named<ForgetsAField> {
  float radius;
  static constexpr auto fields = field_list(field("radius", &ForgetsAField::radius));
  explicit ForgetsAField(float radius_) : radius(radius_) {}
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return length(p);
  }
};

// expect: go together
template <Node Child>
struct NoChannel : Wrapper<NoChannel<Child>, Child> {
  using NoChannel::Wrapper::Wrapper;
  template <Scalar T>
  static Vec3<T> coat() {
    return 1;
  }
};

// expect: hides eval, bounds
struct OwnBounds : Floor<OwnBounds> {
  Bounds bounds() const { return {}; }
};

// expect: Is it const
struct MutableExtent : Floor<MutableExtent> {
  Extent extent(float /*level*/) { return {}; }
};

// expect: Is it const
struct NoRegion : Floor<NoRegion> {
  float lipschitz() const { return 2; }
};

void use_all() {
  use(Branches{});
  use(Unlisted{1});
  use(Nameless{});
  use(Aggregate{});
  use(Untemplated{ball});
  use(Misspelt<Sphere>{ball});
  use(PlainFloats<Sphere>{ball});
  use(ForgetsAField{1});
  use(NoChannel<Sphere>{ball});
  use(OwnBounds{});
  use(MutableExtent{});
  use(NoRegion{});
}
