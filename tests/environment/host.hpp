#pragma once

// The worst that a host program does before it includes sdfgl. .ci/environment adds compiler flags.

#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#define GLM_FORCE_INTRINSICS
#define GLM_FORCE_DEPTH_ZERO_TO_ONE
#define GLM_FORCE_LEFT_HANDED
#define GLM_FORCE_SIZE_T_LENGTH

// Windows' own standard library copes with the macros below, and GNU's has to come before them.
#include <bits/stdc++.h>
#include <glm/glm.hpp>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct

// Qt's.
#define emit
#define signals public
#define slots
#define foreach for
#define forever for (;;)

using namespace glm;

#include <sdfgl/sdfgl.hpp>

static_assert(sizeof(vec3) == 16 && min(1, 2) == 1);

/// From the second translation unit.
sdfgl::Sdf make_model();
void write_dot(const std::filesystem::path& path);
