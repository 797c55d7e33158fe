#pragma once

// Everything that needs only GLM. The headers under gl/, io/, coin/ and testing/ are optional.

#include <sdfgl/catalogue.hpp>
#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/shader/assemble.hpp>
