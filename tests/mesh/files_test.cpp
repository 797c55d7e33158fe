#include <sdfgl/io/mesh.hpp>
#include <sdfgl/io/svg.hpp>

#include <assimp/Importer.hpp>

#include "mesh/support.hpp"
#include "support/scratch_folder.hpp"

#include <set>

namespace mesh_test {

std::string contents(const std::filesystem::path& path) {
  return detail::read_file(path, 1U << 26U);
}

std::string unzipped(const std::filesystem::path& path, const char* name) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive{
      zip_open(path.string().c_str(), ZIP_RDONLY | ZIP_CHECKCONS, nullptr), zip_discard};
  REQUIRE(archive);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen(archive.get(), name, 0),
                                                                zip_fclose};
  REQUIRE(file);
  std::string text(1U << 22U, '\0');
  text.resize(static_cast<std::size_t>(zip_fread(file.get(), text.data(), text.size())));
  return text;
}

/// The numbers after each `mark`, with whatever lies between them left out.
std::vector<glm::vec3> triples_after(const std::string& text, const std::string& mark) {
  std::vector<glm::vec3> found;
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    at += mark.size();
    for (int i = 0; i < 3; ++i) {
      at = text.find_first_of("-0123456789", at);
      glm::vec3& triple = i == 0 ? found.emplace_back() : found.back();
      at = static_cast<std::size_t>(
          std::from_chars(&text[at], text.data() + text.size(), triple[i]).ptr - text.data());
    }
  }
  return found;
}

/// Every triangle, with a corner's colour if it has one.
Mesh read_back(const std::filesystem::path& path, std::set<std::string>* names = nullptr) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(path.string(), 0);
  REQUIRE(scene != nullptr);
  Mesh out;
  for (const aiMesh* mesh : std::span{scene->mMeshes, scene->mNumMeshes}) {
    for (const aiFace& face : std::span{mesh->mFaces, mesh->mNumFaces}) {
      out.triangles.push_back(glm::uvec3{0, 1, 2} + static_cast<unsigned>(out.positions.size()));
      for (const unsigned i : std::span{face.mIndices, face.mNumIndices}) {
        out.positions.emplace_back(mesh->mVertices[i].x, mesh->mVertices[i].y,
                                   mesh->mVertices[i].z);
        if (mesh->HasVertexColors(0)) {
          out.colors.emplace_back(mesh->mColors[0][i].r, mesh->mColors[0][i].g,
                                  mesh->mColors[0][i].b);
        }
      }
    }
  }
  for (unsigned i = 0; names != nullptr && i < scene->mRootNode->mNumChildren; ++i) {
    names->insert(scene->mRootNode->mChildren[i]->mName.C_Str());
  }
  return out;
}

Mesh sample_mesh(float size = 1) {
  const Sdf solid = Tag{Paint{Box{origin, {1, 1, 1}}, {1, 0, 0}}, 4} |
                    Paint{Sphere{{1, 1, 1}, 0.7f}, {0, 0.2f, 1}};
  return to_mesh(scale(solid, size), {.tolerance = 0.02f * size});
}

TEST_CASE("every format keeps each position to the last bit", "[mesh][files]") {
  const ScratchFolder folder;
  const float size = GENERATE(1e-7f, 1.0f, 1e7f);
  const std::string name = GENERATE("a.stl", "é.STL", "a.ply", "a.gltf", "a.glb", "a.obj", "a.3mf");
  CAPTURE(size, name);
  const Mesh mesh = sample_mesh(size);
  save_mesh(folder / name, mesh);
  CHECK(folder.file_count() == 1);
  Mesh back = read_back(folder / name);
  CHECK(back.triangles.size() == mesh.triangles.size());
  CHECK(testing::check_manifold(back));
  CHECK(volume_of(back) / volume_of(mesh) == Approx(1));

  // Assimp reads text to within rounding only.
  const auto as_set = [](const std::vector<glm::vec3>& points) {
    std::set<std::array<float, 3>> set;
    for (const glm::vec3& p : points) {
      set.insert({p.x, p.y, p.z});
    }
    return set;
  };
  const std::string text = contents(folder / name);
  back.positions =
      name == "a.ply"   ? triples_after(text.substr(text.find("end_header"),
                                                    text.find("\n3 ") - text.find("end_header")),
                                        "\n")
      : name == "a.obj" ? triples_after(text, "\nv ")
      : name == "a.3mf" ? triples_after(unzipped(folder / name, "3D/3dmodel.model"), "<vertex ")
                        : back.positions;
  CHECK((as_set(back.positions) == as_set(mesh.positions)));
}

