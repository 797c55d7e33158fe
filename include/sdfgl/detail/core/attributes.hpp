#pragma once

// SDFGL_INLINE marks the one-line maths that formulas are made of, SDFGL_FLATTEN the functions that
// run a whole formula, and SDFGL_COLD code that is cheaper to compile for size than to optimise.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define SDFGL_FLATTEN [[gnu::flatten]]
#define SDFGL_COLD [[gnu::cold, gnu::noinline]]
#else
#define SDFGL_FLATTEN
#define SDFGL_COLD
#endif

// Clang flattens only one level of calls. GCC flattens them all, but stops at a forced inline.
#if defined(__clang__) && defined(__OPTIMIZE__)
#define SDFGL_INLINE [[gnu::always_inline]] inline
#else
#define SDFGL_INLINE inline
#endif
