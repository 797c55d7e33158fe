#pragma once

#include <sdfgl/detail/program/machine.hpp>
#include <sdfgl/detail/tree/edit.hpp>
#include <sdfgl/node/model.hpp>

namespace sdfgl {

/// Any node, for trees that are built at run time. It is immutable and cheap to copy, and threads
/// may share it.
class Sdf : public NodeMembers<Sdf> {
 public:
  /// Empty space.
  Sdf() = default;
  template <Node N>
  Sdf(const N& node) : record_(detail::to_record(node)) {}
  explicit Sdf(detail::Ref record) : record_(std::move(record)) {}

  /// The type's name as scene files write it, such as "smooth_union".
  [[nodiscard]] std::string_view kind() const { return record().kind->name; }
  [[nodiscard]] const std::string& name() const { return record().name; }
  /// 2 for a profile, 3 for a solid, and 0 for empty space, which suits both.
  [[nodiscard]] int dimension() const { return record().dimension; }

  [[nodiscard]] std::vector<Sdf> children() const {
    std::vector<Sdf> out;
    for (std::size_t i = 0; i < record().kind->arity(); ++i) {
      out.emplace_back(detail::Ref{record().given(i)});
    }
    return out;
  }

  /// Each field's name and value, in the constructor's order.
  [[nodiscard]] std::vector<std::pair<std::string_view, FieldValue>> fields() const {
    std::vector<std::pair<std::string_view, FieldValue>> out;
    for (FieldValue& value : record().values()) {
      out.emplace_back(record().kind->fields[out.size()].name, std::move(value));
    }
    return out;
  }

  [[nodiscard]] FieldValue field(std::string_view field_name) const {
    return record().values()[detail::field_index(record(), field_name)];
  }

  // Edits apply to every node of that name and share the rest of the tree. An unknown name is an
  // Error.

  /// Nodes of that name that lack the field stay as they are, but one must have it.
  [[nodiscard]] Sdf with(std::string_view node_name, std::string_view field_name,
                         const FieldValue& value) const {
    bool edited = false;
    Sdf out{detail::rewrite(record(), node_name, [&](const detail::Record& node) {
      if (!detail::has_field(node, field_name)) {
        return detail::Ref{&node};
      }
      edited = true;
      std::vector<FieldValue> values = node.values();
      values[detail::field_index(node, field_name)] = value;
      return detail::make_record(*node.kind, detail::children_of(node).data(), values, node.name);
    })};
    if (!edited) {
      detail::field_index(find(node_name).record(), field_name);  // throws
    }
    return out;
  }

  /// The replacement takes over the name, unless it has its own or holds a node of that name.
  [[nodiscard]] Sdf replace(std::string_view node_name, const Sdf& replacement) const {
    const bool as_given =
        !replacement.name().empty() || detail::holds_name(replacement.record(), node_name);
    const Sdf next = as_given ? replacement : replacement.renamed(node_name);
    return Sdf{
        detail::rewrite(record(), node_name, [&](const detail::Record&) { return next.record_; })};
  }

  /// An operator that loses an operand becomes the other one; a subtraction goes with its body.
  [[nodiscard]] Sdf remove(std::string_view node_name) const {
    return Sdf{
        detail::rewrite(record(), node_name, [](const detail::Record&) { return detail::Ref{}; })};
  }

  /// The first node of that name; of nested ones, the innermost.
  [[nodiscard]] Sdf find(std::string_view node_name) const {
    detail::Ref first;
    detail::rewrite(record(), node_name, [&](const detail::Record& node) {
      first = first ? first : detail::Ref{&node};
      return detail::Ref{&node};
    });
    return Sdf{first};
  }

  [[nodiscard]] Sdf renamed(std::string_view node_name) const {
    return Sdf{record().over(detail::children_of(record()).data()).named(node_name)};
  }

  /// For the library's back ends. Two handles to the same node give the same address.
  [[nodiscard]] const detail::Record& record() const {
    return record_ ? *record_ : detail::empty_record();
  }

  template <Channel channel, Scalar T>
  [[nodiscard, gnu::noinline]] detail::Sample<T> sample(const Vec3<T>& p) const {
    return detail::run_point<T, channel>(record(), p, [](const auto& machine) {
      detail::Sample<T> out{T::load(machine.distances())};
      if constexpr (channel != Channel::none) {
        out.coat = detail::load_vec<T, 4>(machine.coats());
      }
      return out;
    });
  }

 private:
  detail::Ref record_;
};

/// `node` under a name, by which edits find it. Names never affect GLSL.
inline Sdf named(const Sdf& node, std::string_view name) { return node.renamed(name); }

}  // namespace sdfgl
