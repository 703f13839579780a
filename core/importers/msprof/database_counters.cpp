#include "core/importers/msprof/database_counters.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <cmath>
#include <format>

namespace npuscope::msprof {
namespace {

constexpr double kibibyte = 1024;
constexpr double mebibyte = 1024 * 1024;

struct Series {
    std::string_view column;
    /// A format string: {0} is the row's index and {1} its label.
    std::string_view laneName;
    double divisor = 1;
    /// Added to `column`, if set.
    std::string_view addendColumn;
};

struct CounterTable {
    std::string_view table;
    std::string_view groupName;
    /// The columns that tell apart the units which were sampled: a number, and a string id. Either may be empty.
    std::string_view indexColumn;
    std::string_view labelColumn;
    std::vector<Series> series;
    bool isOnHost = false;
};

std::span<const CounterTable> getCounterTables() {
    static const std::vector<Series> networkSeries{{"rxByteRate", "Port {0}/Rx: MB/s", mebibyte},
                                                   {"txByteRate", "Port {0}/Tx: MB/s", mebibyte}};
    static const std::vector<CounterTable> tables{
        {"AICORE_FREQ", coreFrequencyGroupName, "", "", {{"freq", "AI Core Freq: MHz"}}},
        {"HBM", "HBM", "hbmId", "type", {{"bandwidth", "HBM {0}/{1}: {1}(MB/s)", mebibyte}}},
        {"LLC",
         "LLC",
         "llcId",
         "mode",
         {{"hitRate", "LLC {0} {1}/Hit Rate: Hit Rate(%)"},
          {"throughput", "LLC {0} {1}/Throughput: Throughput(MB/s)", mebibyte}}},
        {"NPU_MEM",
         "NPU MEM",
         "",
         "type",
         {{"ddr", "{1}/DDR: KB", kibibyte},
          {"hbm", "{1}/HBM: KB", kibibyte},
          {"hbm", "{1}/Memory: KB", kibibyte, "ddr"}}},
        {"QOS", "QoS", "", "eventName", {{"bandwidth", "{1}", mebibyte}}},
        {"ACC_PMU",
         "Acc PMU",
         "accId",
         "",
         {{"readBwLevel", "read_bandwidth {0}"},
          {"writeBwLevel", "write_bandwidth {0}"},
          {"readOstLevel", "read_ost {0}"},
          {"writeOstLevel", "write_ost {0}"}}},
        {"SOC_BANDWIDTH_LEVEL",
         "Stars Soc Info",
         "",
         "",
         {{"l2BufferBwLevel", "L2 Buffer Bw Level"}, {"mataBwLevel", "Mata Bw Level"}}},
        {"DDR",
         "DDR",
         "",
         "",
         {{"read", "DDR/Read: Read(MB/s)", mebibyte}, {"write", "DDR/Write: Write(MB/s)", mebibyte}}},
        {"HCCS",
         "HCCS",
         "",
         "",
         {{"txThroughput", "Tx: Tx(MB/s)", mebibyte}, {"rxThroughput", "Rx: Rx(MB/s)", mebibyte}}},
        {"NIC", "NIC", "funcId", "", networkSeries},
        {"ROCE", "RoCE", "funcId", "", networkSeries},
        {"CPU_USAGE", "CPU Usage", "cpuId", "", {{"usage", "CPU {0}: Usage(%)"}}, true},
        {"HOST_MEM_USAGE", "Memory Usage", "", "", {{"usage", "Memory Usage: Usage(%)"}}, true},
    };
    return tables;
}

/// The database has "read" and "app" where the JSON has "Read" and "APP".
std::string capitalizeLabel(std::string_view label) {
    return label == "app" ? "APP" : upperCased(label.substr(0, 1)).append(label.substr(label.empty() ? 0 : 1));
}

Result<> readCounterTable(const DatabaseLoad& load, const CounterTable& table) {
    enum : int { Time, DeviceNumber, Index, Label, FirstValue };
    std::vector<std::string_view> columns{"timestampNs", "deviceId", table.indexColumn, table.labelColumn};
    std::vector<const Series*> presentSeries;
    for (const Series& series : table.series) {
        if (load.tables.hasColumn(table.table, series.column)) {
            presentSeries.push_back(&series);
            columns.append_range(std::array{series.column, series.addendColumn});
        }
    }
    std::map<std::tuple<std::int64_t, std::int64_t, StringId, const Series*>, LaneId> lanes;
    return load.tables.scan(table.table, columns, [&](const DatabaseRow& row) {
        const auto time = row.integer(Time);
        const std::int64_t device = row.integer(DeviceNumber).value_or(unnumbered);
        const std::int64_t index = row.integer(Index).value_or(0);
        const StringId label = load.tables.textOf(row, Label);
        for (int column = FirstValue; const Series* series : presentSeries) {
            const double value =
                row.value(column).and_then(toReal).value_or(NAN) + row.value(column + 1).and_then(toReal).value_or(0);
            column += 2;
            if (!time || *time < 0 || *time > largestScaledDecimal || !std::isfinite(value)) {
                load.diagnostics.notice(Tr::translate("a counter sample with no time or value was skipped"));
                continue;
            }
            const auto [lane, isNew] = lanes.try_emplace({device, index, label, series});
            if (isNew) {
                const std::string labelText = capitalizeLabel(load.builder.strings()[label]);
                lane->second =
                    load.lanes.addCounterLane(table.groupName, table.isOnHost ? std::nullopt : std::optional(device),
                                              std::vformat(series->laneName, std::make_format_args(index, labelText)));
            }
            load.builder.samples(lane->second).push_back({*time, value / series->divisor});
        }
    });
}

} // namespace

Result<> readCounterTables(const DatabaseLoad& load) {
    for (const CounterTable& table : getCounterTables())
        RETURN_IF_FAILED(readCounterTable(load, table));
    return {};
}

} // namespace npuscope::msprof
