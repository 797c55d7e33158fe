#pragma once

#include <Inventor/SoType.h>
#include <Inventor/lists/SoTypeList.h>
#include <Inventor/nodes/SoShape.h>

#include <cstdint>

namespace sdfgl::detail {

/// A subclass only because Coin keeps its action indices protected.
struct CoinShapeType : SoShape {
  /// The type of this name, which is registered if it is new. Each plug-in may have its own copy of
  /// a header's statics, so only Coin's registry can tell.
  static SoType named(const char* name, SoType::instantiationMethod create) {
    // SoType::fromName would try to load a library for a name that it lacks.
    SoTypeList shapes;
    SoType::getAllDerivedFrom(SoShape::getClassTypeId(), shapes);
    for (int i = 0; i < shapes.getLength(); ++i) {
      if (shapes[i].getName() == name) return shapes[i];
    }
    const auto index = static_cast<std::uint16_t>(getNextActionMethodIndex());
    incNextActionMethodIndex();
    return SoType::createType(SoShape::getClassTypeId(), name, create, index);
  }
};

}  // namespace sdfgl::detail
