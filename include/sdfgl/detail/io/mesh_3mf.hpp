#pragma once

// A 3MF file is a ZIP of XML. The XML here has only numbers, each in the shortest form that reads
// back as the same float.

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/io/mesh_vertices.hpp>

#include <zip.h>

#include <memory>

namespace sdfgl::detail {

inline constexpr std::string_view xml_start = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

inline constexpr std::string_view content_types_3mf =
    R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)";

inline constexpr std::string_view relationships_3mf =
    R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)";

inline std::string color_text(glm::uvec3 srgb) {
  std::string text = "#";
  for (int i = 0; i < 3; ++i) {
    text += {"0123456789ABCDEF"[srgb[i] / 16], "0123456789ABCDEF"[srgb[i] % 16]};
  }
  return text;
}

inline std::string model_3mf(const Mesh& mesh, std::string_view unit) {
  std::string xml = concat(
      {xml_start, R"(<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02")",
       R"( xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02" unit=")", unit,
       "\">\n<resources>\n"});
  std::vector<std::size_t> numbers;  // of each corner's colour
  if (!mesh.colors.empty()) {
    std::map<std::string, std::size_t> palette;
    xml += "<m:colorgroup id=\"1\">\n";
    for (const glm::vec3& color : mesh.colors) {
      const auto [entry, is_new] = palette.emplace(color_text(to_srgb(color)), palette.size());
      xml += is_new ? concat({"<m:color color=\"", entry->first, "\"/>\n"}) : "";
      numbers.push_back(entry->second);
    }
    xml += "</m:colorgroup>\n";
  }
  append(xml, {R"(<object id="2" type="model")", numbers.empty() ? "" : R"( pid="1" pindex="0")",
               ">\n<mesh>\n<vertices>\n"});
  for (const glm::vec3& p : mesh.positions) {
    append(xml, {"<vertex x=\"", p.x, "\" y=\"", p.y, "\" z=\"", p.z, "\"/>\n"});
  }
  xml += "</vertices>\n<triangles>\n";
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::vec<3, std::size_t> t{mesh.triangles[i]};
    append(xml, {"<triangle v1=\"", t.x, "\" v2=\"", t.y, "\" v3=\"", t.z});
    if (!numbers.empty()) {
      append(xml, {R"(" pid="1" p1=")", numbers[3 * i], "\" p2=\"", numbers[3 * i + 1], "\" p3=\"",
                   numbers[3 * i + 2]});
    }
    xml += "\"/>\n";
  }
  return xml +
         "</triangles>\n</mesh>\n</object>\n</resources>\n<build><item "
         "objectid=\"2\"/></build>\n</model>\n";
}

inline std::string bytes_3mf(const Mesh& mesh, std::string_view unit) {
  const auto need = [](bool done) {
    if (!done) {
      fail({"save_mesh: libzip could not make the archive in memory"});
    }
  };
  using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
  const std::array<std::pair<const char*, std::string>, 3> files{{
      {"[Content_Types].xml", concat({xml_start, content_types_3mf})},
      {"_rels/.rels", concat({xml_start, relationships_3mf})},
      {"3D/3dmodel.model", model_3mf(mesh, unit)},
  }};
  const Source memory{zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free};
  need(memory != nullptr);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive{
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard};
  need(archive != nullptr);
  zip_source_keep(memory.get());  // the archive took it over
  for (const auto& [name, text] : files) {
    Source source{zip_source_buffer(archive.get(), text.data(), text.size(), 0), zip_source_free};
    const zip_int64_t index = source ? zip_file_add(archive.get(), name, source.get(), 0) : -1;
    need(index >= 0 && source.release() != nullptr);
    need(zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE,
                                  2) == 0);
  }
  need(zip_close(archive.get()) == 0 && archive.release() != nullptr);

  zip_stat_t facts;
  need(zip_source_stat(memory.get(), &facts) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(facts.size, '\0');
  need(zip_source_read(memory.get(), bytes.data(), facts.size) ==
       static_cast<zip_int64_t>(facts.size));
  return bytes;
}

}  // namespace sdfgl::detail
