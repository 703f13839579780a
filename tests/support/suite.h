#pragma once

#include <QTest>

#include <functional>
#include <memory>
#include <source_location>

namespace npuscope::test {

bool addSuite(std::string_view file, std::function<std::unique_ptr<QObject>()> make);

/// Makes a Qt Test class runnable as `npuscope-core-tests NAME` or `npuscope-app-tests NAME`, where NAME is its file's
/// name less the extension.
template <class Suite>
bool registerSuite(std::source_location location = std::source_location::current()) {
    return addSuite(location.file_name(), [] { return std::make_unique<Suite>(); });
}

} // namespace npuscope::test

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

template <>
inline char* QTest::toString(const std::string_view& text) {
    return qstrdup(std::string(text).c_str());
}

/// Compares as the type of `actual`, so that literals need no suffix.
#define CHECK_EQ(actual, ...) QCOMPARE(actual, std::remove_cvref_t<decltype(actual)>(__VA_ARGS__))

#define CHECK_CONTAINS(text, part) QVERIFY2(std::string(text).contains(part), std::string(text).c_str())
