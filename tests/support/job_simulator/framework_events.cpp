#include "tests/support/job_simulator/framework_events.h"

#include <format>

namespace npuscope::simulator {
namespace {

/// Calls `visit(firstOperation, interval)` for each maximal run of operations with equal `key`.
void forEachRun(const RankCapture& capture, auto key, auto visit) {
    const std::vector<Operation>& operations = capture.operations();
    const std::vector<OperationTimes>& times = capture.timeline.operations;
    for (std::size_t first = 0, last = 0; first < operations.size(); first = ++last) {
        while (last + 1 < operations.size() && key(operations[last + 1]) == key(operations[first]))
            ++last;
        visit(operations[first], Interval{times[first].framework.start, times[last].framework.end});
    }
}

Interval widen(Interval interval, Nanoseconds margin) {
    return {interval.start - margin, interval.end + margin};
}

void writePythonFrames(const RankCapture& capture, TraceEventWriter& writer) {
    const auto writeFrame = [&](HostThread thread, std::string_view name, Interval interval) {
        writer.writeSlice(capture.getTrack(thread), "python_function", name, interval);
    };
    const auto getKey = [](const Operation& operation) { return std::pair(operation.step, operation.thread); };
    forEachRun(capture, getKey, [&](const Operation& first, Interval interval) {
        if (first.thread == HostThread::Main) {
            writeFrame(HostThread::Main, "torch/nn/modules/module.py(1775): _call_impl", widen(interval, microsecond));
        } else if (first.thread == HostThread::Autograd) {
            writeFrame(HostThread::Main, "torch/autograd/graph.py(820): _engine_run_backward",
                       widen(interval, 40 * microsecond));
        } else {
            writeFrame(HostThread::Main, "threading.py(1115): join", widen(interval, 40 * microsecond));
            writeFrame(HostThread::Worker, "threading.py(1001): run", widen(interval, microsecond));
        }
    });
}

} // namespace

std::string formatStepName(int step) {
    return std::format("ProfilerStep#{}", step);
}

void writeFrameworkEvents(const RankCapture& capture, std::string_view markerCategory, TraceEventWriter& writer) {
    for (std::size_t index = 0; index < capture.operations().size(); ++index)
        if (const Operation& operation = capture.operations()[index]; !operation.operatorName.empty())
            writer.writeSlice(capture.getTrack(operation.thread), "cpu_op", operation.operatorName,
                              capture.timeline.operations[index].framework,
                              std::format(R"("External id":{})", index + 1));
    const auto getStep = [](const Operation& operation) { return operation.step; };
    if (capture.quirks.hasStepMarkers)
        forEachRun(capture, getStep, [&](const Operation& first, Interval interval) {
            writer.writeSlice(capture.getTrack(HostThread::Main), markerCategory, formatStepName(first.step),
                              widen(interval, 2 * microsecond));
        });
    if (capture.quirks.hasPythonFrames)
        writePythonFrames(capture, writer);
}

} // namespace npuscope::simulator
