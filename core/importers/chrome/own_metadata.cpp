#include "core/importers/chrome/own_metadata.h"

#include <QRegularExpression>

#include <format>

namespace npuscope::chrome::own {

std::string clockEvent(const Clock& clock) {
    return std::format(R"({{"ph":"M","name":"npuscope_clock","pid":0,"tid":0,"args":{{"clock":"{} {} Hz{}"}}}})",
                       nameOf(clock.kind), clock.hertz, clock.source == RateSource::Assumed ? ", assumed" : "");
}

Clock clockOf(std::string_view head) {
    head = head.substr(0, 1024);
    if (!head.contains("npuscope_clock"))
        return {};
    const auto match = QRegularExpression(R"re("clock"\s*:\s*"(\w+) ([1-9]\d{0,11}) Hz(, assumed)?")re")
                           .match(QString::fromUtf8(head));
    for (const TimeKind kind : {TimeKind::Measured, TimeKind::Simulated, TimeKind::Modelled, TimeKind::Order})
        if (match.captured(1).toStdString() == nameOf(kind))
            return {kind, match.captured(2).toLongLong(),
                    match.hasCaptured(3) ? RateSource::Assumed : RateSource::Stated};
    return {};
}

} // namespace npuscope::chrome::own
