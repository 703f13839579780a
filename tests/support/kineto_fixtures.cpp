#include "tests/support/kineto_fixtures.h"

#include <format>

namespace npuscope::test {

std::string makeKinetoRank(int rank, int worldSize) {
    return std::format(R"({{"schemaVersion":1,"distributedInfo":{{"rank":{},"world_size":{}}},"host_name":"node{}",)",
                       rank, worldSize, rank / 2) +
           R"("traceEvents":[
{"ph":"M","name":"process_name","pid":0,"args":{"name":"python"}},
{"ph":"M","name":"process_labels","pid":0,"args":{"labels":"GPU 0"}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":10,"dur":10,"args":{"device":0,"stream":7}},
{"ph":"X","cat":"kernel","name":"relu","pid":0,"tid":7,"ts":30,"dur":10,"args":{"device":0,"stream":7}}
]})";
}

void writeKinetoJob(const TemporaryDirectory& scratch, const std::string& directory, const std::vector<int>& ranks,
                    int worldSize) {
    for (const int rank : ranks)
        scratch.write(std::format("{}/worker_{}.pt.trace.json", directory, 9000 - rank),
                      makeKinetoRank(rank, worldSize));
}

} // namespace npuscope::test
