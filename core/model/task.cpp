#include "core/model/task.h"

#include "core/base/translation.h"

namespace npuscope {

std::string_view caveatOf(TaskKind kind) {
    switch (kind) {
    case TaskKind::Work: return {};
    case TaskKind::BadDuration: return Tr::translate("no usable duration in the file");
    case TaskKind::Unpriced: return Tr::translate("no price in the chip model");
    case TaskKind::OpenEnded: return Tr::translate("never ended; left out of totals");
    case TaskKind::Instant: return Tr::translate("instant");
    case TaskKind::Invented: return Tr::translate("invented or repeated by the writer; left out of totals");
    case TaskKind::Untimed: return Tr::translate("never timed");
    }
    std::unreachable();
}

} // namespace npuscope
