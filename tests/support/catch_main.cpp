// Catch2 2 is a single header, so one file has to hold its main(). Version 3 ships a library.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
