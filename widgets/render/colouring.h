#pragma once

#include "core/layout/task_classes.h"

#include <QRgb>

namespace npuscope {

/// A name's colour, which is the same in every run.
QRgb colourOfName(std::string_view name);

/// The colour of each task, and the legend that explains them.
class Colouring {
public:
    struct Entry {
        std::string label;
        QRgb colour;
        /// What a chosen colour is stored by: the label, in no other language.
        std::string key = label;
    };

    Colouring(const Trace& trace, const ViewOptions& options, const TimeFormat& format, const JobContext& job = {});

    QRgb of(TaskId task, StringId name) const {
        return m_colours[m_classes.empty() ? indexOf(name) : m_classes[indexOf(task)]];
    }
    QRgb of(const Trace& trace, TaskId task) const { return of(task, trace.task(task).name); }

    /// For names, those that take the most time.
    std::span<const Entry> legend() const { return m_legend; }
    /// What the legend's labels begin with, and need not repeat.
    const std::string& legendPrefix() const { return m_legendPrefix; }
    bool legendIsComplete() const { return m_legendIsComplete; }

private:
    void colourByName(const Trace& trace, const ViewOptions& options);

    /// By name, or else by class.
    PodVector<QRgb> m_colours;
    PodVector<std::uint8_t> m_classes;
    std::vector<Entry> m_legend;
    std::string m_legendPrefix;
    bool m_legendIsComplete = true;
};

} // namespace npuscope
