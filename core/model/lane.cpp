#include "core/model/lane.h"

#include "core/base/translation.h"

namespace npuscope {

std::string_view nameOf(LaneKind kind) {
    switch (kind) {
    case LaneKind::Cube: return Tr::markForTranslation("cube core");
    case LaneKind::Vector: return Tr::markForTranslation("vector core");
    case LaneKind::MixedCore: return Tr::markForTranslation("mixed core");
    case LaneKind::AiCpu: return "AI CPU";
    case LaneKind::Pipe: return Tr::markForTranslation("pipe");
    case LaneKind::Stream: return Tr::markForTranslation("stream");
    case LaneKind::Collective: return Tr::markForTranslation("collective");
    case LaneKind::Plane: return Tr::markForTranslation("plane");
    case LaneKind::Derived: return Tr::markForTranslation("derived");
    case LaneKind::Host: return Tr::markForTranslation("host thread");
    case LaneKind::Counter: return Tr::markForTranslation("counter");
    case LaneKind::Other: return Tr::markForTranslation("other");
    }
    std::unreachable();
}

TaskCategory getDefaultCategory(LaneKind kind) {
    switch (kind) {
    case LaneKind::Cube:
    case LaneKind::Vector:
    case LaneKind::MixedCore:
    case LaneKind::AiCpu: return TaskCategory::Kernel;
    case LaneKind::Pipe: return TaskCategory::Instruction;
    case LaneKind::Collective: return TaskCategory::Communication;
    case LaneKind::Plane: return TaskCategory::Control;
    case LaneKind::Derived: return TaskCategory::Annotation;
    default: return TaskCategory::Unknown;
    }
}

std::optional<LaneKind> parseLaneKind(std::string_view name) {
    for (int index = 0; index <= std::to_underlying(LaneKind::Other); ++index)
        if (nameOf(LaneKind{index}) == name)
            return LaneKind{index};
    return std::nullopt;
}

} // namespace npuscope
