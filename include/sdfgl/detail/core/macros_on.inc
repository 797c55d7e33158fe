// Restores the macros that macros_off.inc hid.
#pragma pop_macro("min")
#pragma pop_macro("max")
