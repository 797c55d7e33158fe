// CPU queries on one thread, against a tree of virtual calls and, if CMake was given it, libfive.
// Takes scene files and Google Benchmark's options; ends with a table of the best rates.

#include "support/blobs.hpp"
#include "support/peer.hpp"
#include "support/virtual_tree.hpp"
#ifdef SDFGL_HAVE_LIBFIVE
#include "support/libfive_tree.hpp"
#endif

#include <sdfgl/io/scene.hpp>
#include <sdfgl/query/evaluator.hpp>

#include <benchmark/benchmark.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>

namespace {

using namespace sdfgl;

constexpr std::size_t batch_size = 100'000;
constexpr int grid_side = 256;

/// Prints the usual lines, and keeps the best rate of each benchmark.
class Summary : public benchmark::ConsoleReporter {
 public:
  Summary() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const auto rate = run.counters.find("items_per_second");
      if (run.run_type == Run::RT_Iteration && rate != run.counters.end()) {
        double& best = rates_[run.run_name.function_name];
        best = std::max(best, rate->second.value);
      }
    }
  }

  /// Each of sdfgl's rates beside a peer's for the same query, or else for batches of distances.
  void print() const {
    std::printf("\n%-36s %12s %12s %12s\n", "", "ns each", "x virtual", "x libfive");
    for (const auto& [name, rate] : rates_) {
      if (!name.ends_with("/sdfgl")) {
        continue;
      }
      const std::string query = name.substr(0, name.rfind('/'));
      const std::string distances = name.substr(0, name.find('/')) + "/distances";
      const bool per_point = query.find("ray") == std::string::npos;
      std::printf("%-36s %12.2f", query.c_str(), 1e9 / rate);
      for (const char* peer : {"/virtual", "/libfive"}) {
        const auto found = rates_.find((query.ends_with("/gradients") ? query : distances) + peer);
        if (per_point && found != rates_.end()) {
          std::printf(" %12.1f", rate / found->second);
        } else {
          std::printf(" %12s", "");
        }
      }
      std::printf("\n");
    }
  }

 private:
  std::map<std::string, double> rates_;
};

/// Times `work`, which does `count` queries. A warm-up call comes first.
void add(const std::string& name, std::size_t count, const std::function<void()>& work) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    work();
    for ([[maybe_unused]] auto turn : state) {
      work();
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
  })->Unit(benchmark::kMicrosecond);
}

/// A scene, its inputs, and room for results.
class Case {
 public:
  Case(std::string name, const Sdf& tree) : name_(std::move(name)), tree_(tree), evaluator_(tree) {
    const Bounds box = tree.bounds();
    if (box.empty() || box.unbounded()) {
      detail::fail({name_, ": the scene must be bounded"});
    }
    bench::Random random{7};
    for (glm::vec3& p : points_) {
      p = random.point_in(box);
    }
    for (Ray& ray : rays_) {
      ray.origin = box.center() + glm::length(box.size()) * random.direction();
      ray.direction = random.point_in(box) - ray.origin;
    }
    // Unpruned evaluators take only as many points as they can do in a moment.
    few_ = std::span{points_}.first(
        std::clamp<std::size_t>(4'000'000 / tree.record().leaves, 256, batch_size));
    add_own(box);
    add_peers();
  }

 private:
  void add_own(const Bounds& box) {
    const auto own = [&](const char* query, std::size_t count, const std::function<void()>& work) {
      add(name_ + "/" + query + "/sdfgl", count, work);
    };
    own("distances", batch_size, [this] { evaluator_.eval(points_, distances_); });
    own("distances, cold", batch_size, [this] { Evaluator{tree_}.eval(points_, distances_); });
    own("gradients", batch_size, [this] { evaluator_.gradient(points_, gradients_); });
    own("Sdf::eval", few_.size(), [this] { each_point(tree_); });
    own("Evaluator::eval", few_.size(), [this] { each_point(evaluator_); });
    own("one ray", rays_.size(), [this] {
      for (std::size_t i = 0; i < rays_.size(); ++i) {
        hits_[i] = evaluator_.raycast(rays_[i]);
      }
    });
    own("many rays", rays_.size(), [this] { evaluator_.raycast(rays_, hits_); });
    own("grid", std::size_t{grid_side} * grid_side * grid_side, [this, box] {
      static std::vector<float> grid(std::size_t{grid_side} * grid_side * grid_side);
      Evaluator{tree_}.sample_grid(box, glm::ivec3{grid_side}, grid, 1);
    });
    evaluator_.eval(points_, distances_);
    check("the batch");
  }

  void add_peers() {
    const std::shared_ptr plain = bench::rebuild<bench::VirtualTree>(tree_);
    add(name_ + "/distances/virtual", few_.size(), [this, plain] { each_point(*plain); });
    each_point(*plain);
    check("the virtual tree");
#ifdef SDFGL_HAVE_LIBFIVE
    if (tree_.record().leaves <= 2048) {  // its arrays take 60 kB for each primitive
      const auto peer =
          std::make_shared<bench::LibfiveTree>(bench::rebuild<bench::LibfiveTree>(tree_));
      add(name_ + "/distances/libfive", few_.size(),
          [this, peer] { peer->eval(few_, distances_); });
      add(name_ + "/gradients/libfive", few_.size(),
          [this, peer] { peer->gradient(few_, gradients_); });
      peer->eval(few_, distances_);
      check("libfive");
    }
#endif
  }

  template <class Field>
  void each_point(const Field& field) {
    for (std::size_t i = 0; i < few_.size(); ++i) {
      distances_[i] = field.eval(few_[i]);
    }
  }

  /// Compares the last distances with double precision, then spoils them for the next check.
  void check(std::string_view source) {
    const double allowed = 1e-5 * double{glm::length(tree_.bounds().size())};
    for (std::size_t i = 0; i < few_.size(); i += 1 + few_.size() / 500) {
      if (!(std::abs(double{distances_[i]} - tree_.eval(glm::dvec3{few_[i]})) <= allowed)) {
        detail::fail({name_, ": ", source, " is wrong at point ", i});
      }
      distances_[i] = infinity;
    }
  }

  std::string name_;
  Sdf tree_;
  Evaluator evaluator_;
  std::vector<glm::vec3> points_ = std::vector<glm::vec3>(batch_size);
  std::span<const glm::vec3> few_;
  std::vector<float> distances_ = std::vector<float>(batch_size);
  std::vector<glm::vec3> gradients_ = std::vector<glm::vec3>(batch_size);
  std::vector<Ray> rays_ = std::vector<Ray>(1000);
  std::vector<std::optional<Hit>> hits_ = std::vector<std::optional<Hit>>(rays_.size());
};

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  std::vector<std::unique_ptr<Case>> cases;
  for (const std::filesystem::path path : std::span{argv + 1, argv + argc}) {
    cases.push_back(std::make_unique<Case>(path.stem().string(), load_scene(path).root));
  }
  if (cases.empty()) {
    cases.push_back(std::make_unique<Case>("pedestal", bench::pedestal()));
    for (const int count : {32, 2048, 10'000}) {
      cases.push_back(
          std::make_unique<Case>(detail::concat({"blobs-", count}), bench::blobs(count)));
    }
  }
  Summary summary;
  benchmark::RunSpecifiedBenchmarks(&summary);
  summary.print();
} catch (const Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
