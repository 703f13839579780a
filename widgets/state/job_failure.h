#pragma once

#include <QString>

#include <functional>

class QObject;

namespace npuscope {

/// Calls `handler` with a message whenever an exception ends a `LatestJob`, for as
/// long as `receiver` lives. The job's `finish` is not called.
void addJobFailureHandler(QObject* receiver, std::function<void(const QString&)> handler);

/// On the GUI thread.
void reportJobFailure(const QString& message);

} // namespace npuscope
