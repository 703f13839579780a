#pragma once

#include <cstdint>
#include <format>
#include <string>
#include <vector>

/// Collectives as HCCL's system tests would list them. The benchmarks use them too.
namespace npuscope::test {

struct ListedBytes {
    int rank = 0;
    std::string_view buffer;
    std::int64_t offset = 0;
    std::int64_t size = 0;

    bool overlaps(const ListedBytes& other) const {
        return rank == other.rank && buffer == other.buffer &&
               std::max(offset, other.offset) < std::min(offset + size, other.offset + other.size);
    }
    std::string text(bool isHex = false) const {
        return isHex ? std::format("DataSlice[BufferType::{}, offset=0x{:X}, size=0x{:X}]", buffer, offset, size)
                     : std::format("DataSlice[BufferType::{}, offset={}, size={}]", buffer, offset, size);
    }
};

struct ListedTask {
    enum class Kind { Copy, Reduce, Post, Wait };

    Kind kind = Kind::Copy;
    ListedBytes source;
    ListedBytes target;
    /// Below zero for a local post or wait.
    int peer = -1;
    int topic = 0;
    std::string_view type;
    std::string_view link = "SDMA";
    int reduceOp = 0;

    static ListedTask copy(const ListedBytes& from, const ListedBytes& to) { return {Kind::Copy, from, to}; }
    static ListedTask reduce(const ListedBytes& from, const ListedBytes& to) { return {Kind::Reduce, from, to}; }
    static ListedTask post(int topic, int peer = -1, std::string_view type = "READY") {
        return {Kind::Post, {}, {}, peer, topic, type};
    }
    static ListedTask wait(int topic, int peer = -1, std::string_view type = "READY") {
        return {Kind::Wait, {}, {}, peer, topic, type};
    }

    bool isSync() const { return kind >= Kind::Post; }

    /// Its name and its fields. A remote post or wait gives its topic as a notify id, unless that is 0.
    std::pair<std::string, std::string> parts(int rank, bool isHex = false) const {
        const std::string over = std::format("link=link prototyp=LinkProtoStub::{}", link);
        if (isSync() && peer < 0)
            return {kind == Kind::Post ? "LocalPostTo" : "LocalWaitFrom", std::format("topicId={}", topic)};
        if (isSync())
            return {kind == Kind::Post ? "Post" : "Wait",
                    std::format("remoteRank={}, {}{}, notifyType=NotifyTypeStub::{}, originated tag=SIGNAL", peer,
                                topic == 0 ? "" : std::format("notifyId={}, ", topic), over, type)};
        const bool reduces = kind == Kind::Reduce;
        const std::string operation = reduces ? std::format("dataType=4, reduceOp={}, ", reduceOp) : "";
        if (source.rank == target.rank)
            return {reduces ? "LocalReduce" : "LocalCopy",
                    std::format("{}srcSlice={}, dstSlice={}", operation, source.text(isHex), target.text(isHex))};
        const bool reads = target.rank == rank;
        const ListedBytes& remote = reads ? source : target;
        return {std::string(reads ? "Read" : "Write") + (reduces ? "Reduce" : ""),
                std::format("remoteRank={}, {}, {}localSlice={}, remoteSlice={}", remote.rank, over, operation,
                            (reads ? target : source).text(isHex), remote.text(isHex))};
    }
};

struct ListedCollective {
    using Queue = std::vector<ListedTask>;

    std::vector<std::vector<Queue>> ranks;

    /// ReduceScatter, AllGather, or both for an AllReduce. Each worker queue is a ring of its own.
    static ListedCollective ring(std::string_view kind, int rankCount, int workers, std::int64_t chunk) {
        const std::int64_t block = chunk * workers;
        const std::int64_t whole = block * rankCount;
        ListedCollective all;
        for (int rank = 0; rank < rankCount; ++rank) {
            const ListedBytes own{rank, "INPUT_CCL", rank * block, block};
            const ListedBytes staged{rank, "INPUT_CCL", 0, whole};
            std::vector<Queue> queues;
            queues.reserve(workers);
            for (int worker = 0; worker < workers; ++worker)
                queues.push_back(ringWorker(kind, rank, rankCount, worker, workers, chunk));
            const ListedBytes& first = kind == "AllGather" ? own : staged;
            const ListedBytes& last = kind == "ReduceScatter" ? own : staged;
            all.addRank(ListedTask::copy({rank, "INPUT", 0, first.size}, first), std::move(queues),
                        ListedTask::copy(last, {rank, "OUTPUT", 0, last.size}));
        }
        return all;
    }

