#pragma once

#include <QThreadPool>

#include <memory>

namespace npuscope {

/// Lets go of `value` off the GUI thread, since freeing a large trace or analysis takes longer than a frame.
template <class T>
void discard(T value) {
    QThreadPool::globalInstance()->start([held = std::make_shared<T>(std::move(value))] mutable { held = nullptr; });
}

} // namespace npuscope
