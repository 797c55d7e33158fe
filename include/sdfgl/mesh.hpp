#pragma once

// Meshes, outlines and measurements of solids. Needs only GLM.

#include <sdfgl/mesh/to_mesh.hpp>
#include <sdfgl/sdfgl.hpp>