    /// AllGather or AllToAll, with a worker queue for each peer. Over SDMA it reads, and over RDMA it writes.
    static ListedCollective mesh(std::string_view kind, int rankCount, std::int64_t block,
                                 std::string_view link = "SDMA") {
        ListedCollective all;
        const auto move = [&](int from, int to) {
            return ListedTask::copy({from, "INPUT_CCL", kind == "AllToAll" ? to * block : 0, block},
                                    {to, "OUTPUT", from * block, block});
        };
        for (int rank = 0; rank < rankCount; ++rank) {
            std::vector<Queue> queues;
            for (int peer = 0; peer < rankCount; ++peer) {
                if (peer == rank)
                    continue;
                queues.push_back({ListedTask::post(0, peer), ListedTask::wait(0, peer),
                                  link == "RDMA" ? move(rank, peer) : move(peer, rank),
                                  ListedTask::post(0, peer, "FIN"), ListedTask::wait(0, peer, "FIN")});
                for (ListedTask& task : queues.back())
                    task.link = link;
            }
            const std::int64_t size = kind == "AllToAll" ? block * rankCount : block;
            all.addRank(ListedTask::copy({rank, "INPUT", 0, size}, {rank, "INPUT_CCL", 0, size}), std::move(queues),
                        move(rank, rank));
        }
        return all;
    }

    /// As the checker of the hcomm repository prints it, or that of the hccl repository.
    std::string listing(bool isHcclDialect = false) const {
        const std::string rule(55, '-');
        std::string text;
        for (int rank = 0; rank < std::ssize(ranks); ++rank) {
            text +=
                std::format("{}\n{} {}\n", std::string(55, '='), isHcclDialect ? "rankId is :" : "rank id is", rank);
            for (int queue = 0; queue < std::ssize(ranks[rank]); ++queue) {
                const Queue& tasks = ranks[rank][queue];
                text += isHcclDialect ? std::format("threadIdx : {}, taskNum : {} \n{}\n", queue, tasks.size(), rule)
                                      : std::format("{}\nstream/queue id is {}\n", rule, queue);
                for (int index = 0; index < std::ssize(tasks); ++index) {
                    const auto [name, fields] = tasks[index].parts(rank, isHcclDialect);
                    text += isHcclDialect
                                ? std::format("rankIdx:{}, threadIdx:{}, [{}]:[{}]\n", rank, queue, name, fields)
                                : std::format("[rankId:{}, queueId:{}, index:{}] {}[{}]\n", rank, queue, index, name,
                                              fields);
                }
            }
        }
        return text;
    }

private:
    static Queue ringWorker(std::string_view kind, int rank, int rankCount, int worker, int workers,
                            std::int64_t chunk) {
        const int previous = (rank + rankCount - 1) % rankCount;
        const int next = (rank + 1) % rankCount;
        Queue queue;
        for (const bool reduces : {true, false}) {
            for (int step = 0; step + 1 < rankCount && kind != (reduces ? "AllGather" : "ReduceScatter"); ++step) {
                const int block = (2 * rankCount + rank - step - (reduces ? 2 : 1)) % rankCount;
                const std::int64_t offset = (block * workers + worker) * chunk;
                queue.append_range(
                    std::initializer_list<ListedTask>{ListedTask::post(worker, next),
                                                      ListedTask::wait(worker, previous),
                                                      {reduces ? ListedTask::Kind::Reduce : ListedTask::Kind::Copy,
                                                       {previous, "INPUT_CCL", offset, chunk},
                                                       {rank, "INPUT_CCL", offset, chunk}},
                                                      ListedTask::post(worker, previous, "FIN"),
                                                      ListedTask::wait(worker, next, "FIN")});
            }
        }
        return queue;
    }

    /// The main queue runs `first`, forks and joins the workers, and runs `last`.
    void addRank(const ListedTask& first, std::vector<Queue> workers, const ListedTask& last) {
        Queue main{first};
        for (int worker = 0; worker < std::ssize(workers); ++worker) {
            main.insert(main.begin() + 1 + worker, ListedTask::post(2 * worker + 1));
            main.push_back(ListedTask::wait(2 * worker));
            workers[worker].insert(workers[worker].begin(), ListedTask::wait(2 * worker + 1));
            workers[worker].push_back(ListedTask::post(2 * worker));
        }
        main.push_back(last);
        workers.insert(workers.begin(), std::move(main));
        ranks.push_back(std::move(workers));
    }
};

inline std::string testCase(std::string_view name, std::string_view output, bool isOk = true) {
    return std::format("[ RUN      ] {0}\n{1}[{2}] {0} (3 ms)\n", name, output, isOk ? "       OK " : "  FAILED  ");
}

} // namespace npuscope::test
