#pragma once

#include <sdfgl/detail/tree/walk.hpp>

#include <unordered_map>

namespace sdfgl::detail {

/// A node of `kind` from values that may be of any shape. An Error names the node.
inline Ref make_record(const Kind& kind, const Ref* children, std::span<const FieldValue> values,
                       std::string_view name) {
  try {
    for (std::size_t i = 0; i < kind.fields.size(); ++i) {
      check_value(kind.name, kind.fields[i], values[i]);
    }
    return kind.make(children, values.data()).named(name);
  } catch (const Error& error) {
    if (name.empty()) {
      throw;
    }
    fail({"node \"", name, "\": ", error.what()});
  }
}

inline std::array<Ref, 2> children_of(const Record& node) {
  return {Ref{node.given(0)}, Ref{node.given(1)}};
}

inline bool has_field(const Record& node, std::string_view field_name) {
  bool found = false;
  for (const FieldInfo& info : node.kind->fields) {
    found = found || info.name == field_name;
  }
  return found;
}

SDFGL_COLD inline std::size_t field_index(const Record& node, std::string_view field_name) {
  std::string known;
  for (std::size_t i = 0; i < node.kind->fields.size(); ++i) {
    if (node.kind->fields[i].name == field_name) {
      return i;
    }
    append(known, {i == 0 ? "" : ", ", node.kind->fields[i].name});
  }
  fail({describe(node), " has no field \"", field_name, "\"; it has ",
        known.empty() ? "none" : known});
}

SDFGL_COLD inline bool holds_name(const Record& root, std::string_view name) {
  bool found = false;
  each_given_node(root, [&](const Record& node) { found = found || node.name == name; });
  return found;
}

[[noreturn]] SDFGL_COLD inline void fail_unknown_name(std::string_view name) {
  fail({"the tree has no node named \"", name, "\""});
}

/// `node` over new children, of which a null one is removed. An operator that loses an operand
/// becomes the other, but a cut that loses its body goes with it.
inline Ref rebuilt(const Record& node, const Ref* children) {
  const bool combines = node.kind->role == Role::combiner;
  if (!children[0]) {
    return combines && node.blend.type != Blend::Type::cut ? children[1] : Ref{};
  }
  if (combines && !children[1]) {
    return children[0];
  }
  if ((children[0].get() == node.children[0] || children[0].get() == node.given(0)) &&
      (!combines || children[1].get() == node.children[1])) {
    return Ref{&node};
  }
  return node.over(children).named(node.name);
}

/// A borrowed function from a record to its replacement. As a template parameter it would make
/// every file that includes Sdf compile `rewrite` once for each kind of edit.
class Change {
 public:
  template <std::invocable<const Record&> F>
  Change(const F& f)
      : function_(&f), call_([](const void* self, const Record& node) -> Ref {
          return (*static_cast<const F*>(self))(node);
        }) {}

  Ref operator()(const Record& node) const { return call_(function_, node); }

 private:
  const void* function_;
  Ref (*call_)(const void*, const Record&);
};

/// The tree with `change(node)` in place of each node called `name`; null removes it. The rest is
/// shared with the old tree, and a subtree that was shared stays so.
inline Ref rewrite(const Record& root, std::string_view name, Change change) {
  struct Task {
    const Record* node = nullptr;
    bool shared = false;
  };
  std::unordered_map<const Record*, Ref> done;
  bool found = false;
  const auto open = [&](Task& task, const auto& next) {
    const std::size_t arity = task.node->kind->arity();
    task.shared = arity > 0 && task.node->shared();
    for (std::size_t i = task.shared && done.contains(task.node) ? arity : 0; i < arity; ++i) {
      next(Task{task.node->given(i)});
    }
  };
  const auto close = [&](const Task& task, std::span<Ref> children) {
    const Record& node = *task.node;
    const bool matches = !name.empty() && node.name == name;
    if (const auto known = matches || task.shared ? done.find(&node) : done.end();
        known != done.end()) {
      return known->second;
    }
    Ref result = children.empty() ? Ref{&node} : rebuilt(node, children.data());
    if (matches) {
      result = change(result ? *result : node);
      found = true;
    }
    if (matches || task.shared) {
      done.emplace(&node, result);
    }
    return result;
  };
  Ref result = Fold<Task, Ref>{}({&root}, open, close);
  if (!found) {
    fail_unknown_name(name);
  }
  return result;
}

}  // namespace sdfgl::detail
