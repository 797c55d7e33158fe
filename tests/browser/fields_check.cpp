// What a web page works out from its controls, against what C++ makes of the scene that it
// downloads. This compiles no shader, so it can afford many trees.

#include "../../examples/models/flange.hpp"
#include "../../examples/models/frog.hpp"
#include "../../examples/models/lattice.hpp"
#include "browser/page.hpp"
#include "support/random_tree.hpp"

namespace browser::fields_check {

/// Edits a model from its sliders' ranges, and gives each edited file with the page's own numbers.
constexpr std::string_view trials_js = R"js(
const model = new Model(data.model, data.numbers), live = [...model.controls.keys()].filter(c => !model.controls[c].fixed);
let seed = 1;
const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
return Array.from({length: live.length ? 12 : 0}, (_, trial) => {
  const edits = new Map, log = [];
  for (let i = 0; i < [1, 2, 4, 30][trial % 4]; ++i) {
    const c = live[Math.floor(random() * live.length)], {slider: [from, to], whole, name} = model.controls[c];
    const value = from + random() * (to - from);
    edits.set(c, whole ? Math.round(value) : value);
    log.push(`${name} = ${edits.get(c)}`);
  }
  let numbers;
  try {
    numbers = model.solve(edits);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {log, refusal: error.message};
  }
  const points = Array.from({length: 40}, () => data.low.map((x, i) => Math.fround(x + random() * (data.high[i] - x))));
  return {log, points, file: model.fileAfter(data.file, edits), slopes: model.slopes.slots.map(slot => numbers[slot]),
          values: points.map(point => fieldAt(model, numbers, point).value)};
});
)js";

struct Tally {
  int trials = 0, refusals = 0;
};

json trials_of(Page& page, const Sdf& tree, const Bounds& box) {
  using namespace detail;
  const ShaderOptions options{.storage = Storage::packed, .uniform_budget = 4096};
  const Params uniforms = params(tree, options);
  FormulaList formulas;
  const ControlPlan plan{tree.record(), false, 4096};
  const std::string model = ModelWriter{plan, formulas}.write(
      {tree.record(), Assembler{options}.code_options(), uniforms});
  const std::string data = json_object({{"model", model},
                                        {"numbers", json_numbers(flat_numbers(uniforms))},
                                        {"file", json_string(scene_text({tree}))},
                                        {"low", json_vector(box.min)},
                                        {"high", json_vector(box.max)}});
  return page.run(concat({formulas.script(), camera_js, tables_js, model_js, pick_js,
                          "const data = ", data, ";", trials_js}));
}

void check_edits(Page& page, const Sdf& tree, Tally& tally) {
  Bounds box = tree.bounds().intersected(Bounds::around({}, glm::vec3{200}));
  box = box.empty() ? Bounds::around({}, glm::vec3{1}) : box;
  const double size = glm::length(box.size());
  for (const json& trial : trials_of(page, tree, box.grown(0.2f * glm::length(box.size())))) {
    INFO(trial["log"].dump() << " of " << scene_text({tree}));
    ++tally.trials;
    // The only thing that sliders can ask too much of.
    if (trial.contains("refusal")) {
      CHECK_THAT(trial["refusal"].get<std::string>(), Catch::Matchers::ContainsSubstring("copies"));
      ++tally.refusals;
      continue;
    }
    const Sdf edited = parse_scene(trial["file"].get<std::string>()).root;
    // Past 256 copies, C++ may stop a repetition's values at a cap, which is its last parameter.
    const double cap = edited.kind() == "repeat" ? edited.record().arguments.back() : far_away;
    int wrong = 0;
    for (std::size_t i = 0; i < trial["points"].size(); ++i) {
      const std::vector<double> p = trial["points"][i];
      const double expected = std::min(edited.eval(glm::dvec3{p[0], p[1], p[2]}), cap);
      const double error = std::abs(std::min(trial["values"][i].get<double>(), cap) - expected);
      wrong += error <= 1e-4 * (size + std::abs(expected)) ? 0 : 1;
    }
    CHECK(wrong == 0);

    // A slope that no edit bears on stays that of its own operand.
    float steepest = 1;
    for (const json& slope : trial["slopes"]) steepest = std::max(steepest, slope.get<float>());
    CHECK(1.0001f * steepest >= detail::step_slope(edited.record()));
  }
}

TEST_CASE("a page gives the example models the fields that C++ does", "[fields]") {
  Page page{""};
  Tally tally;
  for (const Scene& scene : {models::flange(), models::frog(), models::lattice()}) {
    check_edits(page, scene.root, tally);
  }
  CHECK(tally.trials == 36);
  CHECK(tally.refusals <= 2);
}

TEST_CASE("a page gives each node the field that C++ does", "[fields]") {
  Page page{""};
  Tally tally;
  for (const Specimen& specimen : specimens()) {
    const Sdf& node = specimen.node;
    if (node.dimension() != 2) {
      check_edits(page, node, tally);
      continue;
    }
    check_edits(page, Extrude{node, 0.5f}, tally);
    check_edits(page, Revolve{node}, tally);
    check_edits(page,
                Revolve{Sdf{SmoothUnion{translate(Offset{node, 0.1f}, glm::vec2{-0.1f, 0}),
                                        Circle{{1, 1}, 0.3f}, 0.2f}}},
                tally);
  }
  CHECK(tally.trials > 600);
  CHECK(tally.refusals <= tally.trials / 50);
}

TEST_CASE("a page gives random trees the fields that C++ does", "[fields]") {
  Page page{""};
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 120; ++seed) {
    Sdf tree = TreeMaker{seed, {.leaves = 1 + static_cast<int>(seed % 4), .bounded = true}}.make();
    if (seed % 3 == 1) tree = Repeat{tree, {2, 1.5f, 1}, {5, 3, 1}};
    if (seed % 3 == 2) tree = PolarRepeat{translate(tree, {3, 0, 0}), 9};
    check_edits(page, tree, tally);
  }
  CHECK(tally.trials > 1300);
  CHECK(tally.refusals <= tally.trials / 20);
}

}  // namespace browser::fields_check