TEST_CASE("files have colours, tags and units", "[mesh][files]") {
  const ScratchFolder folder;
  const Mesh mesh = sample_mesh();
  for (const std::string name : {"a.ply", "a.obj", "a.glb", "a.gltf"}) {
    CAPTURE(name);
    save_mesh(folder / name, mesh);
    std::set<std::string> parts;
    const std::vector<glm::vec3> colors = read_back(folder / name, &parts).colors;
    const float green = name.starts_with("a.gl") ? 0.2f : 124 / 255.0f;
    for (const glm::vec3 color : {glm::vec3{1, 0, 0}, glm::vec3{0, green, 1}}) {
      CHECK(std::any_of(colors.begin(), colors.end(),
                        [&](glm::vec3 c) { return glm::distance(c, color) < 1e-4f; }));
    }
    CHECK((name == "a.ply" || (parts.contains("tag_4") && parts.contains("solid"))));
  }
  save_mesh(folder / "a.3mf", mesh);
  CHECK_THAT(unzipped(folder / "a.3mf", "3D/3dmodel.model"),
             ContainsSubstring("unit=\"millimeter\"") && ContainsSubstring("#FF0000") &&
                 ContainsSubstring("#007CFF"));
  save_mesh(folder / "a.3mf", to_mesh(Box{origin, {1, 1, 1}}), {.unit = Unit::inch});
  CHECK_THAT(unzipped(folder / "a.3mf", "3D/3dmodel.model"),
             ContainsSubstring("unit=\"inch\"") && !ContainsSubstring("pid"));
}

TEST_CASE("an STL file is binary, and has flat normals", "[mesh][files]") {
  const Mesh mesh{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}, {{0, 1, 2}}, {3, {1, 0, 0}}};
  const std::string bytes = mesh_bytes(mesh, MeshFormat::stl);
  REQUIRE(bytes.size() == 84 + 50);
  CHECK_FALSE(bytes.starts_with("solid"));
  std::array<float, 3> normal{};
  std::memcpy(normal.data(), &bytes[84], 12);
  CHECK(normal == std::array<float, 3>{0, 0, 1});
}

TEST_CASE("a failed save leaves the old file whole", "[mesh][files]") {
  const ScratchFolder folder;
  const Mesh good = sample_mesh();
  save_mesh(folder / "a.stl", good);
  const std::string before = contents(folder / "a.stl");
  const auto spoilt = [&](auto change) {
    Mesh mesh = good;
    change(mesh);
    save_mesh(folder / "a.stl", mesh);
  };
  CHECK_THROWS_WITH(save_mesh(folder / "a.stl", to_mesh(Sdf{})), ContainsSubstring("no triangles"));
  CHECK_THROWS_WITH(spoilt([](Mesh& m) { m.positions[2].y = infinity; }),
                    ContainsSubstring("positions[2] is"));
  CHECK_THROWS_WITH(spoilt([](Mesh& m) { m.triangles[5].z = 99999; }),
                    ContainsSubstring("triangles[5] has the index 99999"));
  CHECK_THROWS_WITH(spoilt([](Mesh& m) { m.colors.resize(4); }), ContainsSubstring("has 4 colors"));
  CHECK_THROWS_WITH(save_mesh(folder / "a.step", good), ContainsSubstring("must end in .stl"));
  CHECK_THROWS_WITH(save_mesh(folder / "none" / "a.stl", good), ContainsSubstring("cannot write"));
  CHECK((contents(folder / "a.stl") == before));
  CHECK(folder.file_count() == 1);
}

TEST_CASE("an SVG has its true size, and is the right way up", "[mesh][files][outlines]") {
  const Outlines triangle{{{1, 0}, {4, 0}, {1, 2}}};
  CHECK(svg_text(triangle, Unit::centimeter) ==
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"30mm\" height=\"20mm\" viewBox=\"1 -2 3 "
        "2\">\n"
        "<path d=\"M1 0 L4 0 L1 -2 Z\n\"/>\n</svg>\n");
  const ScratchFolder folder;
  save_svg(folder / "a.svg", triangle);
  CHECK_THROWS_WITH(save_svg(folder / "a.svg", {}), ContainsSubstring("no outlines"));
  CHECK_THROWS_WITH(save_svg(folder / "a.svg", {{{0, 0}, {1, 1}, {infinity, 0}}}),
                    ContainsSubstring("must be finite"));
  CHECK_THAT(contents(folder / "a.svg"), ContainsSubstring("width=\"3mm\""));
}

}  // namespace mesh_test
