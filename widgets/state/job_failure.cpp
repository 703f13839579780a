#include "widgets/state/job_failure.h"

#include <QObject>
#include <QPointer>

#include <vector>

namespace npuscope {
namespace {

struct Listener {
    QPointer<QObject> receiver;
    std::function<void(const QString&)> handler;
};

std::vector<Listener> listeners;

} // namespace

void addJobFailureHandler(QObject* receiver, std::function<void(const QString&)> handler) {
    std::erase_if(listeners, [](const Listener& listener) { return !listener.receiver; });
    listeners.push_back({receiver, std::move(handler)});
}

void reportJobFailure(const QString& message) {
    for (const auto& [receiver, handler] : listeners)
        if (receiver)
            handler(message);
}

} // namespace npuscope
