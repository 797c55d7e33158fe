#pragma once

// Meshes, outlines and measurements of solids. Needs only GLM.

#include <sdfgl/mesh/clearance.hpp>
#include <sdfgl/mesh/mass.hpp>
#include <sdfgl/mesh/outlines.hpp>
#include <sdfgl/mesh/to_mesh.hpp>
#include <sdfgl/sdfgl.hpp>
