// Hides Windows' min and max macros until macros_on.inc, so that formulas can use GLSL's names.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
